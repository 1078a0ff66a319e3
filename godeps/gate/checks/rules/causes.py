"""Finds the line that each step of a violation is reported at, and the step that caused it."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from godeps.analysis.id_globs import matches_any
from godeps.analysis.multimap import multimap
from godeps.analysis.reachability import Chain
from godeps.architecture.model import Rule
from godeps.architecture.rules.exposure_graph import ExposureGraph
from godeps.architecture.rules.graphs import FileKinds, RuleGraph
from godeps.gate.additions import Additions
from godeps.gate.finding import Reference
from godeps.graph import Site


class ChainStep(NamedTuple):
    """One edge of a chain."""

    source: str
    target: str
    is_first: bool
    """Test files count only in the first step, since importers do not get them."""


def steps_of(nodes: Sequence[str]) -> list[ChainStep]:
    """Return the steps of the chain through these nodes."""
    return [
        ChainStep(*ends, is_first=position == 0) for position, ends in enumerate(pairwise(nodes))
    ]


class Causes:
    """Locates the violations of one rule in one build. It prefers lines that the change added."""

    def __init__(
        self, rule: Rule, graph: RuleGraph, files: FileKinds, additions: Additions | None
    ) -> None:
        """`files` are those in which the chains start."""
        self._rule, self._graph, self._additions = rule, graph, additions
        self.files = files
        self._excepted = [name.text for name in rule.except_names]
        self.reference = cache(self._find_reference)
        self._rank = cache(self._rank_as_cause)

    def cause(self, chain: Chain) -> Reference:
        """Return the step that the change added, or else the first one."""
        steps = [ChainStep(chain.source, chain.second, is_first=True)]
        if self._additions and (later := chain.lowest_later_step(self._rank_later)):
            steps.append(ChainStep(*later, is_first=False))
        return self.reference(min(steps, key=self._rank))

    def used_names(self, step: ChainStep) -> list[Reference]:
        """Return each name that is used through an import."""
        if self._rule.api:
            return []
        source, target, _ = step
        sites = multimap(self._graph.names(source, target, self._files(step)))
        sites.pop(f"{target}._", None)
        # Only a few are shown, and those should be the ones that break the rule.
        names = sorted(sites, key=lambda name: (matches_any(name, self._excepted), name))
        return [Reference(source, n, self._likeliest(sites[n]), len(sites[n])) for n in names]

    def is_import(self, step: ChainStep) -> bool:
        """Tell whether a step's source imports its target, or else only uses it."""
        return self._graph.sites(step.source, step.target, self._files(step))[0].kind == "import"

    def _files(self, step: ChainStep) -> FileKinds:
        return self.files if step.is_first else FileKinds.IMPORTED

    def _find_reference(self, step: ChainStep) -> Reference:
        source, target, files = step.source, step.target, self._files(step)
        sites = self._graph.sites(source, target, files)
        site = self._likeliest(sites)
        is_old = self._additions and not self._additions.has_site(site)
        if is_old and isinstance(self._graph, ExposureGraph):
            # The type may be written in old code, which the change embeds or returns.
            site = self._likeliest([site, *self._graph.indirect_sites(source, target)])
        elif self._excepted and (is_old or site.kind != "import"):
            # The import may be old, and have been excused until one more name was used.
            used = self._graph.names(source, target, files)
            unexcused = [s for name, s in used if not matches_any(name, self._excepted)]
            site = self._likeliest([site] * (site.kind == "import") + unexcused)
        return Reference(source, target, site, len(sites))

    def _likeliest(self, sites: Sequence[Site]) -> Site:
        additions = self._additions
        return next((site for site in sites if additions and additions.has_site(site)), sites[0])

    def _rank_later(self, ends: tuple[str, str]) -> tuple[bool, bool]:
        return self._rank(ChainStep(*ends, is_first=False))

    def _rank_as_cause(self, step: ChainStep) -> tuple[bool, bool]:
        additions = self._additions
        if not (additions and additions.has_site(self.reference(step).site)):
            return True, True
        # Every line of a moved file looks added, so prefer a dependency that is new as well.
        return False, not (self._rule.api or additions.has_edge(step[:2], self._graph.platform))
