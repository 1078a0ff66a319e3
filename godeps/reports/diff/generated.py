"""Takes generated code out of a review, and tells of it in one line."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from godeps.analysis.diff.difference import EdgeChanges
from godeps.analysis.diff.review import Review
from godeps.graph import Edge
from godeps.reports.diff.api_changes import api_tally, rows_of
from godeps.reports.diff.package_names import PackageNames
from godeps.reports.document import Code, Phrase, Strong, listed
from godeps.reports.names import location
from godeps.wording import counted

_NAMES = 3


class Generated(NamedTuple):
    line: Phrase
    """It is empty if no generated code changed."""
    is_risky: bool


def split_generated(review: Review, names: PackageNames) -> tuple[Generated, Review]:
    """Return the line, and the review of the code that people wrote."""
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
    return _line(review, names) if has_changed else Generated("", False), rest


def _line(review: Review, names: PackageNames) -> Generated:
    rows = rows_of([change for change in review.api if change.entry.generated])
    tags = [change for change in review.tags if change.file in review.generated_files]
    # A field or a type that went says more than its getters do.
    changes = sorted((row.change for row in rows), key=lambda c: c.old_text.startswith("func "))
    breaking = [change for change in changes if change.is_breaking]
    counts = {"breaking change": len(breaking), "changed struct tag": len(tags)}
    if risks := " and ".join(counted(number, noun) for noun, number in counts.items() if number):
        places = [(c.id, c.member, location(c.entry.file, c.entry.line)) for c in breaking]
        places += [(tag.id, tag.member, location(tag.file, tag.line)) for tag in tags]
        first, *others = (names.member(key, member) for key, member, _ in places)
        rest = (", ", *listed(others, _NAMES - 1)) if others else ()
        line = Strong(f"{risks} in generated code"), ": ", Code(first), " at ", places[0][2], *rest
        return Generated(line, True)
    if not rows:
        return Generated("Generated code changed, but not its API.", False)
    packages = listed(sorted({names.short(change.package) for change in changes}), _NAMES)
    gone = [names.member(change.id, change.member) for change in changes if not change.new]
    removed = (". Gone: ", *listed(gone, _NAMES - 1)) if gone else ()
    return Generated(
        ("Generated code in ", *packages, f": API {api_tally(rows)}", *removed, "."), False
    )
