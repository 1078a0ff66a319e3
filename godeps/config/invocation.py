"""Combines a command's PATHs and flags with the godeps.toml that they lead to."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from godeps.config import options
from godeps.config.file import Config, load_config
from godeps.config.settings import GivenOptions, Settings
from godeps.errors import GodepsError
from godeps.sources.project import Project, open_project

Flags = Mapping[str, object]
"""Unchecked values, by the keywords of their options. None and () mean that one is not given."""


class Invocation(NamedTuple):
    """What one command works on, and with which settings."""

    project: Project
    config: Config
    settings: Settings

    def require_one_platform(self) -> None:
        """Refuse several platforms, unless the top of the config lists them for the gate."""
        is_for_all_commands = self.settings.given_with(options.PLATFORM) is self.config.top
        if self.settings[options.PLATFORM][1:] and not is_for_all_commands:
            raise GodepsError("a graph shows one build; give one platform")


def invoke(
    section: str,
    paths: Sequence[str],
    flags: Flags,
    defaults: Mapping[options.Option[Any], object] | None = None,
) -> Invocation:
    """Flags win over the config's section, then its top, then the command's own `defaults`."""
    given = given_flags(options.SECTIONS[section], flags)
    project = open_project(paths)
    config = load_config(project)
    settings = config.settings(given, section=section, defaults=defaults)
    return Invocation(project, config, settings)


def given_flags(known: options.Options, flags: Flags) -> GivenOptions:
    """Check the values of the flags that were given."""
    given = {option: flags.get(option.keyword) for option in known}
    return GivenOptions.parse(
        {option: value for option, value in given.items() if value != ()}, "--"
    )
