"""Finds the packages that moved or were renamed. The same imports are never evidence enough.

1. A package keeps its place in a module that has a new path.
2. Where the old source is at hand, a package is the one that has most of its code.
3. A package is the one with its name or another form of it, or the one that takes its place in a
   tree of folders that moved. The old source, if it is at hand, must bear that out.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from functools import cache, lru_cache, partial

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.renames.candidates import grouped, nearby_pairs, sharing_rare_features
from godeps.analysis.renames.commonplace import is_commonplace
from godeps.analysis.renames.matching import links
from godeps.analysis.renames.name_similarity import parent, short_name, unversioned
from godeps.analysis.renames.package_code import PackageCode
from godeps.analysis.renames.side import Side
from godeps.analysis.renames.similarity import best_matches


def match_packages(old: Side, new: Side, is_fact: bool) -> dict[str, str]:
    """Map new paths to old ones. With `is_fact`, half of a package's names must have stayed."""
    if not (old.changed and new.changed):
        return {}
    return _PackageMatcher(old, new, is_fact).run()


class _PackageMatcher:
    def __init__(self, old: Side, new: Side, is_fact: bool) -> None:
        self._old, self._new, self._is_fact = old, new, is_fact
        self._gone, self._fresh = set(old.changed), set(new.changed)
        self._was, self._now = (cache(partial(_code, side)) for side in (old, new))
        self._old_links, self._new_links = links(old.pairs), links(new.pairs)
        self._old_of: dict[str, str] = {}

    def run(self) -> dict[str, str]:
        self._follow(self._moved_modules())
        if self._old.source:
            # Plain moves go first, so that a large tree is not compared each package with each.
            self._match([pair for pair in self._candidates() if self._is_plain_move(*pair)])
            self._match([pair for pair in self._candidates() if self._has_same_code(*pair)])
        else:
            self._match(self._closest_names())
        self._follow(self._moved_trees(), needs_code=True)
        return dict(sorted(self._old_of.items()))

    def _match(self, pairs: Collection[Pair]) -> None:
        def score(was: str, now: str) -> tuple[float, ...]:
            names = self._now(now).names.overlap(self._was(was).names) if self._old.source else None
            return names.shared / (names.larger or 1) if names else 0, *self._closeness(was, now)

        self._take(best_matches((score(*pair), *pair) for pair in pairs))

    def _take(self, old_of: dict[str, str]) -> None:
        self._old_of |= old_of
        self._fresh -= old_of.keys()
        self._gone -= set(old_of.values())

    def _follow(self, trees: dict[str, str], needs_code: bool = False) -> None:
        """Match the packages that have the same place in an old tree and in its new one."""
        for was in sorted(self._gone):
            for now in (trees[top] + rest for top, rest in _splits(was) if top in trees):
                if now in self._fresh and not (needs_code and not self._is_borne_out(was, now)):
                    self._take({now: was})
                    break

    def _moved_modules(self) -> dict[str, str]:
        """Map old module paths to new ones. A baseline lists none, so its paths must tell."""
        old, new = self._old, self._new
        kept = {node for pair in old.pairs for node in pair} - self._gone
        modules = set(new.modules).difference(old.modules, [_module(p, new.modules) for p in kept])
        votes = Counter(
            (top, module)
            for was in (self._gone if old.source else self._gone & {a for a, _ in old.pairs})
            for top, rest in _splits(was)
            for module in modules
            if module + rest in self._fresh and top not in new.modules
            if (top in old.modules if old.source else _may_be_module(top, module, new.modules))
        )
        return best_matches(
            ((count, _name(top) == _name(module), -len(top)), module, top)
            for (top, module), count in votes.items()
        )

    def _moved_trees(self) -> dict[str, str]:
        """Map each folder whose matched packages all went to one other folder to that folder."""
        went_to = defaultdict(set)
        for now, was in self._old_of.items():
            for top, rest in _splits(was):
                went_to[top].add(now.removesuffix(rest) if now.endswith(rest) else "")
        ends = ((top, *homes) for top, homes in went_to.items() if len(homes) == 1)
        return {top: home for top, home in ends if home}

    def _candidates(self) -> set[Pair]:
        def features(path: str, code: PackageCode) -> list[Hashable]:
            return [tuple(path.split("/")[-2:]), _name(path), *sorted(code.names.masked)]

        olds = {path: features(path, self._was(path)) for path in self._gone}
        news = {path: features(path, self._now(path)) for path in self._fresh}
        return sharing_rare_features(olds, news).union(nearby_pairs([*olds], [*news]))

    def _is_plain_move(self, was: str, now: str) -> bool:
        before, after = self._was(was), self._now(now)
        is_same = _name(was) == _name(now) and after.declares_the_same_as(before, 1)
        return is_same and after.is_same_as(before)

    def _has_same_code(self, was: str, now: str) -> bool:
        before, after = self._was(was), self._now(now)
        if _is_other_form(was, now):
            return self._is_borne_out(was, now)
        if self._is_fact and not after.declares_the_same_as(before, 0.5):
            return False
        # A diff shows what changed in a package that it takes as moved, so it risks less.
        is_alike = self._is_fact and after.declares_the_same_as(before, 1)
        return (is_alike and after.has_something_of(before)) or after.is_same_as(before)

    def _is_borne_out(self, was: str, now: str) -> bool:
        if not self._old.source:
            return True
        before, after = self._was(was), self._now(now)
        return after.declares_the_same_as(before, 0.5 * self._is_fact) and (
            after.has_something_of(before) or after.is_same_as(before)
        )

    def _closest_names(self) -> list[Pair]:
        """Pair each old path with the new one that is closer to it than all others, if one is."""
        olds, news = self._gone, self._fresh
        pairs = sharing_rare_features(*({p: _forms(p) for p in side} for side in (olds, news)))
        for both in grouped(olds, news, _name, _name):
            pairs.update(nearby_pairs(*both))
        ranked = defaultdict(list)
        for was, now in pairs:
            if _is_other_form(was, now):
                ranked[was].append((self._closeness(was, now), now))
        best = {was: sorted(found, reverse=True)[:2] for was, found in ranked.items()}
        return [(was, a[1]) for was, (a, *rest) in best.items() if not rest or rest[0][0] < a[0]]

    def _closeness(self, was: str, now: str) -> tuple[int, ...]:
        """Rank namesakes. One shared edge says nothing, since a new breach has that too."""
        before, after = set(was.split("/")), set(now.split("/"))
        return (
            _name(was) == _name(now),
            sum(now.endswith(rest) for _, rest in _splits(was)),
            before <= after or after <= before,
            len(self._old_links[was] & self._new_links[now]) > 1,
        )


def _code(side: Side, path: str) -> PackageCode:
    return PackageCode(side.source(path) if side.source else "", _name(path))


def _splits(path: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut a path into a folder and the rest, starting with the whole path."""
    cuts = [len(path), *(cut.start() for cut in reversed([*re.finditer("/|_test$", path)]))]
    return ((path[:cut], path[cut:]) for cut in cuts)


def _module(path: str, modules: Collection[str]) -> str | None:
    return next((top for top, _ in _splits(path) if top in modules), None)


def _may_be_module(path: str, new_path: str, modules: Collection[str]) -> bool:
    return not _module(path, modules) or unversioned(path) == unversioned(new_path)


def _name(path: str) -> str:
    return short_name(path, is_path=True)


def _is_other_form(was: str, now: str) -> bool:
    """Tell whether both have one name, or are siblings of which one has another form of it."""
    is_form = _stem(_name(was)) in _forms(now) or _stem(_name(now)) in _forms(was)
    return _name(was) == _name(now) or (is_form and _folder(was) == _folder(now))


def _folder(path: str) -> str:
    return parent(path, is_path=True)


def _stem(name: str) -> str:
    return re.sub(r"(?<=..)(ies|ing|es|s|e|y)?(v?\d+)?$|[-_.]", "", name.lower())


@lru_cache(4096)
def _forms(path: str) -> list[str]:
    """Return the stem of a package's name, whole and without a usual prefix or suffix."""
    name = re.sub("[-_.]", "", _name(path).lower())
    parts = [(name[:cut], name[cut:]) for cut in range(2, len(name) - 1)]
    parts += [(end, start) for start, end in parts]
    usual = ("old", "legacy", _name(_folder(path)))
    rests = [rest for rest, affix in parts if affix in usual or is_commonplace(affix)]
    return [_stem(form) for form in (_name(path), *rests)]
