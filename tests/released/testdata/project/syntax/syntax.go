// Package syntax has a cycle that godeps.toml allows.
package syntax

type Call struct {
	arguments []Argument
}

type Argument struct {
	value *Call
}
