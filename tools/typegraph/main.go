// Typegraph prints the type graph of a Go tree as go/types sees it, in JSON.
//
//	typegraph [-platform OS/ARCH] [-tags a,b] [-tests] [-edges KIND,...] [-level LEVEL] FOLDER
//
// It is the ground truth that godeps is tested against, and shares no code with it.
// By default it ignores function bodies and uses every core: the least that an exact native
// tool pays.
// Packages come from the tree's modules, their vendor folders and GOROOT; any other is
// reported as absent, and what can be known without it is still printed.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"godeps/tools/internal/gobuild"
)

func main() {
	log.SetFlags(0)
	platform := flag.String("platform", "linux/amd64", "the `OS/ARCH` to read files for")
	tags := flag.String("tags", "", "more build tags, separated by commas")
	tests := flag.Bool("tests", false, "read _test.go files too")
	edges := flag.String("edges", "", "the `kinds` of edges, as godeps takes them")
	level := flag.String("level", "type", "type, decl, file or symbol")
	flag.Parse()
	if flag.NArg() != 1 || !strings.Contains(*platform, "/") || !slices.Contains(levels, *level) {
		log.Fatal("usage: typegraph [-platform OS/ARCH] [-tags a,b] [-tests] [-edges KIND,...] [-level LEVEL] FOLDER")
	}

	tree := findTree(realPath(flag.Arg(0)))
	program := load(tree, gobuild.Context(*platform, *tags), *tests)
	program.view = newView(*level, *edges)
	// With tests a package is checked twice, and go/types finds no type identical to its twin.
	program.skipsDispatch = *tests && !program.hidden["dispatch"]
	program.check()
	if err := json.NewEncoder(os.Stdout).Encode(program.graph()); err != nil {
		log.Fatal(err)
	}
}

// realPath gives each folder one spelling, since a package is identified by its folder.
func realPath(path string) string {
	return must(filepath.EvalSymlinks(must(filepath.Abs(path))))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
