"""What a use case returns: its output, where that goes, and whether it has a finding."""

import os
from pathlib import Path
from typing import NamedTuple

from godeps.config import formats, options
from godeps.config.invocation import Invocation
from godeps.errors import GodepsError


class Destination(NamedTuple):
    """The format of the output, and its file."""

    format: str
    path: Path | None
    """None for stdout."""


class Outcome(NamedTuple):
    """The result of a command, ready to be written."""

    destination: Destination
    content: str | bytes | bytearray
    summary: str | None = None
    """A line for stderr, once the content is written."""
    has_finding: bool = False


TEXT_ON_STDOUT = Destination("text", None)


def choose_destination(
    invocation: Invocation,
    format_option: options.Option[str | None],
    default: Destination = TEXT_ON_STDOUT,
) -> Destination:
    """Format and file are one choice: a flag for either sets aside what the config says of both."""
    given = invocation.settings.given_with(format_option, options.OUTPUT)
    format, output = given.values.get(format_option), given.values.get(options.OUTPUT)
    if format is None and output is None:
        return default
    if output in (None, "-"):
        return Destination(format or default.format, None)
    path = Path(output)
    if given.config_folder is not None:
        path = invocation.project.path_in_config(given.config_folder, output)
    if os.path.isdir(path) or output.endswith(("/", os.sep)):
        raise GodepsError(f"{path}: this is a folder; give the name of a file")
    format = format or formats.format_of(path, format_option.choices)
    if not format:
        known = ", ".join(formats.extensions(format_option.choices))
        raise GodepsError(f"{path}: the extension is none of {known}; choose with --format")
    return Destination(format, path)


def wrote(destination: Destination, details: str = "") -> str | None:
    """Sum up output that went to a file. Output on stdout needs no summary."""
    return f"Wrote {destination.path.as_posix()}{details}" if destination.path else None
