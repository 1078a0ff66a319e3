"""The Python-Markdown extension that draws `godeps` fences in MkDocs, Material and Zensical."""

import logging
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from godeps.docs.diagram_flags import split_words
from godeps.docs.inline_figure import draw_figure
from godeps.docs.markdown.code_spans import LINE_END
from godeps.docs.markdown.godeps_fences import Fence, find_fences
from godeps.errors import GodepsError
from godeps.sources.text import decode_leniently

# This runs after white space is normalised (30), and before superfences (25), which hides errors.
_PRIORITY = 27
# MkDocs counts the warnings below its own logger, and fails a strict build on any.
_MKDOCS_LOG = logging.getLogger("mkdocs.extensions.godeps")


class GodepsExtension(Extension):
    """Replaces each `godeps` code fence with an inline SVG."""

    def __init__(self, **config: Any) -> None:
        self.config = {"path": ["", "A folder of the Go project, relative to the site's config."]}
        super().__init__(**config)

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_FenceRenderer(md, self.getConfig("path")), "godeps", _PRIORITY)


def makeExtension(**config: Any) -> GodepsExtension:
    """Python-Markdown calls this to load the extension by the name of its module."""
    return GodepsExtension(**config)


class _SitePage(NamedTuple):
    """What the site generator tells of the page that is being converted."""

    home: Path
    page: str = "page"
    source: Path | None = None
    counts_warnings: bool = False


class _FenceRenderer(Preprocessor):
    def __init__(self, md: Markdown, path: str) -> None:
        super().__init__(md)
        self._path = path

    def run(self, lines: list[str]) -> list[str]:
        result: list[str] = []
        done = 0
        for fence in find_fences(lines):
            placeholder = self.md.htmlStash.store(self._html(fence, lines))
            blank = fence.indent.rstrip()
            result += [*lines[done : fence.first], blank, fence.indent + placeholder, blank]
            done = (fence.last or fence.first) + 1
        return result + lines[done:]

    def _html(self, fence: Fence, lines: list[str]) -> str:
        site = _site_page(self.md)
        location = f"{site.page}:{_line_in_source(fence, lines, site.source)}"
        try:
            if fence.last is None:
                raise GodepsError("this godeps fence is not closed")
            name = f"{site.page} {fence.first}"
            arguments = split_words(fence.arguments)
            html, _, problems = draw_figure(site.home / self._path, arguments, name)
        except GodepsError as error:
            html, problems = f"<pre>godeps: {escape(str(error))}</pre>", [str(error)]
        for problem in problems:
            if not site.counts_warnings:
                raise GodepsError(f"{location}: {problem}")
            _MKDOCS_LOG.warning("%s: godeps: %s", location, problem)
        return html


def _site_page(md: Markdown) -> _SitePage:
    """Ask the site generator which page is being converted.

    Python-Markdown itself does not know, but each generator registers a processor that does.
    """
    if "relpath" in md.treeprocessors:
        mkdocs: Any = md.treeprocessors["relpath"]
        source = mkdocs.file.abs_src_path
        home = Path(mkdocs.config.config_file_path or "").parent
        return _SitePage(home, mkdocs.file.src_uri, Path(source) if source else None, True)
    if "rendering_context" in md.preprocessors:
        zensical: Any = md.preprocessors["rendering_context"]
        home, page = Path(zensical.config["root_dir"]), zensical.page.path
        return _SitePage(home, page, home / zensical.config["docs_dir"] / page)
    return _SitePage(Path())


def _line_in_source(fence: Fence, lines: list[str], source: Path | None) -> int:
    """Return the fence's line number in the page's file.

    The generator has removed the front matter from `lines`, so the fence is found again by counting
    the lines that equal its opening line.
    """
    opening = lines[fence.first].strip()
    earlier = sum(line.strip() == opening for line in lines[: fence.first])
    data = source.read_bytes() if source and source.is_file() else b""
    written = LINE_END.split(decode_leniently(data))
    alike = [number for number, line in enumerate(written, 1) if line.strip() == opening]
    return alike[earlier] if alike[earlier:] else fence.first + 1
