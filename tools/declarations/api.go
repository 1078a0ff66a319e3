package main

import (
	"go/types"
	"maps"
	"slices"
)

// A walk gathers the named types that an importer can see from one declaration.
type walk struct {
	shown  map[string]bool
	opened map[types.Type]bool
}

func shownBy(object types.Object) []string {
	w := walk{map[string]bool{}, map[types.Type]bool{}}
	if name, ok := object.(*types.TypeName); ok {
		if generic, ok := name.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
			w.constraints(generic.TypeParams())
		}
		w.open(name)
	} else {
		w.show(object.Type())
	}
	delete(w.shown, id(object))
	return slices.Sorted(maps.Keys(w.shown))
}

// A namedType is a defined type or an alias.
type namedType interface {
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

// name records a type's name and shows its arguments. It reports whether a package declares it.
func (w walk) name(t namedType) bool {
	for argument := range t.TypeArgs().Types() {
		w.show(argument)
	}
	if t.Obj().Pkg() == nil {
		return false
	}
	w.shown[id(t.Obj())] = true
	return true
}

func (w walk) show(t types.Type) {
	switch t := t.(type) {
	case *types.Alias:
		w.name(t)
		w.show(t.Rhs())
	case *types.Named:
		if w.name(t) && !t.Obj().Exported() {
			w.open(t.Obj())
		}
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			w.shown["unsafe.Pointer"] = true
		}
	case *types.Map:
		w.show(t.Key())
		w.show(t.Elem())
	case interface{ Elem() types.Type }:
		w.show(t.Elem())
	case *types.Signature:
		w.constraints(t.TypeParams())
		for _, list := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range list.Variables() {
				w.show(v.Type())
			}
		}
	case *types.Union:
		for term := range t.Terms() {
			w.show(term.Type())
		}
	case *types.Struct, *types.Interface:
		// A literal may embed a type whose members hold that same literal.
		if !w.opened[t] {
			w.opened[t] = true
			w.members(t)
		}
	}
}

func (w walk) constraints(list *types.TypeParamList) {
	for parameter := range list.TypeParams() {
		w.show(parameter.Constraint())
	}
}

// open shows what a type is declared as, and its members.
func (w walk) open(name *types.TypeName) {
	if w.opened[name.Type()] {
		return
	}
	w.opened[name.Type()] = true
	right := definedAs[name]
	if name.IsAlias() {
		w.show(right)
	}
	// In `type A B`, A has the structure of B but none of its methods.
	for named, ok := right.(namedType); ok && w.name(named); named, ok = right.(namedType) {
		right = definedAs[named.Obj()]
	}
	switch right.(type) {
	case *types.Struct, *types.Interface:
	default:
		w.show(right)
	}
	if _, isPointer := name.Type().Underlying().(*types.Pointer); !isPointer || name.IsAlias() {
		w.members(name.Type())
	}
}

// members lets go/types choose among the exported names at every depth of embedding.
func (w walk) members(t types.Type) {
	names := map[string]bool{}
	w.candidates(t, names, map[types.Type]bool{})
	for name := range names {
		if found, _, _ := types.LookupFieldOrMethod(t, true, nil, name); found != nil && found.Exported() {
			w.show(found.Type())
		}
	}
}

// candidates gathers names of members. On the way, it shows what interfaces embed.
func (w walk) candidates(t types.Type, names map[string]bool, seen map[types.Type]bool) {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if seen[named.Origin()] {
			return
		}
		seen[named.Origin()] = true
		for method := range named.Methods() {
			names[method.Name()] = true
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			names[field.Name()] = true
			if field.Embedded() {
				w.candidates(field.Type(), names, seen)
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			names[method.Name()] = true
		}
		for embedded := range t.EmbeddedTypes() {
			named, ok := embedded.(namedType)
			if !ok || named.Obj().Exported() || !types.IsInterface(embedded) {
				w.show(embedded)
			}
			if types.IsInterface(embedded) {
				w.candidates(embedded, names, seen)
			}
		}
	}
}
