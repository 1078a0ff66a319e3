"""The table of the gate's output formats, each a pure function of a verdict."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from godeps.gate.finding import Verdict

FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit", "markdown")
"""Each is a module here with a function `render`, imported when it is used."""

EXTENSIONS = {
    ".txt": "text",
    ".json": "json",
    ".sarif": "sarif",
    ".xml": "junit",
    ".md": "markdown",
}


def render_verdict(verdict: "Verdict", format: str) -> str:
    return str(import_module(f"{__name__}.{format}").render(verdict))
