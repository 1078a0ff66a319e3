"""Makes the keys under which the cache keeps what was found in a file.

A file's result rests on its own bytes, and on the outlines of its package and of all that the
package imports, directly or not. An outline leaves out the bodies of functions. So an edit in a
body redoes one file, and an edit of a declaration redoes its package and that one's importers.
Nobody edits the bodies of a vendored file, so its bytes serve as its outline, which saves a skim.
"""

from collections.abc import Iterable
from contextlib import suppress

from godeps.golang.cache.derived import derived
from godeps.golang.check.sources import PackageSource, ProgramSources, is_in_tree
from godeps.golang.load.answers import fold_imports
from godeps.golang.syntax.outline import outline_digest
from godeps.sources.cache import digest
from godeps.sources.tree import content_id, is_blob


class Digests:
    """The digests of a program's files and packages, as they were when first read."""

    def __init__(self, sources: ProgramSources) -> None:
        self._sources = sources
        self._content_ids: dict[str, str] = {}
        self._of_files: dict[str, bytes] = {}
        self._surroundings: dict[str, str] = {}
        self._of_packages: dict[str, str] = {}

    def of_packages(self) -> dict[str, bytes]:
        """Hash, for each package of the tree that matters, all that its types can depend on."""
        self._sources.follow_all_imports()
        packages = {key: found for key, found in self._sources.packages.items() if is_in_tree(key)}
        self._read_outlines(packages.values())
        for key in packages.keys() - self._of_packages.keys():
            self._of_packages[key] = self._outline(packages[key])
        folded = fold_imports(self._of_packages, self._imported)
        return {key: bytes.fromhex(text) for key, text in folded.items()}

    def cache_keys(self, files: dict[str, str], question: str) -> dict[str, str]:
        """Return a key for each path, given with its package's key, and what is asked of it."""
        digests, ids = self.of_packages(), self._content_ids
        return {
            path: digest((digests[key], path, ids[path], question)) for path, key in files.items()
        }

    def of_file(self, path: str) -> tuple[str, str]:
        """Return a file's content id, and a digest of its package's name and of its imports."""
        return self._content_ids[path], digest(self._surroundings[path])

    def are_current(self) -> bool:
        """What rests on a file that was edited during the run must not get the old keys."""
        return all(is_blob(self.read(path), key) for path, key in self._content_ids.items())

    def read(self, path: str) -> bytes:
        with suppress(OSError):  # The checker reports it.
            return self._sources.files.read(path)
        return b""

    def _read_outlines(self, packages: Iterable[PackageSource]) -> None:
        program, own = self._sources.program, {}
        for package in packages:
            for path in (file.path for file in package.files if file.path not in self._of_files):
                self._content_ids[path] = key = program.content_ids.get(path, "")
                if package.is_own or not key:
                    own[path] = key
                else:
                    self._of_files[path] = key.encode()
        self._of_files |= derived(program.cache_folder, outline_digest, own, self._read_anew)

    def _read_anew(self, path: str) -> bytes:
        self._content_ids[path] = content_id(content := self.read(path))
        return content

    def _imported(self, key: str) -> set[str]:
        return set(filter(is_in_tree, self._sources.imported(key)))

    def _outline(self, package: PackageSource) -> str:
        around = surroundings(self._sources, package)
        self._surroundings |= around
        return digest([(text, self._of_files[path]) for path, text in around.items()])


def surroundings(sources: ProgramSources, package: PackageSource) -> dict[str, str]:
    """Describe by path what a package's files rest on besides source: the build and the imports."""
    common = repr((package[:-1], sources.target.platform, sorted(sources.target.tags)))
    found = {}
    for path, links, _ in package.files:
        named = [(s.alias, key, name or sources.namer().evidence(s.path)) for s, key, name in links]
        # The name of an absent package may be guessed from all the file's text, bodies included.
        is_guessed = any(not (name or s.alias or s.used_by_usual_name) for s, _, name in links)
        text = sources.program.content_ids.get(path) if is_guessed else ""
        found[path] = f"{common}{path!r}{named}{text}"
    return found
