"""The cache of packed facts, under their file's content and the code that read it."""

import hashlib
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from godeps.golang.facts import Detail
from godeps.sources.cache import Cache


def fact_cache(folder: Path, detail: Detail) -> Cache:
    return Cache(folder, prefix=f"{_reader_version()}{int(detail)}")


@cache
def _reader_version() -> str:
    """A digest of the code that makes facts, which unlike a version number cannot be forgotten."""
    files = sorted(Path(__file__).parent.rglob("*.py"))
    for name in "tree_sitter", "tree_sitter_go":
        if (spec := find_spec(name)) and spec.origin:
            files += sorted(Path(spec.origin).parent.glob("_binding*"))
    digest = hashlib.sha1(repr(sys.version_info[:2]).encode(), usedforsecurity=False)
    for file in files:
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
