"""`godeps split`: plan the division of a package."""

import os
from collections.abc import Iterator

from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags, Invocation, invoke
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.golang.build.every_build import ALL
from godeps.golang.graphs.import_graphs import package_graph
from godeps.golang.load.folder_choice import NothingSelectedError
from godeps.golang.load.program import Program
from godeps.graph import Graph
from godeps.progress_listener import Listener
from godeps.query.hints import ambiguous_name, unknown_name
from godeps.query.package_matching import with_clause_names
from godeps.query.resolver import find_packages
from godeps.reports.formats import render_answer
from godeps.split.messages import plan_blocks, summary
from godeps.split.model.package import ImportOfPackage
from godeps.split.picture import draw_plan
from godeps.split.planner import plan_split
from godeps.split.source.importers import find_importers
from godeps.split.source.reader import read_package_model
from godeps.unread_source import refuse_unread
from godeps.view_and_style import style_of


def split(package: str, path: str | None, flags: Flags, listener: Listener) -> Outcome:
    """Plan the division of one package below `path`. Source that was not read is an error."""
    package = package.replace("\\", "/")
    if os.path.isabs(package) or (path is None and package.partition("/")[0] == ".."):
        package, path = ".", package
    invocation = invoke("split", [path or "."], flags)
    invocation.require_one_platform()
    settings = invocation.settings
    destination = choose_destination(invocation, options.DRAWN_REPORT_FORMAT)
    program = _read_package(invocation, package, listener)
    model, graph = read_package_model(program, program.packages[0])
    refuse_unread(graph.diagnostics)
    listener.diagnostics(graph.diagnostics)
    listener.status("Planning")
    pins = settings[options.TOGETHER], settings[options.APART]
    is_shown = destination.format != "svg" and not model.entry_point
    importers = _importers(invocation, program, listener) if is_shown else ()
    plan = plan_split(model, settings[options.PARTS], *pins, importers)
    blocks = plan_blocks(plan, in_full=destination.format == "markdown")
    content = render_answer(
        destination.format, plan, blocks, lambda: draw_plan(plan, graph, style_of(settings))
    )
    return Outcome(destination, content, wrote(destination, f": {summary(plan)}"))


def _importers(
    invocation: Invocation, program: Program, listener: Listener
) -> Iterator[ImportOfPackage]:
    """Search the whole project, with its tests and in every build, as any of those can break."""
    settings = invocation.settings.overriding({options.PACKAGE: (), options.TESTS: True})
    project = invocation.project
    project = project.with_folders(tuple(dict.fromkeys([project.outermost, *project.folders])))
    whole = Extractor(settings, listener.progress, only_imports=True).program(
        project, settings, ALL
    )
    yield from find_importers(whole, program.packages[0].folder)


def _packages(program: Program) -> Graph:
    names = {package.path: package.name for package in program.packages}
    return with_clause_names(package_graph(program, "none"), names)


def _read_package(invocation: Invocation, wanted: str, listener: Listener) -> Program:
    """Read the one folder that a pattern or a package's name stands for."""

    def read(*patterns: str) -> Program:
        settings = invocation.settings.overriding({options.PACKAGE: patterns})
        extractor = Extractor(settings, listener.progress)
        return extractor.program(invocation.project, settings, settings[options.PLATFORM][0])

    try:
        program = read(wanted)
    except NothingSelectedError:
        if wanted.startswith("."):
            raise
        packages = _packages(read())
        if not (paths := find_packages(packages, wanted)):
            raise GodepsError(unknown_name(packages, wanted)) from None
        program = read(*paths)
    if len({package.folder for package in program.packages}) > 1:
        raise ambiguous_name(_packages(program), [p.path for p in program.packages], wanted)
    return program
