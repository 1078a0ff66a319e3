"""Finds, reads and writes the baseline that belongs to a run."""

import os
from pathlib import Path
from typing import NamedTuple

from godeps.atomic_write import write_file
from godeps.baseline.format import (
    BASELINE_NAME,
    VERSION,
    Baseline,
    parse_baseline,
    render_baseline,
)
from godeps.config import options
from godeps.config.file import Config
from godeps.config.invocation import Invocation
from godeps.config.settings import GivenOptions
from godeps.errors import GodepsError
from godeps.sources.project import Project
from godeps.sources.text import decode_for_editing, decode_text, read_file
from godeps.sources.tree import Tree, parent


class BaselineFile(NamedTuple):
    """Where a baseline is or would be, and what it holds."""

    path: Path
    shown: str
    home: str
    """The folder of the tree that it covers."""
    in_tree: str
    """Its path in the tree, which is empty if it lies outside."""
    content: Baseline | None = None
    """None if there is no such file."""
    data: bytes = b""

    def write(self, baseline: Baseline) -> None:
        """Replace the file, and keep its encoding and its line ends."""
        old, encode = decode_for_editing(self.data)
        text = render_baseline(baseline)
        write_file(self.path, encode(text.replace("\n", "\r\n") if "\r\n" in old else text))

    def read_in(self, tree: Tree) -> Baseline | None:
        """Return what the file holds in any revision, or None if that has no such file."""
        try:
            return _parse(tree.read(self.in_tree), self.shown) if self.in_tree else None
        except OSError:
            return None


def find_baseline(invocation: Invocation) -> BaselineFile:
    """Read the baseline of a run from the disk, where it can also be written."""
    found, project = _locate(invocation), invocation.project
    if os.path.lexists(found.path):
        data = read_file(found.path, found.shown)
        return found._replace(content=_parse(data, found.shown), data=data)
    if found.in_tree and found.path.name in project.files_in(parent(found.in_tree)):
        raise GodepsError(
            f"{found.shown} is tracked but not checked out; add it with `git sparse-checkout add`, "
            "or bring it back with `git checkout --ignore-skip-worktree-bits`"
        )
    return found


def upward_imports(project: Project, config: Config, level: str) -> set[tuple[str, str]]:
    """Return the imports that `check` accepts at a level, which the map draws pointing up."""
    settings = config.settings(GivenOptions({}), section="check")
    found = _locate(Invocation(project, config, settings)).read_in(project.tree)
    entries = found.entries if found and found.version >= VERSION else ()
    return {entry.pair for entry in entries if entry.check == level}


def _parse(data: bytes, shown: str) -> Baseline:
    return parse_baseline(decode_text(data, shown), shown)


def _locate(invocation: Invocation) -> BaselineFile:
    """Take the file that the settings name, or the one beside the config, or the nearest one."""
    project, config, settings = invocation
    home = config.folder
    if (named := settings[options.BASELINE]) is None:
        if home is None:
            home = project.find_upward(BASELINE_NAME)
        home = project.top if home is None else home
        path = project.root / home / BASELINE_NAME
    else:
        folder = settings.given_with(options.BASELINE).config_folder
        path = Path(named) if folder is None else project.path_in_config(folder, named)
        is_beside_config = home is not None and path.absolute().parent == project.root / home
        if home is None or not is_beside_config:
            home = project.outermost
    full = Path(os.path.abspath(path))
    inside = full.is_relative_to(project.root / project.outermost)
    in_tree = full.relative_to(project.root).as_posix() if inside else ""
    shown = project.shown(in_tree) if inside else str(path)
    return BaselineFile(path, shown, home, in_tree)
