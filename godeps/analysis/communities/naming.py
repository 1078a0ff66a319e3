"""Names each group of nodes after its main package or its most central member."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain, count

from godeps.graph import Graph, Node
from godeps.wording import is_version, path_tail

_LONGEST_SCOPE = 28


def name_groups(graph: Graph, groups: Sequence[Collection[int]], taken: Iterable[str]) -> list[str]:
    """Return a unique name, not among `taken`, for each group of positions in `graph.nodes`."""
    index = {node.id: i for i, node in enumerate(graph.nodes)}
    return unique_names(
        groups, graph.nodes, [(index[e.source], index[e.target]) for e in graph.edges], taken
    )


def could_name(name: str, members: Sequence[Node]) -> bool:
    """Tell whether a group's name still matches one of its members or one of their packages."""
    return any(
        node.id.endswith((f".{name}", f"/{name}"))
        or name in (node.id, f"{node.package_name}.{node.name}")
        or name in names_for_package(node)
        for node in members
    )


def guest_packages(name: str, members: Sequence[Node]) -> list[str]:
    """List the project's other packages in a group that is named after one, the largest first."""
    own = [node for node in members if not node.external]
    sample = {node.package: node for node in own}
    ranked = [sample[path] for path, _ in Counter(node.package for node in own).most_common()]
    main_package = next((node for node in ranked if name in names_for_package(node)), None)
    if main_package is None:
        return []
    others = [node for node in ranked if node is not main_package]
    # A package with the same name as the main one is told apart by its path.
    words = (next((n for n in names_for_package(g) if n != name), g.package) for g in others)
    return list(dict.fromkeys(words))


def unique_names(
    groups: Sequence[Collection[int]],
    nodes: Sequence[Node],
    arcs: list[tuple[int, int]],
    taken: Iterable[str] = (),
) -> list[str]:
    """Give each group the best name that is still free. Groups and arcs hold node positions."""
    group_of = {node: rank for rank, group in enumerate(groups) for node in group}
    # An incoming edge counts for more than an outgoing one, and most within the group.
    centrality = [0] * len(nodes)
    links = [0] * len(nodes)
    for source, target in arcs:
        if group_of.get(source) == group_of.get(target):
            centrality[source] += 3
            centrality[target] += 4
            links[source] += 1
            links[target] += 1
        else:
            centrality[target] += 1
    package_sizes = Counter(node.package for node in nodes if not node.external)
    own_total = package_sizes.total()
    names = dict.fromkeys(taken)
    for group in groups:
        # A hub from the community's main package says more than one that everybody uses.
        share = Counter(nodes[i].package for i in group)
        rank = {i: centrality[i] * centrality[i] * share[nodes[i].package] for i in group}
        ranked = sorted(group, key=lambda i: (nodes[i].external, -rank[i], i))
        members = [nodes[i] for i in ranked]
        hub = _hub(members, [links[i] for i in ranked])
        candidates = _candidate_names(members, hub, package_sizes, own_total)
        names[next(name for name in candidates if name not in names)] = None
    return list(names)[len(names) - len(groups) :]


def _hub(ranked: Sequence[Node], links: Sequence[int]) -> Node | None:
    """Return the member that holds a group together, if there is one.

    `links` gives each member's number of edges inside the group.
    """
    own = [(node, n) for node, n in zip(ranked, links, strict=True) if not node.external]
    shares = Counter(node.package for node, _ in own)
    if len(shares) < 2 or ranked[0].id == ranked[0].package:
        return ranked[0]
    most = max(n for _, n in own)
    if max(links) >= max(2 * most, 0.6 * len(own)):
        return ranked[links.index(max(links))]
    largest = max(shares.values())
    for node, n in own:
        # A member of a minor package needs more links to count as the hub.
        reach = len(ranked) / (4 if 2 * shares[node.package] >= largest else 3)
        if n >= max(reach, 0.6 * most):
            return node
    return None


def scope_names(groups: Sequence[Collection[int]], nodes: Sequence[Node]) -> list[str]:
    """Name each group of ops after the deepest name scope that holds most of it."""
    names: dict[str, None] = {}
    for group in groups:
        held = Counter(scope for i in group for scope in _scopes(nodes[i].id))
        most = max(held.values())
        outer = {scope: held[scope.partition("/")[0]] for scope in held}
        ranked = sorted(
            held, key=lambda s: (-outer[s], -min(held[s], 0.6 * outer[s]), -s.count("/"), s)
        )
        fitting = (scope for scope in ranked if 3 * held[scope] >= most)
        numbered = (f"{ranked[0]} #{number}" for number in count(2))
        names[next(name for name in chain(fitting, numbered) if name not in names)] = None
    return list(names)


def _scopes(op: str) -> list[str]:
    """List an op's name scopes from the outermost, as far as they fit in a title.

    An op outside all scopes counts as its own scope.
    """
    paths = list(accumulate(op.split("/"), lambda above, name: f"{above}/{name}"))
    return [paths[0], *(path for path in paths[1:-1] if len(path) <= _LONGEST_SCOPE)]


def _candidate_names(
    ranked: Sequence[Node], hub: Node | None, package_sizes: Counter[str], own_total: int
) -> Iterator[str]:
    """Yield names for a group without end, the best first.

    With no hub, its main package is used.
    """
    own = Counter(node.package for node in ranked if not node.external)
    package, held = own.most_common(1)[0] if own else (ranked[0].package, 0)
    top_member = next(node for node in ranked if node.package == package)
    is_mostly = held > (0.5 if hub else 0.25) * own.total() and held > 0.5 * package_sizes[package]
    if len(package_sizes) > 1 and own.total() > 2 and is_mostly:
        yield from names_for_package(top_member)
    hub = hub or top_member
    if hub.id != f"{hub.package}.{hub.name}":
        # The hub is a package, folder or file, whose id is a path.
        yield from path_tails(hub.id, hub.name.count("/") + 1)
    else:
        if not hub.external and 2 * package_sizes[hub.package] > own_total:
            yield hub.name
        yield from (f"{qualifier}.{hub.name}" for qualifier in names_for_package(hub))
    name = hub.id
    while True:
        yield name
        name += "'"


def names_for_package(node: Node) -> Iterator[str]:
    """Yield names for the node's package: its declared name, then ever longer tails of its path."""
    if node.package_name == "main":
        yield from path_tails(node.package, 1)
        return
    if node.package_name not in ("", "internal") and not is_version(node.package_name):
        yield node.package_name
    yield from path_tails(node.package, 2)


def path_tails(path: str, shortest: int) -> Iterator[str]:
    """Yield ever longer tails of a path, starting with `shortest` elements."""
    longest = path.count("/") + 1
    return (path_tail(path, n) for n in range(min(shortest, longest), longest + 1) if path)
