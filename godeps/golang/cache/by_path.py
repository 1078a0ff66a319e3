"""Keeps the facts of one tree's files by path, so that each file is read once."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing

from godeps.golang.build.target import Target
from godeps.golang.cache.by_content import FactsByContent, ReadFile, is_usable
from godeps.golang.facts import FileFacts, Tier
from godeps.sources.tree import Tree


class FactsByPath:
    """The facts of a tree's files as they were when first read. It never sees a later edit."""

    def __init__(self, tree: Tree, by_content: FactsByContent) -> None:
        self._tree = tree
        self._by_content = by_content
        self.cache_folder = by_content.cache_folder
        self.jobs = by_content.jobs
        self.progress = by_content.progress
        self._facts: dict[str, FileFacts] = {}
        self.content_ids: dict[str, str] = {}
        """These name the bytes that the facts were read from."""
        self._by_tier: dict[Tier, FactsByPath] = {}

    def at_tier(self, tier: Tier) -> "FactsByPath":
        """Return the facts of the same tree at another tier, for the files that need it."""
        if (by_content := self._by_content.at_tier(tier)) is self._by_content:
            return self
        if tier not in self._by_tier:
            self._by_tier[tier] = FactsByPath(self._tree, by_content)
            self._by_tier[tier].content_ids = self.content_ids
        return self._by_tier[tier]

    def heads(self, paths: Collection[str], target: Target | None) -> dict[str, FileFacts]:
        """Do as `read` does, but take files that are still unread only as far as their imports."""
        unread = self.at_tier(Tier.IMPORTS).read((p for p in paths if p not in self._facts), target)
        found = self.read((path for path in paths if path not in unread), target) | unread
        return {path: found[path] for path in paths}

    def read(self, paths: Iterable[str], target: Target | None = None) -> dict[str, FileFacts]:
        """Return the facts of the files. One that `target` excludes may be skipped.

        Ask for many files in one call, since they can then be parsed in parallel.
        """
        paths = list(paths)
        if unparsed := self.unparsed(paths, target):
            list(self.parsing(unparsed, target))
        return {path: self._facts[path] for path in paths}

    def unparsed(self, paths: Iterable[str], target: Target | None) -> list[str]:
        """Return those files whose facts are neither known nor in the cache."""
        known = self._facts
        if missing := [p for p in paths if not (p in known and is_usable(known[p], target))]:
            found = set(self._keep(self._by_content.look_up(self._tree, missing, target)))
            missing = [path for path in missing if path not in found]
        return missing

    def parsing(self, paths: list[str], target: Target | None) -> Iterator[list[str]]:
        """Parse files, and yield their paths batch by batch. Workers go on in between."""
        with closing(self._by_content.parse(self._tree, paths, target)) as batches:
            yield from map(self._keep, batches)

    def _keep(self, files: list[ReadFile]) -> list[str]:
        for path, key, facts in files:
            self._facts[path] = facts
            # If a file was edited between two tiers, its first id shows that it is not current.
            if key and path not in self.content_ids:
                self.content_ids[path] = key
        return [path for path, _, _ in files]
