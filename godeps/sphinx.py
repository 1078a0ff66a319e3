"""The Sphinx extension that adds the `godeps` directive."""

from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata, OptionSpec

from godeps.docs.diagram_flags import FLAGS, split_words
from godeps.docs.inline_figure import draw_figure
from godeps.errors import GodepsError
from godeps.version import __version__

_LOG = logging.getLogger(__name__)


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
            html, problems = draw_figure(path, self._words(), name)
            result: list[nodes.Node] = [nodes.raw("", html, format="html")]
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


def setup(app: Sphinx) -> ExtensionMetadata:
    """Sphinx calls this to load the extension."""
    app.add_config_value("godeps_path", ".", "env", (str, type(Path())))
    app.add_directive("godeps", GodepsDirective)
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}
