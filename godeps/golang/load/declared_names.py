"""Lists the names that files declare, to find those that no build can compile together."""

from collections.abc import Iterable
from contextlib import closing, suppress

from msgspec import msgpack

from godeps.golang.cache.on_disk import gate_cache
from godeps.golang.load.packages import SourceFile
from godeps.golang.load.program import Program
from godeps.sources.tree import content_id


def declared_names(program: Program, files: Iterable[SourceFile]) -> dict[SourceFile, list[str]]:
    """Return the names that each file declares at package level, and its methods as `Type.Name`."""
    files, ids = list(files), program.content_ids

    def read(file: SourceFile) -> bytes:
        with suppress(OSError):  # The file's facts have the problem.
            return program.project.tree.read(file.path)
        return b""

    if not (program.cache_folder and files):
        return {file: _names(read(file)) for file in files}
    found = {}
    with closing(gate_cache(program.cache_folder)) as cache:
        stored = cache.get([f"names {ids.get(file.path)}" for file in files])
        for file in files:
            if not (names := stored.get(f"names {ids.get(file.path)}")):
                names = msgpack.encode(_names(source := read(file)))
                cache.put(f"names {content_id(source)}", names)
            found[file] = msgpack.decode(names)
    return found


def _names(source: bytes) -> list[str]:
    from godeps.golang.syntax.outline import outline

    return [
        f"{found.receiver.type_name}.{found.name}" if found.receiver else found.name
        for found in outline(source).declared
        if found.name != "_" and (found.receiver or found.name != "init")
    ]
