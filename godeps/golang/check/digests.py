"""Makes the keys under which the cache keeps what was found in a file.

A file's result rests on its own bytes, and on the outlines of its package and of all that the
package imports, directly or not. An outline leaves out the bodies of functions. So an edit in a
body redoes one file, and an edit of a declaration redoes its package and that one's importers.
"""

import hashlib
from contextlib import closing, suppress

from godeps.golang.cache.on_disk import checked_cache
from godeps.golang.check.sources import FileSource, PackageSource, ProgramSources, is_in_tree
from godeps.golang.load.answers import fold_imports
from godeps.golang.syntax.outline import outline_digest
from godeps.sources.content_ids import content_ids
from godeps.sources.tree import content_id


class Digests:
    """The digests of a program's files and packages, as they were when first read."""

    def __init__(self, sources: ProgramSources) -> None:
        self._sources = sources
        self._content_ids: dict[str, str] = {}
        self._of_files: dict[str, bytes] = {}
        self._of_packages: dict[str, str] = {}

    def of_packages(self) -> dict[str, bytes]:
        """Hash, for each package of the tree that matters, all that its types can depend on."""
        self._sources.follow_all_imports()
        packages = {key: found for key, found in self._sources.packages.items() if is_in_tree(key)}
        self._read_outlines([file.path for found in packages.values() for file in found.files])
        for key in packages.keys() - self._of_packages.keys():
            self._of_packages[key] = self._outline(packages[key])
        folded = fold_imports(self._of_packages, self._imported)
        return {key: bytes.fromhex(digest) for key, digest in folded.items()}

    def cache_keys(self, files: dict[str, str], question: str) -> dict[str, str]:
        """Return a key for each path, given with its package's key, and what is asked of it."""
        digests, ids = self.of_packages(), self._content_ids
        return {
            path: _digest(digests[key], repr((path, ids[path], question)).encode())
            for path, key in files.items()
        }

    def of_file(self, package: PackageSource, file: FileSource) -> tuple[str, str]:
        """Return a file's content id, and a digest of its package's name and of its imports."""
        return self._content_ids[file.path], _digest(self._surroundings(package, file))

    def are_current(self) -> bool:
        """What rests on a file that was edited during the run must not get the old keys."""
        return all(key == content_id(self.read(path)) for path, key in self._content_ids.items())

    def read(self, path: str) -> bytes:
        with suppress(OSError):  # The checker reports it.
            return self._sources.files.read(path)
        return b""

    def _read_outlines(self, paths: list[str]) -> None:
        if not (paths := [path for path in paths if path not in self._of_files]):
            return
        program = self._sources.program
        if not program.cache_folder:
            for path in paths:
                self._read_outline(path)
            return
        with closing(checked_cache(program.cache_folder)) as cache:
            ids = content_ids(program.project.tree, paths, cache) if cache.exists() else {}
            stored = cache.get([f"outline{key}" for key in ids.values()])
            for path in paths:
                if digest := stored.get(f"outline{ids.get(path)}"):
                    self._content_ids[path], self._of_files[path] = ids[path], digest
                else:
                    self._read_outline(path)
                    cache.put(f"outline{self._content_ids[path]}", self._of_files[path])

    def _read_outline(self, path: str) -> None:
        content = self.read(path)
        self._content_ids[path], self._of_files[path] = content_id(content), outline_digest(content)

    def _imported(self, key: str) -> set[str]:
        return set(filter(is_in_tree, self._sources.imported(key)))

    def _outline(self, package: PackageSource) -> str:
        files = ((self._surroundings(package, f), self._of_files[f.path]) for f in package.files)
        return _digest(*(part for parts in files for part in parts))

    def _surroundings(self, package: PackageSource, file: FileSource) -> bytes:
        target = self._sources.target
        links = [
            (spec.alias, other, name or self._sources.namer().evidence(spec.path))
            for spec, other, name in file.links
        ]
        return repr((package[:-1], target.platform, sorted(target.tags), file.path, links)).encode()


def _digest(*parts: bytes) -> str:
    return hashlib.sha1(b"\0".join(parts), usedforsecurity=False).hexdigest()
