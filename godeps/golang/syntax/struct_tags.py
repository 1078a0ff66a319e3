"""Reads the tags of the fields in a declaration, those of nested and local structs included."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from godeps.golang.scan.grammar import embedded_name
from godeps.golang.syntax import literals
from godeps.golang.syntax.outline import Declared
from godeps.golang.syntax.trees import Node, SyntaxTree

_PAIR = re.compile(r' *([^\0- :"\x7f]+):"(?:\\.|[^"\\])*"')
_LOCAL_DECLARATIONS = ("type_spec", "type_alias", "var_spec")


class TaggedField(NamedTuple):
    path: str
    """This is its name, after those of the fields and local declarations that it lies in."""
    tag: str
    """It is empty if the field has none."""
    line: int
    type: str


def fields_in(declared: Declared) -> Iterator[TaggedField]:
    """Yield every field of every struct type in a declaration, in the order of the source."""
    if declared.keyword == "func":
        tree = declared.function(with_body=True)
        top = tree.root
    elif spec := declared.spec():
        tree, top = spec.tree, spec.node
    else:
        return
    pending = [(child, "") for child in reversed(top.named_children)]
    while pending:
        node, outer = pending.pop()
        names = node.children_by_field_name("name")
        if node.type == "field_declaration":
            names = names or [embedded_name(node)]
            written = node.child_by_field_name("tag")
            tag = literals.string(tree.text_of(written).encode()) if written else b""
            type_text = tree.text_of(node.child_by_field_name("type") or node)
            for name in names:
                path = outer + tree.text_of(name)
                yield TaggedField(path, tag.decode(errors="replace"), tree.line_of(name), type_text)
        outer += _prefix(tree, node, names)
        pending += [(child, outer) for child in reversed(node.named_children)]


def _prefix(tree: SyntaxTree, node: Node, names: list[Node]) -> str:
    is_holder = node.type == "field_declaration" or node.type in _LOCAL_DECLARATIONS
    return f"{tree.text_of(names[0])}." if is_holder and names else ""


def tag_parts(tag: str) -> dict[str, str]:
    """Return each `key:"value"` by its key, as reflect finds them, and under "" any other text."""
    parts: dict[str, str] = {}
    position = 0
    while pair := _PAIR.match(tag, position):
        parts.setdefault(pair[1], pair[0].lstrip())
        position = pair.end()
    return parts | {"": rest} if (rest := tag[position:].strip()) else parts
