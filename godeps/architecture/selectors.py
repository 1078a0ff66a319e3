"""Matches packages against selectors, for rules, components and the arguments of commands."""

from collections.abc import Iterable, Iterator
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


class Matcher:
    """Applies the selectors of one config to the packages of one project."""

    def __init__(self, architecture: Architecture, index: PackageIndex) -> None:
        self.architecture, self.index = architecture, index
        self._matches: dict[tuple[str, str], Match | None] = {}
        self._components: dict[str, tuple[str, Match] | None] = {}

    def select(self, selectors: Iterable[Selector], paths: Iterable[str]) -> set[str]:
        """Return those of the import paths that the list names."""
        candidates = set(paths)
        chosen: set[str] = set()
        for selector in selectors:
            pool = chosen if selector.is_negated else candidates - chosen
            found = {path for path in pool if self.match(selector, path)}
            chosen = chosen - found if selector.is_negated else chosen | found
        return chosen

    def match(self, selector: Selector, path: str) -> Match | None:
        """Match one selector, whether it is negated or not."""
        if selector.text in self.architecture.components:
            name, found = self._component(path) or (None, None)
            return Match(found.specificity, selector) if found and name == selector.text else None
        if (key := (selector.text, path)) not in self._matches:
            self._matches[key] = self._match_pattern(selector, self.index.importable(path))
        return (found := self._matches[key]) and found._replace(selector=selector)

    def component_of(self, path: str) -> str | None:
        """Return the declared component of a package. Raise GodepsError if two claim it alike."""
        found = self._component(path)
        return found[0] if found else None

    def _component(self, path: str) -> tuple[str, Match] | None:
        if path not in self._components:
            claims = [(n, m) for n in self.architecture.components for m in self._claims(n, path)]
            self._components[path] = most_specific(claims, path, "component")
        return self._components[path]

    def _claims(self, name: str, path: str) -> Iterator[Match]:
        """Yield the selectors of a component that match, less those that a `!` takes back."""
        claims: list[Match] = []
        for selector in self.architecture.components[name]:
            if selector.text in self.architecture.components:
                found = list(self._claims(selector.text, path))
            else:
                found = [*filter(None, [self.match(selector, path)])]
            claims = [] if found and selector.is_negated else claims + found
        yield from claims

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
