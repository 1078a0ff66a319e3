"""Communities: groups of nodes that name each other more than they name the rest."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, count

from godeps.analysis.communities.louvain import louvain
from godeps.analysis.communities.omnipresent import find_commons, with_commons, without_commons
from godeps.graph import Graph, Node
from godeps.wording import is_version, path_tail

# Louvain's result depends on its seed, so a small graph gets several tries and keeps the best.
_MOST_TRIES = 12
_LINKS_FOR_ALL_TRIES = 12_000
_LONGEST_SCOPE = 28


@dataclass(frozen=True, slots=True)
class Community:
    """A group of nodes. One that was found, not given, is connected."""

    id: int
    """The rank by size, from 0 for the largest."""
    name: str
    """Unique in the graph: the package that the group mostly is, or else its hub."""
    members: tuple[str, ...]
    """Node ids, sorted."""
    short_name: str = ""

    @property
    def title(self) -> str:
        return self.short_name or self.name


def find_communities(graph: Graph) -> tuple[Community, ...]:
    """Put each node in one community, ignoring the edges' direction and weight."""
    nodes = sorted(graph.nodes, key=lambda node: node.id)
    index = {node.id: i for i, node in enumerate(nodes)}
    arcs = [(index[edge.source], index[edge.target]) for edge in graph.edges]
    neighbours: list[list[int]] = [[] for _ in nodes]
    for a, b in sorted({(min(arc), max(arc)) for arc in arcs if arc[0] != arc[1]}):
        neighbours[a].append(b)
        neighbours[b].append(a)
    tries = max(1, min(_MOST_TRIES, _LINKS_FOR_ALL_TRIES // (sum(map(len, neighbours)) // 2 + 1)))
    if commons := find_commons(nodes, neighbours):
        groups = _best_partition(without_commons(neighbours, commons), tries)
        groups = with_commons(groups, neighbours, commons)
    else:
        groups = _best_partition(neighbours, tries)
    groups.sort(key=lambda group: (-len(group), group[0]))
    names = _scope_names(groups, nodes) if graph.level == "op" else _names(groups, nodes, arcs)
    return tuple(
        Community(rank, name, tuple(nodes[i].id for i in group))
        for rank, (name, group) in enumerate(zip(names, groups, strict=True))
    )


def given_groups(graph: Graph, names: Mapping[str, str]) -> tuple[Community, ...]:
    """The groups that `names` gives by node id, and one more for any nodes that it leaves out."""
    members: dict[str, list[str]] = defaultdict(list)
    for node in graph.nodes:
        members[names.get(node.id, "other")].append(node.id)
    ranked = sorted(members, key=lambda name: (-len(members[name]), name))
    return tuple(Community(i, name, tuple(sorted(members[name]))) for i, name in enumerate(ranked))


def package_groups(graph: Graph) -> tuple[Community, ...]:
    """A group for each package. Nodes that are packages themselves go by the folder above."""
    paths, names = {}, {}
    for node in graph.nodes:
        is_package = node.id == node.package
        path = (node.package.rpartition("/")[0] if is_package else node.package) or "top level"
        paths[node.id] = path
        if path not in names:
            names[path] = [*(_tails(path, 1) if is_package else _package_names(node)), path]
    uses = Counter(name for choices in names.values() for name in set(choices))
    return tuple(
        replace(group, short_name=next((n for n in names[group.name] if uses[n] == 1), ""))
        for group in given_groups(graph, paths)
    )


def name_groups(graph: Graph, groups: Sequence[Collection[int]], taken: Iterable[str]) -> list[str]:
    """A name of its own for each group of positions in `graph.nodes`."""
    index = {node.id: i for i, node in enumerate(graph.nodes)}
    return _names(
        groups, graph.nodes, [(index[e.source], index[e.target]) for e in graph.edges], taken
    )


def could_name(name: str, members: Sequence[Node]) -> bool:
    """Whether a group's name is still that of one of its members or of their packages."""
    return any(
        node.id.endswith((f".{name}", f"/{name}"))
        or name in (node.id, f"{node.package_name}.{node.name}")
        or name in _package_names(node)
        for node in members
    )


def guest_packages(name: str, members: Sequence[Node]) -> list[str]:
    """If a group is named after a package, its other own packages, the largest share first."""
    own = [node for node in members if not node.external]
    sample = {node.package: node for node in own}
    ranked = [sample[path] for path, _ in Counter(node.package for node in own).most_common()]
    host = next((node for node in ranked if name in _package_names(node)), None)
    if host is None:
        return []
    guests = [node for node in ranked if node is not host]
    # A namesake of the host is told from it by its path.
    words = (next((n for n in _package_names(g) if n != name), g.package) for g in guests)
    return list(dict.fromkeys(words))


def _best_partition(neighbours: list[list[int]], tries: int) -> list[list[int]]:
    attempts = [list(_connected_groups(louvain(neighbours, n), neighbours)) for n in range(tries)]
    return max(attempts, key=lambda groups: _score(groups, neighbours))


def _connected_groups(part_of: list[int], neighbours: list[list[int]]) -> Iterator[list[int]]:
    """Louvain can leave a community in pieces, and each piece becomes its own."""
    seen = [False] * len(part_of)
    for start, part in enumerate(part_of):
        if seen[start]:
            continue
        seen[start] = True
        group = [start]
        for node in group:
            for other in neighbours[node]:
                if not seen[other] and part_of[other] == part:
                    seen[other] = True
                    group.append(other)
        yield sorted(group)


def _score(groups: list[list[int]], neighbours: list[list[int]]) -> int:
    """Modularity times a constant, in integers so that a tie is a tie on every machine."""
    ends = sum(map(len, neighbours))
    score = 0
    for group in groups:
        members = set(group)
        inside = sum(other in members for node in group for other in neighbours[node])
        degree = sum(len(neighbours[node]) for node in group)
        score += inside * ends - degree * degree
    return score


def _names(
    groups: Sequence[Collection[int]],
    nodes: Sequence[Node],
    arcs: list[tuple[int, int]],
    taken: Iterable[str] = (),
) -> list[str]:
    group_of = {node: rank for rank, group in enumerate(groups) for node in group}
    # Being named says more about a type's standing than naming does, and most of all at home.
    standing = [0] * len(nodes)
    links = [0] * len(nodes)
    for source, target in arcs:
        if group_of.get(source) == group_of.get(target):
            standing[source] += 3
            standing[target] += 4
            links[source] += 1
            links[target] += 1
        else:
            standing[target] += 1
    package_sizes = Counter(node.package for node in nodes if not node.external)
    own_total = package_sizes.total()
    names = dict.fromkeys(taken)
    for group in groups:
        # A hub from the community's main package says more than one that everybody uses.
        share = Counter(nodes[i].package for i in group)
        rank = {i: standing[i] * standing[i] * share[nodes[i].package] for i in group}
        ranked = sorted(group, key=lambda i: (nodes[i].external, -rank[i], i))
        members = [nodes[i] for i in ranked]
        hub = _hub(members, [links[i] for i in ranked])
        candidates = _candidate_names(members, hub, package_sizes, own_total)
        names[next(name for name in candidates if name not in names)] = None
    return list(names)[len(names) - len(groups) :]


def _hub(ranked: Sequence[Node], links: Sequence[int]) -> Node | None:
    """The member that holds a group together, if one does. `links` are those inside the group."""
    own = [(node, n) for node, n in zip(ranked, links, strict=True) if not node.external]
    shares = Counter(node.package for node, _ in own)
    if len(shares) < 2 or ranked[0].id == ranked[0].package:
        return ranked[0]
    most = max(n for _, n in own)
    if max(links) >= max(2 * most, 0.6 * len(own)):
        return ranked[links.index(max(links))]
    largest = max(shares.values())
    for node, n in own:
        # A guest from a minor package has more to prove.
        reach = len(ranked) / (4 if 2 * shares[node.package] >= largest else 3)
        if n >= max(reach, 0.6 * most):
            return node
    return None


def _scope_names(groups: Sequence[Collection[int]], nodes: Sequence[Node]) -> list[str]:
    """An op's name says little, so a group goes by the deepest scope that holds most of it."""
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
    """From the outermost, as far as they fit a title. An op outside all scopes is its own."""
    paths = list(accumulate(op.split("/"), lambda above, name: f"{above}/{name}"))
    return [paths[0], *(path for path in paths[1:-1] if len(path) <= _LONGEST_SCOPE)]


def _candidate_names(
    ranked: Sequence[Node], hub: Node | None, package_sizes: Counter[str], own_total: int
) -> Iterator[str]:
    """The best name first, and without end. A group with no hub goes by its main package."""
    own = Counter(node.package for node in ranked if not node.external)
    package, held = own.most_common(1)[0] if own else (ranked[0].package, 0)
    foremost = next(node for node in ranked if node.package == package)
    is_mostly = held > (0.5 if hub else 0.25) * own.total() and held > 0.5 * package_sizes[package]
    if len(package_sizes) > 1 and own.total() > 2 and is_mostly:
        yield from _package_names(foremost)
    hub = hub or foremost
    if hub.id != f"{hub.package}.{hub.name}":
        # Not a type but a package, folder or file, whose id is a path.
        yield from _tails(hub.id, hub.name.count("/") + 1)
    else:
        if not hub.external and 2 * package_sizes[hub.package] > own_total:
            yield hub.name
        yield from (f"{qualifier}.{hub.name}" for qualifier in _package_names(hub))
    name = hub.id
    while True:
        yield name
        name += "'"


def _package_names(node: Node) -> Iterator[str]:
    """The package's name, then ever longer tails of its path."""
    if node.package_name == "main":
        yield from _tails(node.package, 1)
        return
    if node.package_name not in ("", "internal") and not is_version(node.package_name):
        yield node.package_name
    yield from _tails(node.package, 2)


def _tails(path: str, shortest: int) -> Iterator[str]:
    longest = path.count("/") + 1
    return (path_tail(path, n) for n in range(min(shortest, longest), longest + 1) if path)
