"""Tells where a change edits a config so that the gate judges less, for a reviewer to see."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import product

from godeps.architecture.model import KEYWORDS, Rule
from godeps.architecture.rules.groups import Group, Groups, groups_of
from godeps.architecture.rules.name_patterns import example_ids
from godeps.architecture.selectors.matcher import Matcher, fixed_start
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.config import options
from godeps.config.file import CONFIG_NAME, Config, read_config
from godeps.config.settings import GivenOptions, Settings
from godeps.errors import GodepsError
from godeps.gate.configs import config_folders
from godeps.gate.result import Weakening
from godeps.gate.snapshot import Snapshot
from godeps.golang.build.selection import is_relative
from godeps.sources.project import Project
from godeps.sources.tree import below, join

_WEAKER_IF_LONGER = options.EXCLUDE, options.WARN, options.TAGS
_WEAKER_IF_SHORTER = options.CHECK_LEVELS, options.EDGES
_WEAKER_IF_GIVEN = options.PACKAGE, options.PLATFORM
_WEAKER_IF_OFF = options.GENERATED, options.TESTS, options.STRICT, options.UNUSED


def weakenings(base: Snapshot, now: Snapshot, main: str | None) -> Iterator[Weakening]:
    """Compare each config of the merge base with today's. `main` is the folder of the run's own."""
    folders = {*config_folders(base.programs), *([] if main is None else [main])}
    project = now.programs[0].project
    before = _configs(base.programs[0].project, folders)
    after = _configs(project, folders)
    index = cache(lambda: PackageIndex.of_programs(now.programs))
    for folder in sorted(before.keys() & after.keys()):
        old, new = before[folder], after[folder]
        was, is_now = (config.settings(GivenOptions({}), section="check") for config in (old, new))
        if any(below(selected, folder) is not None for selected in now.programs[0].folders):
            edits = list(_in_settings(was, is_now))
            if old.architecture.rules and old.architecture != new.architecture:
                edits += _in_rules(old, new, index())
            yield from (Weakening(project.shown(join(folder, CONFIG_NAME)), e) for e in edits)


def _configs(project: Project, folders: Collection[str]) -> Mapping[str, Config]:
    """An absent config counts as empty. A broken one is left out, as nothing can be said of it."""
    found = {}
    for folder in folders:
        with suppress(GodepsError):
            has_one = CONFIG_NAME in project.files_in(folder)
            found[folder] = read_config(project, folder) if has_one else Config()
    return found


def _in_rules(old: Config, new: Config, index: PackageIndex) -> Iterator[str]:
    """Compare what the rules forbid among today's packages, however they are named or written."""
    matchers = [Matcher(c.architecture, index, refuses_ties=False) for c in (old, new)]
    paths = index.paths.union(*map(_outside_paths, (old, new)))
    folder = old.architecture.folder
    own = {path for path, its in index.folders.items() if below(its, folder) is not None}
    ids = paths | example_ids((*old.architecture.rules, *new.architecture.rules), index)
    rules = {
        r: groups_of(r, matchers[1], ids if r.names else paths) for r in new.architecture.rules
    }
    for was in old.architecture.rules:
        groups = groups_of(was, matchers[0], ids if was.names else paths)
        eased = {rule.name: list(_eased(was, groups, rule, rules[rule], own)) for rule in rules}
        if all(eased.values()):
            how = ", and ".join(eased.get(was.name, ["is removed"]))
            yield f"the rule {was.name!r} {how}"


def _outside_paths(config: Config) -> set[str]:
    """Return an example of each outside package that a config names, imported today or not."""
    _, components, rules, *_ = config.architecture
    selectors = [s for listed in (*components.values(), *(r.listed for r in rules)) for s in listed]
    patterns = {selector.text for selector in selectors}.difference(KEYWORDS, components)
    return {fixed_start(pattern) for pattern in patterns if not is_relative(pattern)} - {""}


def _eased(was: Rule, before: Groups, rule: Rule, after: Groups, own: set[str]) -> Iterator[str]:
    # One package stands for all that are in the same groups, then and now.
    sources, targets = (
        {(old[path], new.get(path)): path for path in sorted(paths, reverse=True)}
        for old, new, paths in (
            (before.sources, after.sources, before.sources.keys() & own),
            (before.targets, after.targets, before.targets),
        )
    )
    for (user, source), (used, target) in product(sources.items(), targets.items()):
        if source != target and _forbids(user[0], used[0]) and not _forbids(user[1], used[1]):
            yield f"no longer keeps {source} from {target}"
            break
    yield from (
        f"drops `{k}`"
        for k in ("transitive", "uses", "tests")
        if getattr(was, k) > getattr(rule, k)
    )
    if rule.api > was.api:
        yield "judges only the API"
    known = {name.text for name in was.except_names}
    yield from (f"excepts {name.text!r}" for name in rule.except_names if name.text not in known)


def _forbids(user: Group | None, used: Group | None) -> bool:
    return bool(user and used and not user.may_use(used))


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
    if old[options.UNUSED] and old.is_given(options.PUBLIC):
        added = (repr(v) for v in new[options.PUBLIC] if v not in old[options.PUBLIC])
        yield from (f"`public` adds {v}" for v in added if not v.startswith("'!"))
        yield from ["`public` is removed"] * (not new.is_given(options.PUBLIC))
    if new[options.ALLOW_GENERATED] and not old[options.ALLOW_GENERATED]:
        yield "`allow-generated` is turned on"
    for among in new[options.ALLOW]:
        if not any({*among} <= {*known} for known in old[options.ALLOW]):
            yield f"`[[check.allow]]` adds cycles among {', '.join(map(repr, among))}"
