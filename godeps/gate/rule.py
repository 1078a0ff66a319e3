"""The rule, for one level: new = cyclic edges now - cyclic edges accepted, up to renames."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from godeps.analysis.cycles import Pair, cyclic_pairs, cyclic_pairs_by_build, tangles
from godeps.analysis.renames import Side, match_renames
from godeps.gate.snapshot import LevelView
from godeps.graph import Edge, Graph


@dataclass(frozen=True)
class Tangle:
    platform: str
    members: tuple[str, ...]
    edges: dict[Pair, Edge]


@dataclass(frozen=True)
class Recorded:
    """Accepted edges from a baseline or a merge base, in today's names."""

    pairs: frozenset[Pair]
    old_names: dict[str, str]
    """By new name."""


def find_tangles(view: LevelView) -> list[Tangle]:
    """Each platform is a program of its own, and so is each package with its tests."""
    found: dict[frozenset[Pair], Tangle] = {}
    for platform, graph in view.tangled.items():
        for members, edges in _tangles_of(graph):
            tangle = Tangle(platform, members, edges)
            found.setdefault(frozenset([*edges, (platform, "")]), tangle)
    return list(found.values())


def by_design(
    tangle: Tangle, view: LevelView, allow: Sequence[Collection[str]], generated: Collection[str]
) -> set[Pair]:
    """The edges of a tangle that need no record: the allowed ones, or all if it is generated."""
    if (
        view.level in ("type", "file")
        and all(view.tangled_nodes[member].file in generated for member in tangle.members)
        and all(any(s.file in generated for s in edge.sites) for edge in tangle.edges.values())
    ):
        return set(tangle.edges)
    allowed = set()
    for globs in allow:
        among = {m for m in tangle.members if any(fnmatchcase(m, glob) for glob in globs)}
        allowed |= {pair for pair in tangle.edges if among.issuperset(pair)}
    return allowed


def recorded_in_baseline(
    entries: Collection[Pair], elsewhere: Collection[str], view: LevelView, cyclic: set[Pair]
) -> Recorded:
    """`elsewhere` holds the baseline's nodes that exist outside the selection."""
    known = _ends(entries)
    gone = {name for name in known.difference(elsewhere) if not view.node(name)}
    return _match(Side(entries, gone), Side(cyclic, _ends(cyclic) - known), view)


def recorded_in_base(base: LevelView, view: LevelView, cyclic: set[Pair]) -> Recorded:
    accepted = {pair for graph in base.tangled.values() for pair in cyclic_pairs(graph)}
    gone = {name for name in _ends(accepted) if not view.node(name)}
    come = {name for name in _ends(cyclic) if not base.node(name)}
    return _match(Side(accepted, gone, base.members), Side(cyclic, come, view.members), view)


def _match(old: Side, new: Side, view: LevelView) -> Recorded:
    old_names = match_renames(old, new, are_paths=view.level != "type")
    # `type Old = New` is Go's way to rename by degrees; the two names then count as one.
    known, come = _ends(old.pairs), set(new.changed)
    aliases = _aliases(view) if come and known and view.level == "type" else {}
    for alias, target in aliases.items():
        if alias in known and target in come and target not in old_names:
            old_names[target] = alias
    names = {name: [name] if name not in old.changed else [] for name in known}
    for name, old_name in old_names.items():
        names[old_name].append(name)
    pairs = {
        (source, target)
        for old_source, old_target in old.pairs
        for source in names[old_source] or [old_source]
        for target in names[old_target] or [old_target]
    }
    pairs |= {
        (a, b) for name in old_names.values() for a in names[name] for b in names[name] if a != b
    }
    return Recorded(frozenset(pairs), old_names)


def _aliases(view: LevelView) -> dict[str, str]:
    """Each alias that names just one type, with that type."""
    targets: dict[str, list[str]] = {}
    for source, target in sorted(view.pairs):
        if (node := view.node(source)) and node.kind == "alias":
            targets.setdefault(source, []).append(target)
    return {alias: named[0] for alias, named in targets.items() if len(named) == 1}


def _tangles_of(graph: Graph) -> list[tuple[tuple[str, ...], dict[Pair, Edge]]]:
    edges = {(edge.source, edge.target): edge for edge in graph.edges}
    found = []
    for cyclic in cyclic_pairs_by_build(graph):
        groups: list[tuple[tuple[str, ...], dict[Pair, Edge]]] = [
            (tuple(members), {}) for members in tangles(cyclic)
        ]
        edges_of = {member: inside for members, inside in groups for member in members}
        for pair in sorted(cyclic):
            edges_of[pair[0]][pair] = edges[pair]
        found += groups
    return found


def _ends(pairs: Collection[Pair]) -> set[str]:
    return {node for pair in pairs for node in pair}
