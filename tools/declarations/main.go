// Declarations prints what go/types, go/printer and go/doc say about each package-level name.
//
//	declarations < packages.json
//
// The input lists packages, each with its files and with the paths that its imports resolve to.
// An import that is not among them comes from GOROOT. The output is the ground truth for members,
// doc sentences, the API and the names used through imports. It shares no code with godeps.
package main

import (
	"encoding/json"
	"go/ast"
	"go/doc"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"strings"
)

// A unit is one package. Its exported fields come from the input.
type unit struct {
	Path    string
	Files   []string
	Imports map[string]string
	Bodies  bool // whether to check bodies and list the names used through imports

	syntax []*ast.File
	types  *types.Package
	uses   map[*ast.Ident]types.Object
}

// A declaration is what is known about one package-level name.
type declaration struct {
	Doc            string   `json:"doc"`
	Definition     string   `json:"definition"`
	TypeParameters string   `json:"type_parameters"`
	Members        []member `json:"members"`
	Shows          []string `json:"shows"`
	Inferred       bool     `json:"inferred"` // whether it is a value with no written type
}

// A report is the output for one package.
type report struct {
	Doc          string                  `json:"doc"`
	Declarations map[string]*declaration `json:"declarations"`
	Imported     []use                   `json:"imported"`
}

// A use is one mention of a package-level name of another package.
type use struct {
	ID   string `json:"id"`
	File string `json:"file"`
	Line int    `json:"line"`
}

var (
	fset     = token.NewFileSet()
	units    = map[string]*unit{}
	standard = importer.ForCompiler(fset, "source", nil)
	// definedAs maps each declared type to the right side of its declaration.
	definedAs = map[*types.TypeName]types.Type{}
)

func main() {
	log.SetFlags(0)
	var listed []*unit
	if err := json.NewDecoder(os.Stdin).Decode(&listed); err != nil {
		log.Fatal(err)
	}
	for _, u := range listed {
		units[u.Path] = u
	}
	reports := map[string]report{}
	for _, u := range listed {
		u.check()
		reports[u.Path] = report{u.synopsis(), u.declarations(), u.imported()}
	}
	if err := json.NewEncoder(os.Stdout).Encode(reports); err != nil {
		log.Fatal(err)
	}
}

// Import implements types.Importer.
func (u *unit) Import(path string) (*types.Package, error) {
	if imported := units[u.Imports[path]]; imported != nil && path != "unsafe" {
		return imported.check(), nil
	}
	return standard.Import(path)
}

func (u *unit) check() *types.Package {
	if u.types != nil {
		return u.types
	}
	for _, name := range u.Files {
		file, err := parser.ParseFile(fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		u.syntax = append(u.syntax, file)
	}
	// Errors are expected, from cgo if from nothing else. What they spoil shows as a difference.
	config := types.Config{Importer: u, IgnoreFuncBodies: !u.Bodies, FakeImportC: true, Error: func(error) {}}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	u.types, _ = config.Check(u.Path, fset, u.syntax, info)
	u.uses = info.Uses
	u.eachSpec(func(_ *ast.GenDecl, spec ast.Spec) {
		if spec, ok := spec.(*ast.TypeSpec); ok {
			if name, ok := u.types.Scope().Lookup(spec.Name.Name).(*types.TypeName); ok {
				definedAs[name] = info.TypeOf(spec.Type)
			}
		}
	})
	return u.types
}

func (u *unit) eachSpec(visit func(*ast.GenDecl, ast.Spec)) {
	for _, file := range u.syntax {
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok {
				for _, spec := range group.Specs {
					visit(group, spec)
				}
			}
		}
	}
}

// synopsis chooses the package's sentence as go/build does.
func (u *unit) synopsis() string {
	for i, file := range u.syntax {
		if text := sentence(file.Doc); text != "" && !strings.HasSuffix(u.Files[i], "_test.go") {
			return text
		}
	}
	return ""
}

func sentence(comment *ast.CommentGroup) string {
	return new(doc.Package).Synopsis(comment.Text())
}

func (u *unit) declarations() map[string]*declaration {
	found := map[string]*declaration{}
	for _, name := range u.types.Scope().Names() {
		found[name] = &declaration{}
		if object := u.types.Scope().Lookup(name); object.Exported() && u.types.Name() != "main" {
			found[name].Shows = shownBy(object)
		}
	}
	u.describe(found)
	return found
}

func (u *unit) imported() []use {
	var found []use
	for name, object := range u.uses {
		if home := object.Pkg(); u.Bodies && home != nil && home != u.types && object.Parent() == home.Scope() {
			at := fset.PositionFor(name.Pos(), false)
			found = append(found, use{id(object), at.Filename, at.Line})
		}
	}
	return found
}

func id(object types.Object) string {
	return object.Pkg().Path() + "." + object.Name()
}
