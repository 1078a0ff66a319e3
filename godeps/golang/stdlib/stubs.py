"""Gives the standard library's declarations as Go source, from the generated stubs.zip."""

import io
import zipfile
from functools import cache
from pathlib import Path


def standard_source(path: str) -> list[tuple[str, bytes]] | None:
    """Return the names and contents of a package's files, or None if there is no such package.

    The files have no bodies, and each import has a name. One that only some ports have starts with
    a `//go:build` line, as does one with generic methods (`go1.27`). Internal and vendored
    (`vendor/...`) packages have only the types that others rest on. `unsafe` has no source.
    """
    entries = _folders().get(path)
    if entries is None:
        return None
    return [(entry.rpartition("/")[2], _archive().read(entry)) for entry in entries]


@cache
def _archive() -> zipfile.ZipFile:
    # Forked workers would share the position of an open file, so the archive is kept in memory.
    return zipfile.ZipFile(io.BytesIO(Path(__file__).with_name("stubs.zip").read_bytes()))


@cache
def _folders() -> dict[str, list[str]]:
    folders: dict[str, list[str]] = {}
    for entry in _archive().namelist():
        folders.setdefault(entry.rpartition("/")[0], []).append(entry)
    return folders
