"""Tells how a declaration is spelled, for when absent source hides its type or its value."""

import re

from godeps.golang.api.packages import id_of
from godeps.golang.api.texts import Texts
from godeps.golang.syntax.trees import Node
from godeps.golang.types.model import UNKNOWN, Const, Object, Signature, Type, TypeName, Var
from godeps.golang.types.predeclared import ERROR
from godeps.golang.types.relations import walk

_QUALIFIER_OR_WORD = re.compile(r"""[^\W\d]\w*\.(?=\w)|("(?:\\.|[^"\\])*"|\w+|[^\s,()])""")
_NO_PART_OF_THE_TYPE = ("argument_list", "literal_value", "block", "parameter_list")


def words(text: str, its_type: Type) -> list[str]:
    """Return the words and signs of a text, less the names of imports and of parameters."""
    names = {name for part in walk(its_type) if isinstance(part, Signature) for name in part.names}
    return [word for word in _QUALIFIER_OR_WORD.findall(text) if word and word not in names]


def spelling(found: Object, texts: Texts) -> object:
    """Return what has to stay the same for a declaration to count as unchanged."""
    declared = texts.declared(found)
    spec = declared.spec() if declared and declared.keyword == "var" else None
    if spec and not spec.type and (value := texts.value(found)):
        return (
            absent_names(found)[:1],
            _selected_names(value),
            spec.position * (len(spec.values) == 1),
        )
    return absent_names(found), words(texts.of_declaration(found), found.type())


def is_error_value(found: Object) -> bool:
    """Tell whether a variable is an `error`, or looks like one, as `ErrX = errors.New(…)` does."""
    if not isinstance(found, Var):
        return False
    if found.type() is not UNKNOWN:
        return found.type() is ERROR
    makers = (name.rpartition("/")[2].lower() for name in absent_names(found)[:1])
    return found.name.startswith("Err") and any("error" in maker for maker in makers)


def absent_names(start: Object) -> list[str]:
    """Return the ids of the absent names in a declaration, and in the constants that it names."""
    found, reached, seen = [], [start], {start}
    for holder in reached:
        for name in holder.written:
            if isinstance(target := name.target, TypeName) and target.is_absent:
                found.append(id_of(target))
            elif isinstance(target, Const) and target not in seen:
                seen.add(target)
                reached.append(target)
    return found


def _selected_names(value: Node) -> list[bytes | None]:
    """Return the `F` and `G` of `p.F(a).G()`. The arguments seldom decide its type."""
    found, pending = [], [value]
    while pending:
        if (node := pending.pop()).type == "field_identifier":
            found.append(node.text)
        elif node.type not in _NO_PART_OF_THE_TYPE:
            pending += node.named_children
    return found
