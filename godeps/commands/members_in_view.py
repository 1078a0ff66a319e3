"""Reads members after the view is chosen, so that a class diagram costs only what it shows."""

from dataclasses import replace

from godeps.analysis.member_filter import keep_members
from godeps.config import options
from godeps.config.settings import Settings
from godeps.extract import graph_of
from godeps.golang.load.program import Program
from godeps.graph import LEVELS_OF_DECLARATIONS, Graph


def graph_without_members(program: Program, settings: Settings) -> Graph:
    """At a level that has no members the option stays, so that it is refused there."""
    if settings[options.LEVEL] in LEVELS_OF_DECLARATIONS:
        settings = settings.overriding({options.MEMBERS: "none"})
    return graph_of(program, settings)


def with_members_in_view(view: Graph, program: Program, settings: Settings) -> Graph:
    """Add the members that the settings ask for to a view of `graph_without_members`."""
    if (which := settings[options.MEMBERS]) == "none" or view.level not in LEVELS_OF_DECLARATIONS:
        return view
    from godeps.golang.graphs.members import with_members

    described = with_members(view, program)
    diagnostics = tuple(dict.fromkeys((*view.diagnostics, *described.diagnostics)))
    described = replace(described, diagnostics=diagnostics)
    return keep_members(described, "api" if settings[options.API] else which)
