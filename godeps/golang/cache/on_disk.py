"""Opens the disk caches, whose keys include the version of the code that fills them."""

import hashlib
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from godeps.golang.facts import Tier
from godeps.sources.cache import Cache

# All that parsing and serialising import, relative to the godeps package. A test keeps it complete.
_PARSER_SOURCES = (
    "errors.py", "golang/facts.py", "golang/build/*", "golang/cache/*", "golang/scan/*",
    "sources/*",
)  # fmt: skip
_ANSWER_SOURCES = ("analysis/cycles/costs.py", "golang/*/*", "split/source/*")
_CHECKER_SOURCES = (
    "golang/check/*",
    "golang/names/*",
    "golang/stdlib/*",
    "golang/syntax/*",
    "golang/types/*",
)


def fact_cache(folder: Path, tier: Tier) -> Cache:
    """Return the cache for facts that this parser read at this tier."""
    return Cache(folder, prefix=f"{_parser_version()}{int(tier)}")


def answer_cache(folder: Path) -> Cache:
    """Return the cache for small answers that take parsing, such as the uses of an edge."""
    return Cache(folder, prefix=f"{_parser_version()}a{_answers_version()}")


def checked_cache(folder: Path) -> Cache:
    """Return the cache for what the checker finds."""
    return Cache(folder, prefix=f"{_parser_version()}c{_digest(_files(_CHECKER_SOURCES))}")


@cache
def _answers_version() -> str:
    return _digest(_files(_ANSWER_SOURCES))


@cache
def _parser_version() -> str:
    """Hash the code that makes facts, so that nobody has to remember to raise a version number."""
    files = _files(_PARSER_SOURCES)
    for name in "tree_sitter", "tree_sitter_go":
        if (spec := find_spec(name)) and spec.origin:
            files += sorted(Path(spec.origin).parent.glob("_binding*"))
    return _digest(files)


def _files(patterns: tuple[str, ...]) -> list[Path]:
    return sorted(file for pattern in patterns for file in Path(__file__).parents[2].glob(pattern))


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha1(repr(sys.version_info[:2]).encode(), usedforsecurity=False)
    for file in files:
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
