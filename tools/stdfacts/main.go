// Stdfacts prints, as a JSON object, what go/types tells an importer about a standard library.
//
//	stdfacts OS/ARCH [FOLDER]
//
// The library is the installed one, or the stubs in FOLDER, which must then be free of errors.
// Tests compare the two.
package main

import (
	"encoding/json"
	"fmt"
	"go/constant"
	"go/types"
	"log"
	"os"
	"strings"

	"godeps/tools/internal/gobuild"
	"godeps/tools/internal/library"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: stdfacts OS/ARCH [FOLDER]")
	}
	root, context := library.Installed, gobuild.Context(os.Args[1], "")
	if len(os.Args) > 2 {
		root = os.Args[2]
	}
	packages, found := library.New(root, context), facts{}
	for _, path := range library.ImportablePaths(root) {
		if pkg, err := packages.Import(path); err == nil && pkg != types.Unsafe { // It has no stubs.
			found.addPackage(pkg, types.SizesFor("gc", context.GOARCH))
		}
	}
	for _, err := range packages.Errors {
		// go/types asks for the bodies of generic functions.
		if root != library.Installed && !strings.Contains(err.Error(), "missing function body") {
			log.Fatal(err)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(found); err != nil {
		log.Fatal(err)
	}
}

// facts maps a qualified name, or a question about it, to the answer.
type facts map[string]string

func (f facts) addPackage(pkg *types.Package, sizes types.Sizes) {
	f[pkg.Path()] = pkg.Name()
	var all []*types.TypeName
	for _, name := range pkg.Scope().Names() {
		obj, id := pkg.Scope().Lookup(name), pkg.Path()+"."+name
		if !obj.Exported() {
			continue
		}
		f[id] = types.ObjectString(obj, nil)
		switch obj := obj.(type) {
		case *types.Const:
			f[id+" value"] = exactly(obj.Val())
		case *types.TypeName:
			f.addType(id, obj.Type(), sizes)
			all = append(all, obj)
		case *types.Var:
			f.addMembers(id, obj.Type())
		}
	}
	for _, target := range all {
		for _, source := range all {
			wanted, ok := target.Type().Underlying().(*types.Interface)
			if ok && !wanted.Empty() && types.Implements(types.NewPointer(source.Type()), wanted) {
				f[fmt.Sprintf("%s.%s implements %s", pkg.Path(), source.Name(), target.Name())] = "true"
			}
		}
	}
}

func exactly(value constant.Value) string {
	if value.Kind() == constant.Float {
		return constant.Num(value).ExactString() + "/" + constant.Denom(value).ExactString()
	}
	return value.ExactString()
}

func (f facts) addType(id string, t types.Type, sizes types.Sizes) {
	f[id+" comparable"] = fmt.Sprint(types.Comparable(t))
	if generic, ok := t.(interface{ TypeParams() *types.TypeParamList }); ok && generic.TypeParams() == nil {
		f[id+" size"] = fmt.Sprint(sizes.Sizeof(t))
	}
	f.addMembers(id, t)
}

// addMembers gives the exported methods and fields, promoted ones too.
func (f facts) addMembers(id string, t types.Type) {
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for selection := range types.NewMethodSet(receiver).Methods() {
			if method := selection.Obj(); method.Exported() {
				f[id+"."+method.Name()] = types.ObjectString(method, nil)
			}
		}
	}
	f.addFields(id, t, 0)
}

func (f facts) addFields(id string, t types.Type, depth int) {
	const deepest = 4 // structs may embed each other through pointers
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if s, ok := t.Underlying().(*types.Struct); ok && depth < deepest {
		for field := range s.Fields() {
			if field.Exported() {
				f[id+"."+field.Name()] = types.ObjectString(field, nil)
			}
			if field.Embedded() {
				f.addFields(id, field.Type(), depth+1)
			}
		}
	}
}
