"""Decides how much of the module a question reads, when it is asked in a subfolder."""

from collections.abc import Sequence

from godeps.commands.current_folder import module_above, note_partial_module
from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.progress_listener import Listener
from godeps.sources.project import Project


def whole_module(
    invocation: Invocation, paths: Sequence[str], listener: Listener
) -> Project | None:
    """Return the module around the current folder, since users and chains lie all over it.

    Return None if the question keeps the folders that it has.
    """
    project, settings = invocation.project, invocation.settings
    if paths or (module := module_above(project)) is None:
        return None
    # These patterns count from the current folder, so they keep the question there.
    if settings[options.PACKAGE] or options.EXCLUDE in settings.flags.values:
        note_partial_module(project, listener)
        return None
    return project.with_folders((module,), project.folders)
