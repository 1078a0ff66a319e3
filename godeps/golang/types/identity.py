"""Evaluates encoded types into objects, such that identical Go types are the same object."""

from __future__ import annotations

import re
from typing import NamedTuple

from godeps.golang.facts import AS_TYPE
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.stdlib.universe import PREDECLARED
from godeps.golang.types.constants import calculate
from godeps.golang.types.objects import TypeName
from godeps.golang.types.scopes import Scopes

MAX_DEPTH = 32
"""This limits the length of a chain of aliases, definitions, constants or embeddings."""
# Generic aliases can double the work at each step, so the deeper steps share a budget.
_UNBUDGETED_DEPTH = 6
_MAX_EXPANSIONS = 20_000

_TOKEN = re.compile(r"[^(),]+\(?|\)")
_SYNONYMS = {"byte": "uint8", "rune": "int32"}
_KEYWORDS = frozenset(["map", "func", "struct", "chan", "chan<-"])


class Type:
    """A term of parse/type_encoding.py with its names resolved.

    The head of an unexported member includes its package; see `member_key`.
    """

    __slots__ = ("depth", "head", "is_opaque", "is_uncertain", "name", "parts")

    def __init__(
        self, head: str, parts: tuple[Type, ...], name: TypeName | None, is_opaque: bool
    ) -> None:
        self.head = head
        self.parts = parts
        self.name = name
        """Only a defined type has a name. Its parts are then its type arguments."""
        self.is_opaque = is_opaque
        """This is true if the type's source is absent, so that it may stand for any type."""
        self.is_uncertain: bool = is_opaque or any(part.is_uncertain for part in parts)
        self.depth = 0
        """For an interface, this is how deeply other interfaces are embedded in it."""

    @property
    def is_from_c(self) -> bool:
        return self.head.startswith("C.")


class Environment(NamedTuple):
    """Where an encoded type's names are resolved: in a file, or in the standard library's table."""

    path: str
    package: Package | None = None
    file: SourceFile | None = None


class Types:
    """Creates and interns the types of one program."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self._interned: dict[tuple[str, tuple[Type, ...]], Type] = {}
        self._evaluated: dict[tuple[str, Environment, tuple[Type, ...]], Type] = {}
        self._underlying: dict[Type, Type] = {}
        self._depth = 0
        self._expansions = 0
        self.unknown = _new_unknown_type()
        self._type_term = self._make("|")
        self._empty_interface = self._make("interface")
        signature = self._make("func", (self._make("->"), self._make("string")))
        self._underlying[self._make("error")] = self._make(
            "interface", (self._make(".Error", (signature,)),)
        )
        self._underlying[self._make("comparable")] = self._make("interface", (self._type_term,))

    def evaluate(self, encoding: str, env: Environment, arguments: tuple[Type, ...] = ()) -> Type:
        """Return the type that an encoding denotes, given the type arguments for `$0`, `$1`..."""
        key = encoding, env, arguments
        if key not in self._evaluated:
            self._evaluated[key] = self.unknown  # A cyclic definition finds this.
            is_budgeted = bool(arguments) and self._depth > _UNBUDGETED_DEPTH
            self._expansions += is_budgeted
            if self._depth >= MAX_DEPTH or (is_budgeted and self._expansions > _MAX_EXPANSIONS):
                self.warn_too_deep(env)
            else:
                self._depth += 1
                self._evaluated[key] = self._evaluate(*key)
                self._depth -= 1
        return self._evaluated[key]

    def named(self, name: TypeName, arguments: tuple[Type, ...] = ()) -> Type:
        """Return the type that a name denotes, through any aliases."""
        definition = self._definition(name)
        if definition and definition[2]:
            return self.evaluate(definition[0], definition[1], arguments)
        return self._make(name.id, arguments, name, is_opaque=not definition)

    def underlying(self, start: Type) -> Type:
        """Return the underlying type, as Go's specification defines it."""
        chain, current = [], start
        while current.name and current not in self._underlying:
            chain.append(current)
            self._underlying[current] = self.unknown
            definition = self._definition(current.name)
            if not definition or (current.parts and len(chain) > MAX_DEPTH):
                current = self.unknown  # Instances that are defined as ever larger instances.
                break
            current = self.evaluate(definition[0], definition[1], current.parts)
        found = self._underlying.get(current, current)
        for link in chain:
            self._underlying[link] = found
        return found

    def warn_too_deep(self, env: Environment) -> None:
        message = (
            f"more than {MAX_DEPTH} aliases, constants or embeddings rest on one another here, "
            "or they multiply without bound; what depends on them is left out"
        )
        self._scopes.program.log.warn("limit", message, env.file.path if env.file else None)

    def _definition(self, name: TypeName) -> tuple[str, Environment, bool] | None:
        """Return a type's encoded definition, its environment, and whether it is an alias."""
        if declaration := name.declaration:
            spec, file = declaration
            return spec.definition or "?", Environment(name.path, name.package, file), spec.is_alias
        found = standard_declarations(name.path).get(name.name) if name.is_standard else None
        if found and found.keyword in ("type", "alias"):
            return found.encoding, Environment(name.path), found.keyword == "alias"
        return None

    def _make(
        self,
        head: str,
        parts: tuple[Type, ...] = (),
        name: TypeName | None = None,
        is_opaque: bool = False,
    ) -> Type:
        if not (found := self._interned.get((head, parts))):
            found = self._interned[head, parts] = Type(head, parts, name, is_opaque)
        return found

    def _evaluate(self, encoding: str, env: Environment, arguments: tuple[Type, ...]) -> Type:
        open_terms: list[tuple[str, list[Type]]] = [("", [])]
        for token in _TOKEN.findall(encoding):
            if token[-1] == "(":
                open_terms.append((token[:-1], []))
                continue
            head, parts = open_terms.pop() if token == ")" else (token, [])
            found = self._term(head, tuple(parts), env, arguments)
            open_terms[-1][1].append(_new_unknown_type() if found is self.unknown else found)
        return open_terms[0][1][0]

    def _term(
        self, head: str, parts: tuple[Type, ...], env: Environment, arguments: tuple[Type, ...]
    ) -> Type:
        sign, rest = head[0], head[1:]
        if head == "interface":
            return self._interface(parts, env)
        if (sign.isalpha() or sign == "_" or not sign.isascii()) and head not in _KEYWORDS:
            return self._type_called(head, parts, env)
        match sign:
            case "$":
                return arguments[int(rest)] if int(rest) < len(arguments) else self.unknown
            case "." | "+" if head != "...":
                return self._make(sign + member_key(rest, env.path), parts)
            case "@":
                return self._elided(parts[0], is_key=rest == "key")
            case "=":
                return self._constant(rest, env)
            case "!":
                return self._operation(rest, parts)
            case "?":
                return self.unknown
        return self._make(head, parts)

    def _type_called(self, written: str, arguments: tuple[Type, ...], env: Environment) -> Type:
        qualifier, _, name = written.rpartition(".")
        if env.package and env.file:
            scope = self._scopes.of(env.package, env.file)
            if qualifier == "C" and scope.uses_cgo:
                return self._make(f"{written}@{env.path}", is_opaque=True)
            found = scope.resolve_quietly(qualifier, name, AS_TYPE)
        elif qualifier or name not in PREDECLARED:
            found = TypeName(qualifier or env.path, name, None, is_standard=True)
        else:
            found = None
        if found:
            return self.named(found, arguments)
        if qualifier or name not in PREDECLARED:
            return self.unknown
        return self._empty_interface if name == "any" else self._make(_SYNONYMS.get(name, name))

    def _interface(self, elements: tuple[Type, ...], env: Environment) -> Type:
        """Flatten an interface into all its methods, `|` for type terms, and opaque embeddings."""
        parts: dict[Type, None] = {}
        depth = 0
        for element in elements:
            if element.head[0] == ".":
                parts[element] = None
            elif (embedded := self.underlying(element)).head == "interface":
                parts.update(dict.fromkeys(embedded.parts))
                depth = max(depth, embedded.depth + 1)
            elif embedded.is_opaque:
                parts[element if element.is_opaque else _new_unknown_type()] = None
            else:
                parts[self._type_term] = None
        if depth > MAX_DEPTH:
            self.warn_too_deep(env)
            return self.unknown
        found = self._make("interface", tuple(sorted(parts, key=lambda part: part.head)))
        found.depth = found.depth or depth
        return found

    def _elided(self, literal: Type, is_key: bool) -> Type:
        """Return the type of a nested literal that omits its type, as in `[]T{{...}}`."""
        outer = self.underlying(literal)
        if outer.head not in ("map", "[]", "[n]"):
            return literal if literal.is_opaque else self.unknown
        inner = outer.parts[0 if is_key else -1]
        pointer = self.underlying(inner)
        return pointer.parts[0] if pointer.head == "*" else inner

    def _constant(self, written: str, env: Environment) -> Type:
        if not (env.package and env.file):
            return self.unknown
        qualifier, _, name = written.rpartition(".")
        scope = self._scopes.of(env.package, env.file)
        candidates = scope.candidate_packages(qualifier)
        for imported in candidates:
            if imported.package and (found := imported.package.constants.get(name)):
                return self._or_opaque(
                    self.evaluate(found[0], Environment(imported.path, imported.package, found[1])),
                    f"={imported.path}.{name}",
                )
            if not imported.package and (known := standard_declarations(imported.path).get(name)):
                value = self.evaluate(known.encoding or "?", Environment(imported.path))
                return self._or_opaque(value, f"={imported.path}.{name}")
        if qualifier and candidates:
            return self._make(f"={candidates[0].path}.{name}", is_opaque=True)
        return self.unknown

    def _or_opaque(self, value: Type, head: str) -> Type:
        """Replace an unknown value by the constant's name, so that it still equals itself."""
        return value if value.head != "?" else self._make(head, is_opaque=True)

    def _operation(self, operator: str, operands: tuple[Type, ...]) -> Type:
        if len(operands) != 2:
            return self.unknown
        left, right = operands
        if operator == "as":
            return right if "int" in self.underlying(left).head else self.unknown
        if left.head[0] == right.head[0] == "#":
            value = calculate(operator, int(left.head[1:]), int(right.head[1:]))
            return self.unknown if value is None else self._make(f"#{value}")
        return self._make(f"!{operator}", operands, is_opaque=True)


def _new_unknown_type() -> Type:
    """Return a new object each time, since two unknown types must not count as identical."""
    return Type("?", (), None, is_opaque=True)


def member_key(name: str, path: str) -> str:
    """Return the key of a field or method. Unexported names differ from package to package."""
    return name if name[:1].isupper() else f"{name}@{path}"
