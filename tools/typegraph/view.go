package main

import (
	"slices"
	"strings"
)

var levels = []string{"type", "decl", "file", "symbol"}

// A view says what the graph holds beyond types and their declared edges.
type view struct {
	bodies, decls, files, symbols bool
	uses                          bool // whether fields and methods are followed
	skipsDispatch                 bool
	hidden                        map[string]bool // the kinds of edges that are left out
}

// newView follows godeps' options --level and --edges. Without edges, the level chooses.
func newView(level, edges string) view {
	declared := "field,embed,method,constraint,alias,underlying"
	always := declared + ",signature,receiver,type,value"
	switch {
	case level == "symbol" && edges == "":
		edges = always + ",body,calls,read,write"
	case level == "type":
		edges += "," + always
	case level != "symbol":
		edges += "," + always + ",body,call,read,write"
	}
	chosen := strings.Split(strings.NewReplacer("declared", declared, "calls", "call,dispatch").Replace(edges), ",")
	hidden := map[string]bool{}
	for kind := range strings.SplitSeq(always+",body,call,read,write,dispatch,implements", ",") {
		hidden[kind] = !slices.Contains(chosen, kind)
	}
	hidden["implements"] = hidden["implements"] || level == "file"
	hidden["dispatch"] = hidden["dispatch"] || level != "symbol"
	uses := !hidden["call"] || !hidden["read"] || !hidden["write"]
	return view{
		bodies:  level != "type" || uses || !hidden["body"],
		decls:   level != "type",
		files:   level == "file",
		symbols: level == "symbol",
		uses:    uses,
		hidden:  hidden,
	}
}
