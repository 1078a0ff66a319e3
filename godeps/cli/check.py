"""godeps check"""

import click

from godeps.checking import Gate
from godeps.cli.destination import Destination, choose_destination
from godeps.cli.flags import invocation, parameters
from godeps.cli.gate import run_gate
from godeps.cli.terminal import say
from godeps.config import options
from godeps.errors import GodepsError
from godeps.gate.formats import EXTENSIONS, render_verdict
from godeps.gate.formats.story import summary


@click.command(params=parameters(options.SECTIONS["check"]))
def check(paths: tuple[str, ...], **flags: object) -> int:
    """Fail if the code below each PATH (default: .) has a new cycle.

    Accepted are the cycles in godeps.baseline, those at the merge base under --against, tangles of
    generated types, and what [[check.allow]] declares in godeps.toml.

    \b
    Examples:
      godeps baseline && godeps check       accept today's cycles, then hold the line
      godeps check --against origin/main    no file needed
      godeps check --level dir --platform linux/amd64,windows/amd64
      godeps check --against origin/main -o godeps.sarif

    Exit codes: 0 no new cycle, 1 a new cycle, 2 could not tell.
    """
    run = invocation("check", paths, flags)
    project, _, settings = run
    destination = choose_destination(
        project, settings, options.CHECK_FORMAT, EXTENSIONS, default=Destination("text", None)
    )
    gate = Gate(*run)
    if settings[options.BASELINE] is not None and not gate.file.content:
        raise GodepsError(f"{gate.file.shown}: no such file; `godeps baseline` writes it")
    if mismatch := gate.mismatch():
        raise GodepsError(
            f"{mismatch}. Check with the former, or run `godeps baseline` with the latter "
            "to see what moving to them would add"
        )
    verdict = gate.verdict(run_gate(gate, settings[options.AGAINST], explain=True))
    destination.write(render_verdict(verdict, destination.format))
    if destination.path:
        say(f"Wrote {destination.path}. {summary(verdict)}.")
    return 0 if verdict.passed else 1
