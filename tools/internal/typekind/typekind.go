// Package typekind names the kinds of types as godeps does.
package typekind

import "go/types"

// Unknown is the kind of a type that rests on an absent package or on C.
const Unknown = "unknown"

// Of returns the kind of t's underlying type.
func Of(t types.Type) string {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return "array"
	case *types.Basic:
		if u.Kind() != types.Invalid {
			return "basic"
		}
	case *types.Chan:
		return "chan"
	case *types.Signature:
		return "func"
	case *types.Interface:
		return "interface"
	case *types.Map:
		return "map"
	case *types.Pointer:
		return "pointer"
	case *types.Slice:
		return "slice"
	case *types.Struct:
		return "struct"
	}
	return Unknown
}
