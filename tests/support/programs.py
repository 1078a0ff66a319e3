"""Seeded Go programs that compile, and are as awkward to read as the language allows.

A program stays valid by order: a type holds only types declared before it, and reaches later
ones only through a pointer, slice, map, channel or function. Names come from one small pool, so
that types, fields, parameters and imports keep hiding each other.

To write some to a folder: python -m tests.support.programs FOLDER FIRST_SEED COUNT
"""

import itertools
import random
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from tests.support.scramble import END, OPTIONAL_COMMA, OPTIONAL_END, scramble
from tests.support.trees import GO_MOD, write_tree

EXPORTED = [*"ABCDEFGKPTUV", "Node", "List", "Reader", "Duration", "Pointer", "Ωmega", "Éé", "X_1"]
PREDECLARED = ["int", "string", "error", "any", "bool", "rune"]
NAMES = [*EXPORTED, *PREDECLARED, "a", "b", "node", "世界", "ʘop", "_x", "typed", "funcs"]
NAMES += ["len", "new", "make", "nil", "iota", "true", "comparable"]
PACKAGE_NAMES = ["core", "wire", "v1", "time", "io", "größe", "node", "util"]
FOLDERS = ["core", "go-wire", "api/v1", "time", "x.v2", "wire/v3", "deep/er/util"]

# A file's name and header. Which of these are read depends on the platform and the tags.
CONDITIONAL_FILES = [
    ("x_linux.go", ""),
    ("x_windows.go", ""),
    ("x_arm64.go", ""),
    ("x_linux_amd64.go", ""),
    ("x_windows_arm64.go", ""),
    ("x_android.go", ""),
    ("x_amd64_linux.go", ""),
    ("x_unix.go", ""),
    ("x_windows.pb.go", ""),
    ("x_windows_test.go", ""),
    ("windows.go", ""),
    ("x_test.go", ""),
    ("_x.go", ""),
    ("ignored.go", "//go:build ignore\n\n"),
    ("posix.go", "// Licence.\n\n//go:build unix && !(arm64 || wasm)\n\n"),
    ("tagged.go", "/* Licence. */\n//go:build extra||windows&&!linux\n"),
    ("release.go", "//go:build gc && go1.25 && !gccgo\n\n"),
    ("level.go", "//go:build amd64.v1 && !amd64.v2\n\n"),
    ("legacy.go", "// +build windows,arm64 extra\n\n"),
    ("legacy_doc.go", "// +build ignore\n"),
    ("both.go", "//go:build linux\n// +build windows\n\n"),
    ("quoted.go", "/*\n//go:build ignore\n\npackage other\n*/\n\n"),
    ("spaced.go", "// go:build ignore\n\n"),
]

# Declarations that add nothing to the graph. `@` is a type.
DISTRACTIONS = [
    "func _ ( ) { type A struct { x @ } ; var _ A }",
    "func _ ( _ @ ) ( _ struct { x @ } ) { return }",
    "func _ ( ) ( _ interface { M ( ) } ) { { } ; return }",
    "func _ ( ) interface { M ( ) } { for { } }",
    "func _ ( ) func ( ) struct { } { for { } }",
    "func _ [ _ interface { ~ int64 } ] ( ) { }",
    "func _ ( ) { _ , _ , _ = '}' , '\\'' , \"\\\"}\\\\\" }",
    'func _ ( ) { _ , _ , _ = \'"\' , `\\` , "/*{" }',
    "func _ ( x interface { } ) { switch x . ( type ) { case @ : } }",
    "func init ( ) { }",
    "var _ = func ( ) { type Local [ ] @ }",
    "var _ struct { x @ }",
    "var ( _ @ ; _ = [ ... ] struct { } { { } , { } } )",
    "const ( _ = '{' ; _ = \"//\" )",
    "const _ = `\n}\ntype\tFake\tstruct{A}\nfunc(A)Ghost(B){\n`",
    "type _ struct { x @ }",
    "type ( )",
]
TAGS = ['`json:"A,omitempty"`', '"}"', "`{\n`", '"\\"`"', "`//`"]


@dataclass(eq=False)
class Package:
    path: str
    name: str
    types: list = field(default_factory=list)
    names: set = field(default_factory=set)
    """Every package-level name, declared yet or not."""


@dataclass(eq=False)
class Type:
    package: Package
    name: str
    kind: str = "unknown"
    """Its underlying type: a keyword, `pointer`, `int64`, `constraint`, or `other`."""
    parameters: tuple = ()
    """What each type parameter accepts: `any`, `int64`, or `nothing` that is easy to find."""
    alias: bool = False
    receiver: bool = False
    """Whether a method can be declared through this name."""
    recursive: bool = False
    """Whether it may reach a later type, so that its size cannot be asked for."""


def _standard(path, name, **kinds):
    package = Package(path, name, names=set(kinds))
    package.types = [Type(package, type_name, kind) for type_name, kind in kinds.items()]
    return package


UNSAFE = _standard("unsafe", "unsafe", Pointer="pointer")
STANDARD = [
    UNSAFE,
    _standard("io", "io", Reader="interface", SectionReader="struct"),
    _standard("time", "time", Duration="int64", Time="struct"),
    _standard("container/heap", "heap", Interface="interface"),
    _standard("io/fs", "fs", FS="interface", FileMode="other"),
]


@dataclass
class File:
    name: str
    header: str
    imports: dict
    """What each package is called here: `.` for a dot import."""
    used: set = field(default_factory=set)
    declarations: list = field(default_factory=list)


@dataclass(frozen=True)
class Scope:
    """What a type expression may name."""

    file: File
    hidden: tuple = ()
    """The names of the type parameters in scope."""
    parameters: tuple = ()
    """Those of them that may be used."""
    later: tuple = ()
    """Types that may be named behind an indirection."""
    indirect: bool = False
    sized: bool = False
    """Whether recursive types are ruled out."""
    in_method: bool = False


def generate_module(seeds):
    """The files of one module, with a program in the folder `s<seed>` for each seed."""
    files = {"go.mod": GO_MOD}
    for seed in seeds:
        rng = random.Random(seed)
        packages, serials = [], itertools.count()
        for folder in rng.sample(FOLDERS, 3):
            package = Package(f"example.com/m/s{seed}/{folder}", rng.choice(PACKAGE_NAMES))
            for name, text in PackageWriter(rng, package, packages, serials).write().items():
                files[f"s{seed}/{folder}/{name}"] = text
            packages.append(package)
    return files


class PackageWriter:
    """Writes one package. Its methods return lists of tokens."""

    def __init__(self, rng, package, earlier, serials):
        self.rng = rng
        self.package = package
        self.importable = [*STANDARD, *earlier]
        self.dotted = rng.choice([*STANDARD, *earlier * 3])
        self.named = []
        """The types that the declaration under way has named."""
        self.serials = serials
        """Numbers for methods, which must differ even between embedded interfaces."""

    def write(self):
        rng, package = self.rng, self.package
        free = [name for name in NAMES if not (name in self.dotted.names and name[0].isupper())]
        names = rng.sample(free, 16)
        package.names = set(names)
        planned = [self.plan(name) for name in names]
        files = [self.new_file(f"f{number}.go") for number in range(3)]
        files[0].declarations.append(["const", "two", "=", "2"])

        for index, declared in enumerate(planned):
            later = [t for t in planned[index:] if _is_plain(t)] if _is_plain(declared) else []
            self.declare(declared, Scope(rng.choice(files), later=tuple(later)))
            package.types.append(declared)
        conditional = [self.new_file(*choice) for choice in rng.sample(CONDITIONAL_FILES, 3)]
        for number, file in enumerate(conditional):
            self.declare(self.plan(f"only{number}"), Scope(file))
        for file in (*files, *files, *files, *conditional):
            self.declare_method(file)
            self.distract(file)

        texts = {file.name: self.text(file) for file in (*files, *conditional)}
        return texts | self.external_test()

    def external_test(self):
        package = Package(f"{self.package.path}_test", f"{self.package.name}_test")
        writer = PackageWriter(self.rng, package, [self.package], self.serials)
        file = writer.new_file("outside_test.go")
        writer.declare(writer.plan("outside"), Scope(file))
        return {file.name: writer.text(file)}

    # Files

    def new_file(self, name, header=""):
        imports = {}
        for package in self.rng.sample(self.importable, len(self.importable)):
            if package is self.dotted and self.chance(0.7):
                imports[package] = "."
                continue
            local = package.name
            taken = {*self.package.names, *self.dotted.names, *imports.values()}
            while local in taken or self.chance(0.25):
                local = self.rng.choice([*PACKAGE_NAMES, *NAMES])
            imports[package] = local
        return File(name, header, imports)

    def text(self, file):
        imports = []
        for package, local in file.imports.items():
            path = self.rng.choice(['"{}"', '"{}"', "`{}`"]).format(package.path)
            if package in file.used:
                imports.append(["import", *([] if local == package.name else [local]), path])
            elif self.chance(0.3):
                imports.append(["import", "_", path])
        self.rng.shuffle(file.declarations)
        declarations = self.grouped([*imports, *file.declarations])
        tokens = _join([["package", self.package.name], *declarations], END)
        return scramble(self.rng, file.header, [*tokens, OPTIONAL_END])

    def grouped(self, declarations):
        """Gather some neighbours that share a keyword between parentheses."""
        while declarations:
            keyword, second = declarations[0][:2]
            if keyword not in ("import", "type") or second == "(" or self.chance(0.6):
                yield declarations.pop(0)
                continue
            specs = []
            while declarations and declarations[0][0] == keyword and declarations[0][1] != "(":
                specs.append(declarations.pop(0)[1:])
            yield [keyword, "(", *_join(specs, END), OPTIONAL_END, ")"]

    # Declarations

    def plan(self, name):
        """Fix what earlier types must know of a later one."""
        accepts = ["any", "any", "any", "int64", "nothing"]
        return Type(
            self.package,
            name,
            kind="constraint" if self.chance(0.12) else "unknown",
            parameters=tuple(self.rng.choices(accepts, k=self.rng.choice([0, 0, 0, 0, 1, 2]))),
            alias=self.chance(0.2),
        )

    def declare(self, declared, scope):
        self.named = []
        names = self.parameter_names(scope.file, len(declared.parameters))
        # go/types panics on some valid cycles through an alias.
        scope = replace(scope, hidden=names, parameters=names, sized=declared.alias)
        head = ["type", declared.name, *self.type_parameters(declared, scope)]
        if declared.kind == "constraint":
            right = self.constraint_interface(scope)
        else:
            right = self.right_side(declared, scope)
        declared.recursive = any(t.recursive or t in scope.later for t in self.named)
        right = ["(", *right, ")"] if self.chance(0.1) else right
        scope.file.declarations.append([*head, *(["="] if declared.alias else []), *right])

    def right_side(self, declared, scope):
        """Choose the definition, and note in `declared` what follows from it."""
        form = self.rng.choice(["struct", "struct", "interface", "int64", "name", "literal"])
        if declared.alias and not declared.parameters and self.chance(0.5):
            base = self.pick(scope, lambda t: t.receiver and not t.parameters and not t.alias)
            if base and base.package is self.package:
                declared.receiver = True
                declared.kind = "pointer" if self.chance(0.3) else base.kind
                return [*(["*"] if declared.kind == "pointer" else []), *self.mention(base, scope)]
        if form == "name" and (base := self.pick(scope)):
            declared.kind, tokens = base.kind, self.mention(base, scope)
        elif form == "struct":
            declared.kind, tokens = form, self.struct(scope, 2)
        elif form == "interface":
            declared.kind, tokens = form, self.interface(scope, 2)
        elif form == "int64":
            declared.kind, tokens = form, ["int64"]
        else:
            tokens = self.literal(scope, 3)
            kinds = {"*": "pointer", "struct": "struct", "interface": "interface"}
            declared.kind = kinds.get(tokens[0], "other")
        declared.receiver = not declared.alias and declared.kind not in ("pointer", "interface")
        return tokens

    def parameter_names(self, file, count):
        imported = [name for name in file.imports.values() if name != "."]
        return tuple(self.rng.sample(sorted({*NAMES, *imported}), count))

    def type_parameters(self, declared, scope):
        if not declared.parameters:
            return []
        scope = replace(scope, sized=True, later=())
        entries = []
        for name, accepts in zip(scope.hidden, declared.parameters, strict=True):
            if accepts == "any":
                bound = ["any"] if self.is_free("any", scope) else ["interface", "{", "}"]
            elif accepts == "int64":
                bound = _join([["~", "int64"], *self.terms(scope)], "|")
            elif found := self.pick(scope, lambda t: t.kind == "constraint", constraints=True):
                bound = self.mention(found, scope)
            else:
                bound = _join(self.terms(scope), "|")
            entries.append([name, *bound])
        # Without the comma, `type A[P *T] ...` declares an array.
        return ["[", *_join(entries, ","), "," if entries[0][1] == "*" else OPTIONAL_COMMA, "]"]

    def declare_method(self, file):
        receivers = [t for t in self.package.types if t.receiver]
        if not receivers:
            return
        base = self.rng.choice(receivers)
        names = self.parameter_names(file, len(base.parameters))
        names = tuple("_" if self.chance(0.2) else name for name in names)
        usable = tuple(name for name in names if name != "_")
        scope = Scope(file, hidden=names, parameters=usable, in_method=True)
        receiver = [base.name, *(["[", *_join([[n] for n in names], ","), "]"] if names else [])]
        if base.kind != "pointer" and self.chance(0.5):
            receiver = ["*", *receiver]
        if self.chance(0.1):
            receiver = ["(", *receiver, ")"]
        receiver = [*self.rng.choice([[], ["_"], ["self"]]), *receiver, OPTIONAL_COMMA]
        name = "_" if self.chance(0.1) else self.method_name()
        body = ["{", "for", "{", "_", "=", self.rng.choice([*TAGS, "'}'"]), "}", "}"]
        file.declarations.append(
            ["func", "(", *receiver, ")", name, *self.signature(scope, 2), *body]
        )

    def method_name(self):
        return f"M{next(self.serials)}"

    def distract(self, file):
        tokens = []
        for word in self.rng.choice(DISTRACTIONS).split(" "):
            if word == "@":
                tokens += self.type(Scope(file, hidden=("A", "Local", "x")), 1)
            else:
                tokens.append(END if word == ";" else word)
        file.declarations.append(tokens)

    # Type expressions

    def type(self, scope, depth):
        if self.chance(0.05):
            return ["(", *self.type(scope, depth), ")"]
        if depth > 0 and self.chance(0.45):
            return self.literal(scope, depth)
        if scope.parameters and self.chance(0.4):
            return [self.rng.choice(scope.parameters)]
        if self.chance(0.85) and (found := self.pick(scope)):
            return self.mention(found, scope)
        return [self.rng.choice(["int64", *(n for n in PREDECLARED if self.is_free(n, scope))])]

    def literal(self, scope, depth):
        behind = replace(scope, indirect=True)
        match self.rng.choice(["*", "[]", "[n]", "map", "chan", "func", "struct", "interface"]):
            case "*":
                return ["*", *self.type(behind, depth - 1)]
            case "[]":
                return ["[", "]", *self.type(behind, depth - 1)]
            case "[n]":
                return ["[", *self.length(scope), "]", *self.type(scope, depth - 1)]
            case "map":
                key = self.integer(scope) if self.chance(0.6) else ["*", *self.type(behind, 0)]
                return ["map", "[", *key, "]", *self.type(behind, depth - 1)]
            case "chan":
                arrow = self.rng.choice([["chan"], ["<-", "chan"], ["chan", "<-"]])
                # A channel's element may not be large.
                return [*arrow, *self.type(behind, min(depth - 1, 1))]
            case "func":
                return ["func", *self.signature(scope, depth - 1)]
            case "struct":
                return self.struct(scope, depth - 1)
            case _:
                return self.interface(scope, depth - 1)

    def struct(self, scope, depth):
        fields, names = [], self.rng.sample(NAMES, 8)
        embedded = self.pick(scope, lambda t: t.kind != "pointer" and t.name not in names)
        if embedded and embedded not in scope.later and self.chance(0.5):
            star = ["*"] if embedded.kind != "interface" and self.chance(0.4) else []
            fields.append([*star, *self.mention(embedded, scope)])
        for _ in range(self.rng.randint(0, depth + 2)):
            group = [["_" if self.chance(0.1) else names.pop()] for _ in range(self.count(1, 2))]
            fields.append([*_join(group, ","), *self.type(scope, depth)])
        fields = [[*f, self.rng.choice(TAGS)] if self.chance(0.2) else f for f in fields]
        return self.braced("struct", fields)

    def interface(self, scope, depth):
        elements = [
            [self.method_name(), *self.signature(scope, depth)] for _ in range(self.count(0, 2))
        ]
        if self.chance(0.5) and (embedded := self.pick(scope, lambda t: t.kind == "interface")):
            elements.append(self.mention(embedded, scope))
        elif depth > 0 and self.chance(0.2):
            elements.append(self.interface(scope, depth - 1))
        return self.braced("interface", elements)

    def constraint_interface(self, scope):
        scope = replace(scope, sized=True)
        elements = [_join(self.terms(scope), "|")]
        if single := self.pick(scope, constraints=True):
            name = self.mention(single, scope)
            elements.append(["(", *name, ")"] if self.chance(0.1) else name)
        if self.chance(0.3):
            elements.append([self.method_name(), *self.signature(scope, 1)])
        return self.braced("interface", elements)

    def terms(self, scope):
        """The terms of a union, which may not overlap each other or ~int64."""
        heads = [["*"], ["[", "]"], ["~", "chan"], ["~", "map", "[", "int64", "]"]]
        terms = [[*head, *self.type(scope, 1)] for head in self.rng.sample(heads, self.count(1, 2))]
        if self.chance(0.5) and (named := self.pick(scope, lambda t: t.kind == "struct")):
            terms.append(self.mention(named, scope))
        return terms

    def braced(self, keyword, lines):
        self.rng.shuffle(lines)
        return [keyword, "{", *_join(lines, END), *([OPTIONAL_END] if lines else []), "}"]

    def signature(self, scope, depth):
        scope = replace(scope, indirect=True)
        names = [name for name in self.rng.sample(NAMES, 12) if name not in scope.hidden]
        inputs = self.parameter_list(scope, depth, names, variadic=self.chance(0.2))
        if self.chance(0.3):
            return [*inputs, *self.type(scope, depth)]
        return [*inputs, *(self.parameter_list(scope, depth, names) if self.chance(0.4) else [])]

    def parameter_list(self, scope, depth, names, variadic=False):
        entries = [self.type(scope, depth) for _ in range(self.count(0, 2))]
        if variadic:
            entries.append(["...", *self.type(scope, depth)])
        if self.chance(0.5):
            entries = [[names.pop(), *entry] for entry in entries]
            if entries and entries[0][1] != "..." and self.chance(0.3):
                entries.insert(0, [names.pop()])
        return ["(", *_join(entries, ","), *([OPTIONAL_COMMA] if entries else []), ")"]

    def length(self, scope):
        scope = replace(scope, parameters=(), later=(), sized=True)
        name = self.rng.choice(NAMES)
        form = self.rng.choice(["number", "constant", "conversion", "len", "Sizeof", "Offsetof"])
        if form == "constant" and self.package.names:
            return self.rng.choice([["two"], ["two", "*", "two"]])
        if form == "conversion":
            return [*self.integer(scope), "(", "2", ")"]
        if form == "len" and self.is_free("len", scope):
            return ["len", "(", "[", "...", "]", "[", "]", *self.type(scope, 1), *"{{}})"]
        if form in ("Sizeof", "Offsetof") and self.is_visible(UNSAFE, form, scope):
            # Neither the field, the key nor the selector is a type, whatever it is called.
            value = ["struct", "{", name, "[", "]", *self.type(scope, 1), "}", "{"]
            if form == "Offsetof":
                value += ["}", ".", name]
            elif self.is_free("nil", scope):
                value += [name, ":", "nil", "}"]
            else:
                value += ["}"]
            if form == "Sizeof" and (whole := self.pick(scope, lambda t: t.kind == "struct")):
                value += [")", "*", *self.qualified(UNSAFE, form, scope), "("]
                value += [*self.mention(whole, scope), "{", "}"]
            return [*self.qualified(UNSAFE, form, scope), "(", *value, ")", "%", "3"]
        return [self.rng.choice(["2", "0x2", "'}'-'{'"])]

    def integer(self, scope):
        found = self.pick(scope, lambda t: t.kind == "int64" and not t.parameters)
        return self.mention(found, scope) if found else ["int64"]

    # Names

    def pick(self, scope, suits=lambda _: True, constraints=False):
        """A type that can be named here, or None."""
        own = [*self.package.types, *(scope.later if scope.indirect else ())]
        imported = [t for p in self.importable for t in p.types if t.name[0].isupper()]
        candidates = [
            t
            for t in (*own, *own, *imported)
            if suits(t)
            and "nothing" not in t.parameters
            and (constraints or t.kind != "constraint")
            and not (scope.sized and (t.recursive or t in scope.later))
            # The compiler can deadlock on importing a method that names a generic alias.
            and not (scope.in_method and t.alias and t.parameters and t.package is self.package)
            and self.is_visible(t.package, t.name, scope)
        ]
        return self.rng.choice(candidates) if candidates else None

    def mention(self, named, scope):
        self.named.append(named)
        tokens = self.qualified(named.package, named.name, scope)
        if not named.parameters:
            return tokens
        # A type parameter inside a larger argument could make instantiation endless.
        closed = replace(scope, parameters=(), later=())
        arguments = []
        for accepts in named.parameters:
            if accepts == "int64":
                arguments.append(self.integer(scope))
            elif scope.parameters and self.chance(0.5):
                arguments.append([self.rng.choice(scope.parameters)])
            else:
                arguments.append(self.type(closed, self.count(0, 1)))
        return [*tokens, "[", *_join(arguments, ","), OPTIONAL_COMMA, "]"]

    def qualified(self, package, name, scope):
        scope.file.used.add(package)
        local = scope.file.imports.get(package, ".")
        return [name] if local == "." else [local, ".", name]

    def is_visible(self, package, name, scope):
        local = scope.file.imports.get(package, ".")
        return (name if local == "." else local) not in scope.hidden

    def is_free(self, predeclared, scope):
        return predeclared not in (*self.package.names, *scope.hidden, *scope.file.imports.values())

    def chance(self, probability):
        return self.rng.random() < probability

    def count(self, least, most):
        return self.rng.randint(least, most)


def _is_plain(declared):
    """Whether it can be part of a cycle without further rules."""
    return not (declared.alias or declared.parameters or declared.kind == "constraint")


def _join(lists, separator):
    return [token for tokens in lists for token in (separator, *tokens)][1:]


if __name__ == "__main__":
    folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    write_tree(folder, generate_module(range(first, first + count)))
