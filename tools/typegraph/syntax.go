package main

import (
	"go/ast"
	"iter"
)

// typeSpecs yields the package-level type declarations.
func typeSpecs(files []*ast.File) iter.Seq[*ast.TypeSpec] {
	return func(yield func(*ast.TypeSpec) bool) {
		for _, file := range files {
			for _, decl := range file.Decls {
				if group, ok := decl.(*ast.GenDecl); ok {
					for _, spec := range group.Specs {
						if spec, ok := spec.(*ast.TypeSpec); ok && !yield(spec) {
							return
						}
					}
				}
			}
		}
	}
}

// methodDecls yields the functions that have a receiver.
func methodDecls(files []*ast.File) iter.Seq[*ast.FuncDecl] {
	return func(yield func(*ast.FuncDecl) bool) {
		for _, file := range files {
			for _, decl := range file.Decls {
				if method, ok := decl.(*ast.FuncDecl); ok && method.Recv.NumFields() == 1 && !yield(method) {
					return
				}
			}
		}
	}
}

// baseName strips parentheses, stars and type arguments: p.T of *p.T[X].
func baseName(expr ast.Expr) ast.Expr {
	switch e := ast.Unparen(expr).(type) {
	case *ast.StarExpr:
		return baseName(e.X)
	case *ast.IndexExpr:
		return baseName(e.X)
	case *ast.IndexListExpr:
		return baseName(e.X)
	default:
		return e
	}
}

// lastName returns the T of T or p.T, and nil for anything else.
func lastName(name ast.Expr) *ast.Ident {
	if selector, ok := name.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	id, _ := name.(*ast.Ident)
	return id
}

func isIdent(expr ast.Expr) bool {
	_, ok := expr.(*ast.Ident)
	return ok
}

// literalKind returns the kind of a type literal, and "" for a type's name.
func literalKind(expr ast.Expr) string {
	switch e := ast.Unparen(expr).(type) {
	case *ast.ArrayType:
		if e.Len == nil {
			return "slice"
		}
		return "array"
	case *ast.ChanType:
		return "chan"
	case *ast.FuncType:
		return "func"
	case *ast.InterfaceType:
		return "interface"
	case *ast.MapType:
		return "map"
	case *ast.StarExpr:
		return "pointer"
	case *ast.StructType:
		return "struct"
	}
	return ""
}
