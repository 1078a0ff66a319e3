"""Turns the new violations of a rule into findings that say which rule, why and where."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.node_lookup import matches_any
from godeps.analysis.reachability import Chain
from godeps.architecture.model import Rule, Selectors
from godeps.architecture.package_index import PackageIndex
from godeps.architecture.rule_groups import Group
from godeps.architecture.rule_search import Violations
from godeps.errors import GodepsError
from godeps.gate.additions import Additions
from godeps.gate.result import Category, Evidence, Finding, FindingType, Reference
from godeps.graph import Site
from godeps.reports.document import Code, Phrase, joined, listed, plain_text
from godeps.wording import counted, path_tail

_SELECTORS_SHOWN = 8
_CHAIN_ROWS = 12
_MOST_STEPS = 500_000
"""Chains share their steps, so listing each in full can take the square of the code's size."""


def _summary(findings: Sequence[Finding]) -> str:
    violations = counted(sum(finding.size for finding in findings), "new violation")
    return f"{violations} of {counted(len({finding.type for finding in findings}), 'rule')}"


VIOLATIONS = Category(
    json_key="violations",
    summary=_summary,
    noun="violation",
    advice="",
    in_full=2,
    in_brief=8,
    is_listed_by_type=True,
)


def explain_violations(
    rule: Rule,
    index: PackageIndex,
    builds: Sequence[Violations],
    new: set[Pair],
    additions: Additions | None,
) -> list[Finding]:
    """Give one finding for each line that causes violations, however many chains run through it."""
    findings = []
    left = set(new)
    for build in builds:
        chains = build.chains(left & build.pairs)
        step_count = sum(chain.step_count for chain in chains.values())
        explainer = _Explainer(rule, index, build, additions, step_count)
        by_cause = defaultdict(list)
        for pair in sorted(chains, key=lambda pair: (chains[pair].step_count, pair)):
            by_cause[explainer.cause(chains[pair])].append(chains[pair])
        for cause, its_chains in by_cause.items():
            ends = its_chains[0].source, its_chains[0].target
            having = [
                b.dependencies.program.selection.target.platform for b in builds if ends in b.pairs
            ]
            platforms = tuple(having) if len(having) < len(builds) else ()
            finding = explainer.finding(cause, its_chains, platforms)
            findings.append((its_chains[0].step_count, finding))
        left -= build.pairs
    # Direct violations come first, since mending one often mends the longer chains.
    findings.sort(key=lambda both: (both[0], both[1].anchor.site[:2], both[1].identity))
    return [finding for _, finding in findings]


class _Explainer:
    def __init__(
        self,
        rule: Rule,
        index: PackageIndex,
        build: Violations,
        additions: Additions | None,
        step_count: int,
    ) -> None:
        """`step_count` is the length of all the chains to be explained."""
        self._step_count = step_count
        self._rule, self._index, self._build, self._additions = rule, index, build, additions
        self._graph = build.dependencies
        self._reference = cache(self._find_reference)
        self._rank = cache(self._rank_as_cause)
        self._rank_later = lambda step: self._rank((*step, False))

    def cause(self, chain: Chain) -> Reference:
        """Return the step that the change added, or else the first one."""
        steps = [(chain.source, chain.second, True)]
        if self._additions and (later := chain.lowest_later_step(self._rank_later)):
            steps.append((*later, False))
        return self._reference(*min(steps, key=self._rank))

    def finding(
        self, cause: Reference, chains: Sequence[Chain], platforms: tuple[str, ...]
    ) -> Finding:
        rule, chain = self._rule, chains[0]
        what = "A chain of imports" if chain.step_count > 1 else "An import"
        what = "An exported declaration" if rule.api else what
        where = f" on {', '.join(platforms)}" if platforms else ""
        reason = [("Reason: ", Code(" ".join(rule.reason.split())))] if rule.reason else []
        return Finding(
            category=VIOLATIONS,
            type=FindingType(
                id=f"rule/{rule.name}",
                name=f"New violation of the rule {rule.name}",
                description=plain_text(_statement(rule))
                + (f" ({rule.reason})" if rule.reason else ""),
                remedy="Remove the dependency, or accept it with `godeps baseline --accept-new`.",
            ),
            title=(f"{what} breaks the rule ", Code(rule.name), where),
            anchor=cause._replace(source=chain.source, target=chain.target),
            is_anchor_certain=True,
            name_of=self._short_name,
            notes=(joined("Rule: ", self._why(chain.source, chain.target)), *reason),
            evidence=partial(self._evidence, chains),
            identity=("rule", rule.name, cause.source, cause.target, chain.target, *platforms),
            data=lambda: [self._data(cause, chain.nodes(), platforms) for chain in chains],
            size=len(chains),
        )

    def _evidence(self, chains: Sequence[Chain]) -> list[Evidence]:
        rule, chain = self._rule, chains[0].nodes()
        steps = [self._reference(*step) for step in _steps(chain)]
        if chain[2:]:
            evidence = [Evidence("The shortest chain", steps, _CHAIN_ROWS)]
        else:
            sites = self._graph.sites(chain[0], chain[1], rule.tests)
            rows = [Reference(chain[0], chain[1], site, 1) for site in sites]
            evidence = [Evidence("Exposed at" if rule.api else "Imported at", rows)]
        if names := self._used_names(*[*_steps(chain)][-1]):
            heading = "Names used through " + ("the last import" if chain[2:] else "it")
            evidence.append(Evidence(heading, names))
        others = [
            self._reference(c.source, c.second, True)._replace(target=c.target) for c in chains[1:]
        ]
        return evidence + [Evidence("Other violations through this line", others)] * bool(others)

    def _data(
        self, cause: Reference, chain: Sequence[str], platforms: tuple[str, ...]
    ) -> Mapping[str, object]:
        if self._step_count > _MOST_STEPS:
            raise GodepsError(
                f"{self._rule.location}: the chains that break the rule {self._rule.name!r} have "
                f"{self._step_count:,} steps, and JSON lists at most {_MOST_STEPS:,}; use another "
                "--format, check fewer packages, or accept them with `godeps baseline`"
            )
        steps = list(_steps(chain))
        return {
            "rule": self._rule.name,
            "source": chain[0],
            "target": chain[-1],
            "file": cause.site.file,
            "line": cause.site.line,
            "reason": self._rule.reason,
            "platforms": platforms,
            "chain": [self._reference(*step).as_json() for step in steps],
            "names": [found.as_json() for found in self._used_names(*steps[-1])],
        }

    def _used_names(self, source: str, target: str, is_first: bool) -> list[Reference]:
        if self._rule.api:
            return []
        sites = defaultdict(list)
        for name, site in self._graph.names(source, target, self._rule.tests and is_first):
            sites[name].append(site)
        sites.pop(f"{target}._", None)
        return [
            Reference(source, n, self._likeliest(sites[n]), len(sites[n])) for n in sorted(sites)
        ]

    def _find_reference(self, source: str, target: str, is_first: bool) -> Reference:
        tests = self._rule.tests and is_first
        sites = self._graph.sites(source, target, tests)
        site = self._likeliest(sites)
        if self._additions and self._rule.except_names and not self._additions.has_site(site):
            # The import may be old, and have been excused until one more name was used.
            globs = [name.text for name in self._rule.except_names]
            used = self._graph.names(source, target, tests)
            site = self._likeliest([site, *(s for name, s in used if not matches_any(name, globs))])
        return Reference(source, target, site, len(sites))

    def _likeliest(self, sites: Sequence[Site]) -> Site:
        additions = self._additions
        return next((site for site in sites if additions and additions.has_site(site)), sites[0])

    def _rank_as_cause(self, step: tuple[str, str, bool]) -> tuple[bool, bool]:
        additions, platform = self._additions, self._graph.program.selection.target.platform
        if not (additions and additions.has_site(self._reference(*step).site)):
            return True, True
        # Every line of a moved file looks added, so prefer a dependency that is new as well.
        return False, not (self._rule.api or additions.has_edge(step[:2], platform))

    def _why(self, source: str, target: str) -> Phrase:
        rule, groups, package_of = self._rule, self._build.groups, self._graph.package_of
        if rule.sources:
            return _statement(rule)
        one, other = groups.sources[package_of(source)], groups.targets[package_of(target)]
        names = _group_name(rule, one), _group_name(rule, other)
        if one.layer != other.layer:
            return joined(names[0], " is a lower layer than ", names[1], ", and may not use it")
        return joined(names[0], " and ", names[1], " must be independent of each other")

    def _short_name(self, node: str) -> str:
        """Name an own package by its folder, and a declaration as Go source would."""
        if node in self._index.folders:
            shown = self._graph.program.project.shown(self._index.folders[node])
            # A folder's other packages are called `x_test` or `x/(main)`.
            return node if shown == "." else shown + node.removeprefix(self._index.importable(node))
        package, _, name = node.rpartition(".")
        is_declaration = self._rule.api or (package in self._index.paths and "/" not in name)
        if node in self._index.paths or not is_declaration:
            return node
        # A major version is no part of a package's name, but an API's `v1` usually is.
        return f"{path_tail(re.sub(r'/v([2-9]|[1-9][0-9]+)$', '', package))}.{name}"


def _steps(chain: Sequence[str]) -> Iterator[tuple[str, str, bool]]:
    """Yield the ends of each step, and whether it is the first, in which alone tests count."""
    return ((a, b, position == 0) for position, (a, b) in enumerate(pairwise(chain)))


def _statement(rule: Rule) -> Phrase:
    """Say in one sentence what a rule demands."""
    verb = "expose types of" if rule.api else "depend on" if rule.transitive else "import"
    sources, targets = _written(rule.sources), _written(rule.listed)
    if rule.form == "deny":
        return joined(sources, f" may not {verb} ", targets)
    if rule.form == "only":
        return joined(sources, f" may {verb} only ", targets or "its own packages")
    if rule.form == "layers":
        return joined(f"Each of these layers may {verb} only later ones: ", targets)
    return joined(f"None of these may {verb} another: ", targets)


def _written(selectors: Selectors) -> Phrase:
    """Write a list as in `own (except adapters)`."""
    kept, negated = (
        listed([s.text for s in selectors if s.is_negated == wanted], _SELECTORS_SHOWN)
        for wanted in (False, True)
    )
    return joined(kept, " (except ", negated, ")") if negated else kept


def _group_name(rule: Rule, group: Group) -> Phrase:
    if rule.form == "layers":
        return Code(rule.items[group.layer][group.item].text)
    filled = []
    for selector in rule.items[group.item]:
        text = selector.text
        for value in group.stars:
            text = text.replace("*", value, 1)
        filled.append(selector._replace(text=text))
    return _written(tuple(filled))
