"""Reads the components and rules as the config of a merge base had them.

A change that moves a package may move its selector too. Today's selectors then miss the package at
its old path, but those of its own time do not.
"""

from collections.abc import Sequence

from godeps.architecture.model import Architecture
from godeps.config.file import load_config
from godeps.errors import GodepsError
from godeps.golang.load.program import Program
from godeps.sources.git.command import GitError


def architecture_at_base(programs: Sequence[Program]) -> Architecture:
    """A broken config counts as empty, so that it cannot stop the change that repairs it."""
    try:
        return load_config(programs[0].project).architecture if programs else Architecture()
    except GitError:  # The config may be sound, if only git had it.
        raise
    except GodepsError:
        return Architecture()
