"""Finds the edges from exported declarations to the named types that they show, for rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from godeps.golang.api.packages import (
    exported,
    has_source,
    id_of,
    log_errors,
    log_notes,
    notes_of,
    path_of,
)
from godeps.golang.api.visible_mentions import Mentions
from godeps.golang.api.walks import ExposuresOfWanted, Leads
from godeps.golang.check.results import Note
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import key_of
from godeps.golang.load.packages import Package
from godeps.golang.types.model import HAS_UNKNOWN, Object, TypeName, deep_recursion
from godeps.graph import Edge, Site

_Sites = dict[tuple[str, str], set[Site]]


class ApiEdges:
    """Types only the packages that are asked for, and what their declarations lead to.

    A site is where the type is written, which may be in another declaration.
    """

    def __init__(
        self,
        checked: CheckedProgram,
        into: Callable[[str], bool],
        through: Callable[[str], bool] | None = None,
    ) -> None:
        """Keep only the edges that lead from one package `into` another whose path this accepts.

        With `through`, keep each edge that may be on a chain into such a package. The chain goes
        on from the types of the packages that `through` accepts.
        """
        self._checked, self._into, self._through = checked, into, through
        self._mentions = Mentions(checked)
        self._walk_without = cache(self._new_walk)

    @deep_recursion()
    def of(
        self, packages: Iterable[Package], only_selected: bool = True, logs: bool = True
    ) -> list[Edge]:
        """Return the edges from these packages, sorted, and log the flaws that were met.

        With `only_selected`, none starts at a declaration or a method in a file that is left out.
        """
        wanted, sites = list(packages), _Sites()
        for package in wanted:
            sites |= self._from(package, only_selected)
        if logs:
            self.log_errors()
            log_notes(self._checked.program, [note for p in wanted for note in self.notes(p)])
        return [Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites)]

    def log_errors(self) -> bool:
        """Log the source that could not be read so far, and tell whether there is any."""
        return log_errors(self._checked)

    def outlines(self, packages: Iterable[Package]) -> dict[Package, object]:
        """Return for each package, as plain data, all that decides whether it has any edge."""
        keys = {package: self._checked.sources.add(package) for package in packages}
        digests = self._checked.digests()
        return {
            package: [digests[key].hex(), [file.selected for file in package.files]]
            for package, key in keys.items()
        }

    def notes(self, package: Package) -> list[tuple[str, Note]]:
        """Return the path and the note of each doubt so far about a package's declarations."""
        return [] if package.name == "main" else notes_of(self._checked, [key_of(package)])

    def _from(self, package: Package, only_selected: bool) -> _Sites:
        shown = self._checked.program.project.shown
        left_out = {shown(f.path) for f in package.files if only_selected and not f.selected}
        # Only a package that must leave out its own types needs a walk of its own.
        is_apart = not self._through and self._into(package.path)
        walk = self._walk_without(package.path if is_apart else None)
        sites: _Sites = defaultdict(set)
        for declared in exported(self._checked, package, only_selected):
            source = id_of(declared)
            for found in walk.of(declared):
                is_left_out = found.site.file in left_out and found.site.kind == "method"
                if found.target is not declared and not (is_left_out and found.owner == source):
                    sites[source, id_of(found.target)].add(found.site)
        return sites

    @deep_recursion()
    def values_of_unknown_type(self, packages: Iterable[Package]) -> set[str]:
        """Return the ids of the exported declarations whose types absent source hides."""
        declared = (found for p in packages for found in exported(self._checked, p, True))
        return {id_of(found) for found in declared if found.type().traits & HAS_UNKNOWN}

    @deep_recursion()
    def sites_on_the_way(self, package: Package, name: str, target: str) -> list[Site]:
        """Return a declaration's site, and each through which it may come to show a type."""
        source = self._checked.scope(package).objects[name]
        assert source.place
        file = self._checked.program.project.shown(source.place.file)
        return [Site(file, source.place.line, "type", None), *self._on_the_way(source, target)]

    def _on_the_way(self, source: Object, target: str) -> Iterator[Site]:
        """The nearest mentions come first."""
        mentions = self._mentions
        leads = Leads(mentions, lambda name: id_of(name) == target)
        found = [(mention, False) for mention in mentions.of_signature(source)]
        if isinstance(source, TypeName):
            found += mentions.in_declaration(source)
        seen = set()
        for mention, passes_on in found:
            if (passes_on or mentions.leads_on(mention)) and leads.start_at(mention.target):
                if mention.site.file:
                    yield mention.site
                if mention.target not in seen:
                    seen.add(mention.target)
                    found += mentions.in_declaration(mention.target)

    def _new_walk(self, without: str | None) -> ExposuresOfWanted:
        mentions, into, through = self._mentions, self._into, self._through
        if not through:
            return ExposuresOfWanted(
                mentions, lambda name: (path := path_of(name)) != without and into(path)
            )

        def is_end(name: TypeName) -> bool:
            """The caller may find the source of a package that the program has not loaded."""
            return into(path_of(name)) or (not has_source(name) and through(path_of(name)))

        chains = Leads(mentions, is_end, lambda mention: through(path_of(mention.target)))
        return ExposuresOfWanted(
            mentions,
            lambda name: is_end(name) or (through(path_of(name)) and chains.start_at(name)),
        )
