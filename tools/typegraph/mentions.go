package main

import (
	"go/ast"
	"go/types"

	"godeps/tools/internal/typekind"
)

// A part is one package's share of the graph.
type part struct {
	declared []types.Object
	mentions []mention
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
}

func readPart(names *resolver, files []*ast.File) part {
	r := &reader{resolver: names}
	for spec := range typeSpecs(files) {
		if source := names.info.Defs[spec.Name]; r.isNode(source) || r.program.decls && spec.Name.Name == "_" {
			r.declared = append(r.declared, source)
			r.readType(source, spec)
		}
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			if method, ok := decl.(*ast.FuncDecl); ok && method.Recv.NumFields() == 1 {
				if source := r.receiver(method); source != nil {
					r.readMethod(source, method)
				}
			}
		}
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

func (r *reader) readMethod(source types.Object, method *ast.FuncDecl) {
	receiver := lastName(baseName(method.Recv.List[0].Type))
	at := place{source: source, owner: receiver.Name + "." + method.Name.Name, member: method.Name.Name}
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
	at := func(kind, member string) place {
		return place{source: source, owner: source.Name(), kind: kind, member: member}
	}
	if spec.TypeParams != nil {
		r.read(spec.TypeParams, at("constraint", ""))
	}
	if spec.Assign.IsValid() {
		r.read(spec.Type, at("alias", ""))
		return
	}
	switch literal := ast.Unparen(spec.Type).(type) {
	case *ast.StructType:
		for _, field := range literal.Fields.List {
			if len(field.Names) > 0 {
				r.read(field.Type, at("field", field.Names[0].Name))
			} else if name := lastName(baseName(field.Type)); name != nil {
				r.read(field.Type, at("embed", name.Name))
			}
		}
	case *ast.InterfaceType:
		for _, element := range literal.Methods.List {
			if len(element.Names) > 0 {
				r.read(element.Type, at("method", element.Names[0].Name))
			} else if r.isEmbedding(element.Type) {
				r.read(element.Type, at("embed", ""))
			} else {
				r.read(element.Type, at("constraint", ""))
			}
		}
	default:
		r.read(literal, at("underlying", ""))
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
			}
		case *ast.Field:
			r.read(n.Type, at)
		case *ast.KeyValueExpr:
			// A bare key is a field or a value, and only the literal's type tells which.
			if key, bare := n.Key.(*ast.Ident); !bare || r.isNode(r.info.Uses[key]) {
				r.read(n.Key, at)
			} else if r.program.decls && r.info.Uses[key] == nil && r.isNode(r.object(key)) {
				doubtful := at
				doubtful.mayBeField = true
				r.read(key, doubtful)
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
			return true
		}
		return false
	})
}

func (r *reader) readName(name ast.Expr, at place) {
	obj := r.object(name)
	unresolved := obj == nil && !r.fromC(name)
	if unresolved || r.isNode(obj) && (obj != at.source || r.program.files) {
		r.mentions = append(r.mentions, mention{at, lastName(name), obj})
	}
}
