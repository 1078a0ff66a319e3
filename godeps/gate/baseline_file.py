"""Finds, reads and writes the baseline that belongs to a run."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from godeps.atomic_write import write_file
from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.errors import GodepsError
from godeps.gate.baseline import (
    BASELINE_NAME,
    Baseline,
    Comment,
    Entry,
    parse_baseline,
    render_baseline,
    rule_check_name,
)
from godeps.gate.snapshot import Snapshot
from godeps.sources.text import decode_for_editing, decode_text, read_file
from godeps.sources.tree import parent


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

    def entries_at(self, base: Snapshot) -> Mapping[Entry, Comment]:
        """Return the entries that the file had at a merge base, less those of rules added since.

        A broken file has none, so that it cannot stop the change that repairs it.
        """
        from godeps.gate.base_config import architecture_at_base

        if not (self.in_tree and base.programs):
            return {}
        try:
            data = base.programs[0].project.tree.read(self.in_tree)
        except OSError:
            return {}
        try:
            entries = parse_baseline(decode_text(data, self.shown), self.shown).entries
        except GodepsError:
            return {}
        rules = {rule_check_name(rule.name) for rule in architecture_at_base(base.programs).rules}
        return {e: c for e, c in entries.items() if not e.is_of_a_rule or e.check in rules}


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
        return BaselineFile(path, shown, home, in_tree)
    data = read_file(path, shown)
    content = parse_baseline(decode_text(data, shown), shown)
    return BaselineFile(path, shown, home, in_tree, content, data)
