"""Infers the import path of a tree that has no go.mod, from how its packages import each other."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from godeps.golang.build.package_names import usual_names
from godeps.golang.facts import AS_TYPE, FileFacts, Import
from godeps.golang.stdlib.packages import is_standard_package
from godeps.sources.tree import below


def infer_prefix(folders: Mapping[str, Sequence[FileFacts]]) -> str:
    """Return the prefix that maps the most imports to these folders, or "" if none clearly does."""
    imported: set[str] = set()
    explained: dict[str, set[str]] = defaultdict(set)
    for folder, files in folders.items():
        for facts in files:
            for found in facts.imports:
                if is_standard_package(found.path) or found.path.startswith("."):
                    continue
                imported.add(found.path)
                for prefix, target in _splits(found.path):
                    if target != folder and _fits(found, facts, folders.get(target, ()), target):
                        explained[prefix].add(found.path)

    def score(prefix: str) -> int:
        claimed = sum(below(path, prefix) is not None for path in imported) if prefix else 0
        return len(explained[prefix]) - max(0, claimed - len(explained[prefix]))

    best = max(sorted(explained), key=score, default="")
    return best if score(best) > 0 else ""


def _splits(path: str) -> Iterator[tuple[str, str]]:
    parts = path.split("/")
    return (("/".join(parts[:cut]), "/".join(parts[cut:])) for cut in range(len(parts) + 1))


def _fits(found: Import, importer: FileFacts, files: Sequence[FileFacts], folder: str) -> bool:
    """Tell whether the folder's package has every type that the importer takes from the import."""
    names = {facts.package for facts in files} - {"main"}
    if not folder:  # Every path ends in "", so the root's name must agree as well.
        names &= set(usual_names(found.path))
    if not names:
        return False
    qualifiers = {found.alias} if found.alias else names
    declared = {spec.name for facts in files for spec in facts.types}
    return all(
        name in declared
        for qualifier, name, context, *_ in importer.mentions()
        if qualifier in qualifiers and context == AS_TYPE
    )
