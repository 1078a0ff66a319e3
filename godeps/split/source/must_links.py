"""Finds the declarations that must share a package, even if they do not refer to each other."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from godeps.golang.liveness.directives import directives_of
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.scan.skim import Function
from godeps.split.model.package import MustLink
from godeps.split.source.declarations import Declaration

_FROM_C = re.compile(r"(?<![\w.])C\s*\.")


def must_links(
    program: Program, package: Package, declarations: Sequence[Declaration]
) -> list[MustLink]:
    """Return the groups that must each stay in one package. They may overlap."""
    groups: dict[tuple[str, str], set[str]] = defaultdict(set)
    for file, group in groupby(declarations, key=lambda found: found.file):
        in_file = list(group)
        first = in_file[0]
        for found in in_file:
            if found is not first and _share_a_value(first, found):
                groups[found.declared.keyword, first.name].update((first.name, found.name))
            else:
                first = found
            if (receiver := found.declared.receiver) and receiver.type_name != found.name:
                groups["alias", found.name].update(package.aliases(receiver.type_name))
        for tie, name in _folder_ties(in_file, program.project.tree.read(file.path)):
            groups[tie, ""].add(name)
    names = {found.name for found in declarations}
    return sorted(MustLink(why, tuple(sorted(ids & names))) for (why, _), ids in groups.items())


def _share_a_value(first: Declaration, later: Declaration) -> bool:
    """Tell whether two names are in one `const` group, or are set by one call."""
    one, other = first.declared, later.declared
    if other.keyword == "const":
        return one.piece is other.piece
    spec = other.spec() if one.start == other.start else None
    return bool(spec and spec.values and len(spec.values) != spec.names)


def _folder_ties(in_file: Sequence[Declaration], source: bytes) -> Iterator[tuple[str, str]]:
    """Yield each reason, such as cgo, why a declaration depends on its folder, with its name."""
    directives = directives_of(source)
    uses_cgo = any(found.path == "C" for found in in_file[0].file.facts.imports)
    for found in in_file:
        declared, piece = found.declared, found.declared.piece
        if not declared.receiver and declared.name in directives.local_names:
            yield "linkname", found.name
        elif isinstance(piece, Function) and not piece.rest[piece.signature_size :].strip():
            yield "bodyless", found.name
        elif declared.first_line in directives.embedding_lines:
            yield "embed", found.name
        if uses_cgo and (piece.line in directives.exported_lines or _FROM_C.search(found.code)):
            yield "cgo", found.name
