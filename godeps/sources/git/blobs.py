"""Reads the contents of files from git's objects, and fetches those that a partial clone lacks."""

import os
import posixpath
import subprocess
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from godeps.sources.git.command import Git, GitError
from godeps.sources.git.filters import ATTRIBUTES, filter_names, smudge_drivers, smudged
from godeps.sources.git.index_format import LINK, REGULAR, IndexEntry
from godeps.sources.tree import check_size, is_blob

# These are the options with which git fetches a missing object, less the housekeeping.
_FETCH = (
    *("-c", "fetch.negotiationAlgorithm=noop", "-c", "gc.auto=0", "-c", "maintenance.auto=false"),
    *("fetch", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no"),
    *("--filter=blob:none", "--stdin", "--end-of-options"),
)
_SOURCE_SUFFIXES = (".go", ".baseline")
_SOURCE_NAMES = ("go.mod", "go.work", "modules.txt", "BUILD", "BUILD.bazel", "godeps.toml")


def is_source(entry: IndexEntry) -> bool:
    """Tell whether a graph or the gate may need this file."""
    name = entry.path.rpartition("/")[2]
    return entry.mode == LINK or name.endswith(_SOURCE_SUFFIXES) or name in _SOURCE_NAMES


class Blobs:
    """The contents of some files of a commit, or of the index if `commit` is None."""

    def __init__(self, git: Git, commit: str | None, entries: list[IndexEntry]) -> None:
        self.entries = entries
        self._git, self._commit = git, commit
        self._reader: subprocess.Popen[bytes] | None = None
        self._stop: Callable[[], object] = lambda: None
        self._failure: str | None = None
        self._smudged: dict[str, bytes] = {}

    def read(self, entry: IndexEntry) -> bytes:
        """Return what a checkout would write, apart from its line ends.

        Raise GitError if git cannot give the content, and OSError if it is too large.
        """
        content = self.read_stored(entry)
        if not self.is_filtered(entry):
            return content
        if entry.path not in self._smudged:
            self._smudged[entry.path] = smudged(self._git, entry, self._filters[entry.path])
        check_size(len(self._smudged[entry.path]))
        return self._smudged[entry.path]

    def is_filtered(self, entry: IndexEntry) -> bool:
        """Tell whether a checkout would write something else than the file's object holds."""
        return entry.path in self._filters

    def read_stored(self, entry: IndexEntry) -> bytes:
        """Return the content of the file's object, with no filter applied."""
        content = self._read(entry.id)
        if content is None and self._failure is None:
            try:
                self._fetch_with(entry)
                content = self._read(entry.id)
            except GitError as error:
                self._failure = f"the clone is partial, and {error}"
        if content is None:
            cause = self._failure or "it is missing or damaged; `git fsck` tells more"
            raise GitError(f"git cannot give its object {entry.id[:12]}: {cause}")
        return content

    def close(self) -> None:
        self._stop()
        self._reader = None

    @cached_property
    def _filters(self) -> dict[str, str]:
        """Return the filter of each file that has one which this machine can run."""
        if not (drivers := smudge_drivers(self._git)):
            return {}
        files = [entry for entry in self.entries if entry.mode in REGULAR]
        attribute_files = [e for e in files if posixpath.basename(e.path) == ATTRIBUTES]
        for entry in attribute_files:
            with suppress(GitError, OSError):  # A file that stays encoded is reported as broken.
                self.read_stored(entry)  # A partial clone fetches it.
        paths = (entry.path for entry in files)
        names = filter_names(self._git, paths, attribute_files, with_disk=not self._commit)
        return {path: name for path, name in names.items() if name in drivers}

    def _read(self, object_id: str) -> bytes | None:
        if not self._reader:
            # Left to itself, git would make one fetch for each file.
            self._reader = self._git.offline().start("cat-file", "--batch")
            self._stop = weakref.finalize(self, _end, self._reader, os.getpid())
        requests, answers = self._reader.stdin, self._reader.stdout
        assert requests is not None
        assert answers is not None
        with suppress(OSError):  # If git has died, the empty answer shows it.
            os.write(requests.fileno(), f"{object_id}\n".encode())
        *_, size = [b"", *answers.readline().split()]
        if size.isdigit():
            try:
                check_size(int(size))
            except OSError:
                self.close()
                raise
            if is_blob(content := answers.read(int(size) + 1)[:-1], object_id):
                return content
        self.close()
        return None

    def _fetch_with(self, needed: IndexEntry) -> None:
        """Fetch a file, and in the same request all missing ones that may be needed next."""
        if not (remotes := self._promisor_remotes()):
            return
        revision = self._commit or "HEAD"
        listing = ("rev-list", "--objects", "--no-walk", "--missing=print", revision, "--")
        missing = {line[1:] for line in self._git.run(*listing).split("\n") if line[:1] == "?"}
        suffix = posixpath.splitext(needed.path)[1]  # Links may lead to files of any kind.
        endings = (ATTRIBUTES, ".gitignore", *filter(None, [suffix]))
        alike = (entry for entry in self.entries if entry.path.endswith(endings))
        wanted = {e.id for e in (*alike, *filter(is_source, self.entries))} & missing
        given = "".join(f"{object_id}\n" for object_id in sorted({needed.id, *wanted}))
        for remote in remotes[:-1]:
            with suppress(GitError):
                self._git.run(*_FETCH, remote, given=given)
                return
        self._git.run(*_FETCH, remotes[-1], given=given)

    def _promisor_remotes(self) -> list[str]:
        """Return the remotes that have promised the objects which a partial clone left out."""
        flags = self._git.ask("config", "--bool", "--get-regexp", r"^remote\..*\.promisor$") or ""
        keys = (line.removesuffix(".promisor true") for line in flags.splitlines())
        remotes = [key.removeprefix("remote.") for key in keys if not key.endswith(" false")]
        return remotes or (self._git.ask("config", "extensions.partialClone") or "").split()


def _end(reader: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        # Closing its input would not end git, since a forked worker may hold the pipe open.
        with reader:
            reader.kill()
