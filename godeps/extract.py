"""Runs the pipeline from a project's Go source to its graph."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from godeps.architecture.components.lazy import Components
from godeps.config import options
from godeps.config.file import Config, load_config
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.golang.build.every_build import ALL, EveryBuild
from godeps.golang.build.selection import Pattern, Selection
from godeps.golang.build.target import Target
from godeps.golang.cache.by_content import FactsByContent, Progress
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.facts import Tier
from godeps.golang.graphs.levels import build_graph
from godeps.golang.load.folder_choice import NothingSelectedError
from godeps.golang.load.program import OnParsed, Program
from godeps.graph import (
    LEVELS_OF_DECLARATIONS,
    LEVELS_OF_SOURCE,
    MAP_LEVELS,
    SYMBOL_KINDS,
    UPWARD_LEVELS,
    Annotations,
    Context,
    Graph,
)
from godeps.sources.project import Project
from godeps.sources.tree import Tree


def extract(project: Project, settings: Settings, progress: Progress | None = None) -> Graph:
    """Build the one graph that the settings ask for."""
    return extract_with_program(project, settings, progress)[0]


def extract_with_program(
    project: Project,
    settings: Settings,
    progress: Progress | None = None,
    *,
    may_stop_at_imports: bool = False,
) -> tuple[Graph, Program]:
    """Also return the program that the graph was built from, to which more questions can be put.

    With `may_stop_at_imports`, files are read no further if this graph needs no more. The program
    then has no types, and the diagnostics lack the syntax errors below the imports.
    """
    only_imports = may_stop_at_imports and _needs_only_imports(project, settings)
    extractor = Extractor(settings, progress, only_imports=only_imports)
    program = extractor.program(project, settings, settings[options.PLATFORM][0])
    return graph_of(program, settings), program


def _needs_only_imports(project: Project, settings: Settings) -> bool:
    """A map marks what breaks the rules, and some rules need types."""
    if settings[options.LEVEL] not in MAP_LEVELS:
        return False
    return not any(rule.needs_types for rule in settings.architecture(project.top).rules)


def graph_of(
    program: Program,
    settings: Settings,
    components: Components | None = None,
    *,
    level: str | None = None,
) -> Graph:
    """Build the graph of a program at the given level, or else at that of the settings."""
    level, external = level or settings[options.LEVEL], settings[options.EXTERNAL]
    is_detailed = _asks_for_definitions(settings)
    architecture = settings.architecture(program.project.top)
    if components is None:
        components = Components.of_programs([program], architecture)
        if level == "component":
            components = components.for_map(program)
    if level == "component":
        from godeps.architecture.components.graph import component_graph

        graph = component_graph(program, components, external)
    else:
        graph = build_graph(program, level, edge_kinds(settings, level), external)
        if is_detailed:
            graph = _with_definitions(graph, program, settings)

    def annotations() -> Annotations:
        from godeps.architecture.map.annotations import annotations_of

        upward = _upward_imports(program.project, settings, level)
        return annotations_of(graph, program, architecture, components, upward)

    lazy = cache(annotations) if level in MAP_LEVELS else None
    context = None
    if level in (*LEVELS_OF_SOURCE, "package"):
        context = cache(partial(_context, graph, program, settings, components))
    return replace(graph, components=components, annotations=lazy, context=context)


def _context(graph: Graph, program: Program, settings: Settings, components: Components) -> Context:
    from godeps.analysis.views import subgraph
    from godeps.golang.graphs.import_graphs import package_graph
    from godeps.golang.graphs.member_uses import member_uses
    from godeps.golang.graphs.type_graph import self_references

    top = graph_of(program, settings, components, level="component")
    external = settings[options.EXTERNAL]
    packages = package_graph(program, external)
    name_of = {node.id: components[node.id] for node in packages.nodes if not node.external}
    if components.declared and external != "none":
        # A declared component may hold packages from outside, even of the standard library.
        every = package_graph(program, "all")
        names = {node.id: components.get(node.id, "") for node in every.nodes}
        name_of |= {path: name for path, name in names.items() if name in components.declared}
        packages = subgraph(every, name_of.keys() | {node.id for node in packages.nodes})
    has_types = graph.level in LEVELS_OF_DECLARATIONS
    return Context(
        replace(packages, components=name_of),
        top,
        frozenset(node.package for node in graph.nodes),
        self_references(program, edge_kinds(settings, graph.level)) if has_types else (),
        partial(member_uses, program),
    )


def _upward_imports(project: Project, settings: Settings, level: str) -> set[tuple[str, str]]:
    """The map takes these out first, as the gate does, so that the two agree on what points up."""
    from godeps.baseline.file import upward_imports

    if level not in UPWARD_LEVELS:
        return set()
    return upward_imports(project, load_config(project) if settings.has_config else Config(), level)


def edge_kinds(settings: Settings, level: str) -> Collection[str]:
    """Return the kinds of edges that count at a level. That of symbols has its own default."""
    if level == "symbol" and not settings.is_meant(options.EDGES):
        return SYMBOL_KINDS
    return settings[options.EDGES]


def _asks_for_definitions(settings: Settings) -> bool:
    """Tell whether `--api` or `--members` applies, and refuse them at a level that has neither."""
    both: options.Options = (options.API, options.MEMBERS)
    asked = [option for option in both if settings[option] != option.default]
    if (level := settings[options.LEVEL]) in LEVELS_OF_DECLARATIONS:
        return bool(asked)
    for option in asked:
        # A value in the config may be meant for runs without this --level flag.
        if option in settings.flags.values or options.LEVEL not in settings.flags.values:
            raise GodepsError(f"--{option.name} needs --level type or decl, not {level}")
    return False


def _with_definitions(graph: Graph, program: Program, settings: Settings) -> Graph:
    from godeps.analysis.member_filter import keep_members
    from godeps.golang.graphs.api_view import only_api
    from godeps.golang.graphs.members import with_members

    members = settings[options.MEMBERS]
    if settings[options.API]:
        graph = only_api(graph, program, settings[options.EDGES])
    if members == "none":
        return graph
    graph = with_members(graph, program)
    return keep_members(graph, "api" if settings[options.API] else members)


class Extractor:
    """Loads programs from any number of trees and selections, and parses each content once."""

    def __init__(
        self,
        settings: Settings,
        progress: Progress | None = None,
        *,
        files_may_change: bool = True,
        only_imports: bool = False,
        on_parsed: OnParsed | None = None,
    ) -> None:
        """Each call sees the files as they are then.

        A caller that makes many graphs of one moment can turn `files_may_change` off, so that
        folders are listed and files hashed only once.
        """
        self._files_may_change = files_may_change
        self._settings = settings
        self._tier = Tier.IMPORTS if only_imports else Tier.NAMES
        self._progress, self._on_parsed = progress, on_parsed
        self._by_content: FactsByContent | None = None
        self._by_path: dict[Tree, FactsByPath] = {}

    def graph(self, project: Project, settings: Settings) -> Graph:
        """Build the graph for the first platform in the settings."""
        program = self.program(project, settings, settings[options.PLATFORM][0])
        return graph_of(program, settings)

    def program(
        self, project: Project, settings: Settings, platform: str, skipped_folders: bool = False
    ) -> Program:
        """Load the packages that the settings select for one platform."""
        project, facts = self._open(project)
        return Program(project, _selection(project, settings, platform, skipped_folders), facts)

    def programs(
        self, project: Project, settings: Settings, may_be_empty: bool = False
    ) -> list[Program]:
        """Load all that Go compiles: one program with the files of every build, or one for each
        platform in the settings that builds any file.

        With `may_be_empty`, the other platforms get one too, with no packages.
        """
        project, facts = self._open(project)
        programs, failures = [], []
        for platform in judged_platforms(settings):
            selection = _selection(project, settings, platform, skipped_folders=True)
            try:
                programs.append(Program(project, selection, facts, may_be_empty, self._on_parsed))
            except NothingSelectedError as error:
                failures.append(error)
        if not programs:
            raise failures[0]
        return programs

    def _open(self, project: Project) -> tuple[Project, FactsByPath]:
        """Return the project and its facts, with nothing in them that may be out of date."""
        if not self._by_content:
            jobs, folder = self._settings[options.JOBS], self._cache_folder(project)
            self._by_content = FactsByContent(self._tier, jobs, self._progress, folder)
        facts = FactsByPath(project.tree, self._by_content)
        if self._files_may_change:
            return project.without_cached_listings(), facts
        return project, self._by_path.setdefault(project.tree, facts)

    def _cache_folder(self, project: Project) -> Path | None:
        if not self._settings[options.CACHE]:
            return None
        if (named := self._settings[options.CACHE_DIR]) is None:
            from godeps.sources.cache import default_cache_folder

            return default_cache_folder()
        config_folder = self._settings.given_with(options.CACHE_DIR).config_folder
        return (
            Path(named) if config_folder is None else project.path_in_config(config_folder, named)
        )


def judged_platforms(settings: Settings) -> tuple[str, ...]:
    """Return the platforms that were asked for, or else the one that stands for every build."""
    return settings[options.PLATFORM] if settings.is_given(options.PLATFORM) else (ALL,)


def _selection(
    project: Project, settings: Settings, platform: str, skipped_folders: bool
) -> Selection:
    """Patterns in godeps.toml are relative to its folder, and those in flags to the PATHs."""

    def patterns(
        option: options.Option[tuple[str, ...]], roots: tuple[str, ...]
    ) -> tuple[Pattern, ...]:
        folder = settings.given_with(option).config_folder
        return tuple(Pattern(t, roots if folder is None else (folder,)) for t in settings[option])

    paths = project.named or project.folders
    prefix = settings[options.IMPORT_PREFIX]
    prefix_folder = settings.given_with(options.IMPORT_PREFIX).config_folder or ""
    return Selection(
        packages=patterns(options.PACKAGE, paths),
        # A path copied from a message, which is relative to the base, must work too.
        exclude=patterns(options.EXCLUDE, (*paths, project.base)),
        target=(EveryBuild if platform == ALL else Target).of(platform, settings[options.TAGS]),
        tests=settings[options.TESTS],
        generated=settings[options.GENERATED],
        prefixes=() if prefix is None else ((prefix_folder, prefix),),
        skipped_folders=skipped_folders,
    )
