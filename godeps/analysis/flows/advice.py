"""Says how large a flow is, and how to narrow one that a page cannot show."""

from collections import Counter

from godeps.analysis.flows.cards import distances
from godeps.analysis.multimap import multimap
from godeps.analysis.search import breadth_first
from godeps.graph import Graph
from godeps.wording import counted

_CALLS_IN_CARDS = 150
_CALLERS_IN_CARDS = 60
_BOXES_IN_LAYERS = 40
_BOXES_IN_A_ROW = 6
"""Mermaid and Graphviz never wrap a row, and more boxes than this are too small at 900 pixels."""


def size_of(flow: Graph) -> str:
    """Describe a flow, as in `9 functions in 2 packages, up to 3 calls away`."""
    packages = counted(len({node.package for node in flow.nodes}), "package")
    steps = max(step for way in _distances(flow) for step in way.values())
    reach = f"up to {counted(steps, 'call')} away" if steps else "and no call"
    return f"{counted(len(flow.nodes), 'function')} in {packages}, {reach}"


def how_to_narrow(flow: Graph, direction: str, *, has_cards: bool) -> str:
    """Return advice if the picture is too large to be read or is bare, and otherwise nothing."""
    if not flow.edges:
        return "Calls into other projects need --external all, and other uses --edges calls,read"
    below, above = (Counter(way.values()) for way in _distances(flow))

    def fits(depth: int) -> bool:
        callees, callers = ([way[step] for step in range(1, depth + 1)] for way in (below, above))
        if has_cards:
            return sum(callees) <= _CALLS_IN_CARDS and sum(callers) <= _CALLERS_IN_CARDS
        rows = [*callees, *callers]
        return sum(rows) <= _BOXES_IN_LAYERS and max(rows, default=0) <= _BOXES_IN_A_ROW

    if fits(deepest := max(*below, *above)):
        return ""
    ways = [f"--depth {depth}" for depth in range(1, min(deepest, 20)) if fits(depth)][-1:]
    ways += ["--direction out"] * (direction == "both" and len(below) > 1 and len(above) > 1)
    ways += ["an SVG, which wraps its rows"] * (not has_cards)
    ways.append("--hide NAME for a function, type or package")
    return f"That is a lot for one page; try {', or '.join(ways)}"


def _distances(flow: Graph) -> list[dict[str, int]]:
    """Return how many steps each callee is from the focus, and then each caller."""
    callees = multimap((edge.source, edge.target) for edge in flow.edges)
    callers = multimap((edge.target, edge.source) for edge in flow.edges)
    return [distances(breadth_first(flow.focus, way.__getitem__)) for way in (callees, callers)]
