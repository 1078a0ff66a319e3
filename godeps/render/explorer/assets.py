"""Read the explorer's HTML, CSS, JavaScript and licences from this package."""

import html
import re
from importlib.resources import files

from godeps.analysis.multimap import multimap

_STYLES = ("frame.css", "stage.css", "map.css", "panel.css")

# d3-zoom comes after the libraries that it needs. Each is the unchanged `dist` file of a release.
_LIBRARIES = (
    "d3-dispatch", "d3-selection", "d3-drag", "d3-color", "d3-interpolate", "d3-timer", "d3-ease",
    "d3-transition", "d3-zoom",
)  # fmt: skip

_IMPORT = re.compile(r'^import [^;]*?"\./([\w.]+)";\n', re.MULTILINE)


def page() -> str:
    return _read("page", "index.html")


def style() -> str:
    return "\n".join(_read("page", name) for name in _STYLES)


def script() -> str:
    """Join the JavaScript modules into one, each after those that it imports.

    A page that is opened from a file cannot import modules. They therefore share one scope, and no
    two may declare the same name.
    """
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in sources:
            source = _read("page", name)
            for imported in _IMPORT.findall(source):
                include(imported)
            sources[name] = _IMPORT.sub("", source)

    include("main.js")
    return "\n".join(sources.values())


def libraries() -> str:
    return "\n".join(_read("vendor", f"{name}.min.js") for name in _LIBRARIES)


def licences() -> str:
    """Return each distinct licence as HTML, under the names of the libraries that have it."""
    holders = multimap((_read("vendor", f"{name}.LICENSE"), name) for name in _LIBRARIES)
    return "\n".join(
        f"<h3>{', '.join(names)}</h3>\n<pre>{html.escape(text, quote=False)}</pre>"
        for text, names in holders.items()
    )


def _read(folder: str, name: str) -> str:
    return (files(__package__) / folder / name).read_text(encoding="utf-8")
