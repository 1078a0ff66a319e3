"""Finds the API of packages: the types that their exported declarations show to an importer."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from godeps.golang.load.packages import Package
from godeps.golang.types.definitions import Defined, Definitions
from godeps.golang.types.exposure import ExposuresOfWanted, Leads
from godeps.golang.types.objects import TypeName
from godeps.golang.types.visible_mentions import Mentions
from godeps.graph import Edge, Site


class ApiEdges:
    """Finds the edges from exported declarations to the named types that they show.

    The program may have any detail. Only the packages that are asked for are read again, and those
    that their embeddings, aliases and values lead to. A site is where the type is written, which
    may be in another declaration.

    Expressions are not type-checked. So a variable or constant with no written type counts only if
    its value is a literal, a conversion, an assertion, `new` or `make`, another name, a call of a
    function whose source is at hand, or arithmetic on those; inferred type arguments never count.
    A field that a struct of the standard library promotes shows nothing, unless it is embedded.
    """

    def __init__(
        self,
        definitions: Definitions,
        into: Callable[[str], bool],
        through: Callable[[str], bool] | None = None,
    ) -> None:
        """Keep only the edges that lead from one package `into` another whose path this accepts.

        With `through`, keep each edge that may be on a chain into such a package. The chain goes
        on from the types of the packages that `through` accepts.
        """
        self._definitions, self._into, self._through = definitions, into, through
        self._mentions = Mentions(definitions)
        self._walk_without = cache(self._new_walk)

    def of(self, packages: Iterable[Package]) -> list[Edge]:
        """Return the edges from these packages, sorted."""
        sites: dict[tuple[str, str], set[Site]] = defaultdict(set)
        for source, defined in exported_declarations(self._definitions, packages).items():
            # Only a package that must leave out its own types needs a walk of its own.
            is_apart = not self._through and self._into(defined[1].path)
            for found in self._walk_without(defined[1].path if is_apart else None).of(defined):
                if (target := found.target.id) != source:
                    sites[source, target].add(found.site)
        return [Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites)]

    def sites_on_the_way(self, source: Defined, target: str) -> Iterator[Site]:
        """Yield each mention through which a declaration may come to show a type, nearest first."""
        (definition, env), mentions = source, self._mentions
        leads = Leads(mentions, lambda name: name.id == target)
        found = [(mention, False) for mention in mentions.of_signature(definition, env)]
        if definition.keyword == "type":
            found += mentions.in_declaration(TypeName(env.path, definition.name, env.package))
        seen = set()
        for mention, passes_on in found:
            if (passes_on or mentions.leads_on(mention)) and leads.start_at(mention.target):
                if mention.site.file:
                    yield mention.site._replace(kind=mention.site.kind or "type")
                if mention.target not in seen:
                    seen.add(mention.target)
                    found += mentions.in_declaration(mention.target)

    def _new_walk(self, without: str | None) -> ExposuresOfWanted:
        mentions, into, through = self._mentions, self._into, self._through
        if not through:
            return ExposuresOfWanted(
                mentions, lambda name: name.path != without and into(name.path)
            )

        def is_end(name: TypeName) -> bool:
            """The caller may find the source of a package that the program has not loaded."""
            return into(name.path) or (not name.package and through(name.path))

        chains = Leads(mentions, is_end, lambda mention: through(mention.target.path))
        return ExposuresOfWanted(
            mentions, lambda name: is_end(name) or (through(name.path) and chains.start_at(name))
        )


def exported_declarations(
    definitions: Definitions, packages: Iterable[Package]
) -> dict[str, Defined]:
    """Return the declarations that importers can name, by id. Package main has none."""
    importable = [package for package in packages if package.name != "main"]
    definitions.read(importable)
    return {
        f"{package.path}.{name}": defined
        for package in importable
        for name, defined in definitions.in_package(package).items()
        if name[:1].isupper()
    }
