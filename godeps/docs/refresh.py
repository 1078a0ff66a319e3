"""Compare the declared diagrams with the code, and work out what to write."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from godeps.analysis.flows.advice import how_to_narrow
from godeps.analysis.flows.walk import is_flow
from godeps.config import formats, options
from godeps.docs.declared_diagrams import Diagram
from godeps.docs.fingerprint import fingerprint, with_call_order, without_lines
from godeps.docs.markdown.block_content import BlockContent
from godeps.docs.markdown.links import PageLink, find_links, links_by_reference
from godeps.docs.markdown.markers import MarkedBlock
from godeps.docs.markdown.pages import MarkdownPage, read_if_present
from godeps.docs.project_graphs import ProjectGraphs, view_warnings, with_location
from godeps.docs.stamps import (
    committed_layout,
    draw_stamped,
    is_stamped,
    line_at_risk,
    saved_graph,
    why_stale,
)
from godeps.errors import GodepsError
from godeps.graph import LEVELS, Diagnostic, Graph
from godeps.render import layout_for
from godeps.render.own_output import is_own_output
from godeps.sources.conflict_markers import conflict_line
from godeps.sources.text import decode_leniently, decode_text
from godeps.sources.tree import parent
from godeps.view_and_style import style_of, view_of
from godeps.wording import noun

_PAGE_WITH_IMPORTS = b'<script id="descriptions"'
_CONFLICTED = "it holds a merge conflict"
_IMAGES = ("svg", "png")
_KINDS = "|".join(f"{noun(level).title()} graph" for level in LEVELS)
_DEFAULT_LINK_TEXT = re.compile(
    rf"(?:{_KINDS}|Call graph|Class diagram)(?: of \S+(?:(?<=,) \S+)*)?"
)
_Redraw = Callable[[bytes | None, str], bytes | None]


@dataclass
class RefreshPlan:
    """What `godeps docs` has found, and what it should write."""

    stale: dict[str, str] = field(default_factory=dict)
    """Why each diagram is out of date, by the name of its file or the location of its block."""
    files: dict[Path, bytes] = field(default_factory=dict)
    """The new content of each file that must be written."""
    diagnostics: dict[Diagnostic, None] = field(default_factory=dict)
    """The warnings, kept as the keys of a dict so that they are unique and in order."""


class Refresher:
    """Works out a `RefreshPlan`. It writes nothing, so an error leaves every file as it was."""

    def __init__(self, graphs: ProjectGraphs, *, draw: bool, fresh: bool) -> None:
        """Without `draw`, diagrams are only compared.

        With `fresh`, even those that are up to date are drawn, and no old layout is reused.
        """
        self._graphs, self._draw, self._fresh = graphs, draw, fresh
        self._plan = RefreshPlan()
        self._edits: dict[MarkdownPage, dict[MarkedBlock, str]] = defaultdict(dict)
        self._outputs: set[Path] = set()

    def plan(self, diagrams: list[Diagram]) -> RefreshPlan:
        """Compare each diagram with the code. An error names where its diagram is declared."""
        self._outputs = {diagram.output.absolute() for diagram in diagrams if diagram.output}
        for diagram in diagrams:
            with with_location(diagram.location):
                self._add(diagram)
        for page, contents in self._edits.items():
            self._plan.files[self._graphs.project.root / page.path] = page.with_contents(contents)
        return self._plan

    def _add(self, diagram: Diagram) -> None:
        settings = diagram.settings
        if diagram.format == "graphdef" and settings[options.COLLAPSE] == "community":
            raise GodepsError(
                "communities in GraphDef text cannot be checked; try --collapse package"
            )
        whole, settings = self._graphs.to_view(settings)
        view = view_of(whole, settings)
        diagram = replace(diagram, settings=settings, subject=_subject(diagram, view))
        self._plan.diagnostics |= {d: None for d in whole.diagnostics if d.severity != "note"}
        for message in [*view_warnings(view), *_declaration_warnings(diagram, whole, view)]:
            self._warn(diagram.location, message)
        redraw = partial(self._redraw, diagram, whole, view)
        if diagram.output:
            shown = self._graphs.shown(diagram.output)
            old = read_if_present(self._graphs.project, self._in_tree(diagram.output))
            if old and not is_own_output(old):
                raise GodepsError(
                    f"{shown} was not drawn by godeps; name another output, or delete that file"
                )
            if new := redraw(old, shown):
                text = decode_leniently(old) if old and diagram.format in formats.IN_FENCES else ""
                if is_stamped(text) and not conflict_line(text):
                    _refuse_loss(shown, [text], new.decode())
                self._plan.files[diagram.output] = new
            if diagram.marked:
                self._plan_link(diagram, diagram.output, *diagram.marked)
        elif diagram.marked:
            self._plan_fence(diagram, redraw, *diagram.marked)

    def _redraw(
        self, diagram: Diagram, whole: Graph, view: Graph, old: bytes | None, shown: str
    ) -> bytes | None:
        """Record whether `old` is stale, and return the new diagram if it must be written."""
        style = style_of(diagram.settings)
        is_ordered = layout_for(view, diagram.format, style) == "flow"
        view = with_call_order(view) if is_ordered else without_lines(view)
        if old and not style.layout and not self._fresh:
            style = replace(style, layout=committed_layout(old, view, diagram.format))
        layout = layout_for(view, diagram.format, style)
        drawn_from = fingerprint(whole, diagram.settings, diagram.format, layout)
        if old is None:
            reason: str | None = "it has not been drawn yet"
        elif diagram.format != "png" and conflict_line(old.decode(errors="replace")):
            reason = _CONFLICTED
        elif diagram.format == "html" and _PAGE_WITH_IMPORTS not in old:
            # The first release's pages show no imports, so no change of those makes them stale.
            shown_then = fingerprint(replace(whole, context=None), diagram.settings, "html", layout)
            reason = why_stale(old, view, diagram.format, style, shown_then)
        else:
            reason = why_stale(old, view, diagram.format, style, drawn_from)
        if reason:
            self._plan.stale[shown] = reason
        if not self._draw or not (reason or self._fresh):
            return None
        if reason == _CONFLICTED:
            self._warn(shown, f"{reason}, and is drawn anew")
        elif diagram.format == "svg" and old and not self._fresh and saved_graph(old, "svg"):
            style = replace(style, previous=decode_text(old, shown))
        if layout == "flow":
            direction, has_cards = diagram.settings[options.DIRECTION], diagram.format in _IMAGES
            if advice := how_to_narrow(view, direction, has_cards=has_cards):
                self._warn(shown, advice[0].lower() + advice[1:])
        new = draw_stamped(view, diagram.format, style, drawn_from)
        return new if reason or not old or new.split() != old.split() else None

    def _plan_fence(
        self, diagram: Diagram, redraw: _Redraw, page: MarkdownPage, block: MarkedBlock
    ) -> None:
        """Plan the update of a block that holds its diagram as a code fence."""
        content = self._content(diagram, page, block)
        old = page.content(block) if content.is_conflicted else content.code(diagram.format)
        if old is None:
            content.with_diagram("")  # If a refresh would raise, a check must raise too.
        if new := redraw(old.encode(errors="replace") if old else None, diagram.location):
            _refuse_loss("this block's diagram", content.unconflicted_code, new.decode())
            self._edits[page][block] = content.with_fence(diagram.format, new.decode())

    def _plan_link(
        self, diagram: Diagram, output: Path, page: MarkdownPage, block: MarkedBlock
    ) -> None:
        """Plan the update of a block that links to its diagram's file.

        A block that has the link is left alone, so that people may caption or size the image.
        """
        file, folder = self._in_tree(output), parent(page.path)
        address = quote(posixpath.relpath(f"/{file}", f"/{folder}"), errors="surrogateescape")
        content = self._content(diagram, page, block)
        links = [*find_links(content.text), *links_by_reference(content.text, page.text)]
        is_linked = any(link.leads_to(file, folder) for link in links)
        if is_linked and not (content.is_conflicted or content.fences):
            return
        is_image = diagram.format in _IMAGES
        if is_linked and content.fences:
            new = content.with_diagram("")
        else:
            new = content.retargeted(
                address, fits=lambda link: (_format_of(link.path) in _IMAGES) == is_image
            ) or content.with_diagram(f"{'!' * is_image}[{_link_text(diagram)}]({address})")
        reason = "it still holds a fence" if is_linked else f"it lacks the link to {address}"
        self._plan.stale[diagram.location] = _CONFLICTED if content.is_conflicted else reason
        if self._draw:
            attributes = (fence["attributes"] for fence in content.fences)
            _refuse_loss("this block's diagram", [*content.unconflicted_code, *attributes], "")
            self._edits[page][block] = new

    def _content(self, diagram: Diagram, page: MarkdownPage, block: MarkedBlock) -> BlockContent:
        def is_own_wording(words: str) -> bool:
            return words == _link_text(diagram) or bool(_DEFAULT_LINK_TEXT.fullmatch(words))

        def is_diagram(link: PageLink) -> bool:
            if not (link.is_relative and _format_of(link.path)):
                return False
            path = posixpath.normpath(posixpath.join("/", parent(page.path), link.path))[1:]
            file = self._graphs.project.root / path
            if file in self._outputs and file != (diagram.output and diagram.output.absolute()):
                return False  # A person refers to another diagram here.
            try:
                return is_own_output(self._graphs.project.tree.read(path))
            except (OSError, ValueError) as error:
                return isinstance(error, FileNotFoundError)

        return BlockContent(page.content(block), is_diagram, is_own_wording)

    def _in_tree(self, output: Path) -> str:
        return output.absolute().relative_to(self._graphs.project.root).as_posix()

    def _warn(self, location: str, message: str) -> None:
        warning = Diagnostic(severity="warning", code="diagram", message=message, file=location)
        self._plan.diagnostics[warning] = None


def _refuse_loss(what: str, old_texts: list[str], new: str) -> None:
    """Raise if a person has written something into a diagram that is about to be replaced."""
    for old in old_texts:
        if line := line_at_risk(old, new):
            raise GodepsError(
                f"{what} is not as `godeps docs` drew it, and a new drawing would lose "
                f"{line[:80]!r}; move what you want to keep elsewhere, and delete the diagram"
            )


def _declaration_warnings(diagram: Diagram, whole: Graph, view: Graph) -> Iterator[str]:
    if not view.nodes:
        cause = "its view leaves out every" if whole.nodes else "the selected source holds no"
        yield f"this diagram is empty: {cause} {noun(whole.level)}"
    if diagram.output and _format_of(diagram.output.name) != diagram.format:
        yield f"{diagram.output.name} holds {diagram.format}, which its name belies; drop --format"


def _format_of(name: str) -> str | None:
    return formats.format_of(name, formats.GRAPH)


def _subject(diagram: Diagram, view: Graph) -> str:
    settings = diagram.settings
    level = "symbol" if view.level == "symbol" else settings[options.LEVEL]
    kind = "Call graph" if is_flow(view) else f"{noun(level).title()} graph"
    if settings[options.MEMBERS] != "none":
        kind = "Class diagram"
    focus = ", ".join(settings[options.FOCUS])
    return settings[options.TITLE] or (f"{kind} of {focus}" if focus else kind)


def _link_text(diagram: Diagram) -> str:
    return re.sub(r"[][\\`*_<>{}&]", r"\\\g<0>", diagram.subject)
