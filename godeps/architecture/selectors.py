"""Matches packages against selectors, for rules, components and the arguments of commands."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from godeps.architecture.declarations import KEYWORDS, Architecture, Selector
from godeps.architecture.package_index import PackageIndex
from godeps.errors import GodepsError
from godeps.golang.build.selection import Pattern, is_relative, match_package

_Owner = TypeVar("_Owner")

_KEYWORD_RANK = (-(1 << 30), 0, 0)


class Match(NamedTuple):
    """How a selector matches a package."""

    specificity: tuple[int, int, int]
    """It is higher where `...` stands for fewer path elements, then with fewer wildcards."""
    selector: Selector
    stars: tuple[str, ...] = ()
    """The path elements that its `*` stand for."""


_Matches = Callable[[Selector], Mapping[str, Match]]
"""Returns the packages that a selector matches, by import path."""


class Matcher:
    """Applies the selectors of one config to the packages of one project."""

    def __init__(self, architecture: Architecture, index: PackageIndex) -> None:
        self.architecture, self.index = architecture, index
        self._matches: dict[str, dict[str, Match]] = {}
        self._components: dict[str, tuple[str, Match] | None] = {}

    def select(self, selectors: Iterable[Selector], paths: Iterable[str]) -> set[str]:
        """Return those of the import paths that the list names."""
        candidates = set(paths)
        unknown = candidates - self.index.paths
        chosen: set[str] = set()
        for selector in selectors:
            found = self._known_matches(selector).keys() & candidates
            found.update(path for path in unknown if self.match(selector, path))
            chosen = chosen - found if selector.is_negated else chosen | found
        return chosen

    def match(self, selector: Selector, path: str) -> Match | None:
        """Match one selector, whether it is negated or not."""
        if path not in self.index.paths:
            return self._match(selector, path)
        found = self._known_matches(selector).get(path)
        return found and Match(found.specificity, selector, found.stars)

    def matches_any(self, selector: Selector) -> bool:
        """Tell whether a selector matches one of the index's packages."""
        return bool(self._known_matches(selector))

    def component_of(self, path: str) -> str | None:
        """Return the declared component of a package. Raise GodepsError if two claim it alike."""
        found = self._component(path)
        return found[0] if found else None

    def _known_matches(self, selector: Selector) -> dict[str, Match]:
        """Match all of the index's packages at once, since many rules may share a selector."""
        if selector.text not in self._matches:
            found = (
                (path, self._match(selector, path)) for path in self._candidates(selector.text)
            )
            self._matches[selector.text] = {path: match for path, match in found if match}
        return self._matches[selector.text]

    def _candidates(self, text: str) -> Iterable[str]:
        """Rule out quickly the packages that do not start as a selector does."""
        if text in self.architecture.components:
            claimed = (self._known_matches(s) for s in self._patterns_of(text))
            return set().union(*claimed)
        if text in (*KEYWORDS, "all"):
            return self.index.paths
        fixed = fixed_start(text.removeprefix("std/"))
        if not is_relative(text):
            return self.index.paths_starting(fixed)
        start = posixpath.normpath(posixpath.join("/", self.architecture.folder, fixed))[1:]
        return self.index.paths_with_folder_starting(start)

    def _patterns_of(self, name: str) -> Iterator[Selector]:
        for selector in self.architecture.components[name]:
            is_component = selector.text in self.architecture.components
            yield from self._patterns_of(selector.text) if is_component else [selector]

    def _match(self, selector: Selector, path: str) -> Match | None:
        if selector.text not in self.architecture.components:
            return self._match_pattern(selector, self.index.importable(path))
        name, found = self._component(path) or (None, None)
        return Match(found.specificity, selector) if found and name == selector.text else None

    def _component(self, path: str) -> tuple[str, Match] | None:
        if path not in self._components:
            if path in self.index.paths:
                claims = self._known_claims
            else:
                claims = self._all_claims(
                    lambda s: {path: m} if (m := self._match(s, path)) else {}
                )
            self._components[path] = most_specific(claims[path], path, "component")
        return self._components[path]

    @cached_property
    def _known_claims(self) -> dict[str, list[tuple[str, Match]]]:
        return self._all_claims(self._known_matches)

    def _all_claims(self, matches: _Matches) -> dict[str, list[tuple[str, Match]]]:
        """Return, for each package, the components that claim it and how."""
        claims: dict[str, list[tuple[str, Match]]] = defaultdict(list)
        for name in self.architecture.components:
            for path, found in self._claims(name, matches).items():
                claims[path] += [(name, match) for match in found]
        return claims

    def _claims(self, name: str, matches: _Matches) -> dict[str, list[Match]]:
        """Return the matches of a component's selectors, less those that a `!` takes back."""
        claims: dict[str, list[Match]] = {}
        for selector in self.architecture.components[name]:
            if selector.text in self.architecture.components:
                found = self._claims(selector.text, matches)
            else:
                found = {p: [m._replace(selector=selector)] for p, m in matches(selector).items()}
            for path, more in found.items():
                if selector.is_negated:
                    claims.pop(path, None)
                else:
                    claims.setdefault(path, []).extend(more)
        return claims

    def _match_pattern(self, selector: Selector, path: str) -> Match | None:
        index, text = self.index, selector.text
        if text in KEYWORDS:
            is_own, is_standard = index.is_own(path), index.is_standard(path)
            holds = {"own": is_own, "std": is_standard, "third-party": not (is_own or is_standard)}
            return Match(_KEYWORD_RANK, selector) if holds[text] else None
        folder = index.folder_of(path) if is_relative(text) else ""
        if folder is None or (text.startswith("std/") and not index.is_standard(path)):
            return None
        pattern = Pattern(text.removeprefix("std/"), (self.architecture.folder,))
        if not (found := match_package(pattern, folder, path)):
            return None
        stars, spans = found
        elements = sum(len(span.strip("/").split("/")) for span in spans if span)
        return Match((-elements, -len(spans), -len(stars)), selector, stars)


def fixed_start(pattern: str) -> str:
    """Return the path elements of a pattern that come before its first wildcard."""
    return re.split(r"[^/]*(?:\*|\.\.\.)", pattern)[0].rstrip("/")


def most_specific(
    claims: list[tuple[_Owner, Match]], path: str, noun: str
) -> tuple[_Owner, Match] | None:
    """Choose which of several owners gets a package. Raise GodepsError on a tie."""
    if not claims:
        return None
    owner, best = max(claims, key=lambda claim: claim[1].specificity)
    for other, found in claims:
        if other != owner and found.specificity == best.specificity:
            raise GodepsError(
                f"{found.selector.place}: {found.selector.text!r} and {best.selector.text!r} "
                f"({best.selector.place}) both match {path}, which can be in one {noun} only; "
                "make one of them more specific, or take the package out of one with '!'"
            )
    return owner, best
