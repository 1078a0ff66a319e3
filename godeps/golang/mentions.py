"""Find the names that a piece of syntax mentions, leaving out those that it declares."""

from collections.abc import Collection, Iterable

from tree_sitter import Node

from godeps.golang.facts import AS_CALLEE, AS_TYPE, AS_VALUE, Mention
from godeps.golang.grammar import text_of

_NAMES = frozenset(["identifier", "type_identifier", "nil", "true", "false", "iota"])
_LITERALS = frozenset(["raw_string_literal", "interpreted_string_literal", "ERROR"])
_KEYED_BY_VALUE = frozenset(["map_type", "slice_type", "array_type", "implicit_length_array_type"])


class MentionFinder:
    """Collects the mentions in one type declaration or method signature."""

    def __init__(self, first_line: int, type_parameters: Collection[str]) -> None:
        self._first_line = first_line
        self._hidden = type_parameters

    def find(self, types: Iterable[Node], kind: str, member: str | None = None) -> list[Mention]:
        """The mentions in these types, in the order of the source."""
        found: list[Mention] = []
        # A stack, not recursion: types nest without limit.
        stack = list(types)[::-1]
        while stack:
            node = stack.pop()
            syntax = node.type
            if syntax == "type_identifier":
                if (name := text_of(node)) not in self._hidden:
                    found.append(("", name, AS_TYPE, kind, member, self._line(node)))
            elif syntax == "qualified_type":
                package, *_, last = node.named_children
                line = self._line(last)
                found.append((text_of(package), text_of(last), AS_TYPE, kind, member, line))
            elif syntax == "array_type":
                length, *_, element = node.named_children
                if length.type != "int_literal":
                    found += self._in_expression(length, kind, member)
                stack.append(element)
            elif syntax == "parameter_list":
                stack += _parameter_types(node)[::-1]
            elif syntax not in _LITERALS:
                stack += node.named_children[::-1]
        return found

    def _in_expression(self, expression: Node, kind: str, member: str | None) -> list[Mention]:
        """In an array length, only resolution can tell most types from values."""
        found: list[Mention] = []
        stack = [(expression, AS_VALUE)]
        while stack:
            node, standing = stack.pop()
            syntax, children = node.type, node.named_children
            if syntax in _NAMES:
                if (name := text_of(node)) not in self._hidden:
                    found.append(("", name, standing, kind, member, self._line(node)))
            elif syntax == "qualified_type" or (
                syntax == "selector_expression" and children[0].type in _NAMES
            ):
                first, last = children[0], children[-1]
                if (qualifier := text_of(first)) not in self._hidden:
                    found.append(
                        (qualifier, text_of(last), standing, kind, member, self._line(last))
                    )
                    # The first name may be a type instead, as in the method expression T.M.
                    found.append(("", qualifier, AS_VALUE, kind, member, self._line(first)))
            elif syntax == "composite_literal":
                stack.append((children[0], AS_TYPE))
                stack += ((part, AS_VALUE) for part in _literal_parts(children[-1], children[0]))
            elif syntax == "literal_value":
                stack += ((part, AS_VALUE) for part in _literal_parts(node, None))
            elif syntax in ("call_expression", "type_conversion_expression"):
                # The grammar reads the call f[T](x) as a conversion, so neither proves a type.
                stack += [(children[0], AS_CALLEE), *((c, AS_VALUE) for c in children[1:])]
            elif syntax in ("type_assertion_expression", "array_type"):
                stack += [(children[0], AS_VALUE), (children[-1], AS_TYPE)]
            elif syntax == "parameter_list":
                stack += ((part, AS_TYPE) for part in _parameter_types(node))
            elif syntax == "parameter_declaration":
                stack.append((children[-1], AS_TYPE))
            elif syntax != "block" and syntax not in _LITERALS:
                stack += ((child, standing) for child in children)
        return found

    def _line(self, node: Node) -> int:
        return self._first_line + node.start_point[0]


def _parameter_types(parameters: Node) -> list[Node]:
    declared = [d.named_children for d in parameters.named_children if d.type != "ERROR"]
    # The grammar may split `a, b T` into a type `a` and a parameter `b`; Go names all or none.
    least = 2 if any(len(parts) > 1 for parts in declared) else 1
    return [parts[-1] for parts in declared if len(parts) >= least]


def _literal_parts(value: Node, literal_type: Node | None) -> list[Node]:
    """The elements of a composite literal, less the keys that name a struct's fields."""
    keys_are_values = literal_type is not None and literal_type.type in _KEYED_BY_VALUE
    parts = []
    for element in value.named_children:
        inner = element.named_children
        is_keyed = element.type == "keyed_element"
        if is_keyed and not keys_are_values and text_of(inner[0]).isidentifier():
            inner = inner[1:]
        parts += inner
    return parts
