"""Finds the nodes that a name from the user stands for, or says what may have been meant."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from godeps.analysis.node_names import node_names
from godeps.errors import GodepsError
from godeps.graph import LEVELS_OF_DECLARATIONS, LEVELS_OF_NAMES, LEVELS_OF_SOURCE, Graph, Node
from godeps.wording import noun

_MAX_CANDIDATES = 10


class AmbiguousNameError(GodepsError):
    """A name that must mean one node fits several."""


def find_nodes(graph: Graph, name: str) -> list[Node]:
    """Return the one node with this name, or all that this glob matches, or raise an error."""
    found = matching_nodes(graph, name)
    if not found:
        raise GodepsError(unknown_name(graph, name))
    if is_glob(name):
        return found
    # In its own project, a name means the project's type before an imported one.
    if len(likely := [node for node in found if not node.external] or found) > 1:
        raise AmbiguousNameError(
            f"{name!r} is ambiguous; it may be {listed_names(graph, (node.id for node in found))}"
        )
    return likely


def matching_nodes(graph: Graph, name: str) -> list[Node]:
    """Match by full id, bare name, `pkg.Name` or the end of a path. Any of these may be a glob."""
    if exact := [node for node in graph.nodes if node.id == name]:
        return exact
    name = with_slashes(graph, name).removeprefix("./").removesuffix("/")
    if is_glob(name):
        return [n for n in graph.nodes if any(fnmatchcase(text, name) for text in _spellings(n))]
    return [node for node in graph.nodes if name in _spellings(node)]


def with_slashes(graph: Graph, name: str) -> str:
    """Read a Windows path such as `.\\api\\` as `./api/`, unless a node has that very name."""
    if "\\" not in name or any(name in (node.id, node.name) for node in graph.nodes):
        return name
    return name.replace("\\", "/")


def owner_and_member(name: str) -> tuple[str, str]:
    """Split `Engine.Run` or `(*Engine).Run`. With no dot, the owner is empty."""
    owner, _, member = re.sub(r"[()]|(?<=\()\*", "", name).rpartition(".")
    return owner, member


def unknown_name(graph: Graph, name: str) -> str:
    """Return the error message for a name that matches nothing, with a hint at what was meant."""
    from difflib import get_close_matches

    message = f"no {noun(graph.level)} matches {name!r}"
    if owners := _owners(graph, name):
        types = listed_names(graph, owners)
        return f"{message}; a method or field belongs to its type, so give {types}"
    below = f"/{name.removeprefix('./')}/"
    if graph.level in (*LEVELS_OF_SOURCE, "package") and any(
        below in f"/{node.package}" for node in graph.nodes if not node.external
    ):
        return f"{message}; for the packages below it, give {f'{name}/...'!r}"
    if graph.level == "type" and name.rpartition(".")[2].isidentifier():
        message += " (functions, variables and constants need --level decl)"
    by_name: dict[str, list[str]] = {}
    for node in graph.nodes:
        by_name.setdefault(node.name.lower(), []).append(node.id)
    wanted = name.rpartition("/")[2].lower()
    wanted = wanted.rpartition(".")[2] if graph.level in LEVELS_OF_NAMES else wanted
    close = get_close_matches(wanted, by_name, n=5, cutoff=0.7)
    close = close or [known for known in by_name if wanted in known]
    if close:
        meant = listed_names(graph, (node for known in close for node in by_name[known]))
        return f"{message}; did you mean {meant}?"
    own = [node.id for node in graph.nodes if not node.external]
    return f"{message}; the graph has {listed_names(graph, own)}" if own else message


def _owners(graph: Graph, name: str) -> list[str]:
    """Return the type in `Engine.Run` or `(*Engine).Run`, or for `Run` the types that have it."""
    if graph.level not in LEVELS_OF_DECLARATIONS:
        return []
    owner, member = owner_and_member(name)
    if not owner:
        # Only at this level is it certain that no function is meant.
        edges = graph.edges if graph.level == "decl" else ()
        method = ("method", member)
        return sorted({e.source for e in edges if any(site[2:] == method for site in e.sites)})
    if any(owner in (node.package, node.package_name) for node in graph.nodes):
        return []
    kinds = {node.kind for node in matching_nodes(graph, owner)}
    return [owner] if kinds - {"function", "var", "const"} else []


def _spellings(node: Node) -> Iterator[str]:
    yield node.name
    if node.id == f"{node.package}.{node.name}":
        yield f"{node.package_name}.{node.name}"
    parts = node.id.split("/")
    yield from ("/".join(parts[start:]) for start in range(len(parts)))


def matches_any(node_id: str, globs: Iterable[str]) -> bool:
    """Match a full id against globs from the config, in which `*` also matches `/` and `.`."""
    return any(fnmatchcase(node_id, glob) for glob in globs)


def is_glob(name: str) -> bool:
    """Tell whether the name holds a wildcard."""
    return not set("*?[").isdisjoint(name)


def listed_names(graph: Graph, ids: Iterable[str]) -> str:
    """List the first few nodes for a message, by names that the next command can take."""
    short = node_names(graph.nodes, graph.level) if graph.level in LEVELS_OF_NAMES else {}
    every = [short.get(node, node) for node in ids]
    more = f" and {len(every) - _MAX_CANDIDATES:,} more" if every[_MAX_CANDIDATES:] else ""
    return ", ".join(every[:_MAX_CANDIDATES]) + more
