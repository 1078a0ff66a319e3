"""Keeps on disk what follows from the bytes of one file, so that it need not be read again."""

from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path

from godeps.golang.cache.on_disk import checked_cache
from godeps.sources.tree import content_id


def by_content(
    folder: Path | None,
    work: Callable[[bytes], bytes],
    ids: Mapping[str, str],
    read: Callable[[str], bytes],
) -> dict[str, bytes]:
    """Return by path `work(read(path))` for files with these content ids.

    `work` must be a function of `golang/check/` or `golang/syntax/`, whose code the keys include.
    """
    if not (folder and ids):
        return {path: work(read(path)) for path in ids}
    found, kind = {}, work.__name__
    with closing(checked_cache(folder)) as cache:
        stored = cache.get([kind + key for key in ids.values()])
        for path, key in ids.items():
            if (data := stored.get(kind + key)) is None:
                # The file may have been edited since it got its id.
                data = work(content := read(path))
                cache.put(kind + content_id(content), data)
            found[path] = data
    return found
