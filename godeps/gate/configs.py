"""Finds the configs above and below a run's PATHs, each of which has rules of its own."""

from collections.abc import Iterator, Sequence

from godeps.baseline.format import BASELINE_NAME
from godeps.config import options
from godeps.config.file import CONFIG_NAME, Config, read_config
from godeps.config.invocation import Flags, Invocation, invoke
from godeps.config.settings import GivenOptions
from godeps.golang.load.program import Program
from godeps.sources.tree import ancestors, below, parent

_OF_THE_MAIN_CONFIG = (options.BASELINE, options.CHECK_LEVELS, options.EDGES)


def main_invocation(paths: Sequence[str], flags: Flags) -> Invocation:
    """Take the nearest config, but look past one that only declares or hides diagrams."""
    invocation = project, config, settings = invoke("check", paths, flags)
    for folder in ancestors(project.top):
        if below(folder, project.outermost) is None or config.folder is None:
            break
        if CONFIG_NAME in project.files_in(folder):
            found = config if folder == config.folder else read_config(project, folder)
            if has_gate_settings(found) or BASELINE_NAME in project.files_in(folder):
                return Invocation(project, found, found.settings(settings.flags, section="check"))
    return invocation


def config_folders(programs: Sequence[Program]) -> list[str]:
    """Return the folders with a config that lie above selected code, and that Go does not skip."""
    found = set()
    for program in programs:
        project = program.project
        above = level = program.folders.keys() - program.imported_folders
        while level := set(map(parent, level)) - above:
            above = above | level
        inside = (folder for folder in above if below(folder, project.outermost) is not None)
        found |= {folder for folder in inside if CONFIG_NAME in project.files_in(folder)}
    return sorted(found)


def other_invocations(main: Invocation, programs: Sequence[Program]) -> Iterator[Invocation]:
    """Yield what each other config asks of its part of the run."""
    project, flags = main.project, main.settings.flags
    given = GivenOptions({o: v for o, v in flags.values.items() if o not in _OF_THE_MAIN_CONFIG})
    for folder in config_folders(programs):
        if folder != main.config.folder:
            config = read_config(project, folder)
            yield Invocation(
                project.within(folder), config, config.settings(given, section="check")
            )


def has_gate_settings(config: Config) -> bool:
    """Tell whether a config says anything that the gate reads."""
    components, rules = config.architecture.components, config.architecture.rules
    return bool(components or rules or config.top.values or config.sections["check"].values)
