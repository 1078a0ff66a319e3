"""Opens the disk cache of facts, whose keys include the version of the parser."""

import hashlib
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from godeps.golang.facts import Detail
from godeps.sources.cache import Cache

# All that parsing and serialising import, relative to the godeps package. A test keeps it complete.
_PARSER_SOURCES = (
    "errors.py", "golang/facts.py", "golang/build/*", "golang/cache/*", "golang/parse/*",
    "sources/*",
)  # fmt: skip


def fact_cache(folder: Path, detail: Detail) -> Cache:
    """Return the cache for facts that this parser read at this level of detail."""
    return Cache(folder, prefix=f"{_parser_version()}{int(detail)}")


@cache
def _parser_version() -> str:
    """Hash the code that makes facts, so that nobody has to remember to raise a version number."""
    files = sorted(
        f for pattern in _PARSER_SOURCES for f in Path(__file__).parents[2].glob(pattern)
    )
    for name in "tree_sitter", "tree_sitter_go":
        if (spec := find_spec(name)) and spec.origin:
            files += sorted(Path(spec.origin).parent.glob("_binding*"))
    digest = hashlib.sha1(repr(sys.version_info[:2]).encode(), usedforsecurity=False)
    for file in files:
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
