"""Tell whether a formatter has changed a diagram in form only, and whether its page still works."""

import base64
import hashlib
import json
import re
from html.parser import HTMLParser

_VOID_ELEMENTS = ("br", "input", "link", "meta")
_SCRIPT = re.compile(r"<script\b([^>]*+)>(.*?)</script\s*>", re.DOTALL)


def differ_only_in_form(old: str, new: str, format: str) -> bool:
    """Compare two diagrams without regard to key order, quotes, escapes, comments and indents."""
    if format == "json":
        return _json_content(old) == _json_content(new)
    return format in ("html", "gexf", "graphml") and _Markup(old).events == _Markup(new).events


def scripts_can_run(page: str) -> bool:
    """Tell whether the explorer's Content Security Policy still lists the hash of each script.

    A browser refuses a script after the least change, even one of white space.
    """
    scripts = (code for tag, code in _SCRIPT.findall(page) if "application/json" not in tag)
    hashes = (base64.b64encode(hashlib.sha256(code.encode()).digest()) for code in scripts)
    return all(f"sha256-{found.decode()}" in page for found in hashes)


def _json_content(text: str) -> object:
    """Parse a JSON diagram, or return None. What may differ between machines is blanked.

    That is the communities, the stamp that depends on them, and the generator.
    """
    try:
        document = json.loads(text) | {"communities": None, "godeps-stamp": None, "generator": None}
        return document | {"nodes": [node | {"community": None} for node in document["nodes"]]}
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


class _Markup(HTMLParser):
    """Lists the tags, attributes and words of an HTML or XML document."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.events: list[object] = []
        try:
            self.feed(text)
            self.close()
        except AssertionError:  # This is how the parser refuses a malformed `<![`.
            self.events.append(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # An XML writer may declare a namespace prefix on any element above its use.
        kept = ((name, value or "") for name, value in attrs if not name.startswith("xmlns:"))
        self.events.append((tag, {name: value.split() for name, value in kept}))

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID_ELEMENTS:
            self.events.append((tag, None))

    def handle_data(self, data: str) -> None:
        self.events += data.split()
