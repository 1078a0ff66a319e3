"""Read a project without following a symbolic link out of it."""

import os
from dataclasses import dataclass
from pathlib import Path

from godeps.sources.folder import FolderTree


@dataclass(frozen=True)
class ConfinedTree(FolderTree):
    """A folder that refuses to read a file through a link that leads outside `limit`.

    Diagrams get committed or published, and the links in a freshly cloned repository may lead to
    any private file on the machine.
    """

    limit: Path

    def read(self, path: str) -> bytes:
        named = os.path.normpath(self._on_disk(path))
        if (real := os.path.realpath(named)) != named and not Path(real).is_relative_to(self.limit):
            raise OSError(0, "it is a link that leaves the project")
        return super().read(path)
