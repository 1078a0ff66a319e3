"""Warns of selectors that are valid, but seem to miss what they were written for.

A list that names the missed package too, with or without `!`, gets no warning.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property

from godeps.architecture.model import KEYWORDS, Rule, Selector, Selectors
from godeps.architecture.rules.groups import known_groups
from godeps.architecture.rules.selector_roles import selectors_of
from godeps.architecture.selectors.matcher import Matcher, example_of, fixed_start
from godeps.architecture.selectors.validation import is_dead, matches_any
from godeps.golang.build.selection import Pattern, is_relative, match_package
from godeps.golang.stdlib.packages import is_standard_package
from godeps.sources.tree import ancestors, below, join

_MAJOR_VERSION = re.compile(r"[./]v[0-9]+(?=/|$)")

_Miss = tuple[str, str]
"""A package that a selector misses, and a selector that would match it."""


class NearMisses:
    """Compares the selectors of a config with the packages that a project has and imports."""

    def __init__(
        self,
        matcher: Matcher,
        imports: Mapping[str, Collection[str]],
        former_paths: Callable[[str], Collection[str]],
    ) -> None:
        """`imports` is by package. `former_paths` gives those of the module in a folder."""
        self._matcher, self._index = matcher, matcher.index
        self._imports, self._former_paths = imports, former_paths

    def in_components(self) -> Iterator[str]:
        for listed in self._matcher.architecture.components.values():
            for selector in listed:
                if not selector.is_negated:
                    yield from self._warnings(selector, listed)

    def in_rule(self, rule: Rule) -> Iterator[str]:
        """An exemption that misses needs no warning, since the gate then reports a violation."""
        for selector, within, guards, is_of_a_component in selectors_of(rule, self._matcher):
            if guards:
                yield from self._warnings(selector, within)
                if rule.sources and not is_of_a_component and selector not in rule.sources:
                    yield from self._hidden_standard_package(rule, selector)

    def _warnings(self, selector: Selector, within: Selectors) -> Iterator[str]:
        if is_dead(self._matcher, selector):
            return
        message = self._cancelled(selector, within)
        if not self._is_a_name(selector) and not is_relative(selector.text):
            message = message or self._only_standard(selector) or self._missed(selector, within)
        if message:
            yield f"{selector.location}: {message}"

    def _is_a_name(self, selector: Selector) -> bool:
        return selector.text in KEYWORDS or selector.text in self._matcher.architecture.components

    def _is_named(self, path: str, selector: Selector, within: Selectors) -> bool:
        """Tell whether the list bans the path in another way, or goes on to let it through."""
        position = within.index(selector)
        return any(
            self._matcher.match(other, path)
            for index, other in enumerate(within)
            if index > position or other.is_negated == selector.is_negated
        )

    def _hidden_standard_package(self, rule: Rule, selector: Selector) -> Iterator[str]:
        """Warn of a ban on `log` that means a component, while the standard `log` gets through."""
        matcher, name = self._matcher, selector.text
        if name not in matcher.architecture.components or not is_standard_package(name):
            return
        groups = known_groups(rule, matcher)
        is_imported = any(name in self._imports.get(path, ()) for path in groups.sources)
        is_named = self._is_named(name, selector, rule.listed)
        if is_imported and name not in groups.targets and not is_named:
            yield (
                f"{selector.location}: {name!r} means the component, so the standard package is "
                f"still imported; add 'std/{name}' or '!std/{name}' to say what holds for that"
            )

    def _cancelled(self, selector: Selector, within: Selectors) -> str | None:
        """Warn of a selector whose every package a later one of the other sign takes back."""
        matcher, rest = self._matcher, within[within.index(selector) :]
        opposed = [later for later in rest if later.is_negated != selector.is_negated]
        if not opposed or selector.text in ("std", "third-party"):
            return None

        def is_undone(paths: Collection[str]) -> bool:
            chosen = matcher.select(rest, paths)
            return all((path in chosen) == selector.is_negated for path in paths)

        known = matcher.matches(selector, self._index.paths).keys()
        if not is_undone(known):
            return None
        # It may be meant for packages that are still to come.
        future = {f"{above}/x" for path in known for above in ancestors(path) if above}
        listed = matcher.architecture.components.get(selector.text, [selector])
        future |= {example_of(inner.text) for inner in listed if not is_relative(inner.text)}
        paths = matcher.matches(selector, {*known, *future}).keys()
        if not paths or not is_undone(paths):
            return None
        last = next(later for later in reversed(opposed) if matcher.matches(later, paths))
        return (
            f"{_written(selector)!r} has no effect, since the later {_written(last)!r} undoes it; "
            "put the wider selector first"
        )

    def _only_standard(self, selector: Selector) -> str | None:
        """Warn of `database/...` in a project with a folder `database`, which it does not match."""
        text, fixed, index = selector.text, fixed_start(selector.text), self._index
        if text == fixed or is_standard_package(fixed) or not (fixed and index.is_standard(fixed)):
            return None
        matched = self._matcher.matches(selector, index.paths)
        if any(map(index.is_own, matched)) or not matches_any(self._matcher, f"./{text}"):
            return None
        return (
            f"{text!r} matches only the standard library; "
            f"write './{text}' for the project's folder, or 'std/{text}'"
        )

    def _missed(self, selector: Selector, within: Selectors) -> str | None:
        text, fixed = selector.text, fixed_start(selector.text)
        if not fixed or self._index.is_own(fixed) or self._index.is_standard(fixed):
            return None
        # People take a last `*` for all that follows, so it can miss even if it matches some.
        searches = [self._deeper] if text.endswith("*") else []
        if not matches_any(self._matcher, text):
            searches = [self._under_its_new_path, self._deeper, self._spelled_otherwise]
        for search in searches:
            for path, meant in search(text):
                if not self._is_named(path, selector, within):
                    return f"{text!r} does not match {path}; did you mean {meant!r}?"
        return None

    def _deeper(self, text: str) -> Iterator[_Miss]:
        """Find `github.com/jackc/pgx/v5` for `github.com/jackc/pgx` or `github.com/jackc/*`."""
        wider = f"{text.removesuffix('/...').removesuffix('/*')}/..."
        for path in sorted(self._matcher.matches(Selector(wider), self._index.paths)):
            if not self._index.is_own(path):
                yield path, wider

    def _spelled_otherwise(self, text: str) -> Iterator[_Miss]:
        """Find paths that differ in letter case, or by a major version that the selector lacks.

        A ban on one version is sound while another is imported, since that is how teams upgrade.
        """
        pattern = Pattern(f"{text.lower().removesuffix('/...')}/...", ())
        start = fixed_start(pattern.text)
        for plain, path in self._plain_paths:
            if plain.startswith(start) and match_package(pattern, "", plain):
                depth = start.count("/")
                tops = (a for a in ancestors(path) if _without_version(a).count("/") >= depth)
                yield path, f"{min(tops, key=len, default=path)}/..."

    @cached_property
    def _plain_paths(self) -> list[tuple[str, str]]:
        lowered = ((path.lower(), path) for path in sorted(self._index.paths))
        return [(form, path) for low, path in lowered for form in (low, _without_version(low))]

    def _under_its_new_path(self, text: str) -> Iterator[_Miss]:
        """Find the project's own packages that the selector names by their module's old path."""
        fixed, modules, forks = fixed_start(text), self._index.modules, self._index.forks
        own = {path: folder for path, folder in modules.items() if folder is not None}
        is_required = any(above in modules or above in forks for above in ancestors(fixed) if above)
        for old in filter(None, () if is_required else ancestors(fixed)):
            rest, inner = text.removeprefix(old), below(fixed, old) or ""
            for module, folder in own.items():
                if not (inner or "/" in old) or not self._index.is_own(join(module, inner)):
                    continue
                found = self._matcher.matches(Selector(module + rest), self._index.paths)
                if found and (_is_like(old, module, inner) or old in self._former_paths(folder)):
                    yield min(found), module + rest


def _is_like(old: str, module: str, inner: str) -> bool:
    """Tell from the names alone whether `old/inner` was a package of this module."""
    old, module = _without_version(old).lower(), _without_version(module).lower()
    # The owner in `x.org/shop/shop` has the module's name too, and other modules below it.
    has_its_name = old.rpartition("/")[2] == module.rpartition("/")[2] and not below(module, old)
    return old == module or (has_its_name and bool(inner)) or "internal" in inner.split("/")


def _without_version(path: str) -> str:
    return _MAJOR_VERSION.sub("", path, count=1)


def _written(selector: Selector) -> str:
    return "!" * selector.is_negated + selector.text
