"""Lists the names that files declare, to find those that no build can compile together."""

from collections.abc import Iterable
from contextlib import suppress

from godeps.golang.cache.derived import derived
from godeps.golang.cache.on_disk import gate_cache
from godeps.golang.load.packages import SourceFile
from godeps.golang.load.program import Program


def declared_names(program: Program, files: Iterable[SourceFile]) -> dict[SourceFile, list[str]]:
    """Return the names that each file declares at package level, and its methods as `Type.Name`."""
    by_path = {file.path: file for file in files}

    def read(path: str) -> bytes:
        with suppress(OSError):  # The file's facts have the problem.
            return program.project.tree.read(path)
        return b""

    ids = {path: program.content_ids.get(path, "") for path in by_path}
    found = derived(program.cache_folder, _names, ids, read, gate_cache)
    return {file: found[path].decode().split() for path, file in by_path.items()}


def _names(source: bytes) -> bytes:
    from godeps.golang.syntax.outline import outline

    return " ".join(
        f"{found.receiver.type_name}.{found.name}" if found.receiver else found.name
        for found in outline(source).declared
        if found.name != "_" and (found.receiver or found.name != "init")
    ).encode()
