"""The Python-Markdown extension, for MkDocs, Material and Zensical: a `godeps` fence."""

import logging
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from godeps.docs.arguments import split_words
from godeps.docs.code_spans import LINE_END
from godeps.docs.fences import Fence, find_fences
from godeps.docs.inline import draw_figure
from godeps.errors import GodepsError
from godeps.sources.text import decode_leniently

# After white space is normalised (30), and before superfences (25), which swallows errors.
_PRIORITY = 27
# MkDocs counts the warnings below its own logger, and fails a strict build on any.
_MKDOCS_LOG = logging.getLogger("mkdocs.extensions.godeps")


class GodepsExtension(Extension):
    def __init__(self, **config: Any) -> None:
        self.config = {"path": ["", "A folder of the Go project, relative to the site's config."]}
        super().__init__(**config)

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Fences(md, self.getConfig("path")), "godeps", _PRIORITY)


def makeExtension(**config: Any) -> GodepsExtension:
    return GodepsExtension(**config)


class _Host(NamedTuple):
    """What the site generator tells of the page that is being converted."""

    home: Path
    page: str = "page"
    source: Path | None = None
    counts_warnings: bool = False


class _Fences(Preprocessor):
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
        host = _host(self.md)
        place = f"{host.page}:{_line_in_source(fence, lines, host.source)}"
        try:
            if fence.last is None:
                raise GodepsError("this godeps fence is not closed")
            name = f"{host.page} {fence.first}"
            arguments = split_words(fence.arguments)
            html, problems = draw_figure(host.home / self._path, arguments, name)
        except GodepsError as error:
            html, problems = f"<pre>godeps: {escape(str(error))}</pre>", [str(error)]
        for problem in problems:
            if not host.counts_warnings:
                raise GodepsError(f"{place}: {problem}")
            _MKDOCS_LOG.warning("%s: godeps: %s", place, problem)
        return html


def _host(md: Markdown) -> _Host:
    """Python-Markdown knows no page, but each generator registers a processor that does."""
    if "relpath" in md.treeprocessors:
        mkdocs: Any = md.treeprocessors["relpath"]
        source = mkdocs.file.abs_src_path
        home = Path(mkdocs.config.config_file_path or "").parent
        return _Host(home, mkdocs.file.src_uri, Path(source) if source else None, True)
    if "rendering_context" in md.preprocessors:
        zensical: Any = md.preprocessors["rendering_context"]
        home, page = Path(zensical.config["root_dir"]), zensical.page.path
        return _Host(home, page, home / zensical.config["docs_dir"] / page)
    return _Host(Path())


def _line_in_source(fence: Fence, lines: list[str], source: Path | None) -> int:
    """Front matter is gone by now, so the line is found again by counting its like."""
    opening = lines[fence.first].strip()
    earlier = sum(line.strip() == opening for line in lines[: fence.first])
    written = []
    if source and source.is_file():
        written = LINE_END.split(decode_leniently(source.read_bytes()))
    alike = [number for number, line in enumerate(written, 1) if line.strip() == opening]
    return alike[earlier] if alike[earlier:] else fence.first + 1
