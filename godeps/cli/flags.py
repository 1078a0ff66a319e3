"""Turns the table of options into click's flags."""

from typing import Any

import click

from godeps.config.options import Option, Options

PATHS = click.Argument(["paths"], nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))


def flags_for(options: Options) -> list[click.Option]:
    """Make a flag for each option that has one."""
    return [_flag(option) for option in options if option.help]


def _flag(option: Option[Any]) -> click.Option:
    """A flag has no default, so that the config decides where the flag is not given."""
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
