package syntax

type Name string
