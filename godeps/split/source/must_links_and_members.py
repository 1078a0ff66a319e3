"""Collects what the graph of declarations leaves out: must-links, lines and unexported members."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from godeps.golang.facts import AS_KEY, Decl
from godeps.golang.graphs.nodes import named_decls
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.split.model.package import MustLink


@dataclass(frozen=True)
class DeclarationDetails:
    """Facts about declarations, keyed by their ids at level `decl`. A type includes its methods."""

    must_links: tuple[MustLink, ...]
    """The groups that must each stay in one package. They may overlap."""
    lines: Mapping[str, int]
    """Source lines, without the comment above. In `var a, b int`, the first name gets them."""
    declares: Mapping[str, frozenset[str]]
    """The unexported fields and methods that each declares, in anonymous types too."""
    uses: Mapping[str, frozenset[str]]
    """The unexported names that each selects (`x.name`) or has as keys (`T{name: 1}`)."""


def declaration_details(program: Program, package: Package) -> DeclarationDetails:
    """Collect the details of a package. The program must have been read with `Detail.BODIES`."""
    lines: Counter[str] = Counter()
    declares: dict[str, set[str]] = defaultdict(set)
    uses: dict[str, set[str]] = defaultdict(set)
    groups: dict[tuple[str, str], set[str]] = defaultdict(set)
    for file in (file for file in package.files if file.selected):
        first = ""
        for name, decl in named_decls(program, package, file):
            key = f"{package.path}.{name}"
            lines[key] += decl.lines
            declares[key].update(decl.declared_members)
            uses[key].update(decl.used_members)
            if decl.joins_previous:
                groups[decl.keyword, first].update((first, key))
            else:
                first = key
            if decl.receiver and decl.receiver != name:
                chain = (f"{package.path}.{alias}" for alias in package.aliases(decl.receiver))
                groups["alias", key].update(chain)
            for tie in _folder_ties(decl, file):
                groups[tie, ""].add(key)
    links = (MustLink(why, tuple(sorted(ids & lines.keys()))) for (why, _), ids in groups.items())
    return DeclarationDetails(
        must_links=tuple(sorted(links)),
        lines=dict(lines),
        declares={key: frozenset(names) for key, names in declares.items()},
        uses={key: frozenset(names) for key, names in uses.items()},
    )


def _folder_ties(decl: Decl, file: SourceFile) -> Iterator[str]:
    """Yield each reason, such as cgo, why the declaration depends on the folder that it is in."""
    if decl.pinned_by:
        yield decl.pinned_by
    if any(found.path == "C" for found in file.facts.imports):
        mentions = (mention for part in (decl.mentions, *decl.terms) for mention in part)
        if any(mention[0] == "C" and mention[2] != AS_KEY for mention in mentions):
            yield "cgo"
