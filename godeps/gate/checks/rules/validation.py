"""Refuses the rules that could guard nothing, and warns of those that may guard too little."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from godeps.architecture.model import KEYWORDS, Rule
from godeps.architecture.rules.groups import known_groups
from godeps.architecture.rules.near_misses import NearMisses
from godeps.architecture.rules.validation import check_rule
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.validation import check_components, project_folder
from godeps.errors import GodepsError
from godeps.gate.snapshot import Snapshot
from godeps.sources.tree import below, join

if TYPE_CHECKING:
    from godeps.architecture.rules.name_validation import DeclaredNames


class Validation:
    """Checks the components and rules of a config against the work tree."""

    def __init__(
        self,
        work_tree: Snapshot,
        matcher_of: Callable[[Snapshot], Matcher],
        declared_names: Callable[[Rule], "DeclaredNames"],
    ) -> None:
        self._declared_names = declared_names
        self._work_tree, self._matcher_of = work_tree, matcher_of
        self._architecture = matcher_of(work_tree).architecture

    def run(self) -> Iterator[str]:
        """Yield warnings. Raise GodepsError if a rule needs a dead selector, or cannot apply."""
        self._refuse_guessed_paths()
        return iter(dict.fromkeys(self._warnings(self._matcher_of(self._work_tree))))

    def _warnings(self, matcher: Matcher) -> Iterator[str]:
        imports: dict[str, set[str]] = {}
        for program in self._work_tree.programs:
            for package in program.packages:
                imports.setdefault(package.path, set()).update(program.imports[package])
        near_misses = NearMisses(matcher, imports, cache(self._former_module_paths))
        yield from check_components(matcher)
        yield from near_misses.in_components()
        for rule in self._architecture.rules:
            yield from check_rule(matcher, rule, imports.keys())
            yield from near_misses.in_rule(rule)
            for name in rule.names:
                yield from self._declared_names(rule).check(name)
            if self._reads_nothing(rule):
                yield (
                    f"{rule.location}: the rule {rule.name!r} judges no file: its packages are "
                    "excluded, or have only tests or files for other builds"
                )
            else:
                yield from _skipped_sources(rule, matcher)

    def _former_module_paths(self, folder: str) -> list[str]:
        """Return the paths that a module has had, as far as git's history is at hand."""
        with suppress(GodepsError):
            git = self._work_tree.programs[0].project.repository().offline()
            options = "--format=", "--patch", "--no-color", "--no-ext-diff", "-U0", "-G^module"
            changes = git.run("--literal-pathspecs", "log", *options, "--", join(folder, "go.mod"))
            return re.findall(r'(?m)^[-+]module\s+"?([^\s"]+)', changes)
        return []

    def _is_in_a_subfolder(self) -> bool:
        paths = self._work_tree.programs[0].project.folders
        return all(below(self._architecture.folder, path) is None for path in paths)

    def _refuse_guessed_paths(self) -> None:
        """With no go.mod, a run on one folder would take the others for outside packages."""
        is_guessed = any(found.code == "no-module" for found in self._work_tree.diagnostics)
        if self._architecture.rules and is_guessed and self._is_in_a_subfolder():
            raise GodepsError(
                f"{self._architecture.rules[0].location}: with no go.mod, rules cannot be judged "
                "on part of the project; check all of it, or set `import-prefix`"
            )

    def _reads_nothing(self, rule: Rule) -> bool:
        """Tell whether a run on the whole project leaves out every package that a rule binds."""
        if self._work_tree.programs[0].selection.packages or self._is_in_a_subfolder():
            return False
        snapshot = self._work_tree.with_tests() if rule.tests else self._work_tree
        bound = known_groups(rule, self._matcher_of(snapshot)).sources
        return not any(package.path in bound for p in snapshot.programs for package in p.packages)


def _skipped_sources(rule: Rule, matcher: Matcher) -> Iterator[str]:
    """Warn of a selector in `from` that matches only packages which no run selects."""
    index = matcher.index
    for selector in (selector for selector in rule.sources if not selector.is_negated):
        paths = matcher.matches(selector, index.paths).keys()
        is_pattern = selector.text not in (*KEYWORDS, *matcher.architecture.components)
        is_outside = is_pattern and project_folder(matcher, selector) is None
        if is_outside and not any(map(index.is_own, paths)):
            yield (
                f"{selector.location}: the rule {rule.name!r} judges no file of {selector.text!r}: "
                "it matches no package of the project"
            )
        elif paths and paths.isdisjoint(index.folders) and all(map(index.is_own, paths)):
            yield (
                f"{selector.location}: the rule {rule.name!r} judges no file of {selector.text!r}: "
                "its files are not on disk, or Go skips its folder"
            )
