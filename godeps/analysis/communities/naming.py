"""Names each group of nodes after what its members have in common.

From best to worst, a name is a folder (`tsdb`), a shared word (`Solver family`), two folders
(`config and scrape`), a shared interface (`Value family`), or the member that holds the group
together (`around Node`). Only a group of one node has that node's bare name.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from operator import add

from godeps.analysis.communities.folders import (
    Folders,
    FolderShare,
    folders_of,
    names_for_package,
    path_tails,
)
from godeps.analysis.communities.generated import find_generated
from godeps.analysis.communities.words import shared_words, words_of
from godeps.graph import Graph, Node

_CONNECTIVES = frozenset(("and", "around", "family", "in", "interfaces", "(generated)"))
# These are shares of a group's written members.
_MOSTLY = 1 / 2
_MANY = 1 / 3
_SOME = 1 / 8


def name_groups(graph: Graph, groups: Sequence[Collection[int]], taken: Iterable[str]) -> list[str]:
    """Return a unique name, not among `taken`, for each group of positions in `graph.nodes`."""
    index = {node.id: i for i, node in enumerate(graph.nodes)}
    return unique_names(
        groups, graph.nodes, [(index[e.source], index[e.target]) for e in graph.edges], taken
    )


def unique_names(
    groups: Sequence[Collection[int]],
    nodes: Sequence[Node],
    arcs: list[tuple[int, int]],
    taken: Iterable[str] = (),
) -> list[str]:
    """Give each group the best name that is still free. Groups and arcs hold node positions."""
    namer = _Namer(groups, nodes, arcs)
    names = dict.fromkeys(taken)
    for rank, group in enumerate(groups):
        names[next(name for name in namer.candidates(rank, group) if name not in names)] = None
    return list(names)[len(names) - len(groups) :]


def could_name(name: str, members: Sequence[Node]) -> bool:
    """Tell whether each member, word and folder that a group's name mentions is still in it."""

    def matches(term: str, node: Node) -> bool:
        return (
            node.id.endswith((f".{term}", f"/{term}"))
            or term in (node.id, f"{node.package_name}.{node.name}")
            or _folder_called(term, node) is not None
            or term in words_of(node.name)
        )

    terms = [term for term in name.split(" ") if term not in _CONNECTIVES and term[:1] != "#"]
    return any(matches(name, node) for node in members) or all(
        any(matches(term, node) for node in members) for term in terms or [name]
    )


def guest_packages(name: str, members: Sequence[Node]) -> list[str]:
    """List a group's packages outside the folders that it is named after, the largest first."""
    own = [node for node in members if not node.external]
    sample = {node.package: node for node in own}
    ranked = [sample[path] for path, _ in Counter(node.package for node in own).most_common()]
    terms = name.removesuffix(" (generated)").split(" and ")
    # Two folders can end in the same name. The title means the one with the largest package.
    hosts = [next(filter(None, (_folder_called(t, node) for node in ranked)), "") for t in terms]
    if not any(hosts):
        return []
    guests = [node for node in ranked if set(hosts).isdisjoint(folders_of(node.package))]
    words = (next((n for n in names_for_package(g) if n not in terms), g.package) for g in guests)
    return list(dict.fromkeys(words))


def _folder_called(name: str, node: Node) -> str | None:
    """Return the path of the folder of this name that holds the node, if there is one."""
    if name in names_for_package(node):
        return node.package
    ending = f"/{name.removesuffix('/')}"
    return next((path for path in folders_of(node.package) if f"/{path}".endswith(ending)), None)


class _Namer:
    """Proposes names for the groups of one graph."""

    def __init__(
        self, groups: Sequence[Collection[int]], nodes: Sequence[Node], arcs: list[tuple[int, int]]
    ) -> None:
        self._nodes, self._generated = nodes, find_generated(nodes)
        group_of = [-1] * len(nodes)
        for rank, group in enumerate(groups):
            for node in group:
                group_of[node] = rank
        uses, users, inner_links = ([0] * len(nodes) for _ in range(3))
        for source, target in arcs:
            uses[source] += 1
            users[target] += 1
            if source != target and group_of[source] == group_of[target]:
                inner_links[source] += 1
                inner_links[target] += 1
        self._users, self._inner_links = users, inner_links
        degrees = list(map(add, uses, users))
        # An edge within the group counts for more than one that leaves it.
        self._centrality = list(map(add, degrees, inner_links))
        weights = [0 if i in self._generated else degree for i, degree in enumerate(degrees)]
        # The nodes in none of the groups also compete for their folder's name.
        others = [i for i, rank in enumerate(group_of) if rank < 0]
        self._folders = Folders(nodes, [*groups, others], weights)
        sizes = Counter(node.package for node in nodes if not node.external)
        half = sizes.total() / 2
        self._main_package = next((path for path, size in sizes.items() if size > half), None)

    def candidates(self, rank: int, group: Collection[int]) -> Iterator[str]:
        """Yield names for a group without end, the best first."""
        nodes = self._nodes
        ranked = sorted(group, key=lambda i: (-self._centrality[i], -self._users[i], i))
        own = [i for i in ranked if not nodes[i].external]
        written = [i for i in own if i not in self._generated]
        if len(ranked) == 1:
            hub, form = ranked[0], "{}"
        elif own and not written:
            hub, form = own[0], "around {} (generated)"
            if package := nodes[hub].package:
                yield f"{self._folders.name(package)} (generated)"
        else:
            hub, form = self._hub(ranked, written), "around {}"
            yield from self._common_names(rank, written, hub)
        yield from map(form.format, self._node_names(hub))
        yield from (f"{form.format(nodes[hub].id)} #{number}" for number in count(2))

    def _hub(self, ranked: Sequence[int], written: Sequence[int]) -> int:
        """Return the most central written member, or an outside one that links far more of them."""
        links = self._inner_links
        outside = next((i for i in ranked if self._nodes[i].external), ranked[0])
        if written and links[outside] < max(2 * links[written[0]], 0.6 * len(written), 3):
            return written[0]
        return outside if self._nodes[outside].external or not written else written[0]

    def _common_names(self, rank: int, written: Sequence[int], hub: int) -> Iterator[str]:
        """Yield the names that say what a group's written members share."""
        shares = self._folders.shares(rank, written)
        homes = [share for share in shares if share.is_home]
        for home in homes:
            if home.of_group >= _MOSTLY:
                yield self._folder_title(home, written, hub)
        names = [self._nodes[i].name for i in written if _is_declared(self._nodes[i])]
        many, some = max(3, _MANY * len(written)), max(10, _SOME * len(written))
        words = shared_words(names, min(many, some))
        yield from self._family_names([w for w in words if words[w] >= many], written, shares)
        yield from self._partial_folder_names(homes, written, hub)
        if len(written) >= many and hub in written and self._nodes[hub].kind == "interface":
            subjects = [self._nodes[hub].name] if self._inner_links[hub] >= many else []
            yield from self._family_names(subjects, written, shares)
        # In a large group, a word that fewer members share still says more than one member does.
        yield from self._family_names([w for w in words if words[w] >= some], written, shares)

    def _partial_folder_names(
        self, homes: Sequence[FolderShare], written: Sequence[int], hub: int
    ) -> Iterator[str]:
        """Yield the names of two folders, and then of one, that make up much of a group."""
        homes = [home for home in homes if home.of_group >= _SOME]
        for first in homes[:1]:
            for second in (home for home in homes if home.members.isdisjoint(first.members)):
                if first.of_group + second.of_group >= _MANY:
                    yield " and ".join(self._folders.name(home.path) for home in (first, second))
            if first.of_group >= _MANY:
                yield self._folder_title(first, written, hub)

    def _folder_title(self, home: FolderShare, written: Sequence[int], hub: int) -> str:
        """Return a folder's name, and the hub's too if the group turns on one from elsewhere."""
        name, node = self._folders.name(home.path), self._nodes[hub]
        is_guest = hub not in home.members and not node.external
        if is_guest and self._inner_links[hub] >= max(_MOSTLY * len(written), 5):
            return f"{name} around {next(self._node_names(hub))}"
        # A slash tells the folder from a member of the same name.
        has_namesake = any(_is_declared(n := self._nodes[i]) and n.name == name for i in written)
        return name + "/" * has_namesake

    def _family_names(
        self, subjects: Sequence[str], written: Sequence[int], shares: Sequence[FolderShare]
    ) -> Iterator[str]:
        """Yield names for shared words or interfaces, with the folder that most members are in."""
        interfaces = sum(self._nodes[i].kind == "interface" for i in written)
        noun = "interfaces" if interfaces > 0.75 * len(written) else "family"
        places = [s.path for s in shares if s.of_group > 0.6 and s.path != self._main_package]
        for subject in subjects:
            for place in map(self._folders.name, places[:1]):
                if place.lower() != subject.lower():
                    yield f"{subject} {noun} in {place}"
            yield f"{subject} {noun}"

    def _node_names(self, position: int) -> Iterator[str]:
        """Yield ever more exact names for one node."""
        node = self._nodes[position]
        if not _is_declared(node):
            yield from path_tails(node.id, node.name.count("/") + 1)
        else:
            if node.package == self._main_package and not node.external:
                yield node.name
            yield from (f"{qualifier}.{node.name}" for qualifier in names_for_package(node))
        yield node.id


def _is_declared(node: Node) -> bool:
    """Tell whether a node is declared in a package. Any other, such as a file, has a path as id."""
    return node.id == f"{node.package}.{node.name}"
