"""Defines all that `godeps diff` finds: the change of the graph, and what else a reviewer needs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.diff.difference import Difference, EdgeChanges
from godeps.graph import Edge, Graph


@dataclass(frozen=True, kw_only=True)
class Review:
    """The result of `godeps diff`. A package that moved, and all in it, goes by its new path."""

    old: Graph
    new: Graph
    difference: Difference
    """What changed from `old` to `new`, at their level."""
    apart: Collection[Pair] = ()
    """The edges of `new` that close cycles only with those of other builds."""
    moves: Mapping[str, str] = field(default_factory=dict)
    """The new path of each package that moved."""
    packages: Mapping[str, str] = field(default_factory=dict)
    """The name of each selected package of both sides, by its path."""
    new_packages: Collection[str] = ()
    """Those of them that only the new side has."""
    imports: EdgeChanges = field(default_factory=EdgeChanges)
    standard: Collection[str] = ()
    """The paths of the standard library's packages among the imports."""
    new_third_party: Collection[str] = ()
    """The third-party packages that nothing imported before."""
    component_edges: Mapping[tuple[str, str], Sequence[Edge]] = field(default_factory=dict)
    """The new dependencies between components, each with the imports that make it."""
    api: Sequence[ApiChange] = ()
    implements: EdgeChanges = field(default_factory=EdgeChanges)
    broken: Sequence[Edge] = ()
    """The lost implementations whose type and interface both still exist."""
    not_compared: Sequence[str] = ()
    """What a saved graph does not hold, such as "the API"."""
    unbuilt_files: Sequence[str] = ()
    """The files that changed, and that `--platform` and its tags leave out."""
