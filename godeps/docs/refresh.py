"""Compare the declared diagrams with the code, and work out what to write."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from godeps.config import formats, options
from godeps.docs.block_content import Body
from godeps.docs.declarations import Diagram
from godeps.docs.fingerprint import meaning, without_lines
from godeps.docs.links import Link, find_links, links_by_reference
from godeps.docs.markers import Block
from godeps.docs.pages import Page
from godeps.docs.stamps import draw_stamped, saved_graph, why_stale
from godeps.docs.workspace import Workspace, view_warnings, with_location
from godeps.drawing import style_of, view_of
from godeps.errors import GodepsError
from godeps.graph import Diagnostic, Graph
from godeps.render.own_output import is_own_output
from godeps.sources.conflicts import conflict_line
from godeps.sources.text import decode_text, read_file
from godeps.sources.tree import parent
from godeps.wording import noun

_CONFLICTED = "it holds a merge conflict"
_IMAGES = ("svg", "png")


@dataclass
class Refresh:
    stale: dict[str, str] = field(default_factory=dict)
    """Why, for each file and each block's page and line."""
    files: dict[Path, bytes] = field(default_factory=dict)
    diagnostics: dict[Diagnostic, None] = field(default_factory=dict)
    """An ordered set."""


class Refresher:
    def __init__(self, workspace: Workspace, *, draw: bool, fresh: bool) -> None:
        """Without `draw` it only compares. With `fresh` it draws all, and from nothing."""
        self._workspace, self._draw, self._fresh = workspace, draw, fresh
        self._plan = Refresh()
        self._bodies: dict[Page, dict[Block, str]] = defaultdict(dict)

    def plan(self, diagrams: list[Diagram]) -> Refresh:
        self._workspace.prepare(diagram.settings for diagram in diagrams)
        for diagram in diagrams:
            with with_location(diagram.place):
                self._add(diagram)
        for page, bodies in self._bodies.items():
            self._plan.files[self._workspace.project.root / page.path] = page.with_bodies(bodies)
        return self._plan

    def _add(self, diagram: Diagram) -> None:
        settings = diagram.settings
        if diagram.format == "graphdef" and settings[options.COLLAPSE] == "community":
            raise GodepsError(
                "communities in GraphDef text cannot be checked; try --collapse package"
            )
        whole = self._workspace.graph(settings)
        view = view_of(whole, settings)
        self._plan.diagnostics |= dict.fromkeys(
            d for d in whole.diagnostics if d.severity != "note"
        )
        for message in [*view_warnings(view), *_doubts(diagram, whole, view)]:
            self._warn(diagram.place, message)
        refreshed = partial(
            self._refreshed, diagram, view, meaning(whole, settings, diagram.format)
        )
        if diagram.output:
            shown = self._workspace.shown(diagram.output)
            old = read_file(diagram.output, shown) if os.path.exists(diagram.output) else None
            if old and not is_own_output(old):
                raise GodepsError(
                    f"{shown} was not drawn by godeps; name another output, or delete that file"
                )
            if new := refreshed(old, shown):
                self._plan.files[diagram.output] = new
            if diagram.marked:
                self._link(diagram, diagram.output, *diagram.marked)
        elif diagram.marked:
            self._fence(diagram, refreshed, *diagram.marked)

    def _refreshed(
        self, diagram: Diagram, view: Graph, meaning: str, old: bytes | None, shown: str
    ) -> bytes | None:
        """The new content, if there is any to write."""
        view, style = without_lines(view), style_of(diagram.settings)
        if old is None:
            reason: str | None = "it has not been drawn yet"
        elif diagram.format != "png" and conflict_line(old.decode(errors="replace")):
            reason = _CONFLICTED
        else:
            reason = why_stale(old, view, diagram.format, style, meaning)
        if reason:
            self._plan.stale[shown] = reason
        if not self._draw or not (reason or self._fresh):
            return None
        if reason == _CONFLICTED:
            self._warn(shown, f"{reason}, and is drawn anew")
        elif diagram.format == "svg" and old and not self._fresh and saved_graph(old):
            style = replace(style, previous=decode_text(old, shown))
        new = draw_stamped(view, diagram.format, style, meaning)
        return new if reason or not old or new.split() != old.split() else None

    def _fence(
        self,
        diagram: Diagram,
        refreshed: Callable[[bytes | None, str], bytes | None],
        page: Page,
        block: Block,
    ) -> None:
        body = self._body(page, block)
        old = page.body(block) if body.is_conflicted else body.code(diagram.format)
        if old is None:
            body.with_diagram("")  # What would stop the refresh stops a check too.
        if new := refreshed(old.encode(errors="replace") if old else None, diagram.place):
            self._bodies[page][block] = body.with_diagram(f"```{diagram.format}\n{new.decode()}```")

    def _link(self, diagram: Diagram, output: Path, page: Page, block: Block) -> None:
        """A block that has the link stays as it is, so people may word or size the image."""
        root, folder = self._workspace.project.root, parent(page.path)
        file = output.absolute().relative_to(root).as_posix()
        address = quote(posixpath.relpath(f"/{file}", f"/{folder}"), errors="surrogateescape")
        body = self._body(page, block)
        links = [*find_links(body.text), *links_by_reference(body.text, page.text)]
        is_linked = any(link.leads_to(file, folder) for link in links)
        if is_linked and not (body.is_conflicted or body.fences):
            return
        is_image = diagram.format in _IMAGES
        if is_linked and body.fences:
            new = body.with_diagram("")
        else:
            new = body.retargeted(
                address, fits=lambda link: (_format_of(link.path) in _IMAGES) == is_image
            ) or body.with_diagram(f"{'!' * is_image}[{_link_text(diagram)}]({address})")
        reason = "it still holds a fence" if is_linked else f"it lacks the link to {address}"
        self._plan.stale[diagram.place] = _CONFLICTED if body.is_conflicted else reason
        if self._draw:
            self._bodies[page][block] = new

    def _body(self, page: Page, block: Block) -> Body:
        def is_diagram(link: Link) -> bool:
            if not (link.is_relative and _format_of(link.path)):
                return False
            path = posixpath.normpath(posixpath.join("/", parent(page.path), link.path))[1:]
            try:
                return is_own_output(self._workspace.project.tree.read(path))
            except (OSError, ValueError) as error:
                return isinstance(error, FileNotFoundError)

        return Body(page.body(block), is_diagram)

    def _warn(self, place: str, message: str) -> None:
        warning = Diagnostic(severity="warning", code="diagram", message=message, file=place)
        self._plan.diagnostics[warning] = None


def _doubts(diagram: Diagram, whole: Graph, view: Graph) -> Iterator[str]:
    if not view.nodes:
        cause = "its view leaves out every" if whole.nodes else "the selected source holds no"
        yield f"this diagram is empty: {cause} {noun(whole.level)}"
    if diagram.output and _format_of(diagram.output.name) != diagram.format:
        yield f"{diagram.output.name} holds {diagram.format}, which its name belies; drop --format"


def _format_of(name: str) -> str | None:
    return formats.format_of(name, formats.GRAPH)


def _link_text(diagram: Diagram) -> str:
    settings = diagram.settings
    words = settings[options.TITLE] or f"{noun(settings[options.LEVEL]).title()} graph"
    return re.sub(r"[][\\`*_<>{}&]", r"\\\g<0>", words)
