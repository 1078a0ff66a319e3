"""Computes method sets: the declared methods of a type, and those that embedding promotes."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from godeps.golang.load.packages import Package
from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.types.identity import MAX_DEPTH, Environment, Type, Types, member_key
from godeps.golang.types.objects import TypeName

_Declared = tuple[str, str, Environment]
"""A declared method has its name, its encoded signature and the environment of that."""


class MethodSet(NamedTuple):
    """The methods of a type, promoted ones included."""

    signatures: dict[str, Type]
    """The keys come from `member_key`."""
    is_complete: bool
    """This is false if absent source may add methods."""
    selectors: Collection[str]
    """These are the keys of all fields and methods at any depth, even the ambiguous ones."""


class _Members(NamedTuple):
    """The fields and methods that a type has directly, without promotion."""

    signatures: dict[str, Type | None]
    """A field has None, and is listed because it shadows deeper methods of its name."""
    embedded: list[Type]
    is_complete: bool


class MethodSets:
    """Computes method sets, and remembers the members of each type on the way."""

    def __init__(self, types: Types) -> None:
        self._types = types
        self._members: dict[Type, _Members] = {}
        self._declared: dict[Package, dict[str | None, list[_Declared]]] = {}

    def of_pointer_to(self, start: Type, env: Environment) -> MethodSet:
        """Return the method set of *T, which has the methods of both kinds of receiver."""
        found: dict[str, Type | None] = {}
        is_complete = True
        seen: set[object] = set()
        level = {_origin(start): (start, False)}  # The flag is set if several paths lead there.
        for _ in range(MAX_DEPTH):
            seen.update(level)
            here = [(self._members_of(t), is_repeated) for t, is_repeated in level.values()]
            gaps = sum(not members.is_complete for members, _ in here)
            at_this_depth: dict[str, Type | None] = {}
            level = {}
            for members, is_repeated in here:
                # An absent embedded type may shadow any exported name, or make it ambiguous.
                is_safe = is_complete and gaps == (not members.is_complete)
                for key, signature in members.signatures.items():
                    if key not in found:
                        is_sole = not is_repeated and key not in at_this_depth
                        counts = is_sole and (is_safe or "@" in key)
                        at_this_depth[key] = signature if counts else None
                for embedded in members.embedded:
                    if (origin := _origin(embedded)) not in seen:
                        level[origin] = embedded, is_repeated or origin in level
            found |= at_this_depth
            is_complete = is_complete and not gaps
            if not level:
                break
        else:
            self._types.warn_too_deep(env)
        signatures = {key: method for key, method in found.items() if method}
        return MethodSet(signatures, is_complete, found.keys())

    def _members_of(self, owner: Type) -> _Members:
        if owner not in self._members:
            underlying = self._types.underlying(owner)
            signatures: dict[str, Type | None] = {}
            embedded = []
            is_complete = not underlying.is_opaque or underlying.is_from_c
            if underlying.head == "interface":
                signatures.update(interface_methods(underlying))
                is_complete = not any(part.is_opaque for part in underlying.parts)
            elif underlying.head == "struct":
                for field in underlying.parts:
                    signatures[field.head[1:]] = None
                    if field.head[0] == "+":
                        inner = field.parts[0]
                        embedded.append(inner.parts[0] if inner.head == "*" else inner)
            for name, encoding, env in self._declared_on(owner.name) if owner.name else ():
                signature = self._types.evaluate(encoding, env, owner.parts)
                signatures[member_key(name, env.path)] = signature
            self._members[owner] = _Members(signatures, embedded, is_complete)
        return self._members[owner]

    def _declared_on(self, name: TypeName) -> list[_Declared]:
        if not (package := name.package):
            known = standard_declarations(name.path).get(name.name) if name.is_standard else None
            return [(*method, Environment(name.path)) for method in known.methods] if known else []
        if package not in self._declared:
            by_owner = self._declared[package] = defaultdict(list)
            for file in package.files:
                env = Environment(package.path, package, file)
                for methods in file.facts.methods:
                    owned = by_owner[package.owner(methods.receiver)]
                    owned += ((*method, env) for method in methods.signatures)
        return self._declared[package][name.name]


def interface_methods(interface: Type) -> Iterator[tuple[str, Type]]:
    return ((part.head[1:], part.parts[0]) for part in interface.parts if part.head[0] == ".")


def _origin(embedded: Type) -> object:
    """Return the generic type of an instance, since all its instances have the same members."""
    return embedded.head if embedded.name else embedded
