"""Finds the configs above and below a run's PATHs, each of which has rules of its own."""

from collections.abc import Iterator, Sequence

from godeps.baseline.format import BASELINE_NAME
from godeps.config import options
from godeps.config.file import CONFIG_NAME, Config, read_config
from godeps.config.invocation import Flags, Invocation, invoke
from godeps.config.settings import GivenOptions
from godeps.golang.load.program import Program
from godeps.sources.tree import ancestors, below

_OF_THE_MAIN_CONFIG = (options.BASELINE, options.CHECK_LEVELS, options.EDGES)


def main_invocation(paths: Sequence[str], flags: Flags) -> Invocation:
    """Take the nearest config, but look past one that only declares or hides diagrams."""
    invocation = project, config, settings = invoke("check", paths, flags)
    for folder in ancestors(project.top):
        if below(folder, project.outermost) is None or config.folder is None:
            break
        if CONFIG_NAME in project.files_in(folder):
            found = config if folder == config.folder else read_config(project, folder)
            if _has_settings(found) or BASELINE_NAME in project.files_in(folder):
                return Invocation(project, found, found.settings(settings.flags, section="check"))
    return invocation


def config_folders(programs: Sequence[Program]) -> list[str]:
    """Return the folders with a config that lie above selected code, and that Go does not skip."""
    found = set()
    for program in programs:
        project = program.project
        walked = program.folders.keys() - program.imported_folders
        above = {above for folder in walked for above in ancestors(folder)}
        inside = (folder for folder in above if below(folder, project.outermost) is not None)
        found |= {folder for folder in inside if CONFIG_NAME in project.files_in(folder)}
    return sorted(found)


def other_invocations(main: Invocation, programs: Sequence[Program]) -> Iterator[Invocation]:
    """Yield what each other config with rules, or with the level `component`, asks of the run."""
    project, flags = main.project, main.settings.flags
    given = GivenOptions({o: v for o, v in flags.values.items() if o not in _OF_THE_MAIN_CONFIG})
    for folder in config_folders(programs):
        if folder != main.config.folder:
            config = read_config(project, folder)
            settings = config.settings(given, section="check")
            levels = (*settings[options.CHECK_LEVELS], *settings[options.WARN])
            if config.architecture.rules or (
                config.architecture.components and "component" in levels
            ):
                yield Invocation(project.within(folder), config, settings)


def _has_settings(config: Config) -> bool:
    components, rules = config.architecture.components, config.architecture.rules
    return bool(components or rules or config.top.values or config.sections["check"].values)
