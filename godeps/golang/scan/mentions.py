"""Finds the names that a type expression mentions, leaving out those that it declares."""

from collections.abc import Collection, Iterable

from tree_sitter import Node

from godeps.golang.facts import AS_TYPE, AS_VALUE, Mention
from godeps.golang.scan.grammar import parameter_groups, text_of

_LITERALS = frozenset(["raw_string_literal", "interpreted_string_literal", "ERROR"])


class MentionFinder:
    """Collects the mentions in one type declaration or method signature."""

    def __init__(self, first_line: int, type_parameters: Collection[str]) -> None:
        self._first_line = first_line
        self._hidden = type_parameters

    def find(self, types: Iterable[Node], kind: str, member: str | None = None) -> list[Mention]:
        """Return the mentions in these types, in the order of the source."""
        found: list[Mention] = []
        # A stack, not recursion: types nest without limit.
        stack = list(types)[::-1]
        while stack:
            node = stack.pop()
            node_type = node.type
            if node_type == "type_identifier":
                if (name := text_of(node)) not in self._hidden:
                    found.append(("", name, AS_TYPE, kind, member, self._line(node)))
            elif node_type == "qualified_type":
                package, *_, last = node.named_children
                line = self._line(last)
                found.append((text_of(package), text_of(last), AS_TYPE, kind, member, line))
            elif node_type == "array_type":
                length, *_, element = node.named_children
                if length.type != "int_literal":
                    found += self._in_length(length, kind, member)
                stack.append(element)
            elif node_type == "parameter_list":
                stack += [part for _, part, _ in reversed(parameter_groups(node))]
            elif node_type not in _LITERALS:
                stack += node.named_children[::-1]
        return found

    def _in_length(self, length: Node, kind: str, member: str | None) -> list[Mention]:
        if length.type == "identifier":
            name = text_of(length)
            hidden = name in self._hidden
            return [] if hidden else [("", name, AS_VALUE, kind, member, self._line(length))]
        from godeps.golang.scan.array_lengths import names_in_length

        found = names_in_length(length, frozenset(self._hidden))
        return [(q, name, context, kind, member, self._line(at)) for q, name, context, at in found]

    def _line(self, node: Node) -> int:
        return self._first_line + node.start_point[0]
