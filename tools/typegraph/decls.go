package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
)

// readDecls adds what the level of declarations has beyond types and their methods.
func (r *reader) readDecls(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				r.readFunction(decl)
			}
		case *ast.GenDecl:
			r.readValues(decl)
		}
	}
	r.nameTheNameless(file)
}

func (r *reader) declare(name *ast.Ident) place {
	obj := r.info.Defs[name]
	r.declared = append(r.declared, obj)
	return place{source: obj, owner: name.Name}
}

func (r *reader) readFunction(decl *ast.FuncDecl) {
	at := r.declare(decl.Name)
	if decl.Type.TypeParams != nil {
		r.read(decl.Type.TypeParams, at.as("constraint"))
	}
	r.read(&ast.FuncType{Params: decl.Type.Params, Results: decl.Type.Results}, at.as("signature"))
	if decl.Body != nil {
		r.read(decl.Body, at.as("body"))
	}
}

func (r *reader) readValues(decl *ast.GenDecl) {
	var written *ast.ValueSpec // a constant without a type or value repeats the last that has one
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok {
			return
		}
		if written == nil || spec.Type != nil || spec.Values != nil {
			written = spec
		}
		for i, name := range spec.Names {
			at, values := r.declare(name), written.Values
			if written.Type != nil {
				r.read(written.Type, at.as("type"))
			}
			if len(values) == len(spec.Names) {
				values = values[i : i+1]
			}
			for _, value := range values {
				r.read(value, at.as("value"))
			}
		}
	}
}

// nameTheNameless calls them init@file.go, init@file.go#2, _@file.go and so on.
func (r *reader) nameTheNameless(file *ast.File) {
	base := filepath.Base(r.program.fset.File(file.Pos()).Name())
	seen := map[string]int{}
	ast.Inspect(file, func(node ast.Node) bool {
		var names []*ast.Ident
		switch n := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name)
		case *ast.ValueSpec:
			names = n.Names
		}
		for _, name := range names {
			if name.Name != "_" && name.Name != "init" {
				continue
			}
			unique := name.Name + "@" + base
			if seen[name.Name]++; seen[name.Name] > 1 {
				unique += fmt.Sprintf("#%d", seen[name.Name])
			}
			r.program.nameless.Store(r.info.Defs[name], unique)
		}
		return false
	})
}

func valueKind(obj types.Object) string {
	switch obj.(type) {
	case *types.Var:
		return "var"
	case *types.Const:
		return "const"
	}
	return "function"
}
