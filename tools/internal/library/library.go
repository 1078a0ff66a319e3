// Package library type-checks the declarations of a standard library.
package library

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Installed is the source of the Go that runs this program.
var Installed = filepath.Join(build.Default.GOROOT, "src")

var (
	fset   = token.NewFileSet()
	parsed = map[string]*ast.File{}        // shared, since most files serve every port
	specs  = map[token.Pos]*ast.TypeSpec{} // by the position of their names
)

// A Library holds the packages below one folder, for one port.
type Library struct {
	// Errors holds the complaints of go/types. In the real library, each use of C is one.
	Errors []error
	// Amend, if set, may change the files of a package, or give some to one that has none.
	Amend func(path string, files []*ast.File) []*ast.File

	root     string
	context  *build.Context
	packages map[string]*types.Package
}

// New returns a library that reads its packages as they are imported.
func New(root string, context *build.Context) *Library {
	return &Library{root: root, context: context, packages: map[string]*types.Package{"unsafe": types.Unsafe}}
}

// ImportablePaths lists the folders of a library that any program may import.
func ImportablePaths(root string) (paths []string) {
	hidden := []string{"builtin", "cmd", "internal", "testdata", "vendor"}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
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

// Import implements types.Importer. A vendored package gets the path that the go command gives it.
func (l *Library) Import(path string) (*types.Package, error) {
	if strings.HasPrefix(path, "golang.org/") {
		path = "vendor/" + path
	}
	if pkg, ok := l.packages[path]; ok {
		return pkg, nil
	}
	files := l.files(path)
	if l.Amend != nil {
		files = l.Amend(path, files)
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("this port has no package %s", path)
	}
	config := types.Config{
		Importer:         l,
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Sizes:            types.SizesFor("gc", l.context.GOARCH),
		Error:            func(err error) { l.Errors = append(l.Errors, err) },
	}
	l.packages[path], _ = config.Check(path, fset, files, nil)
	return l.packages[path], nil
}

// files parses a package. The packages below encoding/json exist only with GOEXPERIMENT=jsonv2,
// which would also replace encoding/json itself, so they alone are read with it.
func (l *Library) files(path string) (files []*ast.File) {
	context := *l.context
	if strings.HasPrefix(path, "encoding/json/") {
		context.ToolTags = append(slices.Clone(context.ToolTags), "goexperiment.jsonv2")
	}
	found, err := context.ImportDir(filepath.Join(l.root, path), 0)
	if err != nil || found.IsCommand() {
		return nil
	}
	for _, name := range slices.Concat(found.GoFiles, found.CgoFiles) {
		files = append(files, Parse(filepath.Join(found.Dir, name), nil))
	}
	return files
}

// Definition returns the B of `type A B`. go/types keeps only the underlying type, which does
// not tell whose fields A has.
func Definition(obj *types.TypeName) types.Type {
	written := specs[obj.Pos()].Type
	switch written.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		if err := types.CheckExpr(fset, obj.Pkg(), written.Pos(), written, info); err != nil {
			log.Fatal(err)
		}
		return info.TypeOf(written)
	}
	return obj.Type().Underlying()
}

// Parse parses a file once. Like go/parser, it reads the file if source is nil.
func Parse(path string, source any) *ast.File {
	if parsed[path] != nil {
		return parsed[path]
	}
	file, err := parser.ParseFile(fset, path, source, parser.SkipObjectResolution)
	if err != nil {
		log.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok {
			specs[spec.Name.Pos()] = spec
		}
	}
	parsed[path] = file
	return file
}
