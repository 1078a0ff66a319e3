package main

import (
	_ "embed"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"godeps/tools/internal/library"
)

// nextRelease is the release whose additions the tables have, beyond the installed Go.
const nextRelease = "go1.27"

// The head of this file says how its declarations are merged into their packages.
//
//go:embed go1.27.txtar
var additionsText string

var (
	sectionHead   = regexp.MustCompile(`(?m)^-- (\S+) --\n`)
	genericMethod = regexp.MustCompile(`(?m)^func \([^)]*\) \w+\[.*`)
)

// An addition is what the next release adds to one package.
type addition struct {
	file           *ast.File
	genericMethods []string
}

// additions holds them by import path.
type additions map[string]addition

func readAdditions() additions {
	all, sections := additions{}, sectionHead.Split(additionsText, -1)[1:]
	for i, head := range sectionHead.FindAllStringSubmatch(additionsText, -1) {
		path, source := head[1], sections[i]
		all[path] = addition{
			file:           library.Parse(nextRelease+"/"+path, genericMethod.ReplaceAllString(source, "")),
			genericMethods: genericMethod.FindAllString(source, -1),
		}
	}
	return all
}

// amend returns a package's files with its additions. It changes the syntax trees, which all ports
// share, so the files that it touches must be ones that every port has.
func (a additions) amend(path string, files []*ast.File) []*ast.File {
	added := a[path].file
	if added == nil {
		return files
	}
	newer := declaredIn(added)
	for _, file := range files {
		for key, old := range declaredIn(file) {
			switch replacement, ok := newer[key]; {
			case !ok:
			case old.fields != nil && replacement.fields != nil:
				old.fields.List = append(old.fields.List, replacement.fields.List...)
				copyImports(file, added)
				replacement.name.Name = "_"
			default:
				old.name.Name = "_"
			}
		}
	}
	return append(files, added)
}

// A declared is a name at the top level of a file. Making it blank removes its declaration.
type declared struct {
	name   *ast.Ident
	fields *ast.FieldList // nil unless it is a struct type
}

// declaredIn returns a file's declarations by name, which for a method is Type.Method.
func declaredIn(file *ast.File) map[string]declared {
	found := map[string]declared{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			key := node.Name.Name
			if node.Recv != nil {
				receiver, _, _ := strings.Cut(types.ExprString(node.Recv.List[0].Type), "[")
				key = strings.TrimPrefix(receiver, "*") + "." + key
			}
			found[key] = declared{name: node.Name}
		case *ast.ValueSpec:
			for _, name := range node.Names {
				found[name.Name] = declared{name: name}
			}
		case *ast.TypeSpec:
			entry := declared{name: node.Name}
			if definition, ok := node.Type.(*ast.StructType); ok {
				entry.fields = definition.Fields
			}
			found[node.Name.Name] = entry
		}
		return false
	})
	delete(found, "_")
	return found
}

// copyImports lets fields that have moved to another file name the same packages there.
func copyImports(to, from *ast.File) {
	for _, spec := range from.Imports {
		if !slices.ContainsFunc(to.Imports, func(had *ast.ImportSpec) bool { return had.Path.Value == spec.Path.Value }) {
			to.Imports = append(to.Imports, spec)
			to.Decls = append(to.Decls, &ast.GenDecl{Tok: token.IMPORT, Specs: []ast.Spec{spec}})
		}
	}
}
