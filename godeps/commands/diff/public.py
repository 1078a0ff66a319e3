"""Tells which changes of the API reach other projects, and adds those of whole packages."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from godeps.adoption.application import public_of_application
from godeps.analysis.diff.api_changes import ApiChange, ApiEntry
from godeps.analysis.diff.review import Review
from godeps.commands.diff.source import Source
from godeps.config import options
from godeps.errors import GodepsError
from godeps.gate.configs import config_folders
from godeps.golang.api.diff.revision import ApiRevision
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.public_packages import public_packages
from godeps.sources.tree import below


def with_public(found: Review, old: Source | None, new: Source | None) -> Review:
    """A package is public if it was so in OLD or, if it is new, in NEW."""
    was_public, is_public = _public_packages(old, new)
    known = {package.path for package in old.program.packages} if old else set()
    public = {found.moves.get(path, path) for path in was_public}
    public |= is_public - known - {*found.moves.values()}
    changes = [change._replace(is_public=change.package in public) for change in found.api]
    if old:
        changes += _of_packages(found, old.program, new.program if new else None, was_public)
    return replace(
        found,
        api=sorted(changes, key=lambda change: (change.id, change.member or "")),
        may_be_an_application=bool(new and _may_be_an_application(new)),
    )


def _may_be_an_application(source: Source) -> bool:
    program, is_declared = source.program, source.settings.is_given(options.PUBLIC)
    return not is_declared and public_of_application(program, program.project.top) is not None


def _public_packages(old: Source | None, new: Source | None) -> tuple[set[str], set[str]]:
    """A config in a subfolder may set `public` for its own packages, as it does for `unused`."""
    has_others = new and {*config_folders([new.program])} - {new.config.folder}
    if old and new and has_others and old.program.project.top == new.program.project.top:
        from godeps.unused_code import UnusedCode

        code = UnusedCode(new.program.project, new.settings, new.extractor)
        with suppress(GodepsError):  # The gate tells of a broken config.
            return code.at(old.program.project).public, code.public
    was = public_packages(old.program, old.settings, is_old=True) if old else set()
    return was, public_packages(new.program, new.settings, not new.is_on_disk) if new else set()


def _of_packages(
    found: Review, old: Program, new: Program | None, public: set[str]
) -> Iterator[ApiChange]:
    """Yield a change for each import path that is gone, unless its declarations tell of that."""
    listed = {change.package for change in found.api if change.old}
    now = {package.path: package for package in new.packages} if new else {}
    for package in (p for p in old.packages if p.path in public and p.path not in now):
        heir = now.get(found.moves.get(package.path, ""))
        if heir and new and _place(old, package) != _place(new, heir):
            was, entry = _clause(old, package), _clause(new, heir)
            yield ApiChange.between(f"{heir.path}.package", None, was, entry)
        elif not heir and package.path not in listed:
            yield ApiChange.between(f"{package.path}.package", None, _clause(old, package), None)


def _place(program: Program, package: Package) -> str | None:
    """Return the folder within its module. A module with a new path, such as /v2, breaks nobody."""
    module = program.modules.own_module(package.folder)
    return below(package.folder, module.folder) if module else package.path


def _clause(program: Program, package: Package) -> ApiEntry:
    entry = ApiRevision(program, {package.path: package.folder}).clause(package)
    return entry._replace(text=f'{entry.text} // import "{package.path}"')
