"""Keeps the facts of one tree's files by path, so that each file is read once."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing

from godeps.golang.build.target import Target
from godeps.golang.cache.by_content import FactsByContent, is_usable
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
        for _ in self.reading(paths, target):
            pass
        return {path: self._facts[path] for path in paths}

    def reading(self, paths: Iterable[str], target: Target | None) -> Iterator[list[str]]:
        """Read those files that `read` would have to, and yield their paths batch by batch.

        Workers go on parsing while the caller works with a batch.
        """
        known, ids = self._facts, self.content_ids
        if missing := [path for path in paths if not is_usable(known.get(path), target)]:
            with closing(self._by_content.fetch(self._tree, missing, target)) as batches:
                for batch in batches:
                    for path, key, facts in batch:
                        known[path] = facts
                        # If a file was edited between two tiers, its first id shows that.
                        if key and path not in ids:
                            ids[path] = key
                    yield [path for path, _, _ in batch]
