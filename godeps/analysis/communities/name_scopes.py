"""Names the groups of a GraphDef's ops after their name scopes."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, count

from godeps.analysis.communities.folders import folders_of
from godeps.graph import Node

_LONGEST_SCOPE = 28


def scope_names(groups: Sequence[Collection[int]], nodes: Sequence[Node]) -> list[str]:
    """Name each group of ops after the deepest name scope that holds most of it."""
    names: dict[str, None] = {}
    for group in groups:
        held = Counter(scope for i in group for scope in _scopes(nodes[i].id))
        most = max(held.values())
        outer = {scope: held[scope.partition("/")[0]] for scope in held}
        ranked = sorted(
            held, key=lambda s: (-outer[s], -min(held[s], 0.6 * outer[s]), -s.count("/"), s)
        )
        fitting = (scope for scope in ranked if 3 * held[scope] >= most)
        numbered = (f"{ranked[0]} #{number}" for number in count(2))
        names[next(name for name in chain(fitting, numbered) if name not in names)] = None
    return list(names)


def _scopes(op: str) -> list[str]:
    """List an op's name scopes from the outermost, as far as they fit in a title.

    An op outside all scopes counts as its own scope.
    """
    paths = folders_of(op)
    return [paths[0], *(path for path in paths[1:-1] if len(path) <= _LONGEST_SCOPE)]
