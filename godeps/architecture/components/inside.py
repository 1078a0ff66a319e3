"""Opens a declared component, for a map of the inside of that one part."""

from collections.abc import Mapping

from godeps.architecture.components.assignment import go_folders
from godeps.architecture.components.inference import InferredComponent, infer_components, unique
from godeps.architecture.model import Selector
from godeps.architecture.selectors.matcher import Matcher
from godeps.golang.load.program import Program
from godeps.sources.tree import below, join
from godeps.wording import shared_folder


def with_inside(assigned: Mapping[str, str], program: Program, matcher: Matcher) -> dict[str, str]:
    """If the selection is one component, infer components for its packages.

    Components that the config declares for folders within it stay as they are.
    """
    home = matcher.architecture.folder
    opened = _selected_component(assigned, program, matcher)
    folder_of = {
        package.path: below(package.folder, home) or ""
        for package in program.packages
        if opened and assigned.get(package.path) == opened
    }
    inside = set(folder_of.values())
    if len(inside) < 2 and len(folder_of) == [*assigned.values()].count(opened or ""):
        return dict(assigned)
    folders = {
        folder: found._replace(imports={t: n for t, n in found.imports.items() if t in inside})
        for folder, found in go_folders([program], home).items()
        if folder in inside
    }
    kept = {assigned.get(package.path) for package in program.packages} - {opened}
    parts = infer_components(folders, len(kept))
    shown = {path for package in program.packages for path in (package.path, *package.imports)}
    taken = {assigned[path] for path in shown - folder_of.keys() if path in assigned}
    taken |= matcher.architecture.components.keys() - {opened}

    def wished(part: InferredComponent) -> str:
        if part.name not in taken:
            return part.name
        # A name such as `server/server` would claim a folder that does not exist.
        return (
            f"./{shared_folder(part.folders)}" if part.name == opened else f"{opened}/{part.name}"
        )

    named = zip(parts, unique(map(wished, parts), taken), strict=True)
    name_of = {folder: name for part, name in named for folder in part.folders}
    return {**assigned, **{path: name_of[folder] for path, folder in folder_of.items()}}


def _selected_component(
    assigned: Mapping[str, str], program: Program, matcher: Matcher
) -> str | None:
    """Return the component that holds all that is selected, or that is declared as its folder."""
    selected = {package.path for package in program.packages}
    root = shared_folder([package.folder for package in program.packages])
    is_all = all(below(folder, root) is not None for folder in matcher.index.folders.values())
    if not below(root, matcher.architecture.folder) or (is_all and not program.selection.packages):
        return None
    names = {assigned[path] for path in selected if path in assigned}
    if len(names) == 1:
        return names.pop()
    # Its `...` would stand for just one element of a new package there.
    new = join(shared_folder(selected), "\0")
    for name in sorted(names & matcher.architecture.components.keys()):
        if (found := matcher.match(Selector(name), new)) and found.specificity[0] == -1:
            return name
    return None
