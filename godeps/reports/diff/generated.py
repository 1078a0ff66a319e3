"""Takes generated code out of a review, and tells of it in a line or two."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from godeps.analysis.diff.difference import EdgeChanges
from godeps.analysis.diff.review import Review
from godeps.graph import Edge
from godeps.reports.diff.api_changes import api_tally, breaking_items, rows_of
from godeps.reports.diff.package_names import PackageNames
from godeps.reports.diff.risks import Risk, tag_item
from godeps.reports.document import Phrase, listed

_NAMES = 3


class Generated(NamedTuple):
    line: Phrase
    """It is empty if no generated code changed, or if there are risks."""
    risks: Sequence[Risk] = ()


def split_generated(review: Review, names: PackageNames) -> tuple[Generated, Review]:
    """Return what to tell, and the review of the code that people wrote."""
    files, found = review.generated_files, review.difference
    nodes = {node.id for node in (*review.old.nodes, *review.new.nodes) if node.generated}
    declared = nodes.union(c.id for c in review.api if c.entry.generated and not c.member)

    def written(edges: Iterable[Edge]) -> tuple[Edge, ...]:
        return tuple(e for e in edges if not (e.sites and all(s.file in files for s in e.sites)))

    gained = [edge for edge in written(review.implements.added) if edge.target not in declared]
    # A new dependency of the project is one whoever wrote the import.
    imports = {*written(review.imports.added)}
    imports.update(edge for edge in review.imports.added if edge.target in review.new_third_party)
    rest = replace(
        review,
        difference=replace(
            found,
            tangles=tuple(t for t in found.tangles if not nodes.issuperset(t.members)),
            added_nodes=tuple(node for node in found.added_nodes if not node.generated),
            removed_nodes=tuple(node for node in found.removed_nodes if not node.generated),
            renamed_nodes=tuple(r for r in found.renamed_nodes if r.new not in nodes),
            added_edges=written(found.added_edges),
            removed_edges=written(found.removed_edges),
        ),
        imports=EdgeChanges(
            tuple(edge for edge in review.imports.added if edge in imports),
            written(review.imports.removed),
        ),
        api=[change for change in review.api if not change.entry.generated],
        implements=EdgeChanges(tuple(gained), review.implements.removed),
        tags=[change for change in review.tags if change.file not in files],
    )
    has_changed = rest != replace(review, api=[*review.api], tags=[*review.tags])
    return _told(review, names) if has_changed else Generated(""), rest


def _told(review: Review, names: PackageNames) -> Generated:
    rows = rows_of([change for change in review.api if change.entry.generated])
    tags = [change for change in review.tags if change.file in review.generated_files]
    # A field or a type that went says more than its getters do, or than a service's new method.
    rows.sort(key=lambda row: (not row.change.old, row.change.old_text.startswith("func ")))
    kinds = {
        "breaking change": [*breaking_items(rows, (), review.removed_packages, names)],
        "changed struct tag": [tag_item(change, names) for change in tags],
    }
    if risks := [Risk(noun, its, where=" in generated code") for noun, its in kinds.items() if its]:
        return Generated("", risks)
    changes = [row.change for row in rows]
    if not rows:
        return Generated("Generated code changed, but not its API.")
    packages = listed(sorted({names.short(change.package) for change in changes}), _NAMES)
    gone = [names.member(change.id, change.member) for change in changes if not change.new]
    removed = (". Gone: ", *listed(gone, _NAMES - 1)) if gone else ()
    return Generated(("Generated code in ", *packages, f": API {api_tally(rows)}", *removed, "."))
