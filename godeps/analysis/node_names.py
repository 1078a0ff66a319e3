"""Chooses the short name under which a message shows a node."""

from collections import Counter
from collections.abc import Collection

from godeps.graph import Node
from godeps.wording import is_version, short_names


def node_names(nodes: Collection[Node], level: str) -> dict[str, str]:
    """Return, for each id, a short name that is unique among these nodes."""
    short = short_names({node.id for node in nodes}, level)
    return short | _by_package_name(nodes, set(short.values()))


def _by_package_name(nodes: Collection[Node], taken: set[str]) -> dict[str, str]:
    """Qualify names as Go source does, `caddy.Context` for `caddy/v2.Context`, where unique."""
    names = {
        node.id: f"{node.package_name}.{node.name}"
        for node in nodes
        if node.id == f"{node.package}.{node.name}"
        and node.package_name not in ("", "main")
        and not is_version(node.package_name)
    }
    uses = Counter(names.values())
    return {node: name for node, name in names.items() if uses[name] == 1 and name not in taken}
