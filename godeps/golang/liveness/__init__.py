"""Finds the declarations that nothing live uses, in any build or test.

Each file is turned into implications, such as "if f is live, so is g", or "if f is live and
`Store.Get` is, so is `DB.Get`". They rest on no other file's bodies, so workers make them and the
cache keeps them. `search.py` then follows them from the roots, each at most once.

These are the rules, which the code cites by their numbers. What a rule only *may* keep is
`possible`, and so is all that this alone keeps.

The roots:

 1. A package is linked if it is a program or public, has tests, or a linked package imports it.
 2. A linked package runs `main`, `init`, `_`, and the initialisers that may have effects.
 3. `go test` runs tests, benchmarks, fuzz targets and examples. An example keeps its subject. A
    suite that is given to a runner has methods that are tests, or that set them up. What a test
    file adds to a type is there only in the tests.
 4. Other projects use the exported names of a public package, and the exported members of each
    type that these lead to.
 5. Other programs call the exports of a plugin, and the functions of mage, go-fuzz and ruleguard.
 6. `//godeps:keep`, `//export`, `//go:wasmexport`, both ends of `//go:linkname`, and assembly keep
    what they name. A generator may need what its comments mark or name.
 7. All code that is not judged is live: excluded files, generators behind `//go:build ignore`, and
    the folders that `./...` skips.

Names and places:

 8. A declaration keeps what it names. A member keeps its type, but a type not its members.
 9. A struct keeps its embedded, tagged, blank, padding and `noCopy` fields. It keeps all its
    fields if it is written without keys, converted or compared, or if its layout matters. It may
    need its only field to give each value an address of its own.
10. The constants of a group with `iota` keep each other, as do the names of `var a, b = f()`.

Interfaces:

11. Where a value is converted to an interface, each live method of the interface keeps the
    value's method. Only the project's named interfaces can have methods that are not live.
12. An assertion keeps the methods of its interface, and their namesakes in all types whose values
    are in any interface. It may need a member that hides such a method of an embedded field.
13. A marker method, which takes and returns nothing, is kept if it is unexported or empty.
14. The standard library asserts methods such as `String` on the values that it is given.

Doubt:

15. A value that reaches `any` or absent code is *exposed*. Its exported methods may be called, and
    their results are exposed too. But another project's interface can ask only for methods that
    name none of this one's types, and a few well-known functions only look at a value.
16. An exposed value is *inspected*, as are its methods' arguments, and all that exported fields
    lead to. Encoders may use those fields, and call the methods that look like hooks. If the
    project calls methods by reflection, as templates do, all that is inspected may be exposed.
17. A name that is selected from a value of unknown type, or by `reflect`, may be any such member.
    A test that uses go/types may look up any name of its own package that it has as a string.
18. Where ports declare a name with different types, the checker knows only the first. A member of
    another is kept wherever its name is selected.
"""
