"""Decides what a rename is, for the gate and for `diff`."""

from collections.abc import Mapping
from enum import Enum, auto

from godeps.analysis.renames.side import Side
from godeps.graph import LEVELS_OF_NAMES, LEVELS_OF_SOURCE


class Strictness(Enum):
    """How much evidence a match needs, which depends on the harm that a wrong one does."""

    CYCLE = auto()
    """The same place in a tangle is enough, since a wrong match leaves the tangle no larger."""
    RULE = auto()
    """Edges are no evidence, since all that breaks a rule has an edge to the same target."""
    FACT = auto()
    """A diff states the rename as a fact, even for a node that has no edges."""


def correspondence(
    old: Side,
    new: Side,
    level: str,
    strictness: Strictness,
    known: Mapping[str, str] = {},
    moves: Mapping[str, str] = {},
) -> dict[str, str]:
    """Map the id of each node that was renamed or moved to its old id.

    `known` has the matches that other evidence has settled. `moves` has the new paths of packages,
    in which all that keeps its name needs no evidence.
    """
    # Most runs of the gate have nothing to match.
    from godeps.analysis.renames import confirmation
    from godeps.analysis.renames.matching import match_renames
    from godeps.analysis.renames.packages import match_packages

    is_fact, are_paths = strictness is Strictness.FACT, level not in LEVELS_OF_NAMES
    if level == "package" and new.source:
        return match_packages(old, new, is_fact)
    if moves and level in (*LEVELS_OF_SOURCE, "package"):
        known = _moved_with_packages(old, new, level, moves) | dict(known)
    matches = match_renames(old, new, are_paths, is_fact, known)
    if strictness is Strictness.RULE:
        return confirmation.by_declarations(old, new, matches, moves) | dict(known)
    return confirmation.as_facts(old, new, are_paths, matches, known) if is_fact else matches


def _moved_with_packages(
    old: Side, new: Side, level: str, moves: Mapping[str, str]
) -> dict[str, str]:
    if level == "package":
        return {now: was for was, now in moves.items()}

    def place(side: Side, node_id: str) -> tuple[str, str]:
        node = side.nodes.get(node_id)
        return (node.package, node.name) if node else node_id.rpartition(".")[::2]

    at = {place(new, now): now for now in new.changed}
    places = ((was, *place(old, was)) for was in old.changed)
    return {now: was for was, path, name in places if (now := at.get((moves.get(path, ""), name)))}
