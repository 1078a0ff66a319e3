"""Lists the names that files declare, to find those that no build can compile together."""

import json
from collections.abc import Iterable
from contextlib import closing, suppress

from godeps.golang.cache.on_disk import gate_cache
from godeps.golang.load.packages import SourceFile
from godeps.golang.load.program import Program
from godeps.sources.tree import content_id


def declared_names(program: Program, files: Iterable[SourceFile]) -> dict[SourceFile, list[str]]:
    """Return the names that each file declares at package level, and its methods as `Type.Name`."""
    sources = {}
    for file in files:
        with suppress(OSError):  # The file's facts have the problem.
            sources[file] = program.project.tree.read(file.path)
    if not program.cache_folder:
        return {file: _names(source) for file, source in sources.items()}
    keys = {file: f"names {content_id(source)}" for file, source in sources.items()}
    with closing(gate_cache(program.cache_folder)) as cache:
        stored = cache.get([*keys.values()])
        for file, key in keys.items():
            if key not in stored:
                stored[key] = json.dumps(_names(sources[file])).encode()
                cache.put(key, stored[key])
    return {file: json.loads(stored[key]) for file, key in keys.items()}


def _names(source: bytes) -> list[str]:
    from godeps.golang.syntax.outline import outline

    return [
        f"{found.receiver.type_name}.{found.name}" if found.receiver else found.name
        for found in outline(source).declared
        if found.name != "_" and (found.receiver or found.name != "init")
    ]
