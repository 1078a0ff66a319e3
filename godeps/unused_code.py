"""Finds the unused code of a project by the settings, for `unused`, `check`, `diff` and `show`."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from godeps.config import options
from godeps.config.settings import Settings
from godeps.extract import Extractor
from godeps.golang.build.every_build import ALL
from godeps.golang.build.selection import Pattern, match_package
from godeps.golang.liveness.analysis import Class, Declaration, Liveness
from godeps.golang.load.program import Program
from godeps.graph import Diagnostic
from godeps.public_packages import public_packages
from godeps.sources.project import Project
from godeps.sources.tree import below

_EVERYTHING: dict[options.Option[Any], object] = {
    options.PACKAGE: (),
    options.PLATFORM: (ALL,),
    options.TAGS: (),
    options.TESTS: True,
}


class UnusedCode:
    """Reads all of a project, with every build and the tests. The PATHs limit what is listed."""

    def __init__(
        self, project: Project, settings: Settings, extractor: Extractor, is_old: bool = False
    ) -> None:
        """An old revision may be empty, and may lack packages that `public` names."""
        self._project, self._settings, self._is_old = project, settings, is_old
        folders = tuple(sorted({project.outermost, *project.folders}))
        whole = project.with_folders(folders, project.named or project.folders)
        self.program: Program = extractor.programs(whole, settings.overriding(_EVERYTHING), is_old)[
            0
        ]
        home = settings.given_with(options.PACKAGE).config_folder
        roots = whole.named if home is None else (home,)
        self._patterns = [Pattern(text, roots) for text in settings[options.PACKAGE]]

    @cached_property
    def public(self) -> set[str]:
        """Return the public packages. A config says nothing of those outside its folder."""
        program, settings = self.program, self._settings
        found = public_packages(program, settings, self._is_old)
        if home := settings.given_with(options.PUBLIC).config_folder:
            outside = {p.path for p in program.packages if below(p.folder, home) is None}
            found |= public_packages(program, Settings(settings.flags)) & outside
        return found

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness(self.program, self.public)

    def classified(self, only_unused: bool = False) -> Iterator[tuple[Declaration, Class]]:
        """Yield what the PATHs and the package patterns ask for."""
        listed = {p for p in self.program.packages if self.lists(p.folder, p.path)}
        return (pair for pair in self.liveness.classified(only_unused) if pair[0].package in listed)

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


def _concerns(found: Diagnostic, folders: list[str]) -> bool:
    if not (found.file and found.file.endswith(".go")):
        return True
    is_inside = not found.file.startswith("../")
    return is_inside and any(f == "." or below(found.file, f) is not None for f in folders)
