"""Finds the type that declares the member in `godeps show TYPE.MEMBER`."""

from godeps.errors import GodepsError, did_you_mean
from godeps.golang.types.canonical import CanonicalTexts
from godeps.golang.types.definitions import Definitions
from godeps.golang.types.member_tables import Members, MemberTables
from godeps.golang.types.objects import TypeName
from godeps.graph import Graph, Node


class MemberFinder:
    """Selects fields and methods as Go does: through embeddings, aliases and `type B A`."""

    def __init__(self, graph: Graph, definitions: Definitions) -> None:
        self._own_nodes = {node.id: node for node in graph.nodes if not node.external}
        self._definitions, self._texts = definitions, CanonicalTexts(definitions)
        self._tables = MemberTables(definitions, self._texts)

    def has(self, type_id: str, name: str) -> bool:
        """Tell whether the type is known to have the member."""
        found = self._texts.type_called(type_id)
        return bool(found and Members(found, self._tables.of).get(name))

    def declaring_type(self, node: Node, name: str) -> Node:
        """Raise GodepsError unless exactly one type of the project gives the node this member."""
        unknown = f"no member {name!r} of {node.id} is known"
        if node.external:
            raise GodepsError(f"{unknown}, as those of outside types are not listed")
        if not (start := self._texts.type_called(node.id)):
            raise GodepsError(f"{unknown}, as it is not a type")
        if name in self._embedded_names(start):
            return node
        members = Members(start, self._tables.of)
        if selected := members.get(name):
            if owner := self._own_nodes.get(selected.holder.name.id):
                return owner
            raise GodepsError(
                f"{node.id} gets {name!r} from {selected.holder.name.id.lstrip('.')}, "
                "and the members of outside types are not listed"
            )
        if cause := self._ambiguity(members, name):
            raise GodepsError(f"{name!r} is ambiguous in {node.id}: {cause}")
        providers = [provider.owner.name for provider in members.providers]
        if absent := [found.id for found in providers if self._is_absent(found)]:
            unknown += f", as the source of {', '.join(absent)} is absent"
        known = {other for found in providers for other in self._tables.of(found).members}
        raise GodepsError(f"{unknown}; {did_you_mean(name, known)}" if known else unknown)

    def _ambiguity(self, members: Members, name: str) -> str | None:
        """Name the embedded types that compete for a member. Deeper ones have no part in that."""
        holders = [at for at in members.providers if name in self._tables.of(at.owner.name).members]
        ids = [at.owner.name.id.lstrip(".") for at in holders if at.depth == holders[0].depth]
        if len(ids) == 1:
            return f"{ids[0]} has it, and is embedded more than once"
        return f"{', '.join(ids)} have it" if ids else None

    def _embedded_names(self, name: TypeName) -> set[str]:
        """In Go, what an interface embeds is no member. `show` lists it, so it takes the name."""
        defined = self._definitions.of_type(name)
        return {m.name for m in defined[0].members if m.kind == "embed"} if defined else set()

    def _is_absent(self, name: TypeName) -> bool:
        return not (name.is_standard or self._definitions.of_type(name))
