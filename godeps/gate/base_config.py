"""Reads the components, the rules and the baseline as a merge base had them.

A change that moves a package may move its selector too. Today's selectors then miss the package at
its old path, but those of its own time do not.
"""

from collections.abc import Mapping, Sequence

from godeps.architecture.model import Architecture
from godeps.baseline.file import BaselineFile
from godeps.baseline.format import UNUSED, Comment, Entry, rule_check_name
from godeps.config.file import CONFIG_NAME, read_config
from godeps.errors import GodepsError
from godeps.golang.load.program import Program
from godeps.graph import LEVELS, UPWARD_LEVELS
from godeps.sources.git.command import GitError


def architecture_at_base(programs: Sequence[Program], folder: str) -> Architecture:
    """Read the config in the folder of today's, or else the nearest one above.

    A broken one counts as empty, so that it cannot stop the change that repairs it.
    """
    if (found := programs[0].project.nearest_folder_with(CONFIG_NAME, folder)) is None:
        return Architecture()
    try:
        return read_config(programs[0].project, found).architecture
    except GitError:  # The config may be sound, if only git had it.
        raise
    except GodepsError:
        return Architecture()


def entries_at_base(
    programs: Sequence[Program], folder: str, file: BaselineFile
) -> Mapping[Entry, Comment]:
    """Return the entries that the baseline had, less those of rules that its config lacked.

    A broken file has none, so that it cannot stop the change that repairs it.
    """
    try:
        then = file.read_in(programs[0].project.tree)
    except GitError:
        raise
    except GodepsError:
        return {}
    if not then:
        return {}
    rules = architecture_at_base(programs, folder).rules
    checks = {*LEVELS, UNUSED, *(rule_check_name(rule.name) for rule in rules)}
    if file.content and file.content.version != then.version:
        checks.difference_update(UPWARD_LEVELS)  # Their lines had another meaning.
    return {entry: comment for entry, comment in then.entries.items() if entry.check in checks}
