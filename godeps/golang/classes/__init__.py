"""Decides what a class diagram says, so that every format says the same.

`diagram.class_diagram` is the entry point. It tells what each edge means (`relations`, with
`holding`), and which members each box lists (`compartments`).
"""
