package main

import (
	"bytes"
	"fmt"
	"go/constant"
	"go/types"
	"log"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"godeps/tools/internal/library"
)

// A stubWriter spells one port's declarations as Go without bodies, and adds those that they name.
// A struct keeps all its fields, since they decide its size and whether it is comparable.
type stubWriter struct {
	stubs stubs
	port  string
	added map[[2]string]bool // by path and name
}

func newStubWriter(all stubs, port string) stubWriter {
	return stubWriter{all, port, map[[2]string]bool{}}
}

func (w stubWriter) addPackage(pkg *types.Package, exported []types.Object) {
	if pkg == types.Unsafe {
		return // Go source cannot declare its built-in functions.
	}
	w.stubs.add(pkg, w.port, stub{}) // A package without exports still has a file.
	for _, obj := range exported {
		w.add(obj)
	}
}

func (w stubWriter) add(obj types.Object) {
	pkg := obj.Pkg()
	if pkg == nil || pkg == types.Unsafe || w.added[[2]string{pkg.Path(), obj.Name()}] {
		return
	}
	w.added[[2]string{pkg.Path(), obj.Name()}] = true
	var text string
	switch obj := obj.(type) {
	case *types.Const:
		text = "const " + obj.Name()
		if !isUntyped(obj.Type()) {
			text += " " + w.spell(obj.Type(), pkg)
		}
		text += " = " + literal(obj)
	case *types.Var:
		text = "var " + obj.Name() + " " + w.spell(obj.Type(), pkg)
	case *types.Func:
		text = "func " + w.function(obj)
	case *types.TypeName:
		text = "type " + obj.Name() + w.definition(obj)
		w.addMethods(obj)
	}
	w.stubs.add(pkg, w.port, stub{name: obj.Name(), text: text})
}

func (w stubWriter) definition(obj *types.TypeName) string {
	if alias, ok := obj.Type().(*types.Alias); ok {
		return w.typeParameters(alias.TypeParams(), obj.Pkg()) + " = " + w.spell(alias.Rhs(), obj.Pkg())
	}
	parameters := w.typeParameters(obj.Type().(*types.Named).TypeParams(), obj.Pkg())
	return parameters + " " + w.spell(library.Definition(obj), obj.Pkg())
}

func (w stubWriter) typeParameters(list *types.TypeParamList, pkg *types.Package) string {
	var parameters []string
	for parameter := range list.TypeParams() {
		parameters = append(parameters, parameter.Obj().Name()+" "+w.spell(parameter.Constraint(), pkg))
	}
	if parameters == nil {
		return ""
	}
	return "[" + strings.Join(parameters, ", ") + "]"
}

// addMethods leaves out the unexported methods that no interface asks for.
func (w stubWriter) addMethods(obj *types.TypeName) {
	named, ok := obj.Type().(*types.Named)
	if !ok {
		return
	}
	for method := range named.Methods() {
		if !method.Exported() && !inSomeInterface(obj.Pkg(), method.Name()) {
			continue
		}
		receiver := method.Signature().Recv()
		head := strings.TrimSpace(receiver.Name() + " " + w.spell(receiver.Type(), obj.Pkg()))
		w.stubs.add(obj.Pkg(), w.port, stub{
			name: obj.Name() + "." + method.Name(),
			text: fmt.Sprintf("func (%s) %s", head, w.function(method)),
		})
	}
}

func inSomeInterface(pkg *types.Package, name string) bool {
	return slices.ContainsFunc(pkg.Scope().Names(), func(typeName string) bool {
		t := pkg.Scope().Lookup(typeName).Type()
		if !types.IsInterface(t) {
			return false
		}
		method, _, _ := types.LookupFieldOrMethod(t, false, pkg, name)
		return method != nil
	})
}

func (w stubWriter) function(obj *types.Func) string {
	w.addNamedIn(obj.Type())
	text := bytes.NewBufferString(obj.Name())
	types.WriteSignature(text, obj.Signature(), qualifier(obj.Pkg()))
	return text.String()
}

func (w stubWriter) spell(t types.Type, pkg *types.Package) string {
	w.addNamedIn(t)
	return types.TypeString(t, qualifier(pkg))
}

// qualifier leaves a placeholder for each import, which gets its name when the file is written.
func qualifier(pkg *types.Package) types.Qualifier {
	return func(other *types.Package) string {
		if other.Path() == pkg.Path() {
			return ""
		}
		return "«" + other.Path() + " " + other.Name() + "»"
	}
}

func (w stubWriter) addNamedIn(t types.Type) {
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() == types.Invalid {
			log.Fatalf("an exported declaration of %s rests on an invalid type", w.port)
		}
	case interface { // a defined type or an alias
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		w.add(t.Obj())
		for argument := range t.TypeArgs().Types() {
			w.addNamedIn(argument)
		}
	case *types.Map:
		w.addNamedIn(t.Key())
		w.addNamedIn(t.Elem())
	case interface{ Elem() types.Type }:
		w.addNamedIn(t.Elem())
	case *types.Signature:
		for parameter := range t.TypeParams().TypeParams() {
			w.addNamedIn(parameter.Constraint())
		}
		w.addNamedIn(t.Params())
		w.addNamedIn(t.Results())
	case *types.Tuple:
		for variable := range t.Variables() {
			w.addNamedIn(variable.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			w.addNamedIn(field.Type())
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			w.addNamedIn(method.Type())
		}
		for embedded := range t.EmbeddedTypes() {
			w.addNamedIn(embedded)
		}
	case *types.Union:
		for term := range t.Terms() {
			w.addNamedIn(term.Type())
		}
	}
}

func isUntyped(t types.Type) bool {
	basic, ok := t.(*types.Basic)
	return ok && basic.Info()&types.IsUntyped != 0
}

// literal spells a constant's exact value, so that an untyped one also keeps its kind.
func literal(obj *types.Const) string {
	value, basic := obj.Val(), obj.Type().Underlying().(*types.Basic)
	switch {
	case basic.Kind() == types.UntypedRune:
		code, _ := constant.Int64Val(value)
		if !utf8.ValidRune(rune(code)) {
			return `'\x00' + ` + value.ExactString()
		}
		return strconv.QuoteRuneToASCII(rune(code))
	case basic.Info()&types.IsString != 0:
		return strconv.QuoteToASCII(constant.StringVal(value))
	case basic.Info()&types.IsFloat != 0:
		return strings.TrimSuffix(constant.Num(value).ExactString()+".0 / "+constant.Denom(value).ExactString()+".0", " / 1.0")
	}
	return value.ExactString()
}
