"""Opens the disk caches, whose keys include the version of the code that fills them."""

import hashlib
import os
import sys
from functools import cache
from glob import escape, iglob
from importlib.util import find_spec
from pathlib import Path

from godeps.golang.facts import Tier
from godeps.sources.cache import Cache

# All that parsing and serialising import, relative to the godeps package. A test keeps it complete.
_PARSER_SOURCES = (
    "errors.py", "golang/facts.py", "golang/build/*", "golang/cache/*", "golang/scan/*",
    "sources/*",
)  # fmt: skip
_ANSWER_SOURCES = (
    "analysis/*", "analysis/cycles/*",
    "architecture/components/*", "architecture/selectors/*",
    "commands/show/*", "golang/*/*", "query/*", "reports/*", "reports/show/*", "split/source/*",
)  # fmt: skip
_GATE_SOURCES = (
    "analysis/cycles/tangles.py", "analysis/multimap.py", "golang/graphs/cyclic.py",
    "golang/load/declared_names.py", "golang/load/packages.py", "golang/syntax/outline.py",
    "golang/syntax/trees.py",
)  # fmt: skip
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
    return Cache(folder, prefix=f"{_parser_version()}a{_version(_ANSWER_SOURCES)}")


def checked_cache(folder: Path) -> Cache:
    """Return the cache for what the checker finds."""
    return Cache(folder, prefix=f"{_parser_version()}c{_version(_CHECKER_SOURCES)}")


def gate_cache(folder: Path) -> Cache:
    """Return the cache for what each `check` works out from the facts. It is quick to open."""
    return Cache(folder, prefix=f"{_parser_version()}g{_version(_GATE_SOURCES)}")


@cache
def _parser_version() -> str:
    """Hash the code that makes facts, so that nobody has to remember to raise a version number."""
    files = _files(_PARSER_SOURCES)
    for name in "tree_sitter", "tree_sitter_go":
        if (spec := find_spec(name)) and spec.origin:
            # This has the version. importlib.metadata would add a tenth to a warm run.
            files += sorted(iglob(f"{escape(os.path.dirname(spec.origin))}-*.dist-info/METADATA"))
    return _digest(files)


@cache
def _version(patterns: tuple[str, ...]) -> str:
    return _digest(_files(patterns))


def _files(patterns: tuple[str, ...]) -> list[str]:
    """pathlib's glob would take a hundredth of a warm run."""
    top = escape(str(Path(__file__).parents[2]))
    return sorted(file for pattern in patterns for file in iglob(f"{top}/{pattern}"))


def _digest(files: list[str]) -> str:
    digest = hashlib.sha1(repr(sys.version_info[:2]).encode(), usedforsecurity=False)
    for path in filter(os.path.isfile, files):
        with open(path, "rb", buffering=0) as file:
            digest.update(file.read())
    return digest.hexdigest()[:16]
