"""Gets the content ids of many files, without reading those that have not changed.

Hashing would be a fifth of a warm run. So, as git does in its index, the cache keeps the ids under
the files' stat data. There is one entry for each folder, which keeps the look-up cheap.
"""

import hashlib
import marshal
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from typing import TYPE_CHECKING

from godeps.sources.folder import FolderTree
from godeps.sources.tree import Tree, content_id

if TYPE_CHECKING:
    from godeps.sources.cache import Cache

_SETTLING_NS = 3 * 10**9
"""A file this new could be edited again within one tick of its clock, which on FAT is 2 s."""
_STAT_DATA = attrgetter("st_ctime_ns", "st_mtime_ns", "st_size", "st_ino")


def content_ids(tree: Tree, paths: Sequence[str], cache: "Cache | None" = None) -> dict[str, str]:
    """Return the ids by path. A file that cannot be read is left out."""
    # Windows gives no time of the last change, and an edit may restore the modification time.
    if not cache or not isinstance(tree, FolderTree) or sys.platform == "win32":
        return _hashed(tree, paths)
    by_folder = defaultdict(list)
    for path in paths:
        by_folder[path.rpartition("/")[0]].append(path)
    # Stat comes before reading, so an edit in between is stored under a key that never recurs.
    keys = [_stat_key(tree, folder) for folder in by_folder.values()]
    known = cache.get([key for key in keys if key])
    ids: dict[str, str] = {}
    for folder, key in zip(by_folder.values(), keys, strict=True):
        if key in known:
            ids.update(zip(folder, known[key].decode().split(), strict=True))
            continue
        ids |= (found := _hashed(tree, folder))
        if key and len(found) == len(folder):
            cache.put(key, " ".join(found.values()).encode())
    return ids


def _hashed(tree: Tree, paths: Sequence[str]) -> dict[str, str]:
    ids = {}
    for path in paths:
        with suppress(OSError):
            ids[path] = tree.known_id(path) or content_id(tree.read(path))
    return ids


def _stat_key(tree: FolderTree, paths: list[str]) -> str:
    """Return a key that any edit of these files changes, or "" if there can be none yet."""
    settled = time.time_ns() - _SETTLING_NS
    try:
        stats = [*map(_STAT_DATA, map(tree.stat, paths))]
    except OSError:
        return ""
    # A store or an image that sets all times to the epoch leaves nothing to tell an edit by.
    changed, modified, _, _ = zip(*stats, strict=True)
    if min(changed) <= _SETTLING_NS or max(changed + modified) >= settled:
        return ""
    data = marshal.dumps((str(tree.root), paths, stats), 2)  # Later versions depend on identity.
    return f"stat{hashlib.sha1(data, usedforsecurity=False).hexdigest()}"
