"""Tells what git tracks in a work tree.

The index is read without git, which many containers lack and which refuses another user's folder.
A run that did not know the index would judge ignored code, and take an empty submodule for deleted
code. Neither dulwich nor pygit2 opens a split or sparse index, and both are slow to load.
"""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from godeps.sources.git.index_format import REGULAR, Index, IndexEntry, parse_index

_SHA256 = re.compile(rb"^\s*objectformat\s*=\s*sha256", re.IGNORECASE | re.MULTILINE)


def git_folders(work_tree: Path) -> tuple[Path, Path]:
    """Return a work tree's own git folder, and the one that it shares with linked work trees."""
    own = work_tree / ".git"
    if os.path.isfile(own):
        own = work_tree / _line_in(own).removeprefix("gitdir: ")
    return own, own / _line_in(own / "commondir") if os.path.isfile(own / "commondir") else own


def is_at(work_tree: Path, commit: str) -> bool:
    """Tell whether HEAD is plainly this commit. If not, only git can tell for sure."""
    with suppress(OSError):
        own, shared = git_folders(work_tree)
        head = _line_in(own / "HEAD")
        return commit == (_line_in(shared / head[5:]) if head.startswith("ref: ") else head)
    return False


def read_index(work_tree: Path) -> Index | None:
    """Return None if it cannot be read, but raise GitError if the disk may then lack some files."""
    try:
        own, shared = git_folders(work_tree)
        if not (own / "index").exists():
            return Index([], []) if (own / "HEAD").exists() else None
    except (OSError, ValueError):
        return None
    with suppress(OSError, ValueError):
        id_bytes = 32 if _SHA256.search((shared / "config").read_bytes()) else 20
        return _parsed(own, (own / "index").read_bytes(), id_bytes)
    # Git lists a sparse index. Of a damaged one it may list a part, which beats a silent gap.
    signs = (work_tree / ".gitmodules", own / "info/sparse-checkout")
    return _ask_git(work_tree) if any(map(os.path.exists, signs)) else None


@lru_cache(maxsize=4)  # A run asks about the same index several times.
def _parsed(folder: Path, content: bytes, id_bytes: int) -> Index:
    return parse_index(content, id_bytes, lambda id: (folder / f"sharedindex.{id}").read_bytes())


def _ask_git(work_tree: Path) -> Index:
    from godeps.sources.git.command import Git

    index = Index([], [])
    for line in Git(work_tree).records("ls-files", "-z", "--stage", "-v"):
        fields, _, path = line.partition("\t")
        tag, mode, object_id, _ = fields.split()
        entry = IndexEntry(path, int(mode, 8), object_id, tag == "S" or tag.islower())
        index.names.append(path.encode(errors="surrogateescape"))
        if entry.is_unwatched or entry.mode not in REGULAR:
            index.special.append(entry)
    return index


def _line_in(file: Path) -> str:
    return file.read_text("utf-8", "surrogateescape").rstrip("\n")
