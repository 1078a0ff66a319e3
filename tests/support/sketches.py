"""Graphs made by hand or by chance, with no Go source behind them."""

from godeps.graph import Edge, Graph, Node, Site


def sketch(text, kinds=None, external=(), generated=()):
    """A graph from "p.A>q.B q.B>p.A:embed p.C". A word given twice is a second mention."""
    ids, sites = {}, {}
    for line, word in enumerate(text.split(), 1):
        arrow, _, kind = word.partition(":")
        ends = tuple(arrow.split(">"))
        ids.update(dict.fromkeys(ends))
        if ends[1:]:
            sites.setdefault(ends, []).append(Site("a.go", line, kind or "field", None))
    nodes = (
        Node(
            id=key,
            name=key.rpartition(".")[2],
            package=key.rpartition(".")[0],
            package_name=key.rpartition(".")[0].rpartition("/")[2],
            kind=(kinds or {}).get(key, "struct"),
            external=key in external,
            generated=key in generated,
        )
        for key in sorted(ids)
    )
    edges = (Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites))
    return Graph(nodes=tuple(nodes), edges=tuple(edges))


def random_pairs(chance, nodes, edges):
    names = [f"p.N{number}" for number in range(nodes)]
    return sorted({tuple(chance.sample(names, 2)) for _ in range(edges)})


def sketch_of(pairs):
    return sketch(" ".join(map(">".join, pairs)))


def arrows(edges):
    return [f"{edge.source}>{edge.target}" for edge in edges]
