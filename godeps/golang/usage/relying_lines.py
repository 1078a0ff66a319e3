"""Finds the code that relies on an edge: the uses of the members and names that would change.

Only the declarations whose text has one of those names are checked.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice

from godeps.analysis.cycles.costs import DEFINING_KINDS, Usage
from godeps.golang.check.spots import Words
from godeps.golang.check.traces import Traced, Tracer
from godeps.golang.syntax.outline import Declared
from godeps.golang.types.lookup import FoundMember, embeddings, own_members
from godeps.golang.types.model import (
    Interface,
    Named,
    Object,
    Struct,
    Type,
    TypeName,
)
from godeps.golang.types.package_implementers import PackageImplementers
from godeps.golang.types.type_sets import type_set
from godeps.graph import Edge, Site

# Beyond a type's own embeddings, only this many are followed. Otherwise each type of a long chain
# would cost as much as the whole chain.
_MAX_INDIRECT_EMBEDDINGS = 50

_Member = tuple[str, str]
"""This is the name of a type, and that of a field, a method or an interface that it embeds."""
_Place = tuple[str, int]


class RelyingLines:
    """Counts in one package. Use it inside `deep_recursion`."""

    def __init__(self, tracer: Tracer, key: str, shown: Mapping[str, str]) -> None:
        """`shown` has the files to search, each with its name in output."""
        self._key, self._shown, self._tracer = key, shown, tracer
        self._scope = tracer.checker.package(key)
        self._files = [tracer.checker.files(key)[path] for path in shown]
        self._naming: dict[str, set[_Place]] = defaultdict(set)
        self._fields_of_type: dict[str, set[_Member]] = defaultdict(set)
        self._declared_at: dict[_Member, set[_Place]] = defaultdict(set)
        self._bit_numbers: dict[str, int] = {}
        self._own_names = cache(lambda found: [m.name for m in own_members(found).values()])
        self._own_bits = cache(lambda found: self._bits(self._own_names(found)))
        self._promoting = cache(self._find_promoting)
        self._field_groups = cache(self._find_field_groups)

    def of(self, edges: Sequence[Edge]) -> Iterator[Usage]:
        self._find_naming({self._source(edge) for edge in edges if _is_defining(edge)})
        methods = {s.member for e in edges for s in e.sites if s.kind == "method" and s.member}
        self._counterparts = self._find_counterparts(methods)
        changed = [{m for site in e.sites for m in self._changed(e, site)} for e in edges]
        selecting = self._lines_selecting(set().union(*changed))
        for edge, members in zip(edges, changed, strict=True):
            names = [self._source(edge)] if _is_defining(edge) else []
            declaring = {site[:2] for site in edge.sites}
            declaring.update(*(self._declared_at[member] for member in members))
            lines = [
                declaring,
                *(selecting[m] for m in members),
                *map(self._naming.__getitem__, names),
            ]
            exported = self._bits([*names, *(name for _, name in members)])
            for owner, name in members:
                exported |= self._promoting(owner).get(name, (0,))[0]
            yield Usage(_size_of_union(lines), exported.bit_count())

    def _source(self, edge: Edge) -> str:
        return edge.source.removeprefix(f"{self._scope.path}.")

    def _changed(self, edge: Edge, site: Site) -> Iterator[_Member]:
        """Yield the members that would go, or get another type, along with this mention."""
        source = self._source(edge)
        if site.kind in DEFINING_KINDS and not site.member:
            yield from self._fields_of_type[source]
        elif site.kind == "field" and site.member:
            yield from self._field_groups(source).get(site.member, [(source, site.member)])
        elif site.kind in ("method", "embed", "constraint") and site.member:
            member = source, site.member
            self._declared_at[member] |= self._places(self._scope.declared.get(member, ()))
            yield member
            yield from self._counterparts.get(member, ())
        elif site.kind == "embed":  # What an interface embeds has no name of its own.
            target = self._scope.objects.get(edge.target.removeprefix(f"{self._scope.path}."))
            if target and isinstance(embedded := target.type(), Named):
                yield source, embedded.name.name

    def _types(self, name: str) -> list[Type]:
        """Return the type with this name. Each build may have its own."""
        declared = self._scope.declared.get((name, ""), ())
        return [found.type() for found in declared if isinstance(found, TypeName)]

    def _places(self, objects: Collection[Object]) -> set[_Place]:
        places = (found.place for found in objects if found.place)
        return {(self._shown[at.file], at.line) for at in places if at.file in self._shown}

    def _find_field_groups(self, owner: str) -> dict[str, list[_Member]]:
        """Return the fields `a, b T` by the first one's name, which is all that a site gives."""
        groups: dict[str, list[_Member]] = defaultdict(list)
        first: dict[tuple[str, int], str] = {}
        for under in (found.underlying() for found in self._types(owner)):
            for field in under.fields if isinstance(under, Struct) else ():
                if at := field.place:
                    name = first.setdefault((at.file, at.start), field.name)
                    groups[name].append((owner, field.name))
                    self._declared_at[owner, field.name] |= self._places([field])
        return groups

    def _find_counterparts(self, names: set[str]) -> dict[_Member, set[_Member]]:
        """Pair the interface methods that have these names with their implementations."""
        pairs: dict[_Member, set[_Member]] = defaultdict(set)
        implementers = PackageImplementers(self._scope)
        for under in self._maybe_interfaces() if names else ():
            if isinstance(under, Interface) and any(m.name in names for m in under.methods):
                for both in implementers.methods_of(under):
                    if (one := self._own(both[0])) and (other := self._own(both[1])):
                        pairs[one].add(other)
                        pairs[other].add(one)
                        self._declared_at[one] |= self._places(both[:1])
                        self._declared_at[other] |= self._places(both[1:])
        return {one: others - {one} for one, others in pairs.items()}

    def _maybe_interfaces(self) -> Iterator[Type]:
        for file in self._tracer.checker.files(self._key).values():
            for declared, found in Words(frozenset([b"interface"])).declarations(file):
                if declared.keyword == "type":
                    yield found.type().underlying()

    def _own(self, member: Object) -> _Member | None:
        symbol = member.symbol
        return symbol[1:] if symbol and symbol.package == self._key else None

    def _find_promoting(self, owner: str) -> dict[str, tuple[int, list[Type]]]:
        """Return the exported names and the types that each of a type's embeddings adds."""
        added: dict[str, tuple[int, list[Type]]] = {}
        for found in self._types(owner):
            under = found.underlying()
            ways: list[tuple[str, Type]] = []
            seen = 0
            if isinstance(under, Interface):
                seen = self._bits([method.name for method in under.methods])
                ways = [(e.name.name, e) for e in under.embedded if isinstance(e, Named)]
            elif isinstance(under, Struct) and under.embedded:
                seen, most = self._own_bits(found), len(under.embedded) + _MAX_INDIRECT_EMBEDDINGS
                providers = islice(chain.from_iterable(embeddings(found)), 1, 1 + most)
                ways = [(at.owner.fields()[0].name, at.owner.type) for at in providers]
            for name, inner in ways:
                origin = inner.name.known_type if isinstance(inner, Named) else inner
                bits, types = added.get(name, (0, []))
                types.append(origin)
                added[name] = bits | self._own_bits(origin) & ~seen, types
                seen |= self._own_bits(origin)
        return added

    def _bits(self, names: Collection[str]) -> int:
        """Return the exported names as a bit set, so that a wide type is cheap to embed often."""
        bits, numbers = 0, self._bit_numbers
        for name in names:
            if name[:1].isupper():
                bits |= 1 << numbers.setdefault(name, len(numbers))
        return bits

    def _having(self, words: Words) -> Iterator[tuple[str, Declared, Traced]]:
        """Check the declarations that may use names, and yield each with its file's shown name."""
        for file in self._files:
            for declared, _, traced in self._tracer.using(file, words):
                yield self._shown[file.scope.path], declared, traced

    def _find_naming(self, names: set[str]) -> None:
        for name in names:
            self._naming[name] = self._places(self._scope.declared.get((name, ""), ()))
        words = Words(frozenset(map(str.encode, names)))
        for shown, declared, found in self._having(words):
            for target, _, holder, line in found.uses:
                if target.name in names and target.package == self._key and not target.member:
                    self._naming[target.name].add((shown, line))
                    if holder.kind in ("field", "embed") and holder.member:
                        fields = self._field_groups(declared.name).get(holder.member, ())
                        self._fields_of_type[target.name].update(fields)

    def _lines_selecting(self, members: set[_Member]) -> dict[_Member, set[_Place]]:
        owners: dict[str, list[_Member]] = defaultdict(list)
        reached: set[Type] = set()
        for member in members:
            owners[member[1]].append(member)
            reached.update(self._promoting(member[0]).get(member[1], (0, ()))[1])
        names = set(owners).union(*map(self._own_names, reached))
        lines: dict[_Member, set[_Place]] = defaultdict(set)
        words = Words(members=frozenset(map(str.encode, names)))
        for shown, _, found in self._having(words):
            for selection, line in found.trace.selections:
                if selection.member.name in names:
                    for member in self._passed(selection):
                        lines[member].add((shown, line))
            # A value from an absent package may be of the one type that has such a member.
            for name, line, _ in found.unresolved:
                if len(owners.get(name, ())) == 1 and not name[:1].isupper():
                    lines[owners[name][0]].add((shown, line))
        return lines

    def _passed(self, selection: FoundMember) -> Iterator[_Member]:
        """Yield what a selector selects, and the embeddings that it passes through."""
        member, holder, _ = selection
        yield from filter(None, map(self._own, [member, *holder.fields()]))
        outer, key = holder.type, getattr(member, "key", "")
        for _ in range(_MAX_INDIRECT_EMBEDDINGS):
            under = outer.underlying()
            if not (isinstance(outer, Named) and isinstance(under, Interface)):
                return
            having = (e for e in under.embedded if key in type_set(e).methods)
            if not isinstance(inner := next(having, None), Named):
                return
            if outer.name.package is self._scope:
                yield outer.name.name, inner.name.name
            outer = inner


def _size_of_union(sets: list[set[_Place]]) -> int:
    """The largest set is not copied, since many edges may share it."""
    *others, largest = sorted(sets, key=len)
    return len(largest) + len(set().union(*others) - largest)


def _is_defining(edge: Edge) -> bool:
    return any(site.kind in DEFINING_KINDS and not site.member for site in edge.sites)
