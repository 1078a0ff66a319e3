"""Tells how many values of another type a field or a defined type holds: none, one or many.

It parses the Go text that the graph has for them, and does not ask the checker, since a saved graph
must give the same diagram as the source, and since the checker sees through the aliases that have
boxes of their own.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from godeps.analysis.multimap import multimap
from godeps.golang.scan.grammar import parse, text_of
from godeps.golang.syntax.trees import Node as Syntax
from godeps.graph import Graph, Node

_SIGNATURES = ("function_type", "interface_type")
_COLLECTIONS = ("slice_type", "array_type", "map_type", "channel_type")


class Count(IntEnum):
    """How many values are held. A type that only a signature names is not held at all."""

    NONE = 0
    ONE = 1
    MANY = 2


# The standard library has no boxes to tell what its generic types do with their arguments.
_STANDARD_GENERICS = {"iter": Count.NONE, "atomic": Count.ONE}


class _Mention(NamedTuple):
    qualifier: str
    name: str
    held: Count


class Holdings:
    """Answers for the types of one graph, whose generic types say what becomes of an argument."""

    def __init__(self, graph: Graph) -> None:
        nodes = {node.id: node for node in graph.nodes}
        targets = ((edge.source, nodes[edge.target]) for edge in graph.edges)
        self._named = multimap(((source, node.name), node) for source, node in targets)
        self._parameters: dict[str, Sequence[Count | None]] = {}

    def count(self, source: Node, text: str, target: Node) -> Count | None:
        """Return how many of `target` the source's `text` holds, or None if it does not name it."""
        found = [m for m in self._mentions(source, text) if m.name == target.name]
        if source.package == target.package:
            is_shadowed = target.name in _parameter_names(source)
            found = [m for m in found if not (m.qualifier or is_shadowed)]
        else:  # The import may have been renamed, or be a dot import.
            qualified = [m for m in found if m.qualifier]
            found = [m for m in found if m.qualifier == target.package_name] or qualified or found
        return max((mention.held for mention in found), default=None)

    def _mentions(self, source: Node, text: str) -> Iterator[_Mention]:
        """Walk the type, knowing how many are held so far, and the most that can be.

        Nothing can be held below a signature. Below a generic type that has no box, it is not known
        whether there are many.
        """
        written = _declaration(f"= {text}").child_by_field_name("type")
        pending = [(written, Count.ONE, Count.MANY)] if written else []
        while pending:
            syntax, held, most = pending.pop()
            if syntax.type in ("type_identifier", "qualified_type"):
                yield _Mention(*_name(syntax), min(held, most))
            elif syntax.type == "generic_type":
                generic, arguments = syntax.named_children[0], syntax.named_children[-1]
                pending.append((generic, held, most))
                counts = self._of_arguments(source, *_name(generic), arguments.named_child_count)
                for argument, count in zip(arguments.named_children, counts, strict=False):
                    if count is None:
                        pending.append((argument, held, min(held, most)))
                    else:
                        pending.append((argument, max(held, count), most if count else count))
            else:
                held = Count.MANY if syntax.type in _COLLECTIONS else held
                most = Count.NONE if syntax.type in _SIGNATURES else most
                pending += ((part, held, most) for part in syntax.named_children)

    def _of_arguments(
        self, source: Node, qualifier: str, name: str, number: int
    ) -> Sequence[Count | None]:
        """Return how many of each argument a generic type holds, or None if it has no box."""
        for node in (source, *self._named[source.id, name]):
            is_meant = node.name == name and bool(qualifier) == (node.package != source.package)
            if is_meant and node.type_parameters:
                return self._of_parameters(node)
        return [_STANDARD_GENERICS.get(qualifier)] * number

    def _of_parameters(self, generic: Node) -> Sequence[Count | None]:
        """A parameter that no field names may still be held, behind `any` or `unsafe.Pointer`."""
        if generic.id not in self._parameters:
            names = _parameter_names(generic)
            # An interface holds nothing, and a type that names itself holds no more by that.
            self._parameters[generic.id] = [Count.NONE] * len(names)
            if generic.kind != "interface":
                members = generic.all_members or generic.members or ()
                texts = [generic.definition, *(m.type for m in members if m.kind != "method")]
                found = [m for text in texts for m in self._mentions(generic, text)]
                self._parameters[generic.id] = [
                    max((m.held for m in found if m[:2] == ("", name)), default=None)
                    for name in names
                ]
        return self._parameters[generic.id]


def _declaration(rest: str) -> Syntax:
    """Parse `type _ <rest>`. A saved graph may hold any text, which then names nothing."""
    root = parse(f"type _ {rest}".encode(errors="replace"))
    return root if root.has_error else root.named_children[0].named_children[0]


def _parameter_names(node: Node) -> list[str]:
    if not node.type_parameters:
        return []
    listed = _declaration(f"{node.type_parameters[:-1]},] int").child_by_field_name(
        "type_parameters"
    )
    groups = listed.named_children if listed else ()
    return [_name(name)[1] for group in groups for name in group.children_by_field_name("name")]


def _name(syntax: Syntax) -> tuple[str, str]:
    """Return the qualifier, which may be empty, and the name."""
    if syntax.type == "qualified_type":
        return text_of(syntax.named_children[0]), text_of(syntax.named_children[-1])
    return "", text_of(syntax)
