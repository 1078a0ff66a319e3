"""Compares the two sides of `godeps diff`, and reads more of their source only where it changed."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs
from godeps.analysis.diff.difference import (
    Apart,
    Difference,
    EdgeChanges,
    difference,
    edge_changes,
    renamed,
)
from godeps.analysis.diff.packages import moves_behind
from godeps.analysis.diff.review import Review
from godeps.analysis.metrics import dependencies
from godeps.analysis.renames.correspondence import Strictness, correspondence
from godeps.commands.diff.builds import unlinked_in_any_build, with_api_changes
from godeps.commands.diff.gate import with_gate_results
from godeps.commands.diff.imports import with_import_changes
from godeps.commands.diff.public import with_public
from godeps.commands.diff.revisions import Revision
from godeps.commands.diff.source import Source
from godeps.commands.diff.tags import tag_changes
from godeps.commands.diff.unused import with_unused
from godeps.errors import GodepsError
from godeps.golang.build.every_build import EveryBuild
from godeps.golang.graphs.build_tangles import TangleFinder
from godeps.golang.graphs.member_index import MemberIndex
from godeps.golang.load.changed_packages import changed_files, changed_unbuilt_files
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import is_test_file


def review(old: Revision, new: Revision, external: str, is_in_words: bool) -> Review:
    """Compare the graphs and, if both sides are source, the imports, API and implementations.

    Unused code is dear to find, and only a review `is_in_words` has it.
    """
    if old.is_saved or new.is_saved:
        return _of_saved_graphs(old, new)
    moves, programs = _moved_packages(old, new), (old.program, new.program)
    apart = _never_on_a_cycle(old), _never_on_a_cycle(new)
    found = Review(
        old=old.graph,
        new=new.graph,
        difference=_difference(old, new, moves, apart),
        apart=apart[1],
        moves=moves,
        packages={p.path: p.name for side in programs if side for p in side.packages},
        unbuilt_files=changed_unbuilt_files(old.program, new.program),
        generated_files={
            side.project.shown(file.path)
            for side in filter(None, programs)
            for _, file in side.selected_files()
            if file.facts.generated
        },
    )
    found = with_api_changes(with_import_changes(found, old, new), programs, external)
    found = with_public(found, old.source, new.source)
    if not (old.source and new.source):
        return found
    found = _with_risks(found, old.source, new.source)
    return with_unused(found, old.source, new.source) if is_in_words else found


def _with_risks(found: Review, old: Source, new: Source) -> Review:
    """Add what can go wrong only in code that both sides have."""
    sides = old.program, new.program
    found = replace(found, tags=tag_changes(*sides, found.moves, _same_messages(found)))
    before, after = _edited_imports(*sides), _edited_imports(*sides[::-1])
    if before - after:
        found = replace(found, unlinked=unlinked_in_any_build(*sides, found.moves))
    try:
        return with_gate_results(found, old, new, before != after or found.imports != EdgeChanges())
    except GodepsError as error:  # A broken baseline must not hide the rest from a reviewer.
        return replace(found, not_judged=str(error))


def _same_messages(found: Review) -> dict[str, str]:
    """Return the renamed types, less generated ones in another package: that is another schema."""
    homes = {node.id: node.package for node in found.new.nodes if node.generated}
    paths = {was: was.rpartition(".")[0] for was in found.renamed_types}
    return {
        was: now
        for was, now in found.renamed_types.items()
        if now not in homes or homes[now] == found.moves.get(paths[was], paths[was])
    }


def _edited_imports(program: Program, other: Program) -> set[Hashable]:
    return {
        (package.path, found.path, file.condition, is_test_file(file.path))
        for package, file in changed_files(program, other)
        for found in file.facts.imports
    }


def _never_on_a_cycle(side: Revision) -> set[Pair]:
    """Return the edges that seem to be on cycles only since the graph has those of every build."""
    if not (side.program and isinstance(side.program.selection.target, EveryBuild)):
        return set()
    graph = dependencies(side.graph)
    real = TangleFinder(side.program, graph.level).tangles(graph.edges)
    return set(cyclic_pairs(graph)).difference(*(tangle.edges for tangle in real))


def _moved_packages(old: Revision, new: Revision) -> dict[str, str]:
    before, after = (MemberIndex([s.program] if s.program else [], "package") for s in (old, new))
    sides = before.package_side(after.packages), after.package_side(before.packages)
    found = correspondence(*sides, "package", Strictness.FACT)
    return dict(sorted((was, now) for now, was in found.items()))


def _difference(
    old: Revision, new: Revision, moves: Mapping[str, str], apart: Apart = ((), ())
) -> Difference:
    members = (old.members, new.members) if old.members and new.members else None
    return difference(old.graph, new.graph, members, moves, apart)


def _of_saved_graphs(old: Revision, new: Revision) -> Review:
    """Compare graphs without their source. The imports are known only at level `package`."""
    change = _difference(old, new, {})
    nodes = (*old.graph.nodes, *new.graph.nodes)
    found = Review(
        old=old.graph,
        new=new.graph,
        difference=change,
        moves=moves_behind(change, old.graph, new.graph),
        packages={node.package: node.package_name for node in nodes if not node.external},
        generated_files={node.file for node in nodes if node.generated and node.file},
        not_compared=("the imports", "the API", "the implementations"),
    )
    if change.level != "package":
        return found
    imports = edge_changes(renamed(old.graph, found.moves), new.graph)
    standard = {node.id for node in nodes if node.external and is_standard_package(node.id)}
    return replace(found, imports=imports, standard=standard, not_compared=found.not_compared[1:])
