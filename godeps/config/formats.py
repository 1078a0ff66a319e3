"""The output formats of each command, and the file names that stand for them."""

import os
from collections.abc import Sequence

GRAPH = ("svg", "html", "png", "json", "mermaid", "dot", "plantuml", "gexf", "graphml", "graphdef")
IN_FENCES = ("mermaid", "dot", "plantuml")
"""A Markdown page can hold these in a code fence. The first is the default."""
CHECK = ("text", "json", "sarif", "github", "gitlab", "junit", "markdown")
WHY = ("text", "json")
REPORT = ("text", "markdown", "json")
REPORT_OR_PICTURE = (*REPORT, "svg")

_EXTENSIONS = {
    "dot": (".dot", ".gv"),
    "gexf": (".gexf",),
    "graphdef": (".pbtxt",),
    "graphml": (".graphml",),
    "html": (".html", ".htm"),
    "json": (".json",),
    "junit": (".xml",),
    "markdown": (".md",),
    "mermaid": (".mmd", ".mermaid"),
    "plantuml": (".puml",),
    "png": (".png",),
    "sarif": (".sarif",),
    "svg": (".svg",),
    "text": (".txt",),
}


def extensions(formats: Sequence[str]) -> dict[str, str]:
    """Map each extension that stands for one of these formats to that format."""
    return {extension: name for name in formats for extension in _EXTENSIONS.get(name, ())}


def format_of(file: str | os.PathLike[str], formats: Sequence[str]) -> str | None:
    """Return the one of these formats that the file's extension stands for, if any."""
    return extensions(formats).get(os.path.splitext(file)[1].lower())
