"""Finds which types implement which interfaces, through an index of methods."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.types.identity import Environment, Type, Types
from godeps.golang.types.method_sets import MethodSets, interface_methods
from godeps.golang.types.objects import TypeName
from godeps.golang.types.scopes import Scopes
from godeps.graph import Site
from godeps.wording import counted

_Wanted = list[tuple[str, Type]]


def implements_sites(
    scopes: Scopes, own: Iterable[TypeName], outside: Iterable[TypeName]
) -> Iterator[tuple[str, str, Site]]:
    """Yield (type id, interface id, site) for each `own` type that implements an interface.

    The interfaces come from `own` and `outside`, and the site is the type's declaration.
    """
    types = Types(scopes)
    method_sets, index = MethodSets(types), _Index()
    sites: dict[str, Site] = {}
    interfaces: dict[str, Type] = {}
    incomplete_types: list[str] = []
    incomplete_interfaces: list[str] = []
    undecided_pairs: list[str] = []
    for is_own, names in ((True, own), (False, outside)):
        for name in sorted(names, key=lambda name: name.id):
            if scopes.is_alias(name) or _is_generic(name):
                continue
            named = types.named(name)
            if (underlying := types.underlying(named)).head == "interface":
                interfaces[name.id] = underlying
            elif is_own and (declaration := name.declaration):
                spec, file = declaration
                methods = method_sets.of_pointer_to(
                    named, Environment(name.path, name.package, file)
                )
                index.add(name.id, methods.signatures)
                shown = scopes.program.project.shown(file.path)
                sites[name.id] = Site(shown, spec.line, "implements", None)
                if not methods.is_complete:
                    incomplete_types.append(name.id)
            elif underlying.is_opaque:
                incomplete_interfaces.append(name.id)

    for target, interface in interfaces.items():
        if any(part.head == "|" for part in interface.parts):
            continue
        if any(part.is_opaque for part in interface.parts):
            incomplete_interfaces.append(target)
        elif wanted := list(interface_methods(interface)):
            sources = index.owners_of(wanted)
            yield from ((source, target, sites[source]) for source in sorted(sources))
            undecided_pairs += (
                f"{s} -> {target}" for s in index.possible_owners_of(wanted) - sources
            )

    gaps = [
        f"{counted(len(found), noun)} {why} (such as {min(found)})"
        for found, noun, why in (
            (incomplete_types, "type", "whose methods are not all known"),
            (incomplete_interfaces, "possible interface", "whose methods are not all known"),
            (undecided_pairs, "pair", "whose signatures may or may not be identical"),
        )
        if found
    ]
    if gaps:
        message = f"absent source may hide implements edges: {'; '.join(gaps)}"
        scopes.program.log.warn("implements-hidden", message)


class _Index:
    """Finds the types that have a method, by its name and then its signature."""

    def __init__(self) -> None:
        self._owners: dict[str, dict[Type, set[str]]] = defaultdict(dict)
        self._uncertain: dict[str, list[Type]] = defaultdict(list)
        self._possible: dict[tuple[str, Type], set[str]] = {}

    def add(self, owner: str, signatures: Mapping[str, Type]) -> None:
        for key, signature in signatures.items():
            if signature.is_uncertain and signature not in self._owners[key]:
                self._uncertain[key].append(signature)
            self._owners[key].setdefault(signature, set()).add(owner)

    def owners_of(self, wanted: _Wanted) -> set[str]:
        return _common([self._owners[key].get(signature, set()) for key, signature in wanted])

    def possible_owners_of(self, wanted: _Wanted) -> set[str]:
        if not all(self._owners[key] for key, _ in wanted):
            return set()
        return _common([self._possible_owners(*method) for method in wanted])

    def _possible_owners(self, key: str, wanted: Type) -> set[str]:
        if (key, wanted) not in self._possible:
            owners = self._owners[key]
            candidates = owners if wanted.is_uncertain else self._uncertain[key]
            alike = (
                owners[candidate]
                for candidate in candidates
                if _may_be_identical(candidate, wanted)
            )
            self._possible[key, wanted] = owners.get(wanted, set()).union(*alike)
        return self._possible[key, wanted]


def _common(sets: list[set[str]]) -> set[str]:
    return set.intersection(*sorted(sets, key=len))


def _may_be_identical(first: Type, second: Type) -> bool:
    """Tell whether two types could be identical, if an opaque type may be an alias of any."""
    pending, seen = [(first, second)], set()
    while pending:
        left, right = pair = pending.pop()
        if left is right or left.is_opaque or right.is_opaque or pair in seen:
            continue
        seen.add(pair)
        if left.head != right.head or not (left.is_uncertain or right.is_uncertain):
            return False
        if left.head != "interface":  # There, one opaque part may stand for many methods.
            if len(left.parts) != len(right.parts):
                return False
            pending += zip(left.parts, right.parts, strict=True)
    return True


def _is_generic(name: TypeName) -> bool:
    if declaration := name.declaration:
        return declaration[0].is_generic
    known = standard_declarations(name.path).get(name.name)
    return known is not None and "$" in known.encoding
