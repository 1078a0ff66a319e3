// Stdtable writes godeps' tables of the standard library, from the Go that runs it.
//
//	stdtable [-ports OS/ARCH,...] FOLDER
//
// In packages.txt, each line after the header is an importable package: its path, its name, and
// Type:kind for each exported type. stubs.zip holds every exported declaration as Go source,
// with all that it rests on. declarations.go describes declarations.txt.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"go/build"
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

// Where ports disagree, the text tables follow the first of these that has the name.
var preferredPorts = []string{
	"linux/amd64", "linux/arm64", "darwin/arm64", "windows/amd64", "freebsd/amd64",
	"js/wasm", "wasip1/wasm",
}

func main() {
	log.SetFlags(0)
	chosen := flag.String("ports", "", "the `ports` to read, if not all")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: stdtable [-ports OS/ARCH,...] FOLDER")
	}
	others := slices.DeleteFunc(gobuild.Ports(), func(port string) bool { return slices.Contains(preferredPorts, port) })
	ports := slices.Concat(preferredPorts, others)
	if *chosen != "" {
		ports = strings.Split(*chosen, ",")
	}

	table, declared, all := packageTable{}, declarations{}, stubs{}
	paths := library.ImportablePaths()
	for _, port := range ports {
		context := gobuild.Context(port, "")
		installed, source := library.New(library.Installed, context), newStubWriter(all, port)
		for _, path := range paths {
			pkg, err := installed.Import(path)
			if err != nil {
				continue
			}
			exported := exports(pkg, *context)
			table.add(pkg, exported)
			source.addPackage(pkg, exported)
			for _, obj := range exported {
				declared.add(obj)
			}
		}
	}

	version := strings.Fields(runtime.Version())[0]
	header := fmt.Sprintf("# Generated from %s by `%s`. Do not edit.\n", version, command)
	save("packages.txt", header, table.write)
	save("declarations.txt", header, declared.write)
	save("stubs.zip", "", func(out io.Writer) { all.write(out, ports, version) })
}

func save(name, header string, write func(io.Writer)) {
	content := bytes.NewBufferString(header)
	write(content)
	check(os.WriteFile(filepath.Join(flag.Arg(0), name), content.Bytes(), 0o666))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// exports lists what a package exports. Go 1.27 made aliases of some types of encoding/json, such
// as RawMessage. They are given as before, since that is what code of any release calls them.
func exports(pkg *types.Package, context build.Context) (objects []types.Object) {
	classic := pkg
	if pkg.Path() == "encoding/json" {
		context.ToolTags = slices.DeleteFunc(slices.Clone(context.ToolTags), func(tag string) bool { return tag == "goexperiment.jsonv2" })
		var err error
		classic, err = library.New(library.Installed, &context).Import(pkg.Path())
		check(err)
	}
	var former []types.Object // these go first, so that what names them does not bring in the alias
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if !obj.Exported() {
			continue
		}
		if old := classic.Scope().Lookup(name); old != nil && isAlias(obj) && !isAlias(old) {
			former = append(former, old)
		} else {
			objects = append(objects, obj)
		}
	}
	return append(former, objects...)
}

func isAlias(obj types.Object) bool {
	name, ok := obj.(*types.TypeName)
	return ok && name.IsAlias()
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
		if _, isType := obj.(*types.TypeName); !isType || kinds[obj.Name()] != "" {
			continue
		}
		kinds[obj.Name()] = typekind.Of(obj.Type())
		if isAlias(obj) {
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
