"""Loads a saved graph that a command is given in place of Go source."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from godeps.analysis.flows.edges import of_kinds
from godeps.config import formats, options
from godeps.config.settings import GivenOptions
from godeps.config.values import words
from godeps.errors import GodepsError, did_you_mean
from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import EDGE_KINDS, KIND_GROUPS, LEVELS_IN_PACKAGES, Graph

_ONLY_FOR_SOURCE = (
    options.PACKAGE, options.EXCLUDE, options.PLATFORM,
    options.TAGS, options.TESTS, options.GENERATED
)  # fmt: skip
_READABLE = ("json", "svg", "graphdef")


def is_saved_graph(path: str) -> bool:
    """Tell whether a PATH is a file that is not Go source."""
    return os.path.exists(path) and not os.path.isdir(path) and not path.endswith((".go", "go.mod"))


def load_saved(path: Path, flags: GivenOptions, kinds: Sequence[str] = ()) -> Graph:
    """Read the graph, and filter it by the flags. Defaults and the config never filter it.

    `kinds` is --edges as it was typed, since a saved graph may have kinds that Go has not.
    """
    graph = _with_standard_library_outside(_read(path))
    for option in _ONLY_FOR_SOURCE:
        if option in flags.values:
            raise GodepsError(f"--{option.name} chooses Go source, and {path} is a saved graph")
    if (level := flags.values.get(options.LEVEL, graph.level)) != graph.level:
        can_collapse = level in ("package", "component") and graph.level in LEVELS_IN_PACKAGES
        cure = f"try --collapse {level}" if can_collapse else "leave out --level"
        raise GodepsError(f"{path} was saved at level {graph.level}; {cure}")
    if flags.values.get(options.API):
        raise GodepsError(
            f"--api needs Go source, and {path} is a saved graph; give --api when you save it"
        )
    if members := flags.values.get(options.MEMBERS):
        graph = _with_members(graph, members, path)
    if kinds:
        chosen = _chosen_kinds(graph, kinds, path)
        graph = replace(graph, edges=tuple(of_kinds(graph.edges, chosen)))
    return _with_external(graph, flags.values.get(options.EXTERNAL, "all"))


def _read(path: Path) -> Graph:
    from godeps.readers import MAX_GRAPH_BYTES, read_graph

    try:
        with path.open("rb") as file:
            return read_graph(file.read(MAX_GRAPH_BYTES + 1), str(path))
    except OSError as error:
        raise GodepsError(f"{path}: cannot be read: {error.strerror}") from None
    except GodepsError:
        if formats.format_of(path, formats.GRAPH) in (None, *_READABLE):
            raise
        raise GodepsError(
            f"{path}: a {path.suffix} file cannot be read back; "
            "save the graph as JSON, with `godeps graph -o graph.json`"
        ) from None


def _with_standard_library_outside(graph: Graph) -> Graph:
    """Another tool's picture does not say what is outside, but `bytes.Buffer` surely is."""
    if graph.level != "type" or any(n.kind != "unknown" or n.external for n in graph.nodes):
        return graph
    nodes = tuple(replace(n, external=is_standard_package(n.package)) for n in graph.nodes)
    return graph if all(node.external for node in nodes) else replace(graph, nodes=nodes)


def _with_members(graph: Graph, which: str, path: Path) -> Graph:
    from godeps.analysis.member_filter import keep_members

    if which != "none" and not any(node.description() for node in graph.nodes):
        raise GodepsError(f"{path} holds no members; save it as JSON with --members all")
    return keep_members(graph, which)


def _chosen_kinds(graph: Graph, typed: Sequence[str], path: Path) -> set[str]:
    present = {kind for edge in graph.edges for kind in edge.kinds}
    chosen = set(words(str)(typed))
    for kind in sorted(chosen - {*present, *EDGE_KINDS, *KIND_GROUPS}):
        hint = did_you_mean(kind, present or EDGE_KINDS)
        raise GodepsError(f"--edges: unknown value {kind!r}; {hint}")
    chosen.update(*(kinds for group, kinds in KIND_GROUPS.items() if group in chosen))
    if present and present.isdisjoint(chosen):
        raise GodepsError(
            f"--edges: {path} has no such edge; its kinds are {', '.join(sorted(present))}"
        )
    return chosen


def _with_external(graph: Graph, external: str) -> Graph:
    from godeps.analysis.views import subgraph

    hidden = {
        node.id
        for node in graph.nodes
        if node.external
        and (external == "none" or (external == "modules" and is_standard_package(node.package)))
    }
    return subgraph(graph, {node.id for node in graph.nodes} - hidden)
