// Command deleteunused deletes each declaration that `godeps unused --format json` calls unused,
// and the imports that this orphans. It reads the JSON from stdin, and edits the files below the
// folder that it is given. Deleted text becomes spaces, so all else keeps its line.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

type place struct {
	line int
	name string
}

func main() {
	var answer struct {
		Unused []struct {
			ID, Class, File string
			Line            int
		}
	}
	if err := json.NewDecoder(os.Stdin).Decode(&answer); err != nil {
		log.Fatal(err)
	}
	byFile, count := map[string]map[place]bool{}, 0
	for _, entry := range answer.Unused {
		if entry.Class != "unused" {
			continue
		}
		if byFile[entry.File] == nil {
			byFile[entry.File] = map[place]bool{}
		}
		id, _, _ := strings.Cut(entry.ID, "@")
		byFile[entry.File][place{entry.Line, id[strings.LastIndex(id, ".")+1:]}] = true
		count++
	}
	for file, unused := range byFile {
		edit(filepath.Join(os.Args[1], file), unused)
	}
	fmt.Println(count)
}

type editor struct {
	files  *token.FileSet
	text   []byte
	unused map[place]bool
	found  map[place]bool
}

func edit(file string, unused map[place]bool) {
	text, err := os.ReadFile(file)
	if err != nil {
		log.Fatal(err)
	}
	e := editor{token.NewFileSet(), text, unused, map[place]bool{}}
	before := e.parse(file)
	for _, declaration := range before.Decls {
		e.declaration(declaration)
	}
	if len(e.found) != len(unused) {
		log.Fatalf("%s declares only %v of %v", file, e.found, unused)
	}
	e.dropImports(before, qualifiers(before), qualifiers(e.parse(file)))
	if err := os.WriteFile(file, e.text, 0o666); err != nil {
		log.Fatal(err)
	}
}

func (e *editor) parse(file string) *ast.File {
	parsed, err := parser.ParseFile(e.files, file, e.text, parser.ParseComments)
	if err != nil {
		log.Fatal(err)
	}
	return parsed
}

func (e *editor) isUnused(name *ast.Ident) bool {
	at := place{e.files.PositionFor(name.Pos(), false).Line, name.Name}
	if e.unused[at] {
		e.found[at] = true
	}
	return e.unused[at]
}

func (e *editor) blank(from, to token.Pos) {
	file := e.files.File(from)
	for i := file.Offset(from); i < file.Offset(to); i++ {
		if e.text[i] != '\n' {
			e.text[i] = ' '
		}
	}
}

var semicolon = regexp.MustCompile(`^[ \t]*;`)

func (e *editor) remove(doc *ast.CommentGroup, node ast.Node) {
	if doc != nil {
		e.blank(doc.Pos(), doc.End())
	}
	rest := e.text[e.files.File(node.Pos()).Offset(node.End()):]
	e.blank(node.Pos(), node.End()+token.Pos(len(semicolon.Find(rest))))
}

func (e *editor) declaration(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if e.isUnused(d.Name) {
			e.remove(d.Doc, d)
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if doc, isGone := e.spec(spec); isGone && d.Lparen.IsValid() {
				e.remove(doc, spec)
			} else if isGone {
				e.remove(d.Doc, d)
			}
		}
	}
}

// spec deletes the unused parts of a spec, and tells whether all of it has to go.
func (e *editor) spec(spec ast.Spec) (*ast.CommentGroup, bool) {
	switch s := spec.(type) {
	case *ast.ValueSpec:
		return s.Doc, e.names(s.Names, s.Values)
	case *ast.TypeSpec:
		members := &ast.FieldList{}
		switch literal := ast.Unparen(s.Type).(type) {
		case *ast.StructType:
			members = literal.Fields
		case *ast.InterfaceType:
			members = literal.Methods
		}
		for _, member := range members.List {
			if member.Names != nil && e.names(member.Names, nil) {
				e.remove(member.Doc, member)
			}
		}
		return s.Doc, e.isUnused(s.Name)
	}
	return nil, false
}

// names deletes the unused names of a list with their values, unless all are unused.
func (e *editor) names(names []*ast.Ident, values []ast.Expr) bool {
	lastKept := -1
	for i, name := range names {
		if !e.isUnused(name) {
			lastKept = i
		}
	}
	for i, name := range names {
		if lastKept >= 0 && e.isUnused(name) {
			removeItem(e, names, i, lastKept)
			if len(values) == len(names) {
				removeItem(e, values, i, lastKept)
			}
		}
	}
	return lastKept < 0
}

func removeItem[N ast.Node](e *editor, list []N, i, lastKept int) {
	if i < lastKept {
		e.blank(list[i].Pos(), list[i+1].Pos())
	} else {
		e.blank(list[i-1].End(), list[i].End())
	}
}

// qualifiers returns each x of an x.y that the file does not declare.
func qualifiers(file *ast.File) map[string]bool {
	found := map[string]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil {
				found[name.Name] = true
			}
		}
		return true
	})
	return found
}

var aroundName = regexp.MustCompile(`^go-|[-.]go$|\.v\d+$`)

func (e *editor) dropImports(file *ast.File, before, after map[string]bool) {
	for _, declaration := range file.Decls {
		d, ok := declaration.(*ast.GenDecl)
		if !ok || d.Tok != token.IMPORT {
			continue
		}
		for _, spec := range d.Specs {
			name := nameOf(spec.(*ast.ImportSpec), before)
			if isOrphan := before[name] && !after[name] && name != "C"; isOrphan && d.Lparen.IsValid() {
				e.remove(nil, spec)
			} else if isOrphan {
				e.remove(nil, d)
			}
		}
	}
}

func nameOf(spec *ast.ImportSpec, used map[string]bool) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	imported, _ := strconv.Unquote(spec.Path.Value)
	if name := aroundName.ReplaceAllString(path.Base(imported), ""); used[name] {
		return name
	}
	return path.Base(path.Dir(imported)) // The last element is a version.
}
