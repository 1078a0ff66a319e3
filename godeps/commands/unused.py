"""`godeps unused`: list the code that nothing live uses."""

from collections.abc import Sequence

from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags, invoke
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.progress_listener import Listener
from godeps.reports.formats import render_answer
from godeps.reports.unused import Listing, summary, unused_blocks
from godeps.unread_source import refuse_unread
from godeps.unused_code import UnusedCode


def unused(paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Classify the declarations below the paths. Source there that was not read is an error."""
    invocation = project, _, settings = invoke("unused", paths, flags)
    destination = choose_destination(invocation, options.REPORT_FORMAT)
    extractor = Extractor(settings, listener.progress, files_may_change=False)
    code = UnusedCode(project, settings, extractor)
    if not code.listed:
        extractor.programs(project, settings)  # It says why nothing is selected.
        raise GodepsError("no Go files are selected")
    refuse_unread(code.diagnostics())
    found = code.classified()
    refuse_unread(diagnostics := code.diagnostics())  # Only now have the bodies been parsed.
    listener.diagnostics(diagnostics)
    assumed = 0 if code.public_settings else len(code.public)
    listing = Listing(found, code.liveness, assumed)
    blocks = unused_blocks(listing, settings[options.UNUSED_TOP])
    content = render_answer(destination.format, listing.as_answer(), blocks)
    return Outcome(
        destination,
        content,
        wrote(destination, f": {summary(listing)}") if destination.path else None,
    )
