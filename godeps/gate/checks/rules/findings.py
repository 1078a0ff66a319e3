"""Turns the new violations of a rule into findings that say which rule, why and where."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import product

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.reachability import Chain
from godeps.architecture.model import Rule
from godeps.architecture.rules.graphs import FileKinds
from godeps.architecture.rules.marks import CHAIN, TEST, Marks, is_covered, worst
from godeps.architecture.rules.name_patterns import split_id
from godeps.architecture.rules.violations import Violations
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.errors import GodepsError
from godeps.gate.additions import Additions
from godeps.gate.checks.base import MarksByPair
from godeps.gate.checks.rules.causes import Causes, ChainStep, steps_of
from godeps.gate.checks.rules.sentences import statement, why_forbidden
from godeps.gate.finding import BuildNames, Category, Evidence, Finding, FindingType, Reference
from godeps.golang.build.every_build import EveryBuild
from godeps.golang.build.package_names import usual_names
from godeps.golang.load.build_search import BuildName
from godeps.reports.document import Code, Phrase, joined, plain_text
from godeps.wording import counted, qualifier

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
    programs: int,
    new: MarksByPair,
    additions: Additions | None,
) -> list[Finding]:
    """Give one finding for each line that causes violations, however many chains run through it.

    `new` has the weaker ways in which each violation is accepted. `programs` is their number: one
    for each `--platform`, or one with every build.
    """
    findings = []
    left = set(new)
    for build, files in product(builds, (FileKinds.PRODUCTION, FileKinds.WITH_TESTS)):
        pairs = [p for p in left & build.pairs if _files_to_show(build, p, new[p]) is files]
        if not pairs:
            continue
        chains = build.chains(pairs, files)
        step_count = sum(chain.step_count for chain in chains.values())
        causes = Causes(rule, build.graph, files, additions)
        explainer = _Explainer(rule, index, build, causes, step_count)
        by_cause = defaultdict(list)
        for pair in sorted(chains, key=lambda pair: (chains[pair].step_count, pair)):
            by_cause[causes.cause(chains[pair])].append(chains[pair])
        for cause, its_chains in by_cause.items():
            ends = its_chains[0].source, its_chains[0].target
            named = _builds_to_name(build, its_chains[0], builds, programs)
            finding = explainer.finding(cause, its_chains, named, new[ends])
            findings.append((its_chains[0].step_count, finding))
        left.difference_update(pairs)
    # Direct violations come first, since mending one often mends the longer chains.
    findings.sort(key=lambda both: (both[0], both[1].anchor.site[:2], both[1].identity))
    return [finding for _, finding in findings]


def _files_to_show(build: Violations, pair: Pair, accepted: Collection[Marks]) -> FileKinds | None:
    """A finding must not point at a test that is accepted. None means that all is accepted."""
    if not (new := [marks for marks in build.marks[pair] if not is_covered(marks, accepted)]):
        return None
    return FileKinds.PRODUCTION if accepted and any(TEST not in m for m in new) else build.files


def _builds_to_name(
    shown: Violations, chain: Chain, builds: Sequence[Violations], programs: int
) -> BuildNames:
    graph = shown.graph
    if not isinstance(graph.search.every, EveryBuild):
        pair = chain.source, chain.target
        names = [BuildName(other.graph.platform) for other in builds if pair in other.pairs]
        return BuildNames(names if len(names) < programs else ())
    if graph.build == graph.search.usual and shown.is_in_all_builds(chain):
        return BuildNames()
    return BuildNames([graph.search.name(graph.build)])


def _accepted_only(accepted: Collection[Marks]) -> list[Phrase]:
    words = {CHAIN: "through a chain", TEST: "from tests"}
    ways = " or ".join(" ".join(words[m] for m in marks) for marks in sorted(worst(accepted)))
    return [f"This dependency is accepted only {ways}."] if ways else []


class _Explainer:
    """Makes the findings of one rule in one build."""

    def __init__(
        self, rule: Rule, index: PackageIndex, build: Violations, causes: Causes, step_count: int
    ) -> None:
        """`step_count` is the length of all the chains to be explained."""
        self._rule, self._index, self._causes, self._step_count = rule, index, causes, step_count
        self._graph, self._groups, self._forks = build.graph, build.groups, build.forks

    def finding(
        self,
        cause: Reference,
        chains: Sequence[Chain],
        builds: BuildNames,
        accepted: Collection[Marks],
    ) -> Finding:
        rule, chain = self._rule, chains[0]
        what = self._what(chain)
        reason = [("Reason: ", Code(" ".join(rule.reason.split())))] if rule.reason else []
        user = self._groups.sources[self._graph.package_of(chain.source)]
        used = self._groups.targets[self._graph.package_of(chain.target)]
        return Finding(
            category=VIOLATIONS,
            type=FindingType(
                id=f"rule/{rule.name}",
                name=f"New violation of the rule {rule.name}",
                description=plain_text(statement(rule))
                + (f" ({rule.reason})" if rule.reason else ""),
                remedy="Remove the dependency, or accept it with `godeps baseline --accept-new`.",
            ),
            title=(f"{what} breaks the rule ", Code(rule.name), builds.phrase()),
            anchor=cause._replace(source=chain.source, target=chain.target),
            is_anchor_certain=True,
            name_of=self._short_name,
            notes=(
                joined("Rule: ", why_forbidden(rule, user, used)),
                *reason,
                *_accepted_only(accepted),
            ),
            evidence=partial(self._evidence, chains),
            identity=(
                "rule",
                rule.name,
                cause.source,
                cause.target,
                chain.target,
                *map(str, builds),
            ),
            data=lambda: [self._data(cause, chain.nodes(), builds) for chain in chains],
            size=len(chains),
            is_unknown_to_format_1=not (rule.uses or rule.names)
            and (chain.step_count > 1 or chain.target in self._forks),
            builds=builds,
        )

    def _what(self, chain: Chain) -> str:
        if self._rule.api:
            return "An exported declaration"
        if self._rule.names:
            return "A use of a name"
        if chain.step_count > 1:
            return "A chain of " + ("dependencies" if self._rule.uses else "imports")
        is_import = self._causes.is_import(ChainStep(chain.source, chain.target, is_first=True))
        return "An import" if is_import else "A use of a field or method"

    def _evidence(self, chains: Sequence[Chain]) -> list[Evidence]:
        rule, chain = self._rule, chains[0].nodes()
        steps, reference = steps_of(chain), self._causes.reference
        is_import = not (rule.uses or rule.names) or self._causes.is_import(steps[-1])
        evidence = []
        if chain[2:]:
            evidence = [Evidence("The shortest chain", [*map(reference, steps)], _CHAIN_ROWS)]
        elif is_import or rule.names:
            sites = self._graph.sites(chain[0], chain[1], self._causes.files)
            rows = [Reference(chain[0], chain[1], site, 1) for site in sites]
            verb = "Exposed" if rule.api else "Used" if rule.names else "Imported"
            evidence = [Evidence(f"{verb} at", rows)]
        if not rule.names and (names := self._causes.used_names(steps[-1])):
            heading = "Names used through " + ("the last import" if chain[2:] else "it")
            evidence.append(Evidence(heading if is_import else "Used with no import", names))
        others = [
            reference(ChainStep(c.source, c.second, True))._replace(target=c.target)
            for c in chains[1:]
        ]
        return evidence + [Evidence("Other violations through this line", others)] * bool(others)

    def _data(
        self, cause: Reference, chain: Sequence[str], builds: BuildNames
    ) -> Mapping[str, object]:
        if self._step_count > _MOST_STEPS:
            raise GodepsError(
                f"{self._rule.location}: the chains that break the rule {self._rule.name!r} have "
                f"{self._step_count:,} steps, and JSON lists at most {_MOST_STEPS:,}; use another "
                "--format, check fewer packages, or accept them with `godeps baseline`"
            )
        steps = steps_of(chain)
        return {
            "rule": self._rule.name,
            "source": chain[0],
            "target": chain[-1],
            "file": cause.site.file,
            "line": cause.site.line,
            "reason": self._rule.reason,
            **builds.as_json(),
            "chain": [self._causes.reference(step).as_json() for step in steps],
            "names": [found.as_json() for found in self._causes.used_names(steps[-1])],
        }

    def _short_name(self, node: str) -> str:
        """Name an own package by its folder, and a declaration as Go source would."""
        if node in self._index.folders:
            shown = self._graph.program.project.shown(self._index.folders[node])
            # A folder's other packages are called `x_test` or `x/(main)`.
            return node if shown == "." else shown + node.removeprefix(self._index.importable(node))
        package, _, name = node.rpartition(".")
        is_declaration = self._rule.api or (package in self._index.paths and "/" not in name)
        if self._rule.names or (self._rule.uses and node not in self._groups.targets):
            package, name = split_id(node, self._index)
            is_declaration = bool(name)
        if node in self._index.paths or not is_declaration:
            return node
        # A major version is no part of a package's name, but an API's `v1` usually is.
        path, known = re.sub(r"/v([2-9]|[1-9][0-9]+)$", "", package), self._graph.selected(package)
        package_name = known.name if known else next(iter(usual_names(path)), "")
        return f"{qualifier(path, package_name)}.{name}"
