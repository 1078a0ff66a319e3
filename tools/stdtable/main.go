// Stdtable writes godeps' tables of the standard library, from the Go that runs it and the
// additions of the next release in go1.27.txtar.
//
//	stdtable FOLDER
//
// In packages.txt, each line after the header is an importable package: its path, its name, and
// Type:kind for each exported type. stubs.zip holds every exported declaration as Go source,
// with all that it rests on.
package main

import (
	"bytes"
	"fmt"
	"go/types"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"godeps/tools/internal/gobuild"
	"godeps/tools/internal/library"
	"godeps/tools/internal/typekind"
)

const command = "go run -C tools ./stdtable ../godeps/golang/stdlib"

// Where ports disagree, packages.txt follows the first of these that has the name.
var preferredPorts = []string{
	"linux/amd64", "linux/arm64", "darwin/arm64", "windows/amd64", "freebsd/amd64",
	"js/wasm", "wasip1/wasm",
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: stdtable FOLDER")
	}
	others := slices.DeleteFunc(gobuild.Ports(), func(port string) bool { return slices.Contains(preferredPorts, port) })
	ports := slices.Concat(preferredPorts, others)

	table, all := packageTable{}, stubs{}
	added := readAdditions()
	paths := slices.Concat(library.ImportablePaths(library.Installed), slices.Collect(maps.Keys(added)))
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	for _, port := range ports {
		installed, source := library.New(library.Installed, gobuild.Context(port, "")), newStubWriter(all, port)
		installed.Amend = added.amend
		for _, path := range paths {
			pkg, err := installed.Import(path)
			if err != nil {
				continue
			}
			exported := exports(pkg)
			table.add(pkg, exported)
			source.addPackage(pkg, exported)
		}
	}

	version := strings.Fields(runtime.Version())[0] + " and the additions of " + nextRelease
	header := fmt.Sprintf("# Generated from %s by `%s`. Do not edit.\n", version, command)
	save("packages.txt", header, table.write)
	save("stubs.zip", "", func(out io.Writer) { all.write(out, ports, added, version) })
}

func save(name, header string, write func(io.Writer)) {
	content := bytes.NewBufferString(header)
	write(content)
	check(os.WriteFile(filepath.Join(os.Args[1], name), content.Bytes(), 0o666))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func exports(pkg *types.Package) (objects []types.Object) {
	for _, name := range pkg.Scope().Names() {
		if obj := pkg.Scope().Lookup(name); obj.Exported() {
			objects = append(objects, obj)
		}
	}
	return objects
}

// A packageTable is packages.txt, by path.
type packageTable map[string]entry

type entry struct {
	name  string
	kinds map[string]string // by type name
}

func (t packageTable) add(pkg *types.Package, exported []types.Object) {
	if _, ok := t[pkg.Path()]; !ok {
		t[pkg.Path()] = entry{pkg.Name(), map[string]string{}}
	}
	kinds := t[pkg.Path()].kinds
	for _, obj := range exported {
		typeName, isType := obj.(*types.TypeName)
		if !isType || kinds[obj.Name()] != "" {
			continue
		}
		kinds[obj.Name()] = typekind.Of(obj.Type())
		if typeName.IsAlias() {
			kinds[obj.Name()] = "alias=" + kinds[obj.Name()]
		}
	}
}

func (t packageTable) write(out io.Writer) {
	for _, path := range slices.Sorted(maps.Keys(t)) {
		words := []string{path, t[path].name}
		for _, name := range slices.Sorted(maps.Keys(t[path].kinds)) {
			words = append(words, name+":"+t[path].kinds[name])
		}
		fmt.Fprintln(out, strings.Join(words, " "))
	}
}
