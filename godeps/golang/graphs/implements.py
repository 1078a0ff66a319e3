"""Finds which of a graph's types implement which of its interfaces."""

from collections.abc import Iterable, Iterator

from godeps.golang.check.node_objects import object_of
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.types.implementers import Implementers
from godeps.golang.types.lookup import UNDECIDED, method, with_hidden_methods
from godeps.golang.types.model import Interface, Pointer, Type, TypeName, Union
from godeps.golang.types.type_sets import type_set
from godeps.graph import Node, Site
from godeps.wording import counted

_NOT_CONCRETE = frozenset(["interface", "alias", "function", "var", "const", "method", "field"])


def is_concrete(node: Node) -> bool:
    """Tell whether a node is a selected, defined type that is no interface."""
    return not node.external and node.kind not in _NOT_CONCRETE


def implements_sites(
    checked: CheckedProgram, nodes: Iterable[Node]
) -> Iterator[tuple[str, str, Site]]:
    """Yield (type id, interface id, site) for all pairs, and warn of what absent source hides.

    An outside node of unknown kind counts as a possible interface.
    """
    by_id = {n.id: n for n in nodes if is_concrete(n) or n.kind in ("interface", "unknown")}
    implemented, gaps = checked.kept(["implements", *sorted(by_id)], lambda: _all(checked, by_id))
    if gaps:
        message = f"absent source may hide implements edges: {'; '.join(gaps)}"
        checked.program.log.warn("implements-hidden", message)
    for source, interfaces in implemented.items():
        site = Site(by_id[source].file or "", by_id[source].line or 0, "implements", None)
        yield from ((source, interface, site) for interface in interfaces)


def defined_types(checked: CheckedProgram, nodes: Iterable[Node]) -> dict[TypeName, str]:
    """Return the id of each node that is neither generic nor an alias, by its object."""
    return {
        name: node.id
        for node in nodes
        if isinstance(name := object_of(checked, node), TypeName)
        and not (name.is_alias or name.type_params())
    }


def matches(
    types: dict[TypeName, str], interfaces: dict[TypeName, str]
) -> Iterator[tuple[str, str, bool]]:
    """Yield (type id, interface id, is it sure) where the type has a method of each name needed."""
    implementers = Implementers(types)
    for interface, interface_id in interfaces.items():
        methods, _, _, hidden = type_set(interface.type())
        for name, is_sure in () if hidden else implementers.of(interface.type()):
            pointer = Pointer(name.type())
            if is_sure or all(method(pointer, key) is not UNDECIDED for key in methods):
                yield types[name], interface_id, bool(is_sure)


def _all(checked: CheckedProgram, nodes: dict[str, Node]) -> tuple[dict[str, list[str]], list[str]]:
    """Return the interfaces of each type, and a phrase for each kind of doubt."""
    implemented: dict[str, list[str]] = {}
    open_pairs = []
    types = defined_types(checked, filter(is_concrete, nodes.values()))
    interfaces = defined_types(checked, (n for n in nodes.values() if n.kind == "interface"))
    for source, target, is_sure in matches(types, interfaces):
        if is_sure:
            implemented.setdefault(source, []).append(target)
        else:
            open_pairs.append(f"{source} -> {target}")
    hidden = with_hidden_methods(name.type() for name in types)
    open_types = [key for name, key in types.items() if name.type() in hidden]
    open_interfaces = [key for name, key in interfaces.items() if _is_open(name.type())]
    open_interfaces += (n.id for n in nodes.values() if n.external and n.kind == "unknown")
    return implemented, [
        f"{counted(len(found), noun)} {why} (such as {min(found)})"
        for found, noun, why in (
            (open_types, "type", "whose methods are not all known"),
            (open_interfaces, "possible interface", "whose methods are not all known"),
            (open_pairs, "pair", "whose signatures may or may not be identical"),
        )
        if found
    ]


def _is_open(interface: Type) -> bool:
    """Tell whether absent source may add methods to an interface that is no mere constraint."""
    under, required = interface.underlying(), type_set(interface)
    has_union = isinstance(under, Interface) and any(isinstance(e, Union) for e in under.embedded)
    return bool(required.hidden) and required.terms is None and not has_union
