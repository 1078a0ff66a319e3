"""Finds the API of packages: the types that their exported declarations show to an importer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.definitions import Definitions
from godeps.golang.types.exposure import Exposure, Exposures
from godeps.graph import Edge, Site


def api_edges(program: Program, packages: Iterable[Package]) -> list[Edge]:
    """Return an edge from each exported declaration to each named type that it shows, sorted.

    The program may have any detail. Only these packages are read again, and those that their
    embeddings, aliases and values lead to. A site is where the type is written, which may be in
    another declaration.

    Expressions are not type-checked. So a variable or constant with no written type counts only if
    its value is a literal, a conversion, an assertion, `new` or `make`, another name, a call of a
    function whose source is at hand, or arithmetic on those; inferred type arguments never count.
    A field that a struct of the standard library promotes shows nothing, unless it is embedded.
    """
    sites: dict[tuple[str, str], set[Site]] = defaultdict(set)
    for source, exposures in exposures_by_declaration(Definitions(program), packages):
        for found in exposures:
            if found.is_shown and (target := found.target.id) != source:
                sites[source, target].add(found.site)
    return [Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites)]


def exposures_by_declaration(
    definitions: Definitions, packages: Iterable[Package]
) -> Iterator[tuple[str, Iterator[Exposure]]]:
    """Yield the id of each exported declaration with what it shows. Package main has none."""
    importable = [package for package in packages if package.name != "main"]
    definitions.read(importable)
    exposures = Exposures(definitions)
    for package in importable:
        for name, defined in definitions.in_package(package).items():
            if name[:1].isupper():
                yield f"{package.path}.{name}", exposures.of(*defined)
