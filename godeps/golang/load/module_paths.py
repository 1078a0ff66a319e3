"""Finds the import paths of folders that have no go.mod: as stated, or else by inference."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, product

from godeps.golang.build.package_names import usual_names
from godeps.golang.facts import FileFacts, Import
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.golang.stdlib.packages import is_standard_package
from godeps.sources.project import Project
from godeps.sources.tree import Listing, ancestors, below, join, parent

Prefixes = dict[str, str]
"""This maps folders to their import paths. Any other folder is named from the nearest above it."""

_GAZELLE_PREFIX = re.compile(r"^[ \t]*#[ \t]*gazelle:prefix(?:[ \t]+(\S+))?[ \t\r]*$", re.MULTILINE)


def find_prefixes(
    project: Project,
    folders: list[str],
    configured: Prefixes,
    read: Callable[[list[str]], Mapping[str, Sequence[FileFacts]]],
    log: DiagnosticLog,
) -> Prefixes:
    """Return the prefixes that name these folders. Infer, with a warning, what nothing states."""
    stated = _gazelle_prefixes(project, folders) | configured
    if not (folders := [folder for folder in folders if nearest_root(folder, stated) is None]):
        return stated
    inferred = _infer_prefixes(project, read(folders))
    clauses = [
        (f"are taken to start with {prefix!r}" if prefix else "are taken from the folders")
        + ("" if root == project.base else f" in {project.shown(root)}")
        for root, prefix in sorted((inferred or {project.base: ""}).items())
    ]
    message = "no go.mod in or above this folder names a module, so import paths "
    advice = "; `import-prefix` in godeps.toml can state them"
    log.warn("no-module", message + ", and ".join(clauses) + advice, folders[0])
    return inferred | stated


def _gazelle_prefixes(project: Project, folders: Iterable[str]) -> Prefixes:
    """Return the `# gazelle:prefix` directives in Bazel's files, in and above these folders."""
    prefixes = {}
    for folder in sorted({above for start in folders for above in ancestors(start)}):
        names = project.files_in(folder)
        if name := next((name for name in ("BUILD.bazel", "BUILD") if name in names), None):
            with suppress(OSError):
                text = project.tree.read(join(folder, name)).decode("utf-8-sig", "replace")
                if found := _GAZELLE_PREFIX.findall(text):
                    prefixes[folder] = found[-1].rstrip("/")
    return prefixes


def _infer_prefixes(project: Project, folders: Mapping[str, Sequence[FileFacts]]) -> Prefixes:
    """Return the prefixes, at or below the project's base, that map most imports to these folders.

    An import that starts with a prefix counts against it if there is no such folder. One that has
    no Go files does not, since the build may generate them.
    """
    base = project.base
    imported: set[str] = set()
    explained: dict[tuple[str, str], set[str]] = defaultdict(set)
    gopath_entries = _gopath_entries(folders, base)
    for folder, files in folders.items():
        roots = [above for above in ancestors(folder) if below(above, base) is not None]
        for facts, found in ((file, i) for file in files for i in file.imports):
            if is_standard_package(found.path) or found.path.startswith("."):
                continue
            imported.add(found.path)
            elsewhere = product([("", found.path)], gopath_entries.get(found.path, ()))
            for (prefix, rest), root in chain(product(_splits(found.path), roots), elsewhere):
                target = join(root, rest)
                if target != folder and _fits(found, facts, folders.get(target, ()), rest):
                    explained[root, prefix].add(target)
    claimed = defaultdict(list)
    for prefix, rest in (split for path in imported for split in _splits(path) if split[0]):
        claimed[prefix].append(rest)

    def score(root: str, prefix: str) -> int:
        targets = explained[root, prefix]
        # Below the base, one folder that ends as some import does is too often a coincidence.
        if root != base and prefix and len(targets) < 2 and _last(root) != _last(prefix):
            return 0
        unexplained = {join(root, rest) for rest in claimed[prefix]} - targets
        return len(targets) - sum(f == root or project.peek(f) == Listing() for f in unexplained)

    scores = {candidate: score(*candidate) for candidate in explained}
    prefixes: Prefixes = {}
    settled: set[str] = set()
    for root, prefix in sorted(scores, key=lambda c: (-scores[c], len(c[0]), c)):
        # A weaker prefix must not rename what a stronger one has explained, nor the reverse.
        targets = explained[root, prefix]
        nearest = {nearest_root(target, {*prefixes, root}) for target in targets}
        renames = any(nearest_root(target, {*prefixes, root}) == root for target in settled)
        if scores[root, prefix] > 0 and root not in prefixes and nearest == {root} and not renames:
            prefixes[root] = prefix
            settled |= targets
    return prefixes


def _gopath_entries(folders: Iterable[str], base: str) -> dict[str, list[str]]:
    """Return the `src` folders that hold each path, since a GOPATH may have several of them."""
    entries = defaultdict(list)
    for folder in folders:
        for root in ancestors(parent(folder)):
            if _last(root) == "src" and below(root, base) is not None:
                entries[folder.removeprefix(f"{root}/")].append(root)
    # Which of two copies is meant depends on the order of GOPATH, which is not known.
    return {path: roots for path, roots in entries.items() if len(roots) == 1}


def nearest_root(folder: str, roots: Container[str]) -> str | None:
    """Return the nearest of the roots at or above a folder."""
    return next((above for above in ancestors(folder) if above in roots), None)


def _splits(path: str) -> Iterator[tuple[str, str]]:
    parts = path.split("/")
    return (("/".join(parts[:cut]), "/".join(parts[cut:])) for cut in range(len(parts) + 1))


def _last(path: str) -> str:
    return path.rpartition("/")[2]


def _fits(found: Import, importer: FileFacts, files: Sequence[FileFacts], rest: str) -> bool:
    """Tell whether the files' package has every type that the importer takes from the import."""
    names = {facts.package for facts in files} - {"main"}
    if not rest:  # Every path ends in "", so the package's name must agree as well.
        names &= set(usual_names(found.path))
    if not names:
        return False
    qualifiers = {found.alias} if found.alias else names
    declared = {spec.name for facts in files for spec in facts.types}
    used = (name.rpartition(".") for name in importer.type_names())
    return all(name in declared for qualifier, _, name in used if qualifier in qualifiers)
