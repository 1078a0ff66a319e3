// Stdtable prints godeps' table of the installed Go's standard library.
//
// After a header, each line is an importable package: its path, its name, and
// Type:kind for each exported type. Where platforms disagree on a type's kind,
// the first in the list below wins.
//
// With -declarations it prints the larger table that declarations.go describes.
package main

import (
	"flag"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"godeps/tools/internal/typekind"
)

const (
	typesCommand        = "go run -C tools ./stdtable > godeps/golang/stdlib/packages.txt"
	declarationsCommand = "go run -C tools ./stdtable -declarations > godeps/golang/stdlib/declarations.txt"
)

var platforms = []string{
	"linux/amd64", "linux/arm64", "darwin/arm64", "windows/amd64", "freebsd/amd64",
	"js/wasm", "wasip1/wasm",
}

// An entry is what the table says of one package.
type entry struct {
	name  string
	kinds map[string]string // by type name
}

var (
	source = filepath.Join(build.Default.GOROOT, "src")
	fset   = token.NewFileSet()
	parsed = map[string]*ast.File{} // shared, since most files serve every platform
)

func main() {
	full := flag.Bool("declarations", false, "print definitions, methods and values")
	flag.Parse()
	table, declared := map[string]entry{}, declarations{}
	paths := importablePaths()
	for _, platform := range platforms {
		library := newLibrary(platform)
		for _, path := range paths {
			if pkg, err := library.Import(path); err == nil && pkg.Name() != "main" {
				addPackage(table, pkg)
				declared.addPackage(pkg)
			}
		}
	}

	if *full {
		printHeader(declarationsCommand)
		declared.print()
		return
	}
	printHeader(typesCommand)
	for _, path := range slices.Sorted(maps.Keys(table)) {
		e := table[path]
		words := []string{path, e.name}
		for _, name := range slices.Sorted(maps.Keys(e.kinds)) {
			words = append(words, name+":"+e.kinds[name])
		}
		fmt.Println(strings.Join(words, " "))
	}
}

func printHeader(command string) {
	fmt.Printf("# Generated from %s by `%s`. Do not edit.\n", strings.Fields(runtime.Version())[0], command)
}

func importablePaths() (paths []string) {
	hidden := []string{"builtin", "cmd", "internal", "testdata", "vendor"}
	err := fs.WalkDir(os.DirFS(source), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.IsDir() || path == "." {
			return err
		}
		if slices.Contains(hidden, d.Name()) || strings.HasPrefix(d.Name(), "_") {
			return fs.SkipDir
		}
		paths = append(paths, path)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	return paths
}

func addPackage(table map[string]entry, pkg *types.Package) {
	if _, ok := table[pkg.Path()]; !ok {
		table[pkg.Path()] = entry{pkg.Name(), map[string]string{}}
	}
	kinds := table[pkg.Path()].kinds
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || !obj.Exported() || kinds[name] != "" {
			continue
		}
		kinds[name] = typekind.Of(obj.Type())
		if obj.IsAlias() {
			kinds[name] = "alias=" + kinds[name]
		}
	}
}

// A library type-checks the standard library for one platform.
type library struct {
	context  build.Context
	packages map[string]*types.Package
}

func newLibrary(platform string) *library {
	context := build.Default
	context.GOOS, context.GOARCH, _ = strings.Cut(platform, "/")
	context.CgoEnabled = true
	context.ToolTags = nil // the host's experiments must not shape the table
	return &library{context, map[string]*types.Package{"unsafe": types.Unsafe}}
}

func (l *library) Import(path string) (*types.Package, error) {
	if pkg, ok := l.packages[path]; ok {
		return pkg, nil
	}
	dir := filepath.Join(source, path)
	if strings.HasPrefix(path, "golang.org/") {
		dir = filepath.Join(source, "vendor", path)
	}
	found, err := l.context.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range slices.Concat(found.GoFiles, found.CgoFiles) {
		files = append(files, parse(filepath.Join(dir, name)))
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s has only tests", path)
	}
	config := types.Config{
		Importer:         l,
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Error:            func(error) {}, // uses of C are errors, and change no exported type
	}
	l.packages[path], _ = config.Check(path, fset, files, nil)
	return l.packages[path], nil
}

func parse(path string) *ast.File {
	if parsed[path] == nil {
		file, err := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		parsed[path] = file
	}
	return parsed[path]
}
