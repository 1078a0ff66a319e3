"""Recognises the type cycles that are idioms of Go, such as a functional option."""

from godeps.analysis.multimap import multimap
from godeps.gate.snapshot import LevelGraphs
from godeps.golang.graphs.build_tangles import BuildTangle
from godeps.graph import DECLARED_KINDS

_COMPANION_KINDS = ("slice", "array", "map", "chan", "pointer", "func")
_DEFINING_KINDS = frozenset(DECLARED_KINDS) - {"method"}


def companions(tangle: BuildTangle, graphs: LevelGraphs) -> dict[str, str]:
    """Map each companion in a tangle to the struct or interface that it belongs to.

    A companion, as `type Option func(*Server)` or `type Items []*Item`, is a type of the same
    package whose definition names that type and no other of the tangle.
    """
    named = multimap(p for p, e in tangle.edges.items() if not _DEFINING_KINDS.isdisjoint(e.kinds))
    found = {}
    for source, (target, *others) in named.items():
        is_near = not others and source.rpartition(".")[0] == target.rpartition(".")[0]
        if (
            is_near
            and _kind(source, tangle, graphs) in _COMPANION_KINDS
            and _kind(target, tangle, graphs) in ("struct", "interface")
        ):
            found[source] = target
    return found


def _kind(node_id: str, tangle: BuildTangle, graphs: LevelGraphs) -> str:
    """Return the kind of a type as the tangle's build declares it, even if it is an alias."""
    node, finder = graphs.node(node_id), tangle.finder
    assert node
    package = finder.packages[node.package]
    declarations = package.redeclared.get(node.name) or [package.types[node.name]]
    built = (spec for spec, file in declarations if finder.search.has(tangle.build, file.condition))
    spec = next(built, declarations[0][0])
    return node.kind if spec.type_kind == "named" else spec.type_kind
