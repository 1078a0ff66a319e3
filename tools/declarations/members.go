package main

import (
	"cmp"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"log"
	"regexp"
	"slices"
	"strings"
)

// A member is a field, an embedded type or a method, as it is declared.
type member struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Type string `json:"type"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// describe adds the text, the members and the doc sentence of each declaration.
func (u *unit) describe(found map[string]*declaration) {
	signatures := map[token.Pos]*ast.FuncType{}
	for _, file := range u.syntax {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok {
				signature := &ast.FuncType{Params: function.Type.Params, Results: function.Type.Results}
				signatures[function.Name.Pos()] = signature
				if d := found[function.Name.Name]; d != nil && function.Recv == nil {
					d.Definition, d.TypeParameters = text(signature), parameters(function.Type.TypeParams)
				}
			}
		}
	}
	var written ast.Expr
	u.eachSpec(func(group *ast.GenDecl, spec ast.Spec) {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if d := found[spec.Name.Name]; d != nil {
				d.Doc, d.TypeParameters = sentence(cmp.Or(spec.Doc, group.Doc)), parameters(spec.TypeParams)
				switch body := ast.Unparen(spec.Type).(type) {
				case *ast.StructType:
					d.Members = listed(body.Fields, "field")
				case *ast.InterfaceType:
					d.Members = listed(body.Methods, "method")
				default:
					d.Definition = text(spec.Type)
				}
				d.Members = append(d.Members, methods(u.types.Scope().Lookup(spec.Name.Name), signatures)...)
			}
		case *ast.ValueSpec:
			// A constant without a value repeats the one before.
			if spec.Type != nil || spec.Values != nil {
				written = spec.Type
			}
			for _, name := range spec.Names {
				if d := found[name.Name]; d != nil {
					if d.Inferred = written == nil; !d.Inferred {
						d.Definition = text(written)
					}
				}
			}
		}
	})
}

func listed(fields *ast.FieldList, kind string) []member {
	var found []member
	for _, field := range fields.List {
		for _, name := range field.Names {
			found = append(found, memberAt(name.Pos(), name.Name, kind, field.Type))
		}
		if field.Names == nil {
			found = append(found, memberAt(field.Pos(), embeddedName(field.Type, kind == "field"), "embed", field.Type))
		}
	}
	return found
}

func embeddedName(t ast.Expr, inStruct bool) string {
	switch t := ast.Unparen(t).(type) {
	case *ast.Ident:
		return t.Name
	case *ast.SelectorExpr:
		return t.Sel.Name
	case *ast.IndexExpr:
		return embeddedName(t.X, inStruct)
	case *ast.IndexListExpr:
		return embeddedName(t.X, inStruct)
	case *ast.StarExpr:
		if inStruct {
			return embeddedName(t.X, inStruct)
		}
	}
	return ""
}

// methods lets go/types say which methods a type has, whatever their receivers are called.
func methods(object types.Object, signatures map[token.Pos]*ast.FuncType) []member {
	named, ok := object.Type().(*types.Named)
	if !ok {
		return nil
	}
	declared := slices.SortedFunc(named.Methods(), func(a, b *types.Func) int { return cmp.Compare(a.Pos(), b.Pos()) })
	var found []member
	for _, method := range declared {
		found = append(found, memberAt(method.Pos(), method.Name(), "method", signatures[method.Pos()]))
	}
	return found
}

func memberAt(position token.Pos, name, kind string, t ast.Expr) member {
	at := fset.PositionFor(position, false)
	return member{name, kind, text(t), at.Filename, at.Line}
}

func parameters(list *ast.FieldList) string {
	if list == nil {
		return ""
	}
	function := text(&ast.FuncType{TypeParams: list, Params: &ast.FieldList{}})
	return strings.TrimSuffix(strings.TrimPrefix(function, "func"), "()")
}

var (
	opening = regexp.MustCompile(`(struct|interface) \{\n\s*`)
	closing = regexp.MustCompile(`\n\s*\}`)
	between = regexp.MustCompile(`\n\s*`)
	aligned = regexp.MustCompile(`[ \t]+`)
)

// text prints a type with no comments and no knowledge of its lines. gofmt still gives each
// member of a struct or interface a line, and those are joined as it joins statements.
func text(t ast.Expr) string {
	ast.Inspect(t, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			field.Doc, field.Comment = nil, nil
		}
		return true
	})
	var out strings.Builder
	if err := format.Node(&out, token.NewFileSet(), t); err != nil {
		log.Fatal(err)
	}
	joined := closing.ReplaceAllString(opening.ReplaceAllString(out.String(), "$1{ "), " }")
	return aligned.ReplaceAllString(between.ReplaceAllString(joined, "; "), " ")
}
