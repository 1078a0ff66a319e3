"""Counts the lines that removing an edge would touch, in the package of the edge's source."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from godeps.analysis.cycles.costs import DEFINING_KINDS, Usage
from godeps.analysis.cycles.tangles import Pair
from godeps.golang.cache.on_disk import usage_cache
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.parse.members import Member, MemberReader, Place
from godeps.golang.types.member_lookup import MemberLookup
from godeps.graph import Edge, Site
from godeps.sources.cache import Cache
from godeps.sources.tree import content_id


def count_usage(program: Program, level: str, edges: Iterable[Edge]) -> dict[Pair, Usage]:
    """Return what uses each edge. Only the packages with such an edge in written code are read."""
    shown = program.project.shown
    files = {shown(file.path): (package, file) for package, file in program.selected_files()}
    usage: dict[Pair, Usage] = {}
    by_package = defaultdict(list)
    for edge in edges:
        homes = [files[site.file] for site in edge.sites]
        is_generated = any(file.facts.generated for _, file in homes)
        usage[edge.source, edge.target] = Usage(is_generated=is_generated)
        if level in ("type", "decl") and not is_generated:
            by_package[homes[0][0]].append(edge)
    cache = usage_cache(program.cache_folder) if by_package and program.cache_folder else None
    for package, own in by_package.items():
        sources = {
            shown(file.path): program.project.tree.read(file.path)
            for file in package.files
            if file.selected and not file.facts.generated
        }
        counts = _cached(cache, package, sources, own) if cache else _count(package, sources, own)
        usage.update(zip(((edge.source, edge.target) for edge in own), counts, strict=True))
    if cache:
        cache.close()
    return usage


def _cached(
    cache: Cache, package: Package, sources: Mapping[str, bytes], edges: Sequence[Edge]
) -> list[Usage]:
    """Counting parses bodies, so it is kept under a hash of all that it is given."""
    given = (
        package.path,
        [(name, package.owner(name)) for name in package.types],
        [(file, content_id(source)) for file, source in sources.items()],
        [(edge.source, edge.target, edge.sites) for edge in edges],
    )
    key = hashlib.sha256(json.dumps(given).encode()).hexdigest()
    with suppress(KeyError, ValueError, TypeError):  # It is absent or malformed.
        kept = zip(edges, json.loads(cache.get([key])[key]), strict=True)
        return [Usage(*fields) for _, fields in kept]
    counts = _count(package, sources, edges)
    cache.put(key, json.dumps(counts).encode())
    return counts


def _count(package: Package, sources: Mapping[str, bytes], edges: Sequence[Edge]) -> list[Usage]:
    readers = [MemberReader(file, source) for file, source in sources.items()]
    return list(_PackageUsage(package, readers).of(edges))


class _PackageUsage:
    def __init__(self, package: Package, readers: Sequence[MemberReader]) -> None:
        self._prefix, self._readers = f"{package.path}.", readers
        self._lookup = MemberLookup(package, (m for reader in readers for m in reader.members()))

    def of(self, edges: Sequence[Edge]) -> Iterator[Usage]:
        changed = [{m for site in e.sites for m in self._changed(e, site)} for e in edges]
        selecting = self._lines_selecting(self._lookup.names_through(set().union(*changed)))
        naming = self._lines_naming({self._source(e) for e in edges if _is_defining(e)})
        for edge, members in zip(edges, changed, strict=True):
            names = [self._source(edge)] if _is_defining(edge) else []
            declaring = {site[:2] for site in edge.sites} | {member.place for member in members}
            lines = [declaring, *(selecting[m] for m in members), *(naming[n] for n in names)]
            exported = self._lookup.count_exported(members, names)
            yield Usage(_size_of_union(lines), exported)

    def _source(self, edge: Edge) -> str:
        return edge.source.removeprefix(self._prefix)

    def _changed(self, edge: Edge, site: Site) -> Iterator[Member]:
        """Yield the members that would go, or get another type, along with this mention."""
        source = self._source(edge)
        if site.kind in DEFINING_KINDS and not site.member:
            yield from self._lookup.of_type(source)
        elif site.kind != "body":
            # What an interface embeds has no name of its own.
            name = site.member or edge.target.rpartition(".")[2]
            for member in self._lookup.declared(source, name):
                yield member
                if site.kind == "method":
                    yield from self._lookup.counterparts(member)

    def _lines_selecting(self, names: set[str]) -> dict[Member, set[Place]]:
        lines = defaultdict(set)
        encoded = {name.encode() for name in names}
        for reader in self._readers:
            for operand, name, place in reader.selections(encoded):
                for member in self._lookup.selected(operand, name):
                    lines[member].add(place)
        return lines

    def _lines_naming(self, names: set[str]) -> dict[str, set[Place]]:
        lines = defaultdict(set)
        encoded = {name.encode() for name in names}
        for reader in self._readers:
            for name, place in reader.lines_naming(encoded):
                lines[name].add(place)
        return lines


def _size_of_union(sets: list[set[Place]]) -> int:
    """The largest set is not copied, since many edges may share it."""
    *others, largest = sorted(sets, key=len)
    return len(largest) + len(set().union(*others) - largest)


def _is_defining(edge: Edge) -> bool:
    return any(site.kind in DEFINING_KINDS and not site.member for site in edge.sites)
