"""The Sphinx extension that adds the `godeps` directive."""

import re
from html import unescape
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import unquote

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata, OptionSpec

from godeps.docs.diagram_flags import FLAGS, split_words
from godeps.docs.inline_figure import draw_figure
from godeps.errors import GodepsError
from godeps.version import __version__

_LOG = logging.getLogger(__name__)
_EPUB_PAGE = re.compile(r'<item [^>]*href="([^"]+)" media-type="application/xhtml\+xml"(?= */>)')


class GodepsDirective(SphinxDirective):
    """Draws a diagram from flags in its arguments or content, and fields such as `:focus: Van`."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        flag.removeprefix("--"): directives.unchanged for flag in FLAGS if flag.startswith("--")
    }

    def run(self) -> list[nodes.Node]:
        # The page is read in every build, since a list of its Go files would miss a new one.
        self.env.note_reread()
        path = Path(self.env.srcdir, self.config.godeps_path)
        name = f"{self.env.docname} {self.env.new_serialno('godeps')}"
        try:
            html, plain_html, problems = draw_figure(path, self._words(), name)
            result: list[nodes.Node] = [_only("not epub", html), _only("epub", plain_html)]
        except GodepsError as error:
            result, problems = [nodes.literal_block(text=f"godeps: {error}")], [str(error)]
        for problem in problems:
            _LOG.warning("godeps: %s", problem, location=self.get_location(), type="godeps")
        return result

    def _words(self) -> list[str]:
        words = split_words("\n".join([*self.arguments, *self.content]))
        for name, value in self.options.items():
            is_list = isinstance(FLAGS[f"--{name}"].default, tuple)
            values = split_words(value) if is_list else [" ".join(value.split())]
            words += [f"--{name}={one}" for one in values] if value else [f"--{name}"]
        return words


def _only(builders: str, html: str) -> nodes.Node:
    """Leave the choice to the writer, since several builders may share one parsed page."""
    return addnodes.only("", nodes.raw("", html, format="html"), expr=builders)


def _declare_svg_in_epub(app: Sphinx, error: Exception | None) -> None:
    """Pack the book again, since its manifest must mark each page with SVG and Sphinx does not."""
    if error or app.builder.name != "epub":
        return

    def declared(item: re.Match[str]) -> str:
        page = Path(app.outdir, unquote(unescape(item[1]))).read_bytes()
        return item[0] + (' properties="svg"' if b'<div class="godeps"><svg' in page else "")

    manifest = Path(app.outdir, "content.opf")
    manifest.write_text(_EPUB_PAGE.sub(declared, manifest.read_text("utf-8")), "utf-8")
    builder: Any = app.builder
    builder.build_epub()


def setup(app: Sphinx) -> ExtensionMetadata:
    """Sphinx calls this to load the extension."""
    app.add_config_value("godeps_path", ".", "env", (str, type(Path())))
    app.add_directive("godeps", GodepsDirective)
    app.connect("build-finished", _declare_svg_in_epub)
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}
