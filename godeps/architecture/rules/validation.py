"""Refuses a rule that can never apply, since it would pass everything in silence."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from godeps.analysis.multimap import multimap
from godeps.architecture.model import KEYWORDS, Rule, Selector
from godeps.architecture.rules.groups import Group, Groups, groups_of, known_groups
from godeps.architecture.rules.name_patterns import name_patterns, split_id
from godeps.architecture.rules.selector_roles import RuleSelector, is_leftover, selectors_of
from godeps.architecture.selectors.matcher import Matcher, example_of
from godeps.architecture.selectors.validation import dead_message, is_dead, needs_absent_submodule
from godeps.errors import GodepsError
from godeps.golang.build.selection import is_relative
from godeps.golang.stdlib.packages import standard_paths

_ANY_THIRD_PARTY = "third-party.invalid/package"


def check_rule(matcher: Matcher, rule: Rule, read: Collection[str] = ()) -> list[str]:
    """Raise GodepsError for a dead selector that the rule depends on, or if nothing can break it.

    Return a warning for each other dead selector. `read` has the packages that the run selected.
    """
    dead = [found for found in selectors_of(rule, matcher) if is_dead(matcher, found.selector)]
    cause = _why_it_never_applies(matcher, rule)
    for found in dead:
        if (cause and found.guards) or not is_leftover(matcher, found, read):
            raise GodepsError(_refusal(matcher, rule, found))
    warnings = [dead_message(matcher, found.selector) for found in dead]
    for name in rule.except_names:
        warnings += _check_name(matcher, name, has_members=rule.uses or bool(rule.names))
    if cause:
        raise GodepsError(f"{rule.location}: the rule {rule.name!r} can never apply: {cause}")
    return warnings


def _refusal(matcher: Matcher, rule: Rule, dead: RuleSelector) -> str:
    message = dead_message(matcher, dead.selector)
    message += "" if message.endswith("?") else "."
    return f"{message} The rule {rule.name!r} depends on it, so correct it or take it out"


def _why_it_never_applies(matcher: Matcher, rule: Rule) -> str | None:
    index = matcher.index
    groups = known_groups(rule, matcher)
    bound = [path for path in groups.sources if path in index.folders or index.is_own(path)]
    if rule.names and bound:
        patterns = name_patterns(rule.names, matcher)
        is_empty = not any(patterns.denies([glob]) for glob in patterns.denied)
        return "`deny-names` leaves no name" if is_empty else None
    if _can_break(groups, bound):
        return None
    if any(needs_absent_submodule(matcher, s) for s in (*rule.sources, *rule.listed)):
        return None
    # What nothing imports today may be imported tomorrow, and a `*` may get more values.
    possible = {*index.paths, *standard_paths(), *_examples(matcher, rule), _ANY_THIRD_PARTY}
    may_grow = rule.form == "independent" and any(
        "*" in s.text.replace("**", "") and not s.is_nested for s in rule.listed
    )
    if (bound and may_grow) or _can_break(groups_of(rule, matcher, possible), bound):
        return None
    if rule.sources and not bound:
        return "`from` leaves none of the project's packages"
    return {
        "deny": "`deny` leaves no other package",
        "only": "`only` allows every package",
        "layers": "none of the project's packages has another layer above or beside it",
        "independent": "it has fewer than two groups with packages",
    }[rule.form]


def _can_break(groups: Groups, bound: Collection[str]) -> bool:
    """Tell whether any of the `bound` packages could import one that it may not."""
    targets = _two_of_each_group(groups.targets, groups.targets)
    return any(
        target != source and not groups.sources[source].may_use(groups.targets[target])
        for source in _two_of_each_group(bound, groups.sources)
        for target in targets
    )


def _two_of_each_group(paths: Iterable[str], group_of: Mapping[str, Group]) -> list[str]:
    """Two packages of each group are enough to find a source and a target that differ."""
    members = multimap((group_of[path], path) for path in paths)
    return [path for its in members.values() for path in its[:2]]


def _examples(matcher: Matcher, rule: Rule) -> Iterator[str]:
    """Yield an import path that each outside pattern of the config would match."""
    components = matcher.architecture.components
    for selector in (*rule.listed, *(s for selectors in components.values() for s in selectors)):
        is_name = (text := selector.text) in KEYWORDS or text in components
        if not (is_name or is_relative(text) or is_dead(matcher, selector)):
            yield example_of(text)


def _check_name(matcher: Matcher, name: Selector, has_members: bool) -> Iterator[str]:
    """A name must be a full id. The short one that a finding shows would never match."""
    package, dot, last = name.text.rpartition(".")
    if has_members and dot and "/" not in last:
        package, last = split_id(name.text, matcher.index)
    if name.is_negated or is_relative(name.text):
        raise GodepsError(f"{name.location}: except-names takes full ids, not {name.text!r}")
    if not dot or "/" in last:
        if "*" not in name.text:
            raise GodepsError(
                f"{name.location}: {name.text!r} is no name; did you mean '{name.text}.*'?"
            )
    elif not re.search(r"[*?\[]", package):
        index = matcher.index
        if package in index.paths or package in standard_paths():
            return
        if full := min((p for p in index.paths if p.endswith(f"/{package}")), default=None):
            raise GodepsError(
                f"{name.location}: {name.text!r} is no full id; did you mean '{full}.{last}'?"
            )
        if is_dead(matcher, selector := name._replace(text=package)):
            if not is_leftover(matcher, RuleSelector(selector, (), guards=False), ()):
                raise GodepsError(dead_message(matcher, selector))
            yield dead_message(matcher, selector)
