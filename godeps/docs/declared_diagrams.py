"""List the diagrams that the config and the pages declare, and check them before code is read."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from godeps.config import formats, options
from godeps.config.settings import GivenOptions, Settings
from godeps.docs.diagram_flags import parse_flags, split_words
from godeps.docs.markdown.markers import MarkedBlock
from godeps.docs.markdown.pages import MarkdownPage, marked_pages
from godeps.docs.project_graphs import ProjectGraphs, with_location
from godeps.errors import GodepsError
from godeps.sources.tree import parent


@dataclass(frozen=True)
class Diagram:
    """One `[[diagram]]` table of the config, or one marked block of a page."""

    location: str
    """The file and line that declare the diagram."""
    settings: Settings
    format: str
    output: Path | None
    """The file to write, or None if the diagram is a code fence in its page."""
    marked: tuple[MarkdownPage, MarkedBlock] | None
    """The page and block that declare the diagram, or None if the config does."""
    subject: str = ""
    """What a link to it says. That is known once the code has been read."""


def declared_diagrams(graphs: ProjectGraphs) -> list[Diagram]:
    """Return every diagram of the project. Raises GodepsError if an output cannot be written."""
    diagrams = [*diagrams_in_config(graphs), *_in_pages(graphs)]
    # Names that differ only in case are one file on macOS and Windows.
    owners: dict[str, Diagram] = {}
    for diagram in diagrams:
        if diagram.output:
            owner = owners.setdefault(str(diagram.output).casefold(), diagram)
            if owner is not diagram:
                raise GodepsError(f"{diagram.location}: {owner.location} has the same output")
    for diagram in owners.values():
        for folder in diagram.output.parents if diagram.output else ():
            if str(folder).casefold() in owners or os.path.isfile(folder):
                raise GodepsError(f"{diagram.location}: {folder.name} is a file, not a folder")
    return diagrams


def diagrams_in_config(graphs: ProjectGraphs) -> Iterator[Diagram]:
    """Yield the `[[diagram]]` tables alone."""
    for given, location in graphs.config.diagrams:
        if options.OUTPUT not in given.values:
            raise GodepsError(
                f'{location}: a diagram needs a file, such as output = "docs/types.svg"'
            )
        yield _diagram(graphs, given, location, None)


def _in_pages(graphs: ProjectGraphs) -> Iterator[Diagram]:
    for page in marked_pages(graphs.project, graphs.root):
        for block in page.blocks:
            location = f"{page.shown}:{block.line}"
            with with_location(location):
                given = parse_flags(split_words(block.arguments), graphs.root)
            yield _diagram(graphs, given, location, (page, block))


def _diagram(
    graphs: ProjectGraphs,
    given: GivenOptions,
    location: str,
    marked: tuple[MarkdownPage, MarkedBlock] | None,
) -> Diagram:
    """Build a diagram whose output, if it has one, is relative to its page or the config."""
    output = None
    if (named := given.values.get(options.OUTPUT)) is not None:
        folder = parent(marked[0].path) if marked else graphs.root
        output = graphs.project.path_in_config(folder, named, location, graphs.root)
    with with_location(location):
        settings = graphs.settings(given)
        return Diagram(location, settings, _format(settings, output), output, marked)


def _format(settings: Settings, output: Path | None) -> str:
    """Choose the format, and refuse an output that is not a file for a diagram."""
    format = settings[options.GRAPH_FORMAT]
    if output is None:
        if format not in (None, *formats.IN_FENCES):
            raise GodepsError(f"a page cannot hold {format}; name a file with --output")
        return format or formats.IN_FENCES[0]
    # Links are resolved by now, so this check keeps an output from replacing source or a page.
    if (by_extension := formats.format_of(output, formats.GRAPH)) is None:
        known = ", ".join(formats.extensions(formats.GRAPH))
        raise GodepsError(f"{output.name!r} is not a diagram's file, whose name ends in {known}")
    if os.path.lexists(output) and not os.path.isfile(output):
        raise GodepsError(f"{output.name!r} is not a regular file")
    return format or by_extension
