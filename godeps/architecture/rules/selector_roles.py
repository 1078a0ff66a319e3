"""Tells what each selector does for a rule, and whether the rule can do without a dead one."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from godeps.architecture.model import Rule, Selector, Selectors
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.validation import is_dead, project_folder
from godeps.sources.tree import ancestors, below, parent

_LIKE_A_TYPING_MISTAKE = 0.8


class RuleSelector(NamedTuple):
    """A selector of a rule, or of a component that the rule names."""

    selector: Selector
    within: Selectors
    """The list that it stands in."""
    guards: bool
    """Whether the rule forbids more with it than without it. If not, it is an exemption."""
    is_of_a_component: bool = False


def selectors_of(rule: Rule, matcher: Matcher) -> Iterator[RuleSelector]:
    """Yield the rule's own selectors, each followed by those of the component that it names."""
    seen = set()

    def expand(found: RuleSelector) -> Iterator[RuleSelector]:
        yield found
        if (key := (found.selector.text, found.guards)) not in seen:
            seen.add(key)
            for inner in (listed := matcher.architecture.components.get(found.selector.text, ())):
                yield from expand(
                    RuleSelector(inner, listed, found.guards != inner.is_negated, True)
                )

    for selector in rule.sources:
        # Under `only`, the packages of `from` are allowed too, but that is not what it is for.
        yield from expand(RuleSelector(selector, rule.sources, not selector.is_negated))
    for position, item in enumerate(rule.items):
        # A `!` in an inner list takes only from that list, and one outside from all before it.
        later = (other[0] for other in rule.items[position + 1 :] if not other[1:])
        within = (*item, *(selector for selector in later if selector.is_negated))
        for selector in item:
            guards = selector.is_negated == (rule.form == "only")
            yield from expand(RuleSelector(selector, within, guards))


def is_leftover(matcher: Matcher, dead: RuleSelector, read: Collection[str]) -> bool:
    """Tell whether a dead selector was left by a deletion, so that no code loses its guard.

    It could also be mistyped, or its folder renamed. The tree alone decides, so that a shallow
    clone in CI gets the same verdict as a full one. `read` has the packages of the run.
    """
    folder = project_folder(matcher, dead.selector)
    if folder is None:
        return False
    declared = {
        selector: project_folder(matcher, selector)
        for selectors in matcher.architecture.components.values()
        for selector in selectors
        if not selector.is_negated and selector.text not in matcher.architecture.components
    }
    gone = {top for selector, top in declared.items() if top and is_dead(matcher, selector)}
    if dead.is_of_a_component or gone.isdisjoint(ancestors(folder)):
        explained = set(declared.values()) if dead.is_of_a_component else set()
        if _has_lookalike(matcher, folder, explained):
            return False
        if dead.guards and not dead.is_of_a_component:
            return False
    # The new name of a renamed component's folder would be in no component.
    home = matcher.architecture.folder
    ours = (path for path in read if below(matcher.index.folders[path], home) is not None)
    return not dead.guards or all(map(matcher.component_of, ours))


def _has_lookalike(matcher: Matcher, folder: str, explained: Collection[str | None]) -> bool:
    """Tell whether a folder of this name holds packages, or one beside it of nearly this name."""
    from difflib import get_close_matches

    existing = {above for found in matcher.index.folders.values() for above in ancestors(found)}
    others = existing.difference(explained)
    beside = {_name(other) for other in others if parent(other) == parent(folder)}
    is_close = get_close_matches(_name(folder), beside, cutoff=_LIKE_A_TYPING_MISTAKE)
    return folder in existing or _name(folder) in map(_name, others) or bool(is_close)


def _name(folder: str) -> str:
    return folder.rpartition("/")[2].lower()
