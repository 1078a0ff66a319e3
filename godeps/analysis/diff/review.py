"""Defines all that `godeps diff` finds: the change of the graph, and what else a reviewer needs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.diff.difference import Difference, EdgeChanges
from godeps.graph import Edge, Graph


class TagChange(NamedTuple):
    """A field whose tag differs. It is placed in the new revision."""

    id: str
    """That of the declaration that holds the struct."""
    member: str
    old: str
    new: str
    file: str
    line: int


class Unlinked(NamedTuple):
    """A package with side effects that a program no longer links, and the import that went."""

    program: str
    package: str
    file: str
    line: int
    build: str = ""
    """It names a build that has the change, unless the usual one does."""


class Unused(NamedTuple):
    """A package or declaration that the change leaves unused."""

    id: str
    kind: str
    file: str
    line: int
    last_user: str
    """The id of a declaration that used it. It is empty for new code."""


class Objection(NamedTuple):
    """A finding of the gate."""

    title: str | tuple[str, ...]
    arrow: str
    """The ends of the edge that most likely caused it."""
    file: str
    line: int
    is_accepted: bool
    """Whether the change also adds it to the baseline."""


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
    removed_packages: Collection[str] = ()
    generated_files: Collection[str] = ()
    imports: EdgeChanges = field(default_factory=EdgeChanges)
    standard: Collection[str] = ()
    """The paths of the standard library's packages among the imports."""
    new_third_party: Collection[str] = ()
    """The third-party packages that nothing imported before."""
    new_modules: Sequence[str] = ()
    """The modules of those packages, if nothing imported any part of them before."""
    component_edges: Mapping[tuple[str, str], Sequence[Edge]] = field(default_factory=dict)
    """The new dependencies between components, each with the imports that make it."""
    api: Sequence[ApiChange] = ()
    may_be_an_application: bool = False
    """Whether the project has a program, and does not say which of its packages are public."""
    implements: EdgeChanges = field(default_factory=EdgeChanges)
    broken: Sequence[Edge] = ()
    """The lost implementations whose type and interface both still exist."""
    renamed_types: Mapping[str, str] = field(default_factory=dict)
    """The new id of each type that was renamed or moved, whatever the level."""
    tags: Sequence[TagChange] = ()
    unlinked: Sequence[Unlinked] = ()
    unused: Sequence[Unused] = ()
    skips_unused: str = ""
    """Why unused code was not looked for, though there may be some."""
    upward: EdgeChanges = field(default_factory=EdgeChanges)
    """The upward imports that the gate would flag, and those of `old` that are on no cycle now."""
    accepted_upward: Sequence[Edge] = ()
    """The new upward imports that the change also adds to the baseline."""
    upward_components: Mapping[Pair, Pair] = field(default_factory=dict)
    """The components at the ends of each of those imports."""
    parted: Collection[Pair] = ()
    """The pairs of components that an upward import joined, and that no import joins now."""
    cycles: Sequence[Objection] = ()
    violations: Sequence[Objection] = ()
    mended: Sequence[tuple[str, str, str]] = ()
    """The rule, the source and the target of each violation that is gone."""
    not_judged: str = ""
    """Why the gate's checks could not be run, if they could not."""
    not_compared: Sequence[str] = ()
    """What a saved graph does not hold, such as "the API"."""
    unbuilt_files: Sequence[str] = ()
    """The files that changed, and that `--platform` and its tags leave out."""
