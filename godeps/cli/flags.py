"""Turn the table of options into flags, and flags and config into settings."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import click

from godeps.config.file import Config, load_config
from godeps.config.options import SECTIONS, Option, Options
from godeps.config.settings import Layer, Settings
from godeps.sources.project import Project, open_project


class Invocation(NamedTuple):
    project: Project
    config: Config
    settings: Settings


def parameters(options: Options) -> list[click.Parameter]:
    """The PATH arguments, and a flag for each option that has one."""
    paths = click.Argument(
        ["paths"], nargs=-1, metavar="[PATH]...", type=click.Path(readable=False)
    )
    return [paths, *(_flag(option) for option in options if option.help)]


def invocation(section: str, paths: Sequence[str], flags: Mapping[str, object]) -> Invocation:
    given = {option: flags.get(option.keyword) for option in SECTIONS[section]}
    layer = Layer.parse({option: value for option, value in given.items() if value != ()}, "--")
    project = open_project(paths)
    config = load_config(project)
    return Invocation(project, config, Settings(layer, *config.layers(section)))


def _flag(option: Option[Any]) -> click.Option:
    """Without a default, so that the config decides where the flag is not given."""
    if isinstance(option.default, bool):
        names = [f"--{option.name}/--no-{option.name}", option.keyword]
        return click.Option(names, default=None, help=option.help)
    names = [f"-{option.short}"] if option.short else []
    return click.Option(
        [*names, f"--{option.name}", option.keyword],
        multiple=isinstance(option.default, tuple),
        metavar=option.metavar,
        help=option.help,
    )
