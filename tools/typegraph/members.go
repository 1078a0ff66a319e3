package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A member is a field or method that a package-level type declares. The fields of a struct
// within a struct are none, nor are those of a local type, nor is the Error of error.
type member struct{ obj, owner types.Object }

// rememberMembers files a package's members under their positions, which instantiation and
// `type A B` both keep.
func (r *resolver) rememberMembers(files []*ast.File) (declared []types.Object) {
	remember := func(name *ast.Ident, owner types.Object) {
		if obj := r.info.Defs[name]; obj != nil && owner != nil {
			r.program.members.Store(obj.Pos(), member{obj, owner})
			declared = append(declared, obj)
		}
	}
	for spec := range typeSpecs(files) {
		for _, name := range memberNames(spec.Type) {
			remember(name, r.info.Defs[spec.Name])
		}
	}
	for method := range methodDecls(files) {
		if owner := r.receiver(method); owner != nil {
			remember(method.Name, owner)
		}
	}
	return declared
}

// memberNames returns the names that a struct or interface literal declares.
func memberNames(definition ast.Expr) (names []*ast.Ident) {
	switch literal := ast.Unparen(definition).(type) {
	case *ast.StructType:
		for _, field := range literal.Fields.List {
			names = append(names, fieldNames(field)...)
		}
	case *ast.InterfaceType:
		for _, element := range literal.Methods.List {
			names = append(names, element.Names...)
		}
	}
	return names
}

func fieldNames(field *ast.Field) []*ast.Ident {
	if name := lastName(baseName(field.Type)); len(field.Names) == 0 && name != nil {
		return []*ast.Ident{name}
	}
	return field.Names
}

// member returns the declaration of a field or method, if that is a member.
func (p *program) member(obj types.Object) (member, bool) {
	if _, isType := obj.(*types.TypeName); isType || obj == nil {
		return member{}, false
	}
	found, _ := p.members.Load(obj.Pos())
	m, ok := found.(member)
	return m, ok
}

// noteRoles records the names that a call or statement calls or writes. Any other use is a read.
func (r *reader) noteRoles(node ast.Node) {
	note := func(role string, operands ...ast.Expr) {
		for _, operand := range operands {
			if name := lastName(ast.Unparen(operand)); name != nil {
				r.roles[name] = role
			}
		}
	}
	switch n := node.(type) {
	case *ast.CallExpr:
		note("call", r.uninstantiated(n.Fun))
	case *ast.AssignStmt:
		note("write", n.Lhs...)
	case *ast.IncDecStmt:
		note("write", n.X)
	case *ast.RangeStmt:
		if n.Tok == token.ASSIGN {
			note("write", n.Key, n.Value)
		}
	}
}

// uninstantiated returns the f of f[T], but leaves an element of a slice or map as it is.
func (r *reader) uninstantiated(callee ast.Expr) ast.Expr {
	switch e := ast.Unparen(callee).(type) {
	case *ast.IndexListExpr:
		return e.X
	case *ast.IndexExpr:
		if name := lastName(ast.Unparen(e.X)); name != nil {
			if _, isFunction := r.info.Uses[name].(*types.Func); isFunction {
				return e.X
			}
		}
	}
	return callee
}

func (r *reader) role(name *ast.Ident) string {
	if role, ok := r.roles[name]; ok {
		return role
	}
	return "read"
}

// readMember records the f of x.f or of T{f: v}.
func (r *reader) readMember(name *ast.Ident, at place) {
	if !r.program.uses {
		return
	}
	obj := r.info.Uses[name]
	if obj == nil {
		r.unknown = append(r.unknown, mention{at, name, nil})
	} else if m, ok := r.program.member(obj); ok {
		target := m.owner
		if r.program.symbols || r.program.files {
			target = m.obj
		}
		if target != at.source {
			r.mentions = append(r.mentions, mention{at, name, target})
		}
	}
}

// addDispatch leads from each method that the folder's interfaces declare to the methods that
// implement it. The site is the source's name.
func (b builder) addDispatch() {
	var own []types.Object
	for _, u := range b.units {
		own = append(own, u.part.declared...)
	}
	for _, found := range append(implementations(own, own), possibleInstances(own)...) {
		sites := b.resolved
		if found.doubtful {
			sites = b.undecided
		}
		for method := range found.target.Type().Underlying().(*types.Interface).Methods() {
			chosen, _, _ := types.LookupFieldOrMethod(found.source.Type(), true, method.Pkg(), method.Name())
			source, isMember := b.member(method)
			target, isImplemented := b.member(chosen)
			if !isMember || !isImplemented || source == target || b.own[b.id(source.obj)] == (Node{}) {
				continue
			}
			node := b.node(target.obj)
			if !found.doubtful {
				b.external[node.ID] = node
			}
			file, line := b.locate(source.obj.Pos())
			sites[[2]string{b.id(source.obj), node.ID}] = []Site{{file, line, "dispatch", ""}}
		}
	}
}
