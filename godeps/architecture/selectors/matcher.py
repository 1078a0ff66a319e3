"""Matches packages against selectors, for rules, components and the arguments of commands."""

import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from godeps.architecture.model import KEYWORDS, Architecture, Selector
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.errors import GodepsError
from godeps.golang.build.selection import Pattern, is_relative, match_package
from godeps.sources.tree import below

_Owner = TypeVar("_Owner")

_LAST = "\U0010ffff"
"""No character sorts after this one."""


class SelectorMatch(NamedTuple):
    """How a selector matches a package."""

    specificity: tuple[int, int, int]
    """It is higher where `...` stands for fewer path elements, then with fewer wildcards."""
    stars: tuple[str, ...] = ()
    """The path elements that its `*` stand for."""


_BY_KEYWORD = SelectorMatch((-(1 << 30), 0, 0))

Claim = tuple[_Owner, Selector, SelectorMatch]
"""A component or a group, with the selector by which it wants a package."""


class Matcher:
    """Applies the selectors of one config to the packages of one project."""

    def __init__(
        self, architecture: Architecture, index: PackageIndex, refuses_ties: bool = True
    ) -> None:
        """Without `refuses_ties`, the first of two equal claims wins, as old revisions need."""
        self.architecture, self.index, self._refuses_ties = architecture, index, refuses_ties
        self._matches: dict[str, dict[str, SelectorMatch]] = {}
        self._known_claims: Mapping[str, Claim[str]] | None = None

    def select(self, selectors: Iterable[Selector], paths: Iterable[str]) -> set[str]:
        """Return those of the import paths that the list names."""
        candidates = frozenset(paths)
        chosen: set[str] = set()
        for selector in selectors:
            found = self.matches(selector, candidates).keys()
            chosen = chosen - found if selector.is_negated else chosen | found
        return chosen

    def matches(self, selector: Selector, paths: Collection[str]) -> Mapping[str, SelectorMatch]:
        """Match one selector, whether it is negated or not, against many import paths."""
        known = self._known_matches(selector)
        if paths is self.index.paths:
            return known
        found = (
            (p, known.get(p) if p in self.index.paths else self._match(selector, p)) for p in paths
        )
        return {path: match for path, match in found if match}

    def match(self, selector: Selector, path: str) -> SelectorMatch | None:
        return self.matches(selector, [path]).get(path)

    def component_of(self, path: str) -> str | None:
        """Return the declared component of a package. Raise GodepsError if two claim it alike."""
        found = self._component(path)
        return found[0] if found else None

    def known_claims(self) -> Mapping[str, Claim[str]]:
        """Return the winning claim to each package of the index. Raise GodepsError on a tie."""
        if self._known_claims is None:
            self._known_claims = self._claims(self.index.paths)
        return self._known_claims

    def most_specific(
        self, claims: Sequence[Claim[_Owner]], path: str, noun: str
    ) -> Claim[_Owner] | None:
        """Choose which of several owners gets a package. Raise GodepsError on a tie."""
        if len(claims) < 2:
            return claims[0] if claims else None
        owner, best, match = max(claims, key=lambda claim: claim[2].specificity)
        for other, selector, found in claims:
            if self._refuses_ties and other != owner and found.specificity == match.specificity:
                raise GodepsError(
                    f"{selector.location}: {selector.text!r} and {best.text!r} "
                    f"({best.location}) both match {path}, which can be in one {noun} only; "
                    "make one of them more specific, or take the package out of one with '!'"
                )
        return owner, best, match

    def _known_matches(self, selector: Selector) -> dict[str, SelectorMatch]:
        """Match all of the index's packages at once, since many rules may share a selector."""
        if (text := selector.text) not in self._matches:
            self._matches[text] = dict(self._find_known(selector))
        return self._matches[text]

    def _find_known(self, selector: Selector) -> Iterator[tuple[str, SelectorMatch]]:
        text = selector.text
        if text in self.architecture.components:
            claims = self.known_claims().items()
            yield from (
                (p, SelectorMatch(m.specificity)) for p, (name, _, m) in claims if name == text
            )
            return
        if text == "own":
            yield from ((path, _BY_KEYWORD) for _, path in self.index.by_folder)
            return
        if text in (*KEYWORDS, "all") or text.startswith("std/"):
            candidates = [*self.index.paths]
        else:
            start, packages = fixed_start(text), self.index.by_path
            # Most selectors are a path, perhaps with `/...`, and need no regular expression.
            is_exact, is_tree = text == start, text == f"{start}/..."
            if is_relative(text):
                start = posixpath.normpath(posixpath.join("/", self.architecture.folder, start))[1:]
                packages = self.index.by_folder
            near = packages[
                bisect_left(packages, (start,)) : bisect_left(packages, (start + _LAST,))
            ]
            if is_exact or is_tree:
                for name, path in near:
                    if name == start or (is_tree and below(name, start)):
                        yield path, _plain_match(_depth(name) - _depth(start), is_tree)
                return
            candidates = [path for _, path in near]
        yield from ((p, match) for p in candidates if (match := self._match(selector, p)))

    def _match(self, selector: Selector, path: str) -> SelectorMatch | None:
        if selector.text not in self.architecture.components:
            return self._match_pattern(selector.text, self.index.importable(path))
        name, _, found = self._component(path) or (None, None, None)
        return SelectorMatch(found.specificity) if found and name == selector.text else None

    def _component(self, path: str) -> Claim[str] | None:
        return (self.known_claims() if path in self.index.paths else self._claims([path])).get(path)

    def _claims(self, paths: Collection[str]) -> dict[str, Claim[str]]:
        """Return the most specific claim that a component lays to each of these packages."""
        claims: dict[str, list[Claim[str]]] = defaultdict(list)
        for name in self.architecture.components:
            for path, found in self._claims_of(name, paths).items():
                claims[path] += [(name, selector, match) for selector, match in found]
        best = ((p, self.most_specific(claims[p], p, "component")) for p in sorted(claims))
        return {path: claim for path, claim in best if claim}

    def _claims_of(
        self, name: str, paths: Collection[str]
    ) -> dict[str, list[tuple[Selector, SelectorMatch]]]:
        """Return the matches of a component's selectors, less those that a `!` takes back."""
        claims: dict[str, list[tuple[Selector, SelectorMatch]]] = defaultdict(list)
        for selector in self.architecture.components[name]:
            if selector.text in self.architecture.components:
                found = self._claims_of(selector.text, paths)
            else:
                found = {p: [(selector, m)] for p, m in self.matches(selector, paths).items()}
            for path, matches in found.items():
                if selector.is_negated:
                    claims.pop(path, None)
                else:
                    claims[path] += matches
        return claims

    def _match_pattern(self, text: str, path: str) -> SelectorMatch | None:
        index = self.index
        if text == "own":
            return _BY_KEYWORD if index.is_own(path) else None
        if text == "std":
            return _BY_KEYWORD if index.is_standard(path) else None
        if text == "third-party":
            return None if index.is_own(path) or index.is_standard(path) else _BY_KEYWORD
        folder = index.folder_of(path) if is_relative(text) else ""
        if folder is None or (text.startswith("std/") and not index.is_standard(path)):
            return None
        pattern = Pattern(text.removeprefix("std/"), (self.architecture.folder,))
        if not (found := match_package(pattern, folder, path)):
            return None
        stars, spans = found
        elements = sum(len(span.strip("/").split("/")) for span in spans if span.strip("/"))
        return SelectorMatch((-elements, -len(spans), -len(stars)), stars)


@cache
def _plain_match(elements: int, is_tree: bool) -> SelectorMatch:
    return SelectorMatch((-elements, -is_tree, 0))


def _depth(path: str) -> int:
    return path.count("/") + 1 if path else 0


def example_of(pattern: str) -> str:
    """Return an import path that a pattern of import paths would match."""
    return re.sub(r"\*+|\.\.\.", "x", pattern.removeprefix("std/"))


def fixed_start(pattern: str) -> str:
    """Return the path elements of a pattern that come before its first wildcard."""
    return re.split(r"[^/]*(?:\*|\.\.\.)", pattern)[0].rstrip("/")
