"""Finds the unused code of a project by the settings, for `unused`, `check`, `diff` and `show`."""

from functools import cached_property
from typing import Any

from godeps.config import options
from godeps.config.file import CONFIG_NAME, read_config
from godeps.config.settings import GivenOptions, Settings
from godeps.extract import Extractor
from godeps.golang.build.every_build import ALL
from godeps.golang.build.selection import Pattern, match_package
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.liveness.analysis import Class, Liveness
from godeps.golang.liveness.backward import BackwardSearch
from godeps.golang.liveness.chains import Verdict, verdict
from godeps.golang.liveness.changes import LostUse, LostUses, inherited
from godeps.golang.liveness.declarations import Declaration
from godeps.golang.liveness.facts import fact_of
from godeps.golang.liveness.folding import Row, folded
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.model import Symbol, deep_recursion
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
        return _public(self.program, (self._today or self).public_settings, bool(self._today))

    @cached_property
    def public_settings(self) -> dict[str, Settings]:
        return _public_settings(self.program, self._settings)

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness(self.program, self.public)

    @cached_property
    def listed(self) -> set[Package]:
        """Return the packages that the PATHs and the package patterns ask for."""
        return {p for p in self.program.packages if self.lists(p.folder, p.path)}

    def classified(self) -> list[tuple[Declaration, Class]]:
        return [pair for pair in self.liveness.classified() if pair[0].package in self.listed]

    def unused_by_hand(self) -> list[Declaration]:
        """Return what is asked for and of the class `unused`, outside generated files."""
        found = self.liveness.unused()
        return [d for d in found if d.package in self.listed and not d.file.facts.generated]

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


def why_live(
    checked: CheckedProgram, settings: Settings, symbol: Symbol, may_read_all: bool = True
) -> Verdict | None:
    """Tell what keeps a symbol of a program alive, and read no more than that takes.

    The program may be any part of its project. Return None for a symbol that is not judged, or if
    only checking the whole project can tell and that is not allowed.
    """
    program = checked.program
    if checked.sources.in_tree(symbol.package) not in program.packages:
        return None
    with deep_recursion():
        public = _public(program, _public_settings(program, settings), is_old=True)
        search = BackwardSearch(checked, public, symbol)
        if (found := search.quick()) or (search.is_cut_short and not may_read_all):
            return found
        extractor = Extractor(settings, program.progress, files_may_change=False)
        code = UnusedCode(program.project, settings, extractor)
        if not search.is_cut_short:
            found = BackwardSearch(CheckedProgram(code.program), code.public, symbol).thorough()
    if found or not may_read_all or (fact := fact_of(symbol)) not in code.liveness.by_fact:
        return found
    return verdict(fact, code.liveness.search, code.liveness.by_fact, program.project)


def _public(program: Program, by_folder: dict[str, Settings], is_old: bool) -> set[str]:
    """Return the public packages. The nearest config that sets `public` decides for each."""
    found = public_packages(program, Settings(GivenOptions({})))
    for folder, settings in by_folder.items():
        inside = {p.path for p in program.packages if below(p.folder, folder) is not None}
        found = found - inside | public_packages(program, settings, is_old) & inside
    return found


def _public_settings(program: Program, settings: Settings) -> dict[str, Settings]:
    """Return the settings that have `public`, by their folders, the outer ones first."""
    if options.PUBLIC in settings.flags.values:
        return {"": settings}
    project, own = program.project, settings.given_with(options.PUBLIC).config_folder
    found = {} if own is None else {own: settings}
    outermost = project.outermost
    for folder in {above for inner in program.folders for above in ancestors(inner)} - {own}:
        if below(folder, outermost) is not None and CONFIG_NAME in project.files_in(folder):
            its = read_config(project, folder).settings(GivenOptions({}))
            found |= {folder: its} if its.is_given(options.PUBLIC) else {}
    return dict(sorted(found.items()))


def _concerns(found: Diagnostic, folders: list[str]) -> bool:
    if not (found.file and found.file.endswith(".go")):
        return True
    is_inside = not found.file.startswith("../")
    return is_inside and any(f == "." or below(found.file, f) is not None for f in folders)
