"""Read GraphDef text from TensorFlow, Caffe2 or godeps. An edge runs from a node to its input."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from posixpath import basename
from typing import Any

from google.protobuf import text_format

from godeps.errors import GodepsError
from godeps.graph import Edge, Graph, Node
from godeps.readers.builder import FormatError, GraphBuilder, excerpt, node_at_path, with_location
from godeps.readers.graphdef_schema import graphdef_class

MAX_GRAPHDEF_BYTES = 32 * 1024 * 1024
"""The limit is lower than for other formats, since protobuf parses text in pure Python."""

_PORT = re.compile(rb":[0-9]+\Z")
_NODE_OPENING = re.compile(r"^[ \t]*+node[ \t]*+:?\s*+[{<]", re.MULTILINE)
_TEXT_FIELDS = ("id", "name", "package", "package_name", "file")


def read_graphdef(text: str, shown: str) -> Graph:
    """Return the graph, or raise a GodepsError that calls the file `shown`."""
    if len(text) > MAX_GRAPHDEF_BYTES:
        raise GodepsError(
            f"{shown}: over {MAX_GRAPHDEF_BYTES >> 20} MB, the limit for GraphDef text"
        )
    message = _parse(text, shown)
    definitions, has_versions = message.node, message.HasField("versions")
    if not definitions and not has_versions:
        raise GodepsError(f"{shown}: not a saved graph: GraphDef text would have `node {{` blocks")
    attrs = _godeps_attrs(definitions[0]) if definitions else {}
    if "id" in attrs and not has_versions:
        last = text.rstrip().count("\n") + 1
        raise GodepsError(f"{shown}:{last}: cut short: godeps ends a GraphDef with `versions`")
    builder = GraphBuilder()
    ids: dict[bytes, str] = {}
    for index, definition in enumerate(definitions):
        with with_location(shown, partial(_line_of_node, text, index)):
            if definition.name in ids:
                raise FormatError(f"the node {excerpt(_text(definition.name))} is declared twice")
            builder.add_node(node := _node(definition))
            ids[definition.name] = node.id
    for index, definition in enumerate(definitions):
        with with_location(shown, partial(_line_of_node, text, index)):
            # godeps declares every node, so in its own files a missing one is damage.
            if "id" not in attrs:
                for name in _undeclared_inputs(definition, ids):
                    builder.add_node(replace(node_at_path(_text(name), "unknown"), external=True))
                    ids[name] = _text(name)
            for edge in _edges(definition, ids):
                builder.add_edge(edge)
    level = _text(attrs["level"].s) if "level" in attrs else ""
    return builder.build(level or ("type" if "id" in attrs else "op"))


def _parse(text: str, shown: str) -> Any:
    message = graphdef_class()()
    lines_read = 0

    def lines() -> Iterator[str]:
        nonlocal lines_read
        for line in text.rstrip().split("\n"):
            lines_read += 1
            yield line

    try:
        text_format.ParseLines(lines(), message, allow_unknown_field=True)  # type: ignore[attr-defined]
    except (text_format.ParseError, ValueError) as error:
        # Not every error tells its line, and most quote it, however long it is.
        line = isinstance(error, text_format.ParseError) and error.GetLine()
        problem = re.sub(r"\A[0-9:]+ : (?:'.*': )?", "", str(error))[:160].rstrip(".")
        problem = problem if problem.isprintable() else repr(problem)
        raise GodepsError(f"{shown}:{line or lines_read}: not valid GraphDef: {problem}") from None
    return message


def _godeps_attrs(definition: Any) -> dict[str, Any]:
    """Return the `godeps_*` attributes, which hold what a GraphDef has no field for."""
    ours = (attribute for attribute in definition.attr if attribute.key.startswith(b"godeps_"))
    return {_text(attribute.key).removeprefix("godeps_"): attribute.value for attribute in ours}


def _node(definition: Any) -> Node:
    attrs = _godeps_attrs(definition)
    fields: dict[str, Any] = {key: _text(attrs[key].s) for key in _TEXT_FIELDS if key in attrs}
    fields |= {key: attrs[key].b for key in ("external", "generated", "abstract") if key in attrs}
    fields |= {key: attrs[key].i for key in ("line", "size") if key in attrs and attrs[key].i > 0}
    if "id" in fields:
        package, _, name = fields["id"].rpartition(".")
        fields.setdefault("name", name)
        fields.setdefault("package_name", basename(fields.setdefault("package", package)))
    node = node_at_path(_text(definition.name), _text(definition.op) or "unknown")
    return replace(node, **fields)


def _undeclared_inputs(definition: Any, ids: Mapping[bytes, str]) -> Iterator[bytes]:
    """Yield the inputs that the file does not declare, such as weights in a binary model."""
    for reference in definition.input:
        name = reference.removeprefix(b"^")
        if name not in ids and (node := _PORT.sub(b"", name)) and node not in ids:
            yield node


def _edges(definition: Any, ids: Mapping[bytes, str]) -> Iterator[Edge]:
    attrs = _godeps_attrs(definition)
    kinds = [b"control" if name.startswith(b"^") else b"input" for name in definition.input]
    weights = [1] * len(kinds)
    if "kinds" in attrs:
        kinds = attrs["kinds"].list.s
    if "weights" in attrs:
        weights = attrs["weights"].list.i
    if not len(definition.input) == len(kinds) == len(weights):
        raise FormatError("godeps_kinds and godeps_weights must have one entry for each input")
    for reference, joined_kinds, weight in zip(definition.input, kinds, weights, strict=True):
        name = reference.removeprefix(b"^")
        target = ids.get(name) or ids.get(_PORT.sub(b"", name))
        if target is None:
            raise FormatError(f"this node's input {excerpt(_text(name))} is not among the nodes")
        yield Edge(
            source=ids[definition.name],
            target=target,
            kinds=tuple(_text(joined_kinds).split(",")),
            weight=weight,
        )


def _text(value: bytes) -> str:
    return value.decode(errors="surrogateescape")


def _line_of_node(text: str, index: int) -> int:
    """Find the line of a node by counting node openings, since protobuf keeps no positions."""
    openings = list(islice(_NODE_OPENING.finditer(text), index + 1))
    return text.count("\n", 0, openings[-1].start() if openings else 0) + 1
