"""Seeded Go packages whose bodies keep shadowing the package's own names, and that compile.

Each name in scope has a role, and is only used as its role allows. Every role is made of ints.
With `with_chains`, they also use members at the end of the expressions that chains.py describes.

To write some to a folder: python -m tests.support.bodies FOLDER FIRST_SEED COUNT [chains]
"""

import random
import sys
from pathlib import Path

from tests.support import chains
from tests.support.trees import GO_MOD, write_tree

NAMES = [*"ABCDKTabcdkt", "time", "lib", "Ωmega", "世界", "len", "new", "make", "nil", "true"]
# What a package-level name of each role is declared as. `%` is the name.
DECLARATIONS = {
    "number": "type % int\nfunc (%) Get() int { return 0 }",
    "struct": f"type % struct{{ {', '.join(NAMES)} int }}",
    "map": "type % map[int]int",
    "rows": f"type % []*struct{{ {', '.join(NAMES)} int }}",
    "grid": "type % [][300]int",
    "generic": "type %[P any] []P",
    "const": "const % = 7",
    "var": "var % int",
    "func": "func %(...int) int { return 0 }",
}
LOCAL_TYPES = ["struct", "map", "rows", "grid"]
# `<role>` is a name with that role, `<any>` is any name, and `$` is an expression.
EXPRESSIONS = [
    "int(<const>)", "<var>", "<func>($)", "<func>($, $)", "int(<number>($))", "int((<number>)($))",
    "<number>.Get(0)", "(*<number>).Get(&[]<number>{0}[0])", "int(any($).(<number>))",
    "<struct>{<any>: $}.<any>", "<map>{<const>: $}[0]", "<map>{<var>: $}[<var>]",
    "<rows>{{<any>: $}}[0].<any>", "<rows>{<const>: {}}[0].<any>", "<grid>{{<const>: $}}[0][0]",
    "<generic>[<struct>]{{<any>: $}}[0].<any>", "<generic>[<map>]{{<var>: $}}[0][0]",
    "map[<struct>]<map>{{<any>: $}: {<var>: $}}[<struct>{}][0]", "[...]int{<const>: $}[0]",
    "[]func(int) int{}[<var>]($)", "struct{ f []func(int) int }{}.f[<var>]($)", "($ + $)",
    "*<new>($ + 1)", "int(*<new>(<number>))", "(*<new>([]int{$}))[0]", "(*<new>([]<map>))[0][0]",
    "<make>(<map>, $ & 1)[0]", "int(<time>.Duration($))", "int(<time>.Second)",
    "<lib>.Pick[<struct>]($)", "<lib>.Pick[[]<map>]($)", "<lib>.Table{<var>: $}[0]",
    "<lib>.Pair{A: $}.A", "<lib>.Limit", "int(<lib>.Size($))", "<lib>.Size.Get(0)",
]  # fmt: skip
LIBRARY = """package lib
type (Size int; Table map[int]int; Pair struct{ A int })
const Limit = 3
func (Size) Get() int { return 0 }
func Pick[T any](int) int { return 0 }
"""


def generate_bodies(seeds, with_chains=False):
    files = {"go.mod": GO_MOD, "lib/lib.go": LIBRARY}
    if with_chains:
        files["kit/kit.go"] = f"package kit{chains.KIT}"
    for seed in seeds:
        writer = _ChainWriter(seed) if with_chains else _Writer(seed)
        files |= {f"p{seed}/{name}": text for name, text in writer.files().items()}
    return files


class _Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def files(self):
        free = [name for name in NAMES if name not in ("time", "lib")]
        names = self.rng.sample(free, len(DECLARATIONS) + 4)
        roles = dict(zip(names, [*DECLARATIONS, *DECLARATIONS], strict=False))
        scope = {name: name for name in ("time", "lib", "new", "make")} | roles
        declared = [DECLARATIONS[role].replace("%", name) for name, role in roles.items()]
        header = 'package p\nimport ("time"; "example.com/m/lib")\nvar _, _ = time.UTC, lib.Limit\n'
        users = "\n".join(self.declaration(scope, serial) for serial in range(12))
        return {
            "names.go": "\n".join(["package p", *declared, "type Host[P any] int"]),
            "users.go": header + users,
        }

    def declaration(self, scope, serial):
        first, second, third = self.rng.sample(NAMES, 3)
        inner = scope | {first: "var", second: "other", third: "other"}
        match self.rng.randrange(6):
            case 0:
                return f"var V{serial}, _ = {self.expression(scope)}, {self.expression(scope)}"
            case 1:
                return f"func init() {self.block(scope, 3)}"
            case 2:
                head = f"func F{serial}[{second} any]({first} int, {third} {second})"
                return f"{head} {self.block(inner, 3, nested=True)}"
        head = f"func ({third} *Host[{second}]) M{serial}({first} int)"
        return f"{head} {self.block(inner, 3, nested=True)}"

    def block(self, scope, depth, nested=False):
        """`nested` keeps its declarations apart from the parameters."""
        scope, taken = dict(scope), set()
        lines = [self.statement(scope, taken, depth) for _ in range(self.rng.randint(1, 4))]
        text = "{ " + self.rng.choice(["\n", "; "]).join(lines) + " }"
        return f"{{ {text} }}" if nested else text

    def statement(self, scope, taken, depth):
        name = self.rng.choice([name for name in NAMES if name not in taken])
        value, use = self.expression(scope), f"_ = {name}"
        if depth and self.rng.random() < 0.5:
            return self.compound(scope, name, value, depth - 1)
        if self.rng.random() < 0.4:
            return f"_ = {value}"
        taken.add(name)
        role, text = self.rng.choice(
            [
                ("var", f"{name} := {value}; {use}"),
                ("var", f"var ({name}, _ = {value}, 0); {use}"),
                ("const", f"const (_ = {self.fill('<const>', scope) or 1}; {name})"),
                ("other", f"type {name} []{name}"),
                *((role, DECLARATIONS[role].replace("%", name)) for role in LOCAL_TYPES),
            ]
        )
        scope[name] = role
        return text

    def compound(self, scope, name, value, depth):
        inner, use = scope | {name: "var"}, f"_ = {name}"
        body, outer = self.block(inner, depth), self.block(scope, 0)
        some_type = self.fill("<struct>", scope) or "int"
        other = self.block(scope | {name: "other"}, 0)
        return self.rng.choice(
            [
                f"if {name} := ({value}); {name} > 0 {body} else {self.block(inner, 0)}",
                f"for {name} := ({value}); {name} < ({self.expression(inner)}); {name}++ {body}",
                f"for {name} := range ([]int{{{value}}}) {{ {use}; {body} }}",
                f"switch {name} := ({value}); {name} {{ case {name}: {body}; default: {use} }}",
                f"switch {{ case 0 < {value}: {name} := 0; {use}; default: {outer} }}",
                f"switch {name} := any({value}).(type) {{ case {some_type}: {use}; {other} }}",
                f"select {{ case {name} := <-[]chan int{{}}[0]: {use}; {body}; default: {outer} }}",
                f"_ = func({name} int, _ {some_type}) {{ {body} }}",
                f"_ = func() ({name} {some_type}) {{ {other}; return }}",
                f"_ = func() {{ {name}: for {{ {outer}; break {name} }} }}",
                f"var _ func({name} {some_type}) interface{{ {name}({name} int) }}",
            ]
        )

    def expression(self, scope, depth=2):
        text = self.fill(self.rng.choice(EXPRESSIONS), scope) if depth else None
        text = text or self.fill("<var>", scope) or "1"
        first, *rest = text.split("$")
        return first + "".join(self.expression(scope, depth - 1) + part for part in rest)

    def fill(self, template, scope):
        """None if no name in scope has one of the roles."""
        for role in [*DECLARATIONS, "any", "new", "make", "time", "lib"]:
            names = NAMES if role == "any" else [name for name in scope if scope[name] == role]
            if f"<{role}>" in template:
                if not names:
                    return None
                template = template.replace(f"<{role}>", self.rng.choice(names))
        return template


class _ChainWriter(_Writer):
    """In a scope, a variable or expression that can start a chain has a Subject as its role."""

    def files(self):
        files = super().files()
        qualifier, imported = self.rng.choice(
            [("kit.", 'import "example.com/m/kit"'), ("", 'import . "example.com/m/kit"'), ("", "")]
        )
        if not imported:
            files["kit.go"] = f"package p{chains.KIT}"
        users = files["users.go"].replace("\n", f"\n{chains.IMPORTS}\n{imported}\n", 1)
        return files | {"users.go": f"{users}\n{chains.IMPORT_USES}\n".replace("§", qualifier)}

    def declaration(self, scope, serial):
        if self.rng.random() < 0.75:
            return super().declaration(scope, serial)
        return f"func G{serial}{chains.GENERIC_HEAD} {self.block(scope | chains.GENERIC_VALUES, 3)}"

    def compound(self, scope, name, value, depth):
        if self.rng.random() < 0.3:
            return super().compound(scope, name, value, depth)
        subject, chain = self.chain(scope, 1)
        own = chains.OWN_BINDINGS.get(subject, ())
        binding = self.rng.choice(own if own and self.rng.random() < 0.5 else chains.BINDINGS)
        inner = scope | {name: subject}
        body = f"_ = {self.use(inner, 1, name)}; {self.block(inner, depth)}"
        # An int may stand where the variable is in scope, or where it is not yet.
        binding = self.expand(binding.replace("%", name), scope | {name: "other"}, subject, 1)
        return binding.replace("@", chain).replace("…", body)

    def expression(self, scope, depth=2):
        if depth and self.rng.random() < 0.6:
            return self.use(scope, depth)
        return super().expression(scope, depth)

    def use(self, scope, depth, start=None):
        subject, chain = self.chain(scope, depth, start)
        return self.rng.choice(chains.ENDINGS + subject.endings).replace("@", chain)

    def chain(self, scope, depth, start=None):
        known = [name for name, role in scope.items() if isinstance(role, chains.Subject)]
        if start or (known and self.rng.random() < 0.5):
            chain = start or self.rng.choice(known)
            subject = scope[chain]
        else:
            subject = self.rng.choice([*chains.SUBJECTS, *chains.OWN_BINDINGS])
            chain = self.choose(subject.sources, chains.SOURCES, scope, subject, depth)
        for _ in range(self.rng.randint(0, 3)):
            chain = self.choose(subject.steps, chains.STEPS, scope, subject, depth).replace(
                "@", chain
            )
        return subject, chain

    def choose(self, own, common, scope, subject, depth):
        template = None
        while not template:
            pool = own if own and self.rng.random() < 0.5 else common
            template = self.fill(self.rng.choice(pool), scope)
        return self.expand(template, scope, subject, depth)

    def expand(self, template, scope, subject, depth):
        first, *rest = template.replace("¤", subject.type).split("$")
        return first + "".join(self.expression(scope, depth - 1) + part for part in rest)


if __name__ == "__main__":
    folder, first, count, *more = sys.argv[1:]
    seeds = range(int(first), int(first) + int(count))
    write_tree(Path(folder), generate_bodies(seeds, with_chains=more == ["chains"]))
