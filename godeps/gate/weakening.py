"""Tells where a change edits a config so that the gate judges less, for a reviewer to see."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from godeps.architecture.model import Rule, Selector
from godeps.config import options
from godeps.config.file import CONFIG_NAME, Config, read_config
from godeps.config.settings import GivenOptions, Settings
from godeps.errors import GodepsError
from godeps.gate.configs import config_folders
from godeps.gate.result import Weakening
from godeps.gate.snapshot import Snapshot
from godeps.sources.project import Project
from godeps.sources.tree import join

_WEAKER_IF_LONGER = options.EXCLUDE, options.WARN, options.TAGS
_WEAKER_IF_SHORTER = options.CHECK_LEVELS, options.EDGES
_WEAKER_IF_GIVEN = options.PACKAGE, options.PLATFORM
_WEAKER_IF_OFF = options.GENERATED, options.TESTS, options.STRICT


def weakenings(base: Snapshot, now: Snapshot, main: str | None) -> Iterator[Weakening]:
    """Compare each config of the merge base with today's. `main` is the folder of the run's own."""
    folders = {*config_folders(base.programs), *([] if main is None else [main])}
    project = now.programs[0].project
    before = _configs(base.programs[0].project, folders) if base.programs else {}
    after = _configs(project, folders.union(config_folders(now.programs)))
    arrived = {
        rule.name
        for folder, config in after.items()
        for rule in config.architecture.rules
        if all(old.name != rule.name for old in before.get(folder, Config()).architecture.rules)
    }
    for folder in sorted(before.keys() & after.keys()):
        old, new = before[folder], after[folder]
        edits = [*_in_rules(old, new, arrived), *_in_components(old, new)]
        if new.folder is not None:
            edits += _in_settings(
                *(c.settings(GivenOptions({}), section="check") for c in (old, new))
            )
        yield from (Weakening(project.shown(join(folder, CONFIG_NAME)), edit) for edit in edits)


def _configs(project: Project, folders: Collection[str]) -> Mapping[str, Config]:
    """An absent config counts as empty. A broken one is left out, as nothing can be said of it."""
    found = {}
    for folder in folders:
        with suppress(GodepsError):
            has_one = CONFIG_NAME in project.files_in(folder)
            found[folder] = read_config(project, folder) if has_one else Config()
    return found


class _Demands(NamedTuple):
    """The words of a rule or a list, by whether one more makes it stricter or laxer."""

    stricter: frozenset[str]
    laxer: frozenset[str]

    def eased_to(self, new: "_Demands") -> list[str]:
        return [
            *(f"drops {word}" for word in sorted(self.stricter - new.stricter)),
            *(f"adds {word}" for word in sorted(new.laxer - self.laxer)),
        ]


def _demands(rule: Rule) -> _Demands:
    def words(selectors: Iterable[Selector], key: str, is_negated: bool) -> set[str]:
        sign = "!" * is_negated
        return {f"{sign + s.text!r} in `{key}`" for s in selectors if s.is_negated == is_negated}

    allows = rule.form == "only"
    stricter = words(rule.sources, "from", False) | words(rule.listed, rule.form, allows)
    laxer = words(rule.sources, "from", True) | words(rule.listed, rule.form, not allows)
    stricter |= {f"`{key}`" for key in ("transitive", "tests") if getattr(rule, key)}
    laxer |= words(rule.except_names, "except-names", False) | ({"`api`"} if rule.api else set())
    return _Demands(frozenset(stricter), frozenset(laxer))


def _in_rules(old: Config, new: Config, arrived: Collection[str]) -> Iterator[str]:
    """`arrived` are the rules that some config has gained, perhaps from this one."""
    rules = {rule.name: rule for rule in new.architecture.rules}
    for was in old.architecture.rules:
        if rule := rules.get(was.name):
            edits = _demands(was).eased_to(_demands(rule))
            if was.form == "layers" and _is_reordered(was, rule):
                edits.append("reorders its layers")
            if edits:
                yield f"the rule {was.name!r} {', '.join(edits)}"
        elif was.name not in arrived and _demands(was) not in map(_demands, rules.values()):
            yield f"the rule {was.name!r} is removed"


def _is_reordered(was: Rule, rule: Rule) -> bool:
    layer = {selector.text: index for index, item in enumerate(rule.items) for selector in item}
    order = [[layer[s.text] for s in item if s.text in layer] for item in was.items]
    return any(max(upper) >= min(lower) for upper, lower in pairwise(filter(None, order)))


def _in_components(old: Config, new: Config) -> Iterator[str]:
    for name, selectors in old.architecture.components.items():
        known = {selector.text for selector in selectors if selector.is_negated}
        for selector in new.architecture.components.get(name, ()):
            if selector.is_negated and selector.text not in known:
                yield f"the component {name!r} adds {'!' + selector.text!r}"


def _in_settings(old: Settings, new: Settings) -> Iterator[str]:
    for option in _WEAKER_IF_LONGER:
        yield from (f"`{option.name}` adds {v!r}" for v in new[option] if v not in old[option])
    for option in _WEAKER_IF_SHORTER:
        yield from (f"`{option.name}` drops {v!r}" for v in old[option] if v not in new[option])
    for option in _WEAKER_IF_GIVEN:
        if new.is_given(option) and not (old.is_given(option) and {*old[option]} <= {*new[option]}):
            yield f"`{option.name}` narrows the run to {', '.join(map(repr, new[option]))}"
    for switch in _WEAKER_IF_OFF:
        if old[switch] and not new[switch]:
            yield f"`{switch.name}` is turned off"
    if new[options.ALLOW_GENERATED] and not old[options.ALLOW_GENERATED]:
        yield "`allow-generated` is turned on"
    for among in new[options.ALLOW]:
        if not any({*among} <= {*known} for known in old[options.ALLOW]):
            yield f"`[[check.allow]]` adds cycles among {', '.join(map(repr, among))}"
