"""Works out what the one argument of `godeps diff` stands for: REF, A..B or A...B."""

import os
import re
from typing import NamedTuple

from godeps.errors import GodepsError
from godeps.sources.git.command import Git
from godeps.sources.git.history import commit_of, merge_bases
from godeps.sources.project import open_project


class Sides(NamedTuple):
    """The names of the two sides, as a heading or a message gives them."""

    old: str
    new: str
    commits: dict[str, str]
    """The commit of each name that is known to be no path."""


def sides_of(argument: str) -> Sides:
    """REF stands for its merge base with HEAD, and the work tree. A range is as for git diff."""
    project = open_project(())
    git = project.repository() if project.in_git or not os.path.exists(argument) else None
    is_ref = bool(git and git.find_commit(argument))
    if not git or (os.path.exists(argument) and not is_ref):
        raise GodepsError(
            f"{argument} is a path, and not a git ref; give the other side too, "
            f"as in `godeps diff HEAD {argument}`"
        )
    if is_ref or ".." not in argument:
        name, base = _merge_base(git, argument, None)
        return Sides(name, ".", {name: base})
    old, dots, new = re.split(r"(\.\.\.?)", argument, maxsplit=1)
    old, new = old or "HEAD", new or "HEAD"
    old, first = _merge_base(git, old, new) if dots == "..." else (old, commit_of(git, old))
    return Sides(old, new, {old: first, new: commit_of(git, new)})


def _merge_base(git: Git, ref: str, other: str | None) -> tuple[str, str]:
    """Return a name for the merge base, and its id. Of several, git diff takes the first too."""
    base = merge_bases(git, ref, other)[0]
    return ref if commit_of(git, ref) == base else f"{ref} (merge base)", base
