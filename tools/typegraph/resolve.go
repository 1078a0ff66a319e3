package main

import (
	"go/ast"
	"go/types"

	"godeps/tools/internal/typekind"
)

// A resolver asks go/types what the names in one checked package mean.
type resolver struct {
	program *program
	pkg     *types.Package
	info    *types.Info
}

// A definition is the right side of a type declaration.
type definition struct {
	names *resolver
	expr  ast.Expr
}

// object returns what a name or a qualified name denotes, or nil.
func (r *resolver) object(name ast.Expr) types.Object {
	id := lastName(name)
	if obj := r.info.Uses[id]; obj != nil {
		return obj
	}
	// The checker abandons an expression at an invalid operand, and so never sees the B of
	// absent.List[B]. Have it check the name alone, in the scope where it stands.
	alone := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	_ = types.CheckExpr(r.program.fset, r.pkg, name.Pos(), name, alone)
	return alone.Uses[id]
}

// isQualified reports whether a selector starts with the name of a package, present or not.
func (r *resolver) isQualified(selector *ast.SelectorExpr) bool {
	if !isIdent(selector.X) {
		return false
	}
	obj := r.object(selector.X)
	_, isPackage := obj.(*types.PkgName)
	// An absent package may be called "rune", which would then resolve to the predeclared type.
	return isPackage || obj == nil || obj.Pkg() == nil
}

// fromC reports whether name is C.x.
func (r *resolver) fromC(name ast.Expr) bool {
	if selector, ok := name.(*ast.SelectorExpr); ok && isIdent(selector.X) {
		qualifier, ok := r.object(selector.X).(*types.PkgName)
		return ok && qualifier.Imported().Path() == "C"
	}
	return false
}

// receiver returns the defined type that a method belongs to, through aliases, or nil.
func (r *resolver) receiver(method *ast.FuncDecl) *types.TypeName {
	base, ok := r.object(baseName(method.Recv.List[0].Type)).(*types.TypeName)
	if !ok {
		return nil
	}
	t := types.Unalias(base.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok && named.Obj().Pkg() == r.pkg {
		return named.Obj()
	}
	return nil
}

// rememberInvalid keeps the definitions of the types that go/types gave up on. It does so
// for *absent.T or [absent.N]int too, whose kinds are plain to see.
func (r *resolver) rememberInvalid(files []*ast.File) {
	for spec := range typeSpecs(files) {
		if obj := r.info.Defs[spec.Name]; obj != nil && typekind.Of(obj.Type()) == typekind.Unknown {
			r.program.invalid.Store(obj, definition{r, spec.Type})
		}
	}
}

// kind returns the kind of obj's underlying type.
func (p *program) kind(obj types.Object) string {
	for seen := map[types.Object]bool{}; obj != nil && !seen[obj]; {
		seen[obj] = true
		stored, ok := p.invalid.Load(obj)
		if !ok {
			return typekind.Of(obj.Type())
		}
		d := stored.(definition)
		if kind := literalKind(d.expr); kind != "" {
			return kind
		}
		obj = d.names.object(baseName(d.expr))
	}
	return typekind.Unknown
}

// kind returns the kind of the underlying type of a type expression.
func (r *resolver) kind(expr ast.Expr) string {
	if kind := literalKind(expr); kind != "" {
		return kind
	}
	return r.program.kind(r.object(baseName(expr)))
}
