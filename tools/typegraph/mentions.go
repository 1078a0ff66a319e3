package main

import (
	"go/ast"
	"go/types"

	"godeps/tools/internal/typekind"
)

// A part is one package's share of the graph.
type part struct {
	declared []types.Object
	members  []types.Object
	mentions []mention
	unknown  []mention // selections and keys that go/types could not resolve
}

// A place is where in a declaration a name stands.
type place struct {
	source     types.Object
	owner      string // the declaration, or Receiver.Method
	kind       string
	member     string // the outermost field or method, if any
	mayBeValue bool   // within an array length or a body, where a name need not be a type
	mayBeField bool   // a bare key in a literal of an invalid type
}

func (at place) as(kind string) place {
	at.kind = kind
	return at
}

// A mention is one name of a package-level declaration.
type mention struct {
	place
	name   *ast.Ident
	target types.Object // nil if go/types cannot tell, as for a type of an absent package
}

type reader struct {
	*resolver
	part
	roles map[*ast.Ident]string // call or write
}

func readPart(names *resolver, files []*ast.File) part {
	r := &reader{resolver: names, roles: map[*ast.Ident]string{}}
	for spec := range typeSpecs(files) {
		if source := names.info.Defs[spec.Name]; r.isNode(source) || r.program.decls && spec.Name.Name == "_" {
			r.declared = append(r.declared, source)
			r.readType(source, spec)
		}
	}
	for method := range methodDecls(files) {
		if source := r.receiver(method); source != nil {
			r.readMethod(source, method)
		}
	}
	for _, file := range files {
		if r.program.decls {
			r.readDecls(file)
		}
	}
	return r.part
}

// isNode reports whether obj is a package-level type or, where those count, any such declaration.
func (r *reader) isNode(obj types.Object) bool {
	_, isType := obj.(*types.TypeName)
	return obj != nil && (isType || r.program.decls) && obj.Pkg() != nil && obj.Pkg().Scope().Lookup(obj.Name()) == obj
}

// within returns the place inside a member, which is the source where members are nodes.
func (r *reader) within(name *ast.Ident, at place) place {
	at.member = name.Name
	if obj := r.info.Defs[name]; r.program.symbols && obj != nil {
		at.source = obj
	}
	return at
}

func (r *reader) readMethod(source types.Object, method *ast.FuncDecl) {
	receiver := lastName(baseName(method.Recv.List[0].Type))
	at := r.within(method.Name, place{source: source, owner: receiver.Name + "." + method.Name.Name})
	r.read(method.Type, at.as("method"))
	if r.program.decls {
		r.readName(receiver, at.as("receiver"))
	}
	if r.program.bodies && method.Body != nil {
		at.mayBeValue = true
		r.read(method.Body, at.as("body"))
	}
}

func (r *reader) readType(source types.Object, spec *ast.TypeSpec) {
	at := place{source: source, owner: source.Name()}
	if spec.TypeParams != nil {
		r.read(spec.TypeParams, at.as("constraint"))
	}
	if spec.Assign.IsValid() && (!r.program.symbols || memberNames(spec.Type) == nil) {
		r.read(spec.Type, at.as("alias"))
		return
	}
	switch literal := ast.Unparen(spec.Type).(type) {
	case *ast.StructType:
		for _, field := range literal.Fields.List {
			kind := "field"
			if len(field.Names) == 0 {
				kind = "embed"
			}
			for i, name := range fieldNames(field) {
				if i == 0 || r.program.symbols {
					r.read(field.Type, r.within(name, at).as(kind))
				}
			}
		}
	case *ast.InterfaceType:
		for _, element := range literal.Methods.List {
			if len(element.Names) > 0 {
				r.read(element.Type, r.within(element.Names[0], at).as("method"))
			} else if r.isEmbedding(element.Type) {
				r.read(element.Type, at.as("embed"))
			} else {
				r.read(element.Type, at.as("constraint"))
			}
		}
	default:
		r.read(literal, at.as("underlying"))
	}
}

// isEmbedding tells an embedded interface from a type term or a union.
func (r *reader) isEmbedding(element ast.Expr) bool {
	switch element.(type) {
	case *ast.BinaryExpr, *ast.UnaryExpr:
		return false
	}
	kind := r.kind(element)
	return kind == "interface" || kind == typekind.Unknown
}

// read records every node that is named within node.
func (r *reader) read(node ast.Node, at place) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Ident:
			if _, declares := r.info.Defs[n]; n.Name != "_" && (!declares || r.info.Uses[n] != nil) {
				r.readName(n, at)
			}
		case *ast.BranchStmt: // only a label
		case *ast.SelectorExpr:
			if r.isQualified(n) {
				r.readName(n, at)
			} else { // T.Method or x.field
				r.read(n.X, at)
				r.readMember(n.Sel, at.as(r.role(n.Sel)))
			}
		case *ast.Field:
			r.read(n.Type, at)
		case *ast.KeyValueExpr:
			// A bare key is a field or a value, and only the literal's type tells which.
			if key, bare := n.Key.(*ast.Ident); bare && cannotBeKey(r.object(key)) {
				if r.program.uses {
					r.unknown = append(r.unknown, mention{at.as("write"), key, nil})
				}
			} else if !bare || r.isNode(r.info.Uses[key]) {
				r.read(n.Key, at)
			} else if r.program.decls && r.info.Uses[key] == nil && r.isNode(r.object(key)) {
				doubtful := at
				doubtful.mayBeField = true
				r.read(key, doubtful)
			} else {
				r.readMember(key, at.as("write"))
			}
			r.read(n.Value, at)
		case *ast.ArrayType:
			if length := at; n.Len != nil {
				length.mayBeValue = true
				r.read(n.Len, length)
			}
			r.read(n.Elt, at)
		case *ast.BlockStmt:
			return r.program.bodies // or else it is not checked
		default:
			r.noteRoles(node)
			return true
		}
		return false
	})
}

// cannotBeKey reports whether go/types took a key in a literal of an absent type for its namesake.
func cannotBeKey(obj types.Object) bool {
	switch obj.(type) {
	case *types.TypeName, *types.Func:
		return true
	}
	return false
}

func (r *reader) readName(name ast.Expr, at place) {
	obj := r.object(name)
	if _, isType := obj.(*types.TypeName); r.program.symbols && obj != nil && !isType {
		at.kind = r.role(lastName(name))
	}
	unresolved := obj == nil && !r.fromC(name)
	if unresolved || r.isNode(obj) && (obj != at.source || r.program.files) {
		r.mentions = append(r.mentions, mention{at, lastName(name), obj})
	}
}
