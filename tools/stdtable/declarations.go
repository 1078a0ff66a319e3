package main

import (
	"fmt"
	"go/constant"
	"go/types"
	"io"
	"maps"
	"slices"
	"strings"
)

// Declarations is the second table: what each package exports, and the hidden types that those
// rest on. Each package has these lines, with types in the notation of godeps/golang/notation.py:
//
//	package PATH
//	type NAME DEFINITION METHOD=[*]SIGNATURE... (with * for a pointer receiver)
//	alias NAME DEFINITION
//	const NAME[=VALUE]...
//	func NAME...
//	var NAME...
type declarations map[string]map[string]declaration // by path and name

type declaration struct{ keyword, text string }

func (d declarations) add(obj types.Object) {
	path, name := obj.Pkg().Path(), obj.Name()
	if d[path] == nil {
		d[path] = map[string]declaration{}
	}
	if _, ok := d[path][name]; ok {
		return
	}
	d[path][name] = declaration{"func", name} // and a type that names itself ends here
	switch obj := obj.(type) {
	case *types.Var:
		d[path][name] = declaration{"var", name}
	case *types.Const:
		d[path][name] = declaration{"const", name + lengthOf(obj)}
	case *types.TypeName:
		d[path][name] = writer{d, obj.Pkg()}.declaration(obj)
	}
}

// lengthOf returns the value of a constant that could be the same array length on every platform.
func lengthOf(obj *types.Const) string {
	basic, ok := obj.Type().(*types.Basic)
	if !ok || basic.Info()&types.IsInteger == 0 || obj.Pkg().Path() == "syscall" {
		return ""
	}
	if value, ok := constant.Int64Val(obj.Val()); ok && value >= 0 && value <= 1<<20 {
		return fmt.Sprintf("=%d", value)
	}
	return ""
}

func (d declarations) write(out io.Writer) {
	for _, path := range slices.Sorted(maps.Keys(d)) {
		fmt.Fprintln(out, "package", path)
		values := map[string][]string{}
		for _, name := range slices.Sorted(maps.Keys(d[path])) {
			if found := d[path][name]; found.keyword == "type" || found.keyword == "alias" {
				fmt.Fprintln(out, found.keyword, found.text)
			} else {
				values[found.keyword] = append(values[found.keyword], found.text)
			}
		}
		for _, keyword := range slices.Sorted(maps.Keys(values)) {
			fmt.Fprintln(out, keyword, strings.Join(values[keyword], " "))
		}
	}
}

// A writer spells the types of one package, and adds those that they name to the table.
type writer struct {
	table declarations
	pkg   *types.Package
}

func (w writer) declaration(obj *types.TypeName) declaration {
	if obj.IsAlias() {
		return declaration{"alias", obj.Name() + " " + w.notation(obj.Type())}
	}
	named, ok := obj.Type().(*types.Named)
	if !ok { // unsafe.Pointer
		return declaration{"type", obj.Name() + " uintptr"}
	}
	words := []string{obj.Name(), w.definition(named.Underlying())}
	for method := range named.Methods() {
		if method.Exported() || inSomeInterface(w.pkg, method.Name()) {
			sign := "="
			if _, ok := method.Signature().Recv().Type().(*types.Pointer); ok {
				sign = "=*"
			}
			words = append(words, method.Name()+sign+w.notation(method.Type()))
		}
	}
	slices.Sort(words[2:])
	return declaration{"type", strings.Join(words, " ")}
}

// definition keeps of a struct only what shapes a method set: embeddings, and names that shadow.
func (w writer) definition(t types.Type) string {
	s, ok := t.(*types.Struct)
	if !ok {
		return w.notation(t)
	}
	var fields []string
	for field := range s.Fields() {
		if field.Embedded() {
			fields = append(fields, term("+"+field.Name(), w.notation(field.Type())))
		} else if field.Exported() || inSomeInterface(w.pkg, field.Name()) {
			fields = append(fields, "."+field.Name())
		}
	}
	return term("struct", fields...)
}

var channelHeads = map[types.ChanDir]string{
	types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan",
}

func (w writer) notation(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		switch t.Kind() {
		case types.Invalid:
			return "?"
		case types.UnsafePointer:
			return "unsafe.Pointer"
		}
		return t.Name()
	case *types.TypeParam:
		return fmt.Sprintf("$%d", t.Index())
	case *types.Named:
		return w.named(t)
	case *types.Pointer:
		return term("*", w.notation(t.Elem()))
	case *types.Slice:
		return term("[]", w.notation(t.Elem()))
	case *types.Array:
		return term("[n]", fmt.Sprintf("#%d", t.Len()), w.notation(t.Elem()))
	case *types.Map:
		return term("map", w.notation(t.Key()), w.notation(t.Elem()))
	case *types.Chan:
		return term(channelHeads[t.Dir()], w.notation(t.Elem()))
	case *types.Signature:
		parameters := w.tuple(t.Params())
		if last := len(parameters) - 1; t.Variadic() {
			parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
		}
		return term("func", slices.Concat(parameters, []string{"->"}, w.tuple(t.Results()))...)
	case *types.Struct:
		return term("struct", w.fields(t)...)
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
		return term("interface", w.elements(t)...)
	}
	return "|"
}

func (w writer) named(t *types.Named) string {
	obj, name := t.Obj(), t.Obj().Name()
	if obj.Pkg() != nil {
		w.table.add(obj)
		if obj.Pkg() != w.pkg || types.Universe.Lookup(name) != nil {
			name = obj.Pkg().Path() + "." + name
		}
	}
	var arguments []string
	for argument := range t.TypeArgs().Types() {
		arguments = append(arguments, w.notation(argument))
	}
	if arguments == nil {
		return name
	}
	return term(name, arguments...)
}

func (w writer) tuple(variables *types.Tuple) (parts []string) {
	for variable := range variables.Variables() {
		parts = append(parts, w.notation(variable.Type()))
	}
	return parts
}

func (w writer) fields(s *types.Struct) (fields []string) {
	for i := range s.NumFields() {
		sign, parts := ".", []string{w.notation(s.Field(i).Type())}
		if s.Field(i).Embedded() {
			sign = "+"
		}
		if s.Tag(i) != "" {
			parts = append(parts, fmt.Sprintf(`"%x`, s.Tag(i)))
		}
		fields = append(fields, term(sign+s.Field(i).Name(), parts...))
	}
	return fields
}

func (w writer) elements(t *types.Interface) (elements []string) {
	for method := range t.ExplicitMethods() {
		elements = append(elements, term("."+method.Name(), w.notation(method.Type())))
	}
	for embedded := range t.EmbeddedTypes() {
		elements = append(elements, w.notation(embedded))
	}
	return elements
}

func term(head string, parts ...string) string {
	return head + "(" + strings.Join(parts, ",") + ")"
}
