"""Finds the package-level names in expressions and statements, by Go's block scoping.

The grammar often cannot tell a type from a value (`f[T](x)`, `s.fs[i](x)`), so every name is looked
up in the same way, and the syntax around it only sets the mention's context.

An "outline" is a short encoding of a type, which tells whether the keys of its composite literals
are fields or values. See type_encoding.py.
"""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence

from tree_sitter import Node

from godeps.golang.facts import AS_CALLEE, AS_EITHER, AS_KEY, AS_TYPE, AS_VALUE, Mention
from godeps.golang.parse.grammar import parameter_groups, text_of
from godeps.golang.parse.lexical import LITERAL, any_number_of
from godeps.golang.parse.type_encoding import embedded_name, encode

_VALUE_NAMES = frozenset(["identifier", "nil", "true", "false", "iota"])
_NAMES = _VALUE_NAMES | {"type_identifier"}
_OPERAND_NAMES = _NAMES | {"package_identifier"}
_LEAVES = frozenset(
    "int_literal float_literal rune_literal interpreted_string_literal raw_string_literal "
    "field_identifier label_name ERROR".split()
)
_SCOPES = (
    "block if_statement for_statement expression_switch_statement expression_case default_case "
    "communication_case"
).split()
_TYPE_OR_VALUE = frozenset(
    "parenthesized_expression parenthesized_type pointer_type generic_type type_arguments "
    "type_elem index_expression type_instantiation_expression".split()
)
# Local types and elided literals are written out in place, which must not grow without bound.
_MAX_OUTLINE = 1000
# Tables of numbers and strings are a good part of real code, and name nothing.
_MANY_ELEMENTS = 8
_DATA = re.compile(any_number_of(rb"[\s,:{}-]++", rb"\d\w*+", LITERAL))
_MAX_CALLS_PER_NODE = 4


class BodyWalker:
    """Walks one declaration, in the order of its source.

    Source can nest without limit. So the methods that recurse call each other directly, and never
    through `map` or the like: Python then needs no room on the C stack, however deep they go.
    """

    def __init__(self, first_line: int, hidden: Iterable[str] = ()) -> None:
        self.declared_members: set[str] = set()
        """These are the names of the fields and interface methods that were seen."""
        self.used_members: set[str] = set()
        """These are the names that follow a dot, or that may be the field keys of a literal."""
        self._first_line = first_line
        self._local = dict.fromkeys(hidden, "?")
        """This maps each local name in scope to its outline if it is a type, or else to "?"."""
        self._shadowed: list[tuple[str, str | None]] = []
        self._text, self._text_start = "", 0
        """This is the source being walked, with a character for each byte, and where it starts."""
        self._found: list[Mention] = []
        self._not_data = range(0)
        self._kind = ""
        self._member: str | None = None

    def find(self, nodes: Iterable[Node], kind: str, member: str | None = None) -> list[Mention]:
        """Return the mentions in these nodes, each with the given edge kind and member."""
        self._found, self._kind, self._member = [], kind, member
        for node in nodes:
            self._text, self._text_start = (node.text or b"").decode("latin-1"), node.start_byte
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(limit + _MAX_CALLS_PER_NODE * node.descendant_count)
            try:
                self._walk([node])
            finally:
                sys.setrecursionlimit(limit)
        self._text = ""
        return self._found

    def declare_type_parameters(self, declaration: Node) -> list[Node]:
        """Bring a declaration's type parameters into scope, and return their constraints."""
        parameters = declaration.child_by_field_name("type_parameters")
        if not parameters:
            return []
        groups = [group for g in parameters.named_children if (group := g.named_children)]
        self._declare(name for group in groups for name in group[:-1])
        for *names, constraint in groups:
            self._declare(names, self._outline(constraint))
        return [group[-1] for group in groups]

    def declare_parameters(self, function: Node) -> None:
        for part in signature_parts(function):
            if part.type == "parameter_list":
                self._declare(name for names, _, _ in parameter_groups(part) for name in names)

    def hide(self, name: str) -> None:
        self._local[name] = "?"

    def _walk(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            if (node_type := node.type) in _VALUE_NAMES:
                self._name(node, AS_VALUE)
            elif node_type in _HANDLERS:
                _HANDLERS[node_type](self, node)
            elif node_type not in _LEAVES:
                self._walk(node.named_children)

    def _text_of(self, node: Node) -> str:
        """Return what `text_of` would for a name, which is slow enough to matter here."""
        start = self._text_start
        text = self._text[node.start_byte - start : node.end_byte - start]
        return text if text and text.isascii() else text_of(node)

    # Scopes

    def _declare(self, names: Iterable[Node], outline: str = "?") -> None:
        for node in names:
            name = self._text_of(node)
            self._shadowed.append((name, self._local.get(name)))
            self._local[name] = outline

    def _leave_scope(self, mark: int) -> None:
        while len(self._shadowed) > mark:
            name, outer = self._shadowed.pop()
            if outer is None:
                del self._local[name]
            else:
                self._local[name] = outer

    def _scope(self, node: Node) -> None:
        mark = len(self._shadowed)
        self._walk(node.named_children)
        if len(self._shadowed) > mark:
            self._leave_scope(mark)

    def _function_literal(self, node: Node) -> None:
        *signature, body = node.named_children
        mark = len(self._shadowed)
        self._walk(signature)
        self.declare_parameters(node)
        self._walk([body])
        self._leave_scope(mark)

    def _assignment(self, node: Node) -> None:
        """Walk a statement or clause, which declares its left side if it has `:=`."""
        children = node.children
        if len(children) > 1 and children[1].type == ":=":
            self._walk(children[-1:])
            self._declare(children[0].named_children)
        else:
            self._walk(node.named_children)

    def _value_spec(self, node: Node) -> None:
        names = [name for name in node.children_by_field_name("name") if name.is_named]
        self._walk(node.named_children[len(names) :])
        self._declare(names)

    def _type_spec(self, node: Node) -> None:
        name, *_, definition = node.named_children
        self._declare([name])  # A type is in scope in its own definition.
        mark = len(self._shadowed)
        constraints = self.declare_type_parameters(node)
        outline = self._outline(definition)
        self._walk([*constraints, definition])
        self._leave_scope(mark)
        self._declare([name], outline)

    def _type_switch(self, node: Node) -> None:
        alias = node.child_by_field_name("alias")
        mark = len(self._shadowed)
        for child in node.named_children:
            if child.type in ("type_case", "default_case"):
                self._type_clause(child, alias.named_children if alias else [])
            elif child != alias:
                self._walk([child])
        self._leave_scope(mark)

    def _type_clause(self, clause: Node, names: list[Node]) -> None:
        """The switch's variable is in scope only after the clause's types."""
        types = clause.named_children
        body = [types.pop()] if types and types[-1].type == "statement_list" else []
        mark = len(self._shadowed)
        self._walk(types)
        self._declare(names)
        self._walk(body)
        self._leave_scope(mark)

    # Names

    def _name(self, node: Node, context: int = AS_TYPE) -> None:
        if (name := self._text_of(node)) not in self._local and name != "_":
            self._mention("", name, context, node)

    def _mention(self, qualifier: str, name: str, context: int, node: Node) -> None:
        line = self._first_line + node.start_point[0]
        self._found.append((qualifier, name, context, self._kind, self._member, line))

    def _selector(self, node: Node, context: int = AS_VALUE) -> None:
        children = node.named_children
        operand, last = children[0], children[-1]
        name = self._text_of(last)
        if operand.type not in _OPERAND_NAMES:
            self._type_or_value(operand, AS_EITHER)  # As in the method expression p.T.M.
        elif (qualifier := self._text_of(operand)) not in self._local:
            if qualifier == "C" or name[:1].isupper():
                self._mention(qualifier, name, context, last)
            if context != AS_TYPE:
                self._mention("", qualifier, AS_VALUE, operand)
            if qualifier == "C":
                return
        self.used_members.add(name)

    def _qualified_type(self, node: Node) -> None:
        self._selector(node, AS_TYPE)

    def _type_or_value(self, node: Node, context: int = AS_EITHER) -> None:
        node_type = node.type
        if node_type in _NAMES:
            self._name(node, context)
        elif node_type in ("selector_expression", "qualified_type"):
            self._selector(node, context)
        elif node_type in _TYPE_OR_VALUE or (
            node_type == "unary_expression" and node.children[0].type == "*"
        ):
            for index, child in enumerate(node.named_children):
                self._type_or_value(child, AS_EITHER if index else context)
        elif node_type not in _LEAVES:
            self._walk([node])

    def _call(self, node: Node, is_statement: bool = False) -> None:
        function, *type_arguments, argument_list = node.named_children
        arguments = argument_list.named_children
        name = self._text_of(function) if function.type == "identifier" else ""
        # The grammar reads their first argument as a type. Since Go 1.26, `new` takes values too.
        if arguments and (name == "new" or (name == "make" and name in self._local)):
            type_arguments.append(arguments.pop(0))
        context = AS_CALLEE if len(arguments) == 1 and not is_statement else AS_VALUE
        if not name:
            self._type_or_value(function, context)
        elif name not in self._local and name != "_":
            self._mention("", name, context, function)
        for argument in type_arguments:
            self._type_or_value(argument)
        self._walk(arguments)

    def _call_statement(self, node: Node) -> None:
        """Walk a statement, in which `f(x)` must be a call, since a conversion is not allowed."""
        for child in node.named_children:
            if child.type == "call_expression":
                self._call(child, True)
            else:
                self._walk([child])

    def _conversion(self, node: Node) -> None:
        target, *operands = node.named_children
        self._type_or_value(target, AS_CALLEE)
        self._walk(operands)

    def _index(self, node: Node) -> None:
        operand, *indices = node.named_children
        self._type_or_value(operand, AS_VALUE)
        for index in indices:
            self._type_or_value(index)

    def _parameters(self, node: Node) -> None:
        self._walk([declared for _, declared, _ in parameter_groups(node)])

    def _member_declaration(self, node: Node) -> None:
        children = node.named_children
        names = [text_of(child) for child in children if child.type == "field_identifier"]
        self.declared_members.update(names or map(embedded_name, children[:1]))
        self._walk(children)

    # Composite literals

    def _outline(self, node: Node) -> str:
        outline = encode(node, self._local, outline=True)
        return outline if len(outline) < _MAX_OUTLINE else "?"

    def _composite_literal(self, node: Node) -> None:
        literal_type, *_, elements = node.named_children
        self._walk([literal_type])
        if elements.named_child_count and not self._is_data(elements):
            self._elements(elements, self._outline(literal_type))

    def _is_data(self, elements: Node) -> bool:
        if elements.named_child_count < _MANY_ELEMENTS or elements.start_byte in self._not_data:
            return False
        self._not_data = range(*elements.byte_range)  # Nested literals are not scanned again.
        return _DATA.fullmatch(elements.text or b"") is not None

    def _elements(self, node: Node, outline: str) -> None:
        for element in node.named_children:
            parts = element.named_children
            if element.type == "keyed_element":
                for key in parts[0].named_children:
                    if key.type in _VALUE_NAMES:
                        self._key(key, outline)
                    else:
                        self._element(key, "@key", outline)
                parts = parts[-1].named_children
            for value in parts:
                self._element(value, "@element", outline)

    def _element(self, node: Node, role: str, outline: str) -> None:
        if (node_type := node.type) == "literal_value":
            elided = f"{role}({outline})" if len(outline) < _MAX_OUTLINE else "?"
            self._elements(node, sys.intern(elided))
        elif node_type not in _LEAVES:
            self._walk([node])

    def _key(self, node: Node, outline: str) -> None:
        """A bare key is a field of a struct, and a value in any other literal."""
        if outline.startswith(("map(", "[](")):
            self._name(node, AS_VALUE)
            return
        self.used_members.add(name := self._text_of(node))
        if outline != "struct()" and name not in self._local:
            self._mention(outline, name, AS_KEY, node)


def signature_parts(function: Node) -> list[Node]:
    parts = map(function.child_by_field_name, ("parameters", "result"))
    return [part for part in parts if part]


_HANDLERS: Mapping[str, Callable[[BodyWalker, Node], None]] = {
    **dict.fromkeys(_SCOPES, BodyWalker._scope),
    "func_literal": BodyWalker._function_literal,
    "short_var_declaration": BodyWalker._assignment,
    "range_clause": BodyWalker._assignment,
    "receive_statement": BodyWalker._assignment,
    "var_spec": BodyWalker._value_spec,
    "const_spec": BodyWalker._value_spec,
    "type_spec": BodyWalker._type_spec,
    "type_alias": BodyWalker._type_spec,
    "type_switch_statement": BodyWalker._type_switch,
    "type_identifier": BodyWalker._name,
    "selector_expression": BodyWalker._selector,
    "qualified_type": BodyWalker._qualified_type,
    "call_expression": BodyWalker._call,
    "expression_statement": BodyWalker._call_statement,
    "go_statement": BodyWalker._call_statement,
    "defer_statement": BodyWalker._call_statement,
    "type_conversion_expression": BodyWalker._conversion,
    "index_expression": BodyWalker._index,
    "type_instantiation_expression": BodyWalker._index,
    "parameter_list": BodyWalker._parameters,
    "field_declaration": BodyWalker._member_declaration,
    "method_elem": BodyWalker._member_declaration,
    "composite_literal": BodyWalker._composite_literal,
}
