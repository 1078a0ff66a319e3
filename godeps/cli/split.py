"""godeps split"""

import os
from typing import TYPE_CHECKING

import click

from godeps.cli.destination import Destination, choose_destination
from godeps.cli.flags import Invocation, invocation, parameters
from godeps.cli.loading import require_one_platform
from godeps.cli.terminal import StatusLine, refuse_unread, report_diagnostics, say
from godeps.config import options
from godeps.config.settings import Layer, Settings
from godeps.drawing import style_of
from godeps.errors import GodepsError, did_you_mean
from godeps.reports import extensions_for

if TYPE_CHECKING:
    from godeps.golang.load.program import Program

_MOST_CANDIDATES = 10

_, *_FLAGS = parameters(options.SECTIONS["split"])
_PATH = click.Argument(["path"], required=False, type=click.Path(readable=False))


@click.command(params=[click.Argument(["package"]), _PATH, *_FLAGS])
def split(package: str, path: str | None, **flags: object) -> None:
    """Plan the division of PACKAGE into packages with no import cycle. No source is changed.

    PACKAGE is '.' or './dir', relative to PATH (default: .); an import path; or the name of one
    package below PATH.

    \b
    Examples:
      godeps split .
      godeps split ./tsdb --parts 5 -o plan.md
      godeps split engine --together Node,Graph --apart Parser,Planner
      godeps split example.com/m/engine -o plan.svg
      godeps split . --format json | jq '.parts[] | {name, imports}'
    """
    from godeps.split.formats import render_plan
    from godeps.split.messages import summary
    from godeps.split.planner import plan_split
    from godeps.split.source.reader import read_package_model

    if os.path.isabs(package) or (path is None and package.partition("/")[0] == ".."):
        package, path = ".", package
    run = invocation("split", [path or "."], flags)
    require_one_platform(run)
    project, _, settings = run
    destination = choose_destination(
        project,
        settings,
        options.DRAWN_REPORT_FORMAT,
        extensions_for("text", "markdown", "json", "svg"),
        default=Destination("text", None),
    )
    program = _read_package(run, package)
    model, graph = read_package_model(program, program.packages[0])
    refuse_unread(graph.diagnostics)
    report_diagnostics(graph.diagnostics)
    with StatusLine() as status:
        status.show("Planning")
        pins = settings[options.TOGETHER], settings[options.APART]
        plan = plan_split(model, settings[options.PARTS], *pins)
        result = render_plan(plan, graph, destination.format, style_of(settings))
    destination.write(result)
    if destination.path:
        say(f"Wrote {destination.path}: {summary(plan)}")


def _read_package(run: Invocation, wanted: str) -> "Program":
    """A program of one folder."""
    from godeps.golang.load.program import NothingSelectedError

    try:
        program = _read(run, (wanted,), "decl")
    except NothingSelectedError:
        if wanted.startswith("."):
            raise
        program = _read(run, (_path_by_name(_read(run, (), "package"), wanted),), "decl")
    if len({package.folder for package in program.packages}) > 1:
        raise _ambiguous(wanted, [package.path for package in program.packages])
    return program


def _read(run: Invocation, patterns: tuple[str, ...], level: str) -> "Program":
    from godeps.extract import Extractor

    flags = Layer({**run.settings.flags.values, options.PACKAGE: patterns})
    settings = Settings(flags, *run.config.layers("split"))
    with StatusLine() as status:
        extractor = Extractor(settings, [level], ["implements"], status.reading)
        return extractor.program(run.project, settings, settings[options.PLATFORM][0])


def _path_by_name(program: "Program", wanted: str) -> str:
    """By the name in the package clause, or by the end of the import path."""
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
