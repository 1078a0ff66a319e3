"""`godeps split`: plan the division of a package."""

import os

from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags, Invocation, invoke
from godeps.errors import GodepsError, did_you_mean
from godeps.extract import Extractor
from godeps.golang.facts import Detail
from godeps.golang.load.folder_choice import NothingSelectedError
from godeps.golang.load.program import Program
from godeps.progress_listener import Listener
from godeps.reports.formats import render_answer
from godeps.split.messages import plan_blocks, summary
from godeps.split.picture import draw_plan
from godeps.split.planner import plan_split
from godeps.split.source.reader import read_package_model
from godeps.unread_source import refuse_unread
from godeps.view_and_style import style_of

_MOST_CANDIDATES = 10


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
    plan = plan_split(model, settings[options.PARTS], *pins)
    blocks = plan_blocks(plan, in_full=destination.format == "markdown")
    content = render_answer(
        destination.format, plan, blocks, lambda: draw_plan(plan, graph, style_of(settings))
    )
    return Outcome(destination, content, wrote(destination, f": {summary(plan)}"))


def _read_package(invocation: Invocation, wanted: str, listener: Listener) -> Program:
    """Read the one folder that a pattern or a package's name stands for."""

    def read(level: str, *patterns: str) -> Program:
        settings = invocation.settings.overriding({options.PACKAGE: patterns})
        extractor = Extractor(settings, [level], (), listener.progress)
        return extractor.program(invocation.project, settings, settings[options.PLATFORM][0])

    try:
        program = read("decl", wanted)
    except NothingSelectedError:
        if wanted.startswith("."):
            raise
        program = read("decl", _path_by_name(read("package"), wanted))
    if len({package.folder for package in program.packages}) > 1:
        raise _ambiguous(wanted, [package.path for package in program.packages])
    return program.with_detail(Detail.BODIES | Detail.SIGNATURES)


def _path_by_name(program: Program, wanted: str) -> str:
    """Find a package by the name in its package clause, or by the end of the import path."""
    ending = f"/{wanted.rstrip('/')}"
    paths = [p.path for p in program.packages if p.name == wanted or p.path.endswith(ending)]
    if paths[1:]:
        raise _ambiguous(wanted, paths)
    if not paths:
        known = {p.path if "/" in wanted else p.name for p in program.packages}
        hint = did_you_mean(wanted, known)
        if hint.startswith("choose") and len(known) > _MOST_CANDIDATES:
            hint = "`godeps report` lists the packages"
        raise GodepsError(f"no package of this build matches {wanted!r}; {hint}")
    return paths[0]


def _ambiguous(wanted: str, paths: list[str]) -> GodepsError:
    more = ", ..." if paths[_MOST_CANDIDATES:] else ""
    shown = ", ".join(paths[:_MOST_CANDIDATES])
    return GodepsError(f"{wanted!r} matches {len(paths):,} packages; give one of {shown}{more}")
