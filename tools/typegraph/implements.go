package main

import (
	"go/types"
	"strings"
)

// An implementation is a type that implements an interface, itself or through its pointer.
type implementation struct {
	source, target types.Object
	// doubtful is set where an invalid type is involved, since go/types finds all those identical.
	doubtful bool
}

// implementations tries every pair: slow, and plainly right.
func implementations(sources, targets []types.Object) []implementation {
	found := make([][]implementation, len(targets))
	inParallel(targets, func(i int, target types.Object) {
		wanted, ok := target.Type().Underlying().(*types.Interface)
		if !ok || !isPlainDefined(target) || wanted.NumMethods() == 0 || !wanted.IsMethodSet() {
			return
		}
		for _, source := range sources {
			if !isPlainDefined(source) || types.IsInterface(source.Type()) {
				continue
			}
			// Unlike Implements, MissingMethod does not give invalid types the benefit of the doubt.
			if missing, _ := types.MissingMethod(types.NewPointer(source.Type()), wanted, true); missing == nil {
				doubtful := embedsInvalid(wanted, 0) || embedsInvalid(source.Type(), 0) || hasInvalidMethod(wanted)
				found[i] = append(found[i], implementation{source, target, doubtful})
			}
		}
	})
	var all []implementation
	for _, some := range found {
		all = append(all, some...)
	}
	return all
}

// possibleInstances lists the pairs that implementations passes over, where a type has a method of
// each name that an interface requires. go/types cannot tell whether some type arguments would make
// such a pair fit, so it is doubtful unless the interface is a constraint and neither is generic.
func possibleInstances(all []types.Object) []implementation {
	var found []implementation
	for _, target := range all {
		wanted, ok := target.Type().Underlying().(*types.Interface)
		if !ok || !isDefined(target) || wanted.NumMethods() == 0 {
			continue
		}
		for _, source := range all {
			generic := !isPlainDefined(source) || !isPlainDefined(target)
			if !isDefined(source) || types.IsInterface(source.Type()) || !generic && wanted.IsMethodSet() {
				continue
			}
			fits := true
			for method := range wanted.Methods() {
				chosen, _, _ := types.LookupFieldOrMethod(source.Type(), true, method.Pkg(), method.Name())
				if _, fits = chosen.(*types.Func); !fits {
					break
				}
			}
			if fits && (generic || types.Satisfies(source.Type(), wanted) || types.Satisfies(types.NewPointer(source.Type()), wanted)) {
				doubtful := generic || embedsInvalid(wanted, 0) || embedsInvalid(source.Type(), 0) || hasInvalidMethod(wanted)
				found = append(found, implementation{source, target, doubtful})
			}
		}
	}
	return found
}

func isDefined(obj types.Object) bool {
	named, ok := obj.Type().(*types.Named)
	return ok && named.Obj() == obj && obj.Name() != "_"
}

func isPlainDefined(obj types.Object) bool {
	return isDefined(obj) && obj.Type().(*types.Named).TypeParams().Len() == 0
}

func hasInvalidMethod(t *types.Interface) bool {
	for method := range t.Methods() {
		for _, tuple := range []*types.Tuple{method.Signature().Params(), method.Signature().Results()} {
			for variable := range tuple.Variables() {
				if strings.Contains(types.Unalias(variable.Type()).String(), "invalid type") {
					return true
				}
			}
		}
	}
	return false
}

func embedsInvalid(t types.Type, depth int) bool {
	const deepest = 8 // structs may embed each other through pointers
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Kind() == types.Invalid && depth > 0
	case *types.Interface:
		for embedded := range u.EmbeddedTypes() {
			if embedsInvalid(embedded, depth+1) {
				return true
			}
		}
	case *types.Struct:
		for field := range u.Fields() {
			if field.Embedded() && depth < deepest && embedsInvalid(field.Type(), depth+1) {
				return true
			}
		}
	}
	return false
}
