"""Stores bytes by key on disk. An entry may be lost at any time, but is never returned damaged."""

import hashlib
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

MAX_CACHE_BYTES = 256 << 20
_FILE_NAME = "facts-1.sqlite"
_WAIT_SECONDS = 1.0
_SELECT = "SELECT key, used, checksum, value FROM (VALUES %s) CROSS JOIN entries ON key = column1"
_KEYS_PER_QUERY = 500
_FAILURES = (sqlite3.Error, OSError, ValueError, MemoryError)
_NO_DAMAGE = (
    sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM,
)  # fmt: skip


def default_cache_folder() -> Path:
    """Return godeps' folder in the place where this system keeps a user's caches."""
    if base := os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"):
        return Path(base, "godeps")
    below_home = "Library/Caches" if sys.platform == "darwin" else ".cache"
    return Path(os.path.expanduser("~"), below_home, "godeps")


def digest(data: object) -> str:
    """Return a key for plain data. It must hold no set, since their order varies."""
    return hashlib.sha1(repr(data).encode(), usedforsecurity=False).hexdigest()


class Cache:
    """A key-value store of limited size.

    SQLite keeps it safe when runs overlap or are killed. After any failure it acts as if it were
    empty.
    """

    def __init__(self, folder: Path, prefix: str = "", max_bytes: int = MAX_CACHE_BYTES) -> None:
        """`prefix` sets its keys apart from those of other users of the folder."""
        self._prefix = prefix
        self._path = folder / _FILE_NAME
        self._max_bytes = max_bytes
        self._today = int(time.time()) // 86400
        self._database: sqlite3.Connection | None = None
        self._has_failed = False
        self._added: list[tuple[str, int, int, bytes]] = []
        self._added_bytes = 0
        self._used: list[tuple[int, str]] = []

    def exists(self) -> bool:
        return os.path.exists(self._path)

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        """Return the values of those keys that are present and undamaged."""
        found = {}
        try:
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                if not (database := self._open()):
                    break
                asked = {self._prefix + key: key for key in keys[start : start + _KEYS_PER_QUERY]}
                query = _SELECT % ",".join(["(?)"] * len(asked))
                for key, used, checksum, value in database.execute(query, [*asked]):
                    is_sound = key in asked and isinstance(value, bytes)
                    if is_sound and checksum == _checksum(key, value):
                        found[asked[key]] = value
                        if used != self._today:
                            self._used.append((self._today, key))
        except _FAILURES as error:
            self._give_up(error)
        return found

    def put(self, key: str, value: bytes) -> None:
        """Add an entry. It is written by `close`, unless too much has been added since the last."""
        self._added_bytes += len(value)
        # Eviction would leave no more than half anyway.
        if not self._has_failed and self._added_bytes <= self._max_bytes // 2:
            key = self._prefix + key
            self._added.append((key, self._today, _checksum(key, value), value))

    def close(self) -> None:
        """Write the new entries and close the file. The next use opens it again."""
        try:
            if (self._added or self._used) and (database := self._open()):
                with database:
                    database.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?)", self._added)
                    database.executemany("UPDATE entries SET used = ? WHERE key = ?", self._used)
                    self._evict(database)
                # SQLite keeps the pages that it has freed.
                if self._path.stat().st_size > self._max_bytes:
                    database.execute("VACUUM")
        except _FAILURES as error:
            self._give_up(error)
        self._added.clear()
        self._added_bytes = 0
        self._used.clear()
        self._disconnect()

    def _open(self) -> sqlite3.Connection | None:
        if not self._database and not self._has_failed:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._path.is_symlink() or (self._path.exists() and not self._path.is_file()):
                raise OSError("not a plain file")
            self._database = sqlite3.connect(self._path, timeout=_WAIT_SECONDS)
            # Syncing is not needed, since an entry that a power cut damages fails its checksum.
            self._database.executescript(
                "PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, used, checksum, value)"
            )
        return self._database

    def _evict(self, database: sqlite3.Connection) -> None:
        """Delete the least recently used half of the entries, repeatedly, until the rest fits."""
        size = (
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        oldest = (
            "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY used, rowid "
            "LIMIT (SELECT count(*) / 2 + 1 FROM entries))"
        )
        while database.execute(size).fetchone()[0] > self._max_bytes:
            if not database.execute(oldest).rowcount:
                break

    def _give_up(self, error: Exception) -> None:
        """Stop using the cache in this run, and delete its file if the error means corruption."""
        self._has_failed = True
        self._disconnect()
        is_from_sqlite = isinstance(error, sqlite3.DatabaseError | UnicodeDecodeError)
        if is_from_sqlite and getattr(error, "sqlite_errorcode", 0) & 0xFF not in _NO_DAMAGE:
            with suppress(OSError):
                self._path.unlink()

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None


def _checksum(key: str, value: bytes) -> int:
    """The sum includes the key, so that a damaged index cannot return another entry's value."""
    return zlib.crc32(value, zlib.crc32(key.encode()))
