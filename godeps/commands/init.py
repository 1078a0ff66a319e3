"""`godeps init`: adopt godeps in one step."""

import os
import shlex
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from godeps.adoption.application import public_of_application
from godeps.adoption.config_text import config_text, rule_lines
from godeps.adoption.project_folders import ProjectFolders
from godeps.adoption.rule_suggestions import Suggestion, suggest_rules
from godeps.atomic_write import write_file
from godeps.baseline.format import BASELINE_NAME
from godeps.commands.baseline import baseline
from godeps.commands.outcome import TEXT_ON_STDOUT, Outcome
from godeps.config import options
from godeps.config.file import CONFIG_NAME, parse_config
from godeps.config.invocation import Flags, given_flags
from godeps.config.settings import Settings
from godeps.docs.declared_diagrams import diagrams_in_config
from godeps.docs.project_graphs import ProjectGraphs
from godeps.docs.refresh import Refresher
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.gate.checks.rules.check import RuleSet
from godeps.gate.snapshot import Snapshot
from godeps.golang.load.program import Program
from godeps.progress_listener import Listener
from godeps.public_packages import public_packages
from godeps.sources.foreign import ForeignFiles
from godeps.sources.project import Project, open_project
from godeps.sources.tree import below, join
from godeps.unread_source import refuse_unread
from godeps.wording import counted

_MAP_NAME = "godeps-map.svg"


def init(path: str, flags: Flags, listener: Listener) -> Outcome:
    """Write a config, a baseline and a map at `path`, or none of them. It never overwrites.

    A run that was killed has left the very config that this one would write, and is finished.
    """
    given = given_flags(options.INIT_OPTIONS, flags)
    output = given.values.get(options.OUTPUT)
    if output not in (None, "-"):
        raise GodepsError(f"-o takes only '-'; the config is always PATH/{CONFIG_NAME}")
    project = open_project([path])
    home = project.top
    map_file = join("docs" if "docs" in project.peek(home).folders else "", _MAP_NAME)
    names = CONFIG_NAME, BASELINE_NAME, map_file
    existing = [] if output else [name for name in names if _exists(project, join(home, name))]
    if output is None and (CONFIG_NAME not in existing or len(existing) == len(names)):
        _refuse_to_overwrite(project, existing)
    settings = Settings(given)
    extractor = Extractor(settings, listener.progress, files_may_change=False)
    programs = extractor.programs(project, settings)
    snapshot = Snapshot(programs, ())
    refuse_unread(snapshot.diagnostics)
    mapped = extractor.program(project, settings, settings[options.PLATFORM][0])
    folders = ProjectFolders(programs, mapped, home)
    components = folders.components if len(folders.components) > 1 else []
    exclude = [_from_home(glob, project) for glob in settings[options.EXCLUDE]]
    has_types = any(package.types for package in mapped.packages)
    map_level = "component" if components else "type" if has_types else "package"
    with_rules = partial(
        config_text,
        exclude,
        components,
        map_file=map_file,
        map_level=map_level,
        public=None
        if _sets_api_apart(programs[0], settings)
        else public_of_application(programs[0], home),
    )
    plain = with_rules([])
    rules = suggest_rules(folders, partial(_violations, plain, snapshot, home))
    text = with_rules(rules)
    if output:
        return Outcome(TEXT_ON_STDOUT, text)

    folder = Path(os.path.relpath(project.root / home))
    config, draft = folder / CONFIG_NAME, with_rules(rules, for_baseline=True)
    if existing and not (_has_content(config, text) or _has_content(config, draft)):
        _refuse_to_overwrite(project, existing)
    missing = [name for name in names if name not in existing]
    with ExitStack() as undo:
        for name in missing:
            undo.callback((folder / name).unlink, missing_ok=True)
        if existing:
            undo.callback(write_file, config, text.encode())
        if BASELINE_NAME in missing:
            write_file(config, draft.encode())
            run_flags = {key.keyword: flags.get(key.keyword) for key in options.RUN_OPTIONS}
            baseline([path], run_flags, listener, accept_new=False)
        write_file(config, text.encode())
        if map_file in missing:
            _draw_map(path, flags, listener)
        undo.pop_all()
    for line in _next_steps(folder, map_file, len(components), rules):
        listener.message(line)
    # Without its config, a check in CI would pass with no rule.
    ignored = ForeignFiles(open_project([path]), [home])
    for file in ((folder / name).as_posix() for name in names if join(home, name) in ignored):
        listener.message(f"git ignores {file}, so add it with `git add --force`", "warning")
    return Outcome(TEXT_ON_STDOUT, "")


def _sets_api_apart(program: Program, settings: Settings) -> bool:
    """A project with four in five of its packages in `internal` means the rest to be imported."""
    libraries = sum(package.name != "main" for package in program.packages)
    return 0 < len(public_packages(program, settings)) <= libraries / 5


def _draw_map(path: str, flags: Flags, listener: Listener) -> None:
    graphs = ProjectGraphs(path, given_flags(options.RUN_OPTIONS, flags), listener.progress)
    plan = Refresher(graphs, draw=True, fresh=True).plan([*diagrams_in_config(graphs)])
    for file, content in plan.files.items():
        write_file(file, content)


def _has_content(file: Path, text: str) -> bool:
    with suppress(OSError):
        return file.read_bytes() == text.encode()
    return False


def _refuse_to_overwrite(project: Project, existing: Sequence[str]) -> None:
    """A config or baseline further up would be replaced too, in effect."""
    found = [join(project.top, name) for name in existing]
    found += (
        join(folder, name)
        for name in (CONFIG_NAME, BASELINE_NAME)
        if (folder := project.find_upward(name)) is not None
    )
    if found:
        raise GodepsError(
            f"{project.shown(found[0])} exists, and init never overwrites; "
            "`godeps init -o -` prints the config for you to take parts from, "
            "and `godeps baseline` and `godeps docs` write the other files"
        )


def _exists(project: Project, path: str) -> bool:
    """A tracked file exists even if a sparse checkout hides it."""
    with suppress(GodepsError):  # There may be no repository, or no git program.
        tagged = project.repository().run("--literal-pathspecs", "ls-files", "-t", "--", path)
        if tagged.startswith("S"):  # This tag stands for skip-worktree.
            return True
    return os.path.lexists(project.root / path)


def _from_home(glob: str, project: Project) -> str:
    """A flag takes a path as a message shows it. The config needs it from its own folder."""
    inner = below(glob.replace("\\", "/").removeprefix("./"), project.shown(project.top))
    return f"./{inner}" if inner and project.top != project.base else glob


def _violations(config: str, snapshot: Snapshot, home: str, rule: Suggestion) -> int | None:
    """Try a suggestion as `check` would, once it is uncommented. A warning or error gives None."""
    with suppress(GodepsError):
        text = "\n".join([config, *rule_lines(rule)])
        rules = RuleSet(parse_config(text, CONFIG_NAME, home).architecture, snapshot)
        if not any(rules.validate()):
            return sum(len(check(snapshot).flagged) for check in rules.checks())
    return None


def _next_steps(
    folder: Path, map_file: str, components: int, rules: Sequence[Suggestion]
) -> list[str]:
    config, picture = ((folder / name).as_posix() for name in (CONFIG_NAME, map_file))
    where = "" if folder == Path() else f" {shlex.quote(folder.as_posix())}"
    correct = f", and correct the components in {config}" if components else ""
    names = ", ".join(
        f"{rule.name} ({counted(rule.exceptions, 'exception')})" if rule.exceptions else rule.name
        for rule in rules
    )
    return [
        f"Wrote {config}: {counted(components, 'component')}, "
        + counted(len(rules), "suggested rule"),
        f"Wrote {picture}",
        "",
        "Next:",
        f"  1. Look at {picture}{correct}.",
        f"  2. Uncomment the rules that you want: {names}."
        if rules
        else "  2. Add a [[rule]] for each dependency that must never appear.",
        f"  3. Run `godeps docs{where}` to redraw the map, and commit the three files.",
        f"  4. Run this in CI: godeps check{where}",
    ]
