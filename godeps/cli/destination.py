"""Where a command's result goes, and in which format."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from godeps.config import options
from godeps.config.options import Option
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.output import write_file
from godeps.sources.project import Project


class Destination(NamedTuple):
    format: str
    path: Path | None
    """None for stdout."""

    def write(self, result: str | bytes) -> None:
        content = result.encode(errors="backslashreplace") if isinstance(result, str) else result
        if self.path:
            write_file(self.path, content)
            return
        try:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        except OSError as error:
            # Python would try again as it exits, and print the failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):  # As in `| head`: the reader has enough.
                raise GodepsError(f"stdout cannot be written: {error.strerror}") from None


def choose_destination(
    project: Project,
    settings: Settings,
    format_option: Option[str | None],
    by_extension: Mapping[str, str],
    default: Destination,
) -> Destination:
    """Format and file are one choice: a flag for either sets aside what the config says of both."""
    layer = settings.layer_with(format_option, options.OUTPUT)
    format, output = layer.values.get(format_option), layer.values.get(options.OUTPUT)
    if format is None and output is None:
        return default
    if output in (None, "-"):
        return Destination(format or default.format, None)
    path = Path(output)
    if layer.config_folder is not None:
        path = project.path_in_config(layer.config_folder, output)
    if os.path.isdir(path) or output.endswith("/"):
        raise GodepsError(f"{path}: this is a folder; give the name of a file")
    format = format or by_extension.get(path.suffix.lower())
    if not format:
        known = ", ".join(by_extension)
        raise GodepsError(f"{path}: the extension is none of {known}; choose with --format")
    return Destination(format, path)
