"""One side of a diff that is source, with the config as it applies there."""

import posixpath
from typing import NamedTuple

from godeps.architecture.components.lazy import Components
from godeps.config import options
from godeps.config.file import Config
from godeps.config.invocation import Invocation
from godeps.config.settings import GivenOptions, Settings
from godeps.extract import Extractor, judged_platforms
from godeps.golang.load.program import Program
from godeps.sources.project import Project


class Source(NamedTuple):
    """One side's source, and the means to read it again with other settings."""

    program: Program
    components: Components
    config: Config
    """It lies in the folder of this side that corresponds to its own."""
    settings: Settings
    extractor: Extractor
    is_on_disk: bool
    """The config need not have been written for a commit."""

    def for_the_gate(
        self, config: Config | None = None, like: "Source | None" = None
    ) -> Invocation:
        """Return what `check` would work on here. `config` is a further one, found in `like`."""
        project, given = self.program.project, self.settings.flags.values
        if config and like:
            config = moved_config(config, like.program.project, project)
            project = project.within(config.folder or "")
        flags = GivenOptions({o: v for o, v in given.items() if o in options.SOURCE_OPTIONS})
        config = config or self.config
        return Invocation(project, config, config.settings(flags, section="check"))

    def programs(self, invocation: Invocation) -> list[Program]:
        """Return the programs that the gate judges."""
        project, _, settings = invocation
        is_same = len(judged_platforms(settings)) == 1 and all(
            settings.given_with(option).values.get(option)
            is self.settings.given_with(option).values.get(option)
            for option in options.SOURCE_OPTIONS
        )
        if is_same and project is self.program.project:
            return [self.program]
        return self.extractor.programs(project, settings, may_be_empty=True)


def moved_config(config: Config, home: Project, side: Project) -> Config:
    """Apply a config to one side, as if it lay in the corresponding folder there."""
    if config.folder is None:
        return config
    way = posixpath.relpath(f"/{config.folder}", f"/{home.top}")
    return config.moved_to(posixpath.normpath(posixpath.join("/", side.top, way))[1:])
