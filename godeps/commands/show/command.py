"""`godeps show`: tell about one type, member, declaration, package or component."""

from collections.abc import Sequence
from contextlib import suppress

from godeps.commands.current_folder import from_here, whole_module
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.commands.show.kept_answer import KeptAnswer, watched
from godeps.config import options
from godeps.config.file import CONFIG_NAME
from godeps.config.invocation import Flags, invoke
from godeps.config.settings import Settings
from godeps.extract import Extractor
from godeps.gate.configs import config_folders
from godeps.golang.build.every_build import ALL
from godeps.golang.load.folder_choice import NothingSelectedError
from godeps.golang.load.program import Program
from godeps.graph import Diagnostic
from godeps.progress_listener import Listener
from godeps.sources.tree import content_id, join


def show(name: str, paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Describe what the name stands for. Source that was not read is only a warning."""
    invocation = invoke("show", paths, flags)
    invocation.require_one_platform()
    destination = choose_destination(invocation, options.WHY_FORMAT)
    settings = invocation.settings.overriding({options.EXTERNAL: "all"})
    if settings[options.PLATFORM][1:]:  # The users in each of them must be seen.
        settings = settings.overriding({options.PLATFORM: (ALL,)})
    project, extractor = invocation.project, Extractor(settings, listener.progress)
    if module := whole_module(invocation, paths, listener):
        with suppress(NothingSelectedError):
            name = _id_nearby(extractor.programs(project, settings)[0], settings, name)
        project = module
    (program,) = extractor.programs(watched(project), settings)
    try:
        content, notes = _answer(program, settings, from_here(name, program), destination.format)
    finally:  # A name may be unknown because its file was not read.
        listener.diagnostics(_worth_telling(program))
    for note in notes:
        listener.message(note, "note")
    return Outcome(destination, content, wrote(destination))


def _id_nearby(program: Program, settings: Settings, name: str) -> str:
    """Users lie all over the module, but a name means what the current folder has, if anything."""
    from godeps.commands.show.lookup import find_id
    from godeps.commands.show.source import ShowSource

    return find_id(ShowSource(program, settings), from_here(name, program)) or name


def _answer(
    program: Program, settings: Settings, name: str, format: str
) -> tuple[str, Sequence[str]]:
    """An answer that still holds does not even load the checker."""
    project = program.project
    asked = [
        *(name, format, project.base, project.top),
        *(settings[options.SHOW_TOP], settings[options.SHOW_LEVEL]),
        *(sorted(settings[options.EDGES]), options.EDGES in settings.flags.values),
        program.selection.tests,
        # Any of the configs may declare the components, or say which packages are public.
        *(repr(settings[options.PUBLIC]), settings.is_given(options.PUBLIC)),
        *(content_id(project.tree.read(join(f, CONFIG_NAME))) for f in config_folders([program])),
    ]
    kept = KeptAnswer(program, asked)
    if texts := kept.get():
        return texts[0], texts[1:]
    kept.watch()
    from godeps.commands.show.answer import answer
    from godeps.commands.show.source import ShowSource

    told = _worth_telling(program)
    source = ShowSource(program, settings)
    with source.inferring_components():
        content = answer(source, name, format)
    if program.cache_folder and not source.rests_on_more and told == _worth_telling(program):
        files = source.search.files
        kept.put([content, *source.notes], files.passed_over, files.words)
    return content, source.notes


def _worth_telling(program: Program) -> list[Diagnostic]:
    """Return the errors and what matched nothing, but not the doubts about single names."""
    found = program.log.diagnostics()
    return [d for d in found if d.severity == "error" or d.code.startswith("no-")]
