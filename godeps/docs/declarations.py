"""The diagrams that the config and the pages declare, checked before any code is read."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from godeps.config import formats, options
from godeps.config.settings import Layer, Settings
from godeps.docs.arguments import parse_arguments, split_words
from godeps.docs.markers import Block
from godeps.docs.pages import Page, marked_pages
from godeps.docs.workspace import Workspace, with_location
from godeps.errors import GodepsError
from godeps.sources.tree import parent

_BLOCK_FORMATS = ("mermaid", "dot")


@dataclass(frozen=True)
class Diagram:
    place: str
    """The file and line that declare it."""
    settings: Settings
    format: str
    output: Path | None
    """None for a diagram that stands in its page."""
    marked: tuple[Page, Block] | None


def declared_diagrams(workspace: Workspace) -> list[Diagram]:
    diagrams = [*_in_config(workspace), *_in_pages(workspace)]
    # One name in two spellings is one file on macOS and Windows.
    owners: dict[str, Diagram] = {}
    for diagram in diagrams:
        if diagram.output:
            owner = owners.setdefault(str(diagram.output).casefold(), diagram)
            if owner is not diagram:
                raise GodepsError(f"{diagram.place}: {owner.place} has the same output")
    for diagram in owners.values():
        for folder in diagram.output.parents if diagram.output else ():
            if str(folder).casefold() in owners or os.path.isfile(folder):
                raise GodepsError(f"{diagram.place}: {folder.name} is a file, not a folder")
    return diagrams


def _in_config(workspace: Workspace) -> Iterator[Diagram]:
    for layer, place in workspace.config.diagrams:
        if options.OUTPUT not in layer.values:
            raise GodepsError(f'{place}: a diagram needs a file, such as output = "docs/types.svg"')
        yield _diagram(workspace, layer, place, workspace.root, None)


def _in_pages(workspace: Workspace) -> Iterator[Diagram]:
    for page in marked_pages(workspace.project, workspace.root):
        for block in page.blocks:
            place = f"{page.shown}:{block.line}"
            with with_location(place):
                layer = parse_arguments(split_words(block.arguments), workspace.root)
            yield _diagram(workspace, layer, place, parent(page.path), (page, block))


def _diagram(
    workspace: Workspace, layer: Layer, place: str, folder: str, marked: tuple[Page, Block] | None
) -> Diagram:
    """`folder` is what the output is relative to."""
    output = None
    if (named := layer.values.get(options.OUTPUT)) is not None:
        output = workspace.project.path_in_config(folder, named, place, workspace.root)
    with with_location(place):
        settings = workspace.settings(layer)
        return Diagram(place, settings, _format(settings, output), output, marked)


def _format(settings: Settings, output: Path | None) -> str:
    format = settings[options.GRAPH_FORMAT]
    if output is None:
        if format not in (None, *_BLOCK_FORMATS):
            raise GodepsError(f"a page cannot hold {format}; name a file with --output")
        return format or _BLOCK_FORMATS[0]
    # Judged after links are resolved, this is what keeps sources, pages and the config safe.
    if (by_extension := formats.format_of(output, formats.GRAPH)) is None:
        known = ", ".join(formats.extensions(formats.GRAPH))
        raise GodepsError(f"{output.name!r} is not a diagram's file, whose name ends in {known}")
    if os.path.lexists(output) and not os.path.isfile(output):
        raise GodepsError(f"{output.name!r} is not a regular file")
    return format or by_extension
