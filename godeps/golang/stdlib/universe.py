"""Lists the names in Go's universe block, which every file can use without an import."""

PREDECLARED = {
    **dict.fromkeys(["any", "comparable", "error"], "interface"),
    **dict.fromkeys(
        "bool byte complex64 complex128 float32 float64 int int8 int16 int32 int64 rune string "
        "uint uint8 uint16 uint32 uint64 uintptr".split(),
        "basic",
    ),
}
"""This maps each predeclared type to its kind."""

BUILTIN_FUNCTIONS = (
    "append cap clear close complex copy delete imag len make max min new panic print println "
    "real recover"
).split()

UNIVERSE = frozenset([*PREDECLARED, *BUILTIN_FUNCTIONS, "false", "iota", "nil", "true"])
"""This holds every predeclared type, constant and function."""
