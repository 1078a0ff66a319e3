"""Write a file whole, or not at all."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from godeps.errors import GodepsError


def write_file(path: Path, content: bytes | bytearray) -> None:
    """Replace the file atomically, and make its folder if that is missing."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except FileExistsError as error:
        raise GodepsError(f"{path}: cannot be written: {error.filename} is not a folder") from None
    except OSError as error:
        raise GodepsError(f"{path}: cannot be written: {error.strerror}") from None


def _replace(path: Path, content: bytes | bytearray) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".godeps-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(content)
        with suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
