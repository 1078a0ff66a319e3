"""A tree for a repository that someone has just cloned, whose links may lead anywhere."""

import os
from dataclasses import dataclass
from pathlib import Path

from godeps.sources.folder import FolderTree


@dataclass(frozen=True)
class ConfinedTree(FolderTree):
    """What is read here gets committed or published, so no link may bring in an outside file."""

    limit: Path

    def read(self, path: str) -> bytes:
        named = os.path.normpath(self._on_disk(path))
        if (real := os.path.realpath(named)) != named and not Path(real).is_relative_to(self.limit):
            raise OSError(0, "it is a link that leaves the project")
        return super().read(path)
