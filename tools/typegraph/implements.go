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

func isPlainDefined(obj types.Object) bool {
	named, ok := obj.Type().(*types.Named)
	return ok && named.Obj() == obj && named.TypeParams().Len() == 0 && obj.Name() != "_"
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
