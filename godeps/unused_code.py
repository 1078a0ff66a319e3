"""Finds the unused code of a project by the settings, for `unused`, `check`, `diff` and `show`."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from godeps.config import options
from godeps.config.file import CONFIG_NAME, read_config
from godeps.config.settings import GivenOptions, Settings
from godeps.extract import Extractor
from godeps.golang.build.every_build import ALL
from godeps.golang.build.selection import Pattern, match_package
from godeps.golang.liveness.analysis import Class, Declaration, Liveness
from godeps.golang.liveness.changes import LostUse, LostUses, inherited
from godeps.golang.liveness.folding import Row, folded
from godeps.golang.load.program import Program
from godeps.graph import Diagnostic
from godeps.public_packages import public_packages
from godeps.sources.project import Project
from godeps.sources.tree import ancestors, below

_EVERYTHING: dict[options.Option[Any], object] = {
    options.PACKAGE: (),
    options.PLATFORM: (ALL,),
    options.TAGS: (),
    options.TESTS: True,
}


class UnusedCode:
    """Reads all of a project, with every build and the tests. The PATHs limit what is listed."""

    def __init__(
        self,
        project: Project,
        settings: Settings,
        extractor: Extractor,
        today: "UnusedCode | None" = None,
    ) -> None:
        """`today` is the work tree, if this is an old revision. Its configs then count."""
        self._project, self._settings, self._extractor = project, settings, extractor
        self._today = today
        folders = tuple(sorted({project.outermost, *project.folders}))
        whole = project.with_folders(folders, project.named or project.folders)
        everything = settings.overriding(_EVERYTHING)
        self.program: Program = extractor.programs(whole, everything, may_be_empty=True)[0]
        home = settings.given_with(options.PACKAGE).config_folder
        roots = whole.named if home is None else (home,)
        self._patterns = [Pattern(text, roots) for text in settings[options.PACKAGE]]

    def at(self, project: Project) -> "UnusedCode":
        """Return the same for another revision of the project."""
        return UnusedCode(project, self._settings, self._extractor, self)

    @cached_property
    def public(self) -> set[str]:
        """Return the public packages. The nearest config that sets `public` decides for each."""
        program, is_old = self.program, bool(self._today)
        found = public_packages(program, Settings(GivenOptions({})))
        for folder, settings in (self._today or self).public_settings.items():
            inside = {p.path for p in program.packages if below(p.folder, folder) is not None}
            found = found - inside | public_packages(program, settings, is_old) & inside
        return found

    @cached_property
    def public_settings(self) -> dict[str, Settings]:
        """Return the settings that have `public`, by their folders, the outer ones first."""
        settings, project = self._settings, self.program.project
        if options.PUBLIC in settings.flags.values:
            return {"": settings}
        own = settings.given_with(options.PUBLIC).config_folder
        above = {folder for below_it in self.program.folders for folder in ancestors(below_it)}
        found = {} if own is None else {own: settings}
        for folder in above - {own}:
            if below(folder, project.outermost) is not None and CONFIG_NAME in project.files_in(
                folder
            ):
                its = read_config(project, folder).settings(GivenOptions({}))
                found |= {folder: its} if its.is_given(options.PUBLIC) else {}
        return dict(sorted(found.items()))

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness(self.program, self.public)

    def classified(self, only_unused: bool = False) -> Iterator[tuple[Declaration, Class]]:
        """Yield what the PATHs and the package patterns ask for."""
        listed = {p for p in self.program.packages if self.lists(p.folder, p.path)}
        return (pair for pair in self.liveness.classified(only_unused) if pair[0].package in listed)

    def unused_by_hand(self) -> list[Declaration]:
        """Return what is asked for and of the class `unused`, outside generated files."""
        found = self.classified(only_unused=True)
        return [declared for declared, _ in found if not declared.file.facts.generated]

    def lists(self, folder: str, path: str) -> bool:
        """Tell whether a package is asked for, whether or not it exists."""
        is_below = any(below(folder, top) is not None for top in self._project.folders)
        matches = (match_package(p, folder, path.removesuffix("_test")) for p in self._patterns)
        return is_below and (not self._patterns or any(matches))

    def diagnostics(self) -> list[Diagnostic]:
        """Return the faults of the source below the PATHs. Elsewhere, its words stand in for it."""
        project = self._project
        shown = [project.shown(folder) for folder in project.folders]
        return [
            found
            for found in self.program.log.diagnostics()
            if found.severity != "note" and _concerns(found, shown)
        ]


def newly_unused(
    old: Project, new: Project, settings: Settings, extractor: Extractor
) -> list[tuple[Row, list[LostUse]]]:
    """Return what only the new revision leaves unused, with the uses that went, largest first."""
    code = UnusedCode(new, settings, extractor)
    if not (unused := code.unused_by_hand()):
        return []
    now, before = code.liveness, code.at(old).liveness
    old_ids, lost = inherited(now, before, unused), LostUses(now, before)
    rows = folded((found for found in unused if found.id not in old_ids), now)
    return [(row, lost.of(row.declarations)) for row in rows]


def _concerns(found: Diagnostic, folders: list[str]) -> bool:
    if not (found.file and found.file.endswith(".go")):
        return True
    is_inside = not found.file.startswith("../")
    return is_inside and any(f == "." or below(found.file, f) is not None for f in folders)
