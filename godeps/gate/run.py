"""One run of the gate: read the work tree and its merge bases, and evaluate each check."""

from contextlib import ExitStack
from functools import cache, partial, reduce

from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.errors import GodepsError, did_you_mean
from godeps.extract import Extractor
from godeps.gate.baseline import Baseline, Build, rule_check_name
from godeps.gate.baseline_file import find_baseline
from godeps.gate.checks.base import CheckFactory
from godeps.gate.checks.cycles.check import CycleCheck, short_name_warnings
from godeps.gate.components import gate_components
from godeps.gate.evaluation import Comparison, entries_by_check
from godeps.gate.merge_bases import MergeBases
from godeps.gate.result import CheckResult, RunDescription
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import Snapshot
from godeps.golang.load.program import Program
from godeps.progress_listener import Listener
from godeps.unread_source import refuse_unread


class Gate:
    """The checks that the settings ask for, and the baseline that goes with them."""

    def __init__(self, invocation: Invocation, listener: Listener) -> None:
        self._project, config, settings = invocation
        self._architecture = config.architecture
        self._settings, self._listener = settings, listener
        tags = tuple(sorted(settings[options.TAGS]))
        self.wanted = Baseline(
            levels=frozenset(settings[options.CHECK_LEVELS]),
            kinds=frozenset(settings[options.EDGES]) - {"implements"},
            builds=frozenset(
                Build(platform, tags, settings[options.TESTS])
                for platform in settings[options.PLATFORM]
            ),
            entries={},
        )
        """The settings of this run, as an empty baseline."""
        if not self.wanted.kinds:
            raise GodepsError("--edges: implements edges never make a cycle; add another kind")
        self._warned = _warned_checks(invocation)
        self._levels = [v for v in options.GATE_LEVELS if v in self.wanted.levels | self._warned]
        rules = (rule_check_name(rule.name) for rule in config.architecture.rules)
        self.names = frozenset([*self._levels, *rules])
        """The names of the checks, as a baseline has them."""
        self._extractor = Extractor(
            settings, self._levels, self.wanted.kinds, listener.progress, files_may_change=False
        )
        self.file = find_baseline(invocation)
        self.version = (self.file.content or self.wanted).version
        """The format of the entries that the checks are compared with."""
        allowed = settings[options.ALLOW], settings[options.ALLOW_GENERATED]
        self.checks: list[CheckFactory] = [partial(CycleCheck, v, *allowed) for v in self._levels]

    def mismatch(self) -> str | None:
        """Say how the baseline's settings differ from this run's, if they do."""
        made, asked = (self.file.content or self.wanted).flags(), self.wanted.flags()
        return None if made == asked else f"{self.file.shown} was made with `{made}`, not `{asked}`"

    def run(self, against: str | None, explain: bool) -> tuple[CheckResult, RunScope]:
        """Evaluate every check. Raise GodepsError unless all selected source was read."""
        project, settings, listener = self._project, self._settings, self._listener
        merge_bases = MergeBases(against, project, settings, listener)
        now = self._snapshot(self._extractor.programs(project, settings))
        refuse_unread(now.diagnostics)
        rules = self._rule_checks(now)
        factories = [*self.checks, *rules]
        checks = [apply(now) for apply in factories]
        refuse_unread(now.diagnostics)  # A rule may have read tests, bodies or more packages.
        listener.diagnostics(now.diagnostics)
        for warning in short_name_warnings(now, settings[options.ALLOW]):
            listener.message(warning, "warning")
        old = self.file.content or self.wanted
        unread = [b for b in sorted(old.builds) if not any(n.covers(b) for n in self.wanted.builds)]
        scope = RunScope(now.programs, self.file.home, unread, now.components)
        if against is None:  # Otherwise the merge base shows whether a submodule has changed.
            scope.refuse_entries_in_absent_submodules(old.entries, self._levels_of_ids())
        shown = self.file.shown if self.file.content else None
        run = RunDescription(
            now.file_count,
            settings[options.PLATFORM],
            shown,
            against,
            settings[options.STRICT],
            project.read_shown,
            has_rules=bool(self._architecture.rules),
            baseline_version=self.version,
        )
        with ExitStack() as stack:
            snapshot = partial(self._snapshot, now=now)
            bases = merge_bases.revisions(now, stack, self._extractor, snapshot, rules)
            entries_at = cache(lambda base: entries_by_check(self.file.entries_at(base)))
            comparison = Comparison(run, scope, entries_by_check(old.entries), bases, entries_at)
            results = [
                comparison.evaluate(check, apply, explain, warn=check.name in self._warned)
                for check, apply in zip(checks, factories, strict=True)
            ]
        results.append(self._entries_of_removed_rules(run, scope))
        if builds := ", ".join(map(str, unread)):
            note = f"the baseline also covers {builds}: that was not read, so no entry is stale"
            listener.message(note, "note")
        return reduce(CheckResult.merged, results), scope

    def _levels_of_ids(self) -> dict[str, str]:
        """Return the level of the nodes that each check flags, unless they are components."""
        levels = {level: level for level in options.GATE_LEVELS if level != "component"}
        for rule in self._architecture.rules:
            levels[rule_check_name(rule.name)] = "decl" if rule.api else "package"
        return levels

    def _rule_checks(self, now: Snapshot) -> list[CheckFactory]:
        if not (self._architecture.rules or self._architecture.components):
            return []
        from godeps.gate.checks.rules.check import RuleSet

        rules = RuleSet(self._architecture, now)
        for warning in rules.validate():
            self._listener.message(warning, "warning")
        return rules.checks()

    def _entries_of_removed_rules(self, run: RunDescription, scope: RunScope) -> CheckResult:
        """Sort out the entries of rules that the config lacks: they are stale, or else are kept.

        They are kept by a run on part of what the baseline covers, which may have another config.
        """
        entries = self.file.content.entries if self.file.content else {}
        orphans = sorted(e for e in entries if e.is_of_a_rule and e.check not in self.names)
        if scope.has_all_paths:
            return CheckResult(run, stale={entry: entries[entry] for entry in orphans})
        return CheckResult(run, kept={entry: entries[entry] for entry in orphans})

    def _snapshot(self, programs: list[Program], now: Snapshot | None = None) -> Snapshot:
        """`now` is the work tree, if the programs are those of an earlier revision."""
        components = None
        if "component" in self._levels:
            today = now.components if now else None
            components = gate_components(programs, self._architecture, today)
        return Snapshot(programs, self._levels, self.wanted.kinds, components)


def _warned_checks(invocation: Invocation) -> frozenset[str]:
    """Return the names of the checks that `--warn` lists."""
    _, config, settings = invocation
    checks = [(level, level) for level in options.GATE_LEVELS]
    checks += [(rule.name, rule_check_name(rule.name)) for rule in config.architecture.rules]
    known = dict(checks)
    given = " ".join(settings[options.WARN]).split()
    names = [name for word in given for name in ([word] if word in known else word.split(","))]
    for name in filter(None, names):
        if name not in known:
            option = settings.given_with(options.WARN).prefixes.get(options.WARN, "--") + "warn"
            raise GodepsError(f"{option}: no level or rule {name!r}; {did_you_mean(name, known)}")
    return frozenset(check for name, check in checks if name in names)
