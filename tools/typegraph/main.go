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
)

// A view says what the graph holds beyond types and their declared edges.
type view struct{ bodies, decls, files, implements bool }

func main() {
	log.SetFlags(0)
	platform := flag.String("platform", "linux/amd64", "the `OS/ARCH` to read files for")
	tags := flag.String("tags", "", "more build tags, separated by commas")
	tests := flag.Bool("tests", false, "read _test.go files too")
	edges := flag.String("edges", "declared", "`kinds` to add to the declared ones: body, implements")
	level := flag.String("level", "type", "type, decl or file")
	flag.Parse()
	if flag.NArg() != 1 || !strings.Contains(*platform, "/") || !slices.Contains([]string{"type", "decl", "file"}, *level) {
		log.Fatal("usage: typegraph [-platform OS/ARCH] [-tags a,b] [-tests] [-edges KIND,...] [-level LEVEL] FOLDER")
	}

	tree := findTree(realPath(flag.Arg(0)))
	program := load(tree, buildContext(*platform, *tags), *tests)
	kinds := strings.Split(*edges, ",")
	program.view = view{
		bodies:     *level != "type" || slices.Contains(kinds, "body"),
		decls:      *level != "type",
		files:      *level == "file",
		implements: *level != "file" && slices.Contains(kinds, "implements"),
	}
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
