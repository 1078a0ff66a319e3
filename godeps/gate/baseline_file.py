"""Finds and reads the baseline that belongs to a run."""

import os
from pathlib import Path
from typing import NamedTuple

from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.errors import GodepsError
from godeps.gate.baseline import BASELINE_NAME, Baseline, parse_baseline
from godeps.sources.text import decode_text, read_file
from godeps.sources.tree import parent


class BaselineFile(NamedTuple):
    """Where a baseline is or would be, and what it holds."""

    path: Path
    shown: str
    home: str
    """The folder of the tree that it covers."""
    content: Baseline | None
    """None if there is no such file."""


def find_baseline(invocation: Invocation) -> BaselineFile:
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
    if not os.path.lexists(path):
        if inside and full.name in project.files_in(parent(in_tree)):
            raise GodepsError(
                f"{shown} is tracked but not checked out; add it with `git sparse-checkout add`, "
                "or bring it back with `git checkout --ignore-skip-worktree-bits`"
            )
        return BaselineFile(path, shown, home, None)
    content = parse_baseline(decode_text(read_file(path, shown), shown), shown)
    return BaselineFile(path, shown, home, content)
