"""Keeps on disk what follows from the bytes of one file, so that it need not be read again."""

from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path

from godeps.golang.cache.on_disk import checked_cache
from godeps.sources.cache import Cache
from godeps.sources.tree import content_id


def derived(
    folder: Path | None,
    work: Callable[[bytes], bytes],
    ids: Mapping[str, str],
    read: Callable[[str], bytes],
    open_cache: Callable[[Path], Cache] = checked_cache,
) -> dict[str, bytes]:
    """Return by path `work(read(path))` for files with these content ids.

    The code of `work` must be among the sources that the cache's keys include.
    """
    if not (folder and ids):
        return {path: work(read(path)) for path in ids}
    found, kind = {}, work.__name__
    with closing(open_cache(folder)) as cache:
        stored = cache.get([kind + key for key in ids.values()])
        for path, key in ids.items():
            if (data := stored.get(kind + key)) is None:
                # The file may have been edited since it got its id.
                data = work(content := read(path))
                cache.put(kind + content_id(content), data)
            found[path] = data
    return found
