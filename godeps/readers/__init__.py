"""Read a saved graph: godeps JSON, an SVG from godeps or Gephi, or GraphDef text."""

from collections.abc import Callable

from godeps.errors import GodepsError
from godeps.graph import Graph
from godeps.readers.surrounding_text import find_graph
from godeps.sources.conflict_markers import conflict_line
from godeps.sources.text import decode_text, is_utf16

MAX_GRAPH_BYTES = 128 * 1024 * 1024
"""A caller need not read more of a file than one byte past this."""


def read_graph(data: bytes, shown: str) -> Graph:
    """Read a saved graph whole, telling its format by its content. Messages call it `shown`."""
    if len(data) > MAX_GRAPH_BYTES:
        raise GodepsError(f"{shown}: over {MAX_GRAPH_BYTES >> 20} MB, the limit for a saved graph")
    if b"\0" in data[:1000] and not is_utf16(data):
        raise _unknown_format(shown, "a binary file")
    text = decode_text(data, shown)
    if line := conflict_line(text):
        raise GodepsError(f"{shown}:{line}: a merge conflict; resolve it, or save the graph again")
    try:
        if not (found := find_graph(text)):
            raise _unknown_format(shown, "not a saved graph" if text.strip() else "empty")
        format, graph_text = found
        return reader_for(format)(graph_text, shown)
    except RecursionError:
        raise GodepsError(f"{shown}: nested too deeply for a saved graph") from None
    except MemoryError:
        raise GodepsError(f"{shown}: too large for the memory at hand") from None


def reader_for(format: str) -> Callable[[str, str], Graph]:
    """Return the function that reads a text which holds a graph in this format and nothing else.

    Only that reader is imported, since protobuf is slow to load.
    """
    if format == "json":
        from godeps.readers.json import read_json

        return read_json
    if format == "svg":
        from godeps.readers.svg import read_svg

        return read_svg
    from godeps.readers.graphdef import read_graphdef

    return read_graphdef


def _unknown_format(shown: str, what: str) -> GodepsError:
    return GodepsError(
        f"{shown}: {what}; expected godeps JSON, an SVG from godeps or Gephi, or GraphDef text"
    )
