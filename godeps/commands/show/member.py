"""Finds the type that declares the member in `godeps show TYPE.MEMBER`."""

from godeps.errors import GodepsError, did_you_mean
from godeps.golang.check.node_objects import object_of
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.types.lookup import embeddings, own_members
from godeps.golang.types.model import Named, Object, Type, TypeName
from godeps.graph import Graph, Node


class MemberFinder:
    """Selects fields and methods as Go does: through embeddings, aliases and `type B A`.

    Unlike Go code, the user may name the unexported members of any package. Use it inside
    `deep_recursion`.
    """

    def __init__(self, graph: Graph, checked: CheckedProgram) -> None:
        self._nodes, self._checked = {node.id: node for node in graph.nodes}, checked

    def has(self, interface_id: str, name: str) -> bool:
        """Tell whether an interface is known to require the method."""
        found = object_of(self._checked, self._nodes[interface_id])
        return bool(found and name in _by_name(found.type()))

    def declaring_type(self, node: Node, name: str) -> Node:
        """Raise GodepsError unless exactly one type of the project gives the node this member.

        The node must have its members.
        """
        unknown = f"no member {name!r} of {node.id} is known"
        if node.external:
            raise GodepsError(f"{unknown}, as those of outside types are not listed")
        # This includes what an interface embeds, which is no member in Go, but is listed by `show`.
        if any(member.name == name for member in node.members or ()):
            return node
        if not isinstance(start := object_of(self._checked, node), TypeName):
            raise GodepsError(f"{unknown}, as it is not a type")
        known: set[str] = set()
        absent: list[str] = []
        for level in embeddings(start.type()):
            tables = [(at, _by_name(at.owner.type)) for at in level]
            if holders := [(at, table[name]) for at, table in tables if name in table]:
                ids = [_holder_id(member) for _, member in holders]
                if len(ids) == 1 and not holders[0][0].is_repeated:
                    return self._own_node(ids[0], node, name)
                cause = f"{', '.join(ids)} have it"
                if len(ids) == 1:
                    cause = f"{ids[0]} has it, and is embedded more than once"
                raise GodepsError(f"{name!r} is ambiguous in {node.id}: {cause}")
            known.update(other for _, table in tables for other in table)
            named = (at.owner.type for at in level if isinstance(at.owner.type, Named))
            absent += (_id(found.absent) for found in named if found.absent)
        if absent:
            unknown += f", as the source of {', '.join(absent)} is absent"
        raise GodepsError(f"{unknown}; {did_you_mean(name, known)}" if known else unknown)

    def _own_node(self, holder_id: str, asked: Node, name: str) -> Node:
        if (owner := self._nodes.get(holder_id)) and not owner.external:
            return owner
        raise GodepsError(
            f"{asked.id} gets {name!r} from {holder_id}, "
            "and the members of outside types are not listed"
        )


def _by_name(found: Type) -> dict[str, Object]:
    return {member.name: member for member in own_members(found).values()}


def _holder_id(member: Object) -> str:
    if not member.package:
        return "error"  # It is the only predeclared type with a member.
    return f"{member.package.path}.{member.symbol.name}" if member.symbol else "an unnamed type"


def _id(name: TypeName) -> str:
    return f"{name.package.path}.{name.name}" if name.package else name.name
