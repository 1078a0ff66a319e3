"""Says what may have been meant by a name that is unknown or ambiguous."""

from collections.abc import Iterable

from godeps.analysis.node_names import node_names
from godeps.errors import GodepsError
from godeps.graph import LEVELS_OF_DECLARATIONS, LEVELS_OF_NAMES, LEVELS_OF_SOURCE, Graph
from godeps.query.spellings import matching_nodes, owner_and_member
from godeps.wording import noun

OTHER_LEVEL = " (functions, variables and constants need --level decl)"
_MAX_CANDIDATES = 10


def ambiguous_name(graph: Graph, ids: Iterable[str], name: str) -> GodepsError:
    """Return the error for a name that must mean one node, and fits several."""
    return GodepsError(f"{name!r} is ambiguous; it may be {_listed_names(graph, ids)}")


def unknown_name(graph: Graph, name: str) -> str:
    """Return the error message for a name that matches nothing, with a hint at what was meant."""
    from difflib import get_close_matches

    message = f"no {noun(graph.level)} matches {name!r}"
    if owners := _owners(graph, name):
        cure = f"give {_listed_names(graph, owners)}, or add --level symbol"
        return f"{message}; a method or field belongs to its type, so {cure}"
    below = f"/{name.removeprefix('./')}/"
    if graph.level in (*LEVELS_OF_SOURCE, "package") and any(
        below in f"/{node.package}" for node in graph.nodes if not node.external
    ):
        return f"{message}; for the packages below it, give {f'{name}/...'!r}"
    if graph.level == "type" and name.rpartition(".")[2].isidentifier():
        message += OTHER_LEVEL
    by_name: dict[str, list[str]] = {}
    for node in graph.nodes:
        own_name = node.name.rpartition(".")[2] if graph.level == "symbol" else node.name
        by_name.setdefault(own_name.lower(), []).append(node.id)
    wanted = name.rpartition("/")[2].lower()
    wanted = owner_and_member(wanted)[1] if graph.level in LEVELS_OF_NAMES else wanted
    close = [wanted] if wanted in by_name else get_close_matches(wanted, by_name, n=5, cutoff=0.7)
    close = close or [known for known in by_name if wanted in known]
    if close:
        meant = _listed_names(graph, (node for known in close for node in by_name[known]))
        return f"{message}; did you mean {meant}?"
    own = [node.id for node in graph.nodes if not node.external]
    return f"{message}; the graph has {_listed_names(graph, own)}" if own else message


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


def _listed_names(graph: Graph, ids: Iterable[str]) -> str:
    """List the first few nodes for a message, by names that the next command can take."""
    short = node_names(graph.nodes, graph.level) if graph.level in LEVELS_OF_NAMES else {}
    every = [short.get(node, node) for node in ids]
    more = f" and {len(every) - _MAX_CANDIDATES:,} more" if every[_MAX_CANDIDATES:] else ""
    return ", ".join(every[:_MAX_CANDIDATES]) + more
