package main

import (
	"go/ast"
	"go/types"

	"godeps/tools/internal/typekind"
)

// A part is one package's share of the graph.
type part struct {
	declared []*types.TypeName
	mentions []mention
}

// A place is where in a type's declaration a name stands.
type place struct {
	source   *types.TypeName
	kind     string
	member   string // the outermost field or method, if any
	inLength bool   // within an array length, where a name need not be a type
}

// A mention is one name of a package-level type.
type mention struct {
	place
	name   *ast.Ident
	target *types.TypeName // nil if go/types cannot tell, as for a type of an absent package
}

type reader struct {
	*resolver
	part
}

func readPart(names *resolver, files []*ast.File) part {
	r := &reader{resolver: names}
	for spec := range typeSpecs(files) {
		if source := asNode(names.info.Defs[spec.Name]); source != nil {
			r.declared = append(r.declared, source)
			r.readType(source, spec)
		}
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			if method, ok := decl.(*ast.FuncDecl); ok && method.Recv.NumFields() == 1 {
				if source := r.receiver(method); source != nil {
					r.read(method.Type, place{source: source, kind: "method", member: method.Name.Name})
				}
			}
		}
	}
	return r.part
}

// asNode returns obj if it is a package-level type, and else nil.
func asNode(obj types.Object) *types.TypeName {
	name, ok := obj.(*types.TypeName)
	if ok && name.Pkg() != nil && name.Pkg().Scope().Lookup(name.Name()) == obj {
		return name
	}
	return nil
}

func (r *reader) readType(source *types.TypeName, spec *ast.TypeSpec) {
	at := func(kind, member string) place { return place{source: source, kind: kind, member: member} }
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

// read records every type that is named within node.
func (r *reader) read(node ast.Node, at place) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Ident:
			r.readName(n, at)
		case *ast.SelectorExpr:
			if r.isQualified(n) {
				r.readName(n, at)
			} else { // T.Method or T{}.field, in an array length
				r.read(n.X, at)
			}
		case *ast.Field:
			r.read(n.Type, at)
		case *ast.KeyValueExpr:
			if !isIdent(n.Key) { // a bare key is a field or a constant, never a type
				r.read(n.Key, at)
			}
			r.read(n.Value, at)
		case *ast.ArrayType:
			if length := at; n.Len != nil {
				length.inLength = true
				r.read(n.Len, length)
			}
			r.read(n.Elt, at)
		case *ast.BlockStmt: // the body of a function literal, which is not checked
		default:
			return true
		}
		return false
	})
}

func (r *reader) readName(name ast.Expr, at place) {
	obj := r.object(name)
	target := asNode(obj)
	unresolved := obj == nil && !r.fromC(name)
	if unresolved || target != nil && target != at.source {
		r.mentions = append(r.mentions, mention{at, lastName(name), target})
	}
}
