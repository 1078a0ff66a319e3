"""The two sides of `godeps diff`: each a folder, a saved graph or a git ref."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from godeps.analysis.renames.side import Members
from godeps.architecture.components.assignment import go_folders
from godeps.architecture.components.folders import GoFolder
from godeps.architecture.components.lazy import Components
from godeps.architecture.model import Architecture
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.architecture.selectors.validation import check_components
from godeps.commands.diff.arguments import Sides
from godeps.commands.diff.source import Source, moved_config
from godeps.commands.saved_graphs import is_saved_graph, load_saved
from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.config.settings import GivenOptions, Settings
from godeps.errors import GodepsError
from godeps.extract import Extractor, graph_of, judged_platforms
from godeps.gate.components import components_at_base
from godeps.golang.graphs.changed_types import changed_type_graphs
from godeps.golang.graphs.member_index import MemberIndex
from godeps.golang.load.folder_choice import NothingSelectedError
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import DECLARED_KINDS, EDGE_KINDS, LEVELS, OVERVIEW_LEVELS, Graph
from godeps.progress_listener import Listener
from godeps.sources.git.history import commit_of
from godeps.sources.project import Project, open_project


class Revision(NamedTuple):
    """One side of a diff."""

    graph: Graph
    members: Members | None = None
    """It is None for a saved graph, which does not list members."""
    source: Source | None = None
    """It is None for a saved graph, and for a commit that has none of the selected files."""
    is_saved: bool = False

    @property
    def program(self) -> Program | None:
        return self.source.program if self.source else None


class Revisions:
    """Works out what the two names stand for, and reads both sides with the same settings."""

    def __init__(self, sides: Sides, invocation: Invocation, listener: Listener) -> None:
        """`invocation` is made from `home_paths`. Its config serves both sides."""
        home, self._config, settings = invocation
        self._names = sides.old, sides.new
        unknown = [name for name in self._names if name not in sides.commits]
        self._home, self._flags, self._listener = home, settings.flags, listener
        self._folders = {name: open_project([name]) for name in unknown if _is_on_disk(name)}
        # A ref stands for the folder that it is compared with, unless that is a mere copy.
        self._checkout = home if home.in_git else open_project(())
        self._commits = sides.commits | {
            name: commit for name in unknown if (commit := self._find_commit(name))
        }

    @contextmanager
    def load(self, kinds: Sequence[str]) -> Iterator[tuple[Revision, Revision]]:
        """Read both sides, whose programs can read more until the block ends.

        `kinds` is as for `load_saved`. The caller reports the diagnostics.
        """
        with ExitStack() as stack:
            yield self._load(kinds, stack)

    def _load(self, kinds: Sequence[str], stack: ExitStack) -> tuple[Revision, Revision]:
        names = dict.fromkeys(self._names)
        sources = [name for name in names if name in self._commits or not is_saved_graph(name)]
        flags = self._flags
        if sources:
            flags = GivenOptions(
                {o: v for o, v in flags.values.items() if o not in options.SOURCE_OPTIONS}
            )
        loaded = {name: _saved(name, flags, kinds) for name in self._names if name not in sources}
        if sources:
            like = [_settings_of(name, saved.graph) for name, saved in loaded.items()]
            loaded |= self._extract(sources, like, stack)
        old, new = (loaded[name] for name in self._names)
        if old.graph.level != new.graph.level:
            raise GodepsError(
                f"{self._names[0]} was saved at level {old.graph.level}, "
                f"and {self._names[1]} at level {new.graph.level}"
            )
        return old, new

    def _find_commit(self, name: str) -> str | None:
        """Return None for a name that is on disk, which wins over a ref of the same name."""
        if name in self._folders or is_saved_graph(name):
            with suppress(GodepsError):  # Git is not needed here, so its absence is no error.
                could_be_ref = not name.startswith((".", "/"))
                if could_be_ref and self._checkout.repository().find_commit(name):
                    note = f"{name!r} is taken as a path; write '{name}~0' for the git ref"
                    self._listener.message(note, "note")
            return None
        try:
            return commit_of(self._checkout.repository(), name)
        except GodepsError as error:
            if re.search(r"[^/.]\.\.|^\.\.\.?[^/.]", name):
                raise GodepsError(f"{name}: a range names both sides, so give it alone") from None
            raise GodepsError(f"{name}: no such folder or file, and {error}") from None

    def _extract(
        self, names: list[str], like: list[GivenOptions], stack: ExitStack
    ) -> dict[str, Revision]:
        first = self._settings_for(self._home, like)
        level = first[options.LEVEL]
        loaded, failures = {}, []
        sides: dict[str, tuple[Program, Architecture]] = {}
        extractor = Extractor(first, self._listener.progress)
        # A saved graph has one build, so the source that it is compared with is read alike.
        platform = (first[options.PLATFORM] if like else judged_platforms(first))[0]
        # NEW first: its project is the one that the config's paths belong to.
        for name in reversed(names):
            project = self._project(name, level, stack)
            settings = self._settings_for(project, like)
            try:
                program = extractor.program(project, settings, platform, skipped_folders=not like)
            except NothingSelectedError as error:
                failures.append(GodepsError(f"{name}: {error}"))
                if name not in self._commits or len(failures) == len(names):
                    raise failures[0] from None
                self._listener.message(f"at {name}, taken as empty: {error}", "note")
                loaded[name] = Revision(Graph(nodes=(), edges=(), level=level))
                continue
            sides[name] = program, settings.architecture(project.top)
        components = self._components(sides, extractor, first)
        graphs = _graphs({name: program for name, (program, _) in sides.items()}, first, components)
        for name, (program, _) in sides.items():
            has_members = level in ("type", "decl")
            members = MemberIndex([program], "type").members if has_members else None
            config = moved_config(self._config, self._home, program.project)
            settings = self._settings_for(program.project, like)
            source = Source(
                program, components[name], config, settings, extractor, name in self._folders
            )
            loaded[name] = Revision(graphs[name], members, source)
        return loaded

    def _components(
        self, sides: dict[str, tuple[Program, Architecture]], extractor: Extractor, first: Settings
    ) -> dict[str, Components]:
        """Assign both sides alike, so that a difference is never a mere shift of components."""
        folders: dict[str, GoFolder] = {}
        if first[options.LEVEL] == "component" and self._config.architecture.components:
            # The config was written for the work tree, which need not be one of the sides.
            ours = [p for p, _ in sides.values() if p.project == self._home]
            ours = ours or extractor.programs(self._home, first)
            matcher = Matcher(self._config.architecture, PackageIndex.of_programs(ours))
            for warning in check_components(matcher):
                self._listener.message(warning, "warning")
        elif not self._config.architecture.components:
            for program, architecture in sides.values():
                folders = go_folders([program], architecture.folder) | folders
        found = {
            name: Components.of_programs([program], architecture, validate=False, folders=folders)
            for name, (program, architecture) in sides.items()
        }
        if self._config.architecture.components and len(sides) == 2:
            old, new = self._names
            found[old] = components_at_base([sides[old][0]], sides[old][1], found[new])
        return found

    def _project(self, name: str, level: str, stack: ExitStack) -> Project:
        if name in self._commits:
            # No commit holds what git ignores, so against the work tree that is no change.
            with_ignored = self._checkout is self._home and bool(self._folders)
            at = self._checkout.at_commit(self._commits[name], with_ignored)
            project = stack.enter_context(at)
        else:
            project = self._folders[name]
        sides = [*self._folders.values(), *([self._checkout] if self._commits else [])]
        if level == "file" and len({side.shown(side.top) for side in sides}) > 1:
            # A file's id is its path, which must not tell the two folders apart.
            return replace(project, in_git=False)
        return project

    def _settings_for(self, project: Project, like: list[GivenOptions]) -> Settings:
        config = moved_config(self._config, self._home, project)
        return config.settings(self._flags, *like, section="diff")


def _graphs(
    programs: dict[str, Program], settings: Settings, components: dict[str, Components]
) -> dict[str, Graph]:
    """Build each side's graph. Of declared types, the edges near the change are enough."""
    kinds = settings[options.EDGES]
    if len(programs) == 2 and settings[options.LEVEL] == "type" and {*kinds} <= {*DECLARED_KINDS}:
        new, old = programs.values()
        graphs = changed_type_graphs(old, new, kinds, settings[options.EXTERNAL])
        return dict(zip(programs, reversed(graphs), strict=True))
    return {name: graph_of(one, settings, components[name]) for name, one in programs.items()}


def home_paths(sides: Sides) -> list[str]:
    """Say where to look for the config: at NEW if it is a folder, or else at OLD, or else here."""
    names = (name for name in (sides.old, sides.new) if name not in sides.commits)
    return [name for name in names if _is_on_disk(name)][-1:]


def _saved(name: str, flags: GivenOptions, kinds: Sequence[str]) -> Revision:
    graph = load_saved(Path(name), flags, kinds)
    if graph.level in OVERVIEW_LEVELS:
        raise GodepsError(
            f"{name} is an overview, whose edges only sum up others; save it without --collapse"
        )
    return Revision(graph, is_saved=True)


def _is_on_disk(name: str) -> bool:
    """A source file counts too, so that `open_project` can advise giving its folder."""
    path = os.path.dirname(name) if os.path.basename(name) == "..." else name
    return os.path.exists(path) and not is_saved_graph(name)


def _settings_of(name: str, saved: Graph) -> GivenOptions:
    """Infer the options that a graph was saved with, so that source is read the same way."""
    if saved.level not in LEVELS:
        raise GodepsError(
            f"{name} was saved at level {saved.level}, which source cannot be read at"
        )
    present = {kind for edge in saved.edges for kind in edge.kinds}
    values: dict[options.Option[Any], object] = {options.LEVEL: saved.level}
    if not present.issubset(options.EDGES.default):
        wanted = present.union(options.EDGES.default)
        values[options.EDGES] = tuple(kind for kind in EDGE_KINDS if kind in wanted)
    if any(node.external and is_standard_package(node.package) for node in saved.nodes):
        values[options.EXTERNAL] = "all"
    return GivenOptions(values)
