"""Finds the implementations that concern a few types, without checking the whole program.

The facts tell the names of most methods and what each type embeds. That rules out nearly all
candidates, so the checker loads only the packages of the rest.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from godeps.analysis.search import reached
from godeps.golang.check.node_objects import object_of, package_of
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.facts import AS_TYPE, JoinedMentions, TypeSpec, member_names, mentions_of_kind
from godeps.golang.graphs.implements import defined_types, is_concrete, matches
from godeps.golang.graphs.nodes import type_node
from godeps.golang.names.scopes import Scopes
from godeps.golang.types.lookup import embedders, lookup, own_members
from godeps.golang.types.model import Basic, Func, Interface, Named, TypeName
from godeps.golang.types.relations import walk
from godeps.golang.types.type_sets import type_set
from godeps.graph import Node


class ImplementsSearch:
    """Searches among the nodes of one graph. Use it inside `deep_recursion`."""

    def __init__(self, checked: CheckedProgram, nodes: Iterable[Node]) -> None:
        self.checked = checked
        self.nodes = {node.id: node for node in nodes}

    def pairs_with(self, ids: Collection[str]) -> set[tuple[str, str]]:
        """Return each type and interface that it implements, where either has one of these ids."""
        given = [self.nodes[key] for key in sorted(ids) if key in self.nodes]
        types = defined_types(self.checked, filter(is_concrete, given))
        interfaces = defined_types(self.checked, (n for n in given if n.kind == "interface"))
        candidates = self._interfaces_for(types, self.nodes.values())
        found = [
            *matches(types, defined_types(self.checked, candidates)),
            *matches(defined_types(self.checked, self.types_for(interfaces)), interfaces),
        ]
        return {(source, target) for source, target, is_sure in found if is_sure}

    def pairs_by(self, ids: Collection[str], keys: Collection[str]) -> set[tuple[str, str]]:
        """Return those pairs of these types whose interface requires one of these methods."""
        given = (self.nodes[key] for key in sorted(ids) if key in self.nodes)
        types = defined_types(self.checked, filter(is_concrete, given))
        found = (lookup(name.type(), key) for name in types for key in keys)
        wanted = {one.member for one in found if one and isinstance(one.member, Func)}
        having = self._having(wanted, only_interfaces=True) if wanted else set()
        asked = [n for n in self.nodes.values() if n.id in having or n.external] if wanted else []
        interfaces = defined_types(self.checked, self._interfaces_for(types, asked))
        needing = {
            name: key
            for name, key in interfaces.items()
            if not type_set(name.type()).methods.keys().isdisjoint(keys)
        }
        return {(a, b) for a, b, is_sure in matches(types, needing) if is_sure}

    def with_heirs(self, ids: Iterable[str]) -> set[str]:
        """Add the selected types that may get members from these, at any depth."""
        heirs, _ = self._inheritance
        return reached(ids, lambda key: heirs.get(key, ()))

    def _interfaces_for(self, types: Iterable[TypeName], among: Iterable[Node]) -> Iterator[Node]:
        """Yield the interfaces that are not known to require a name that all these types lack."""
        holders = embedders(name.type() for name in types)
        names = {member.name for holder in holders for member in own_members(holder).values()}
        interfaces = [node for node in among if node.kind == "interface" and names]
        for node in interfaces:
            package = package_of(self.checked.program, node)
            declared = package.types.get(node.name) if package else None
            if not declared or names >= _method_names(declared[0].mentions):
                yield node

    def types_for(self, interfaces: Iterable[TypeName]) -> Iterator[Node]:
        """Yield the types that may have the most telling method of any of these interfaces."""
        required = (type_set(name.type()).methods.values() for name in interfaces)
        wanted = [max(methods, key=_telling) for methods in required if methods]
        for key in sorted(self._having(wanted, only_interfaces=False)) if wanted else ():
            if key in self.nodes and is_concrete(self.nodes[key]):
                yield self.nodes[key]

    def _having(self, wanted: Collection[Func], only_interfaces: bool) -> set[str]:
        """Return the ids of the types that may have a method of the same name as one of these."""
        names = {found.name for found in wanted}
        may_be_unlisted = not all(map(_is_in_facts, wanted))
        _, outside_types = self._inheritance
        declaring = ["error"] if "Error" in names else []
        for key, node in outside_types.items():
            outside = object_of(self.checked, node)
            if outside and any(lookup(outside.type(), found.key) for found in wanted):
                declaring.append(key)
        for package in self.checked.program.packages:
            for file in package.files:
                specs = file.facts.types
                # The mentions of an alias have no members, so any such literal may have the name.
                literals = (s for s in specs if s.is_alias and s.type_kind == "interface")
                declaring += (f"{package.path}.{spec.name}" for spec in literals)
                owned = [(s.name, s.mentions) for s in specs if s.type_kind == "interface"]
                methods = () if only_interfaces else file.facts.methods
                owned += [(package.owner(m.receiver) or "", m.mentions) for m in methods]
                holds_name = may_be_unlisted and owned and self._may_declare(file.path, names)
                declaring += (
                    f"{package.path}.{owner}"
                    for owner, mentions in owned
                    if holds_name or not names.isdisjoint(member_names(mentions))
                )
        return self.with_heirs(declaring)

    def _may_declare(self, path: str, names: Iterable[str]) -> bool:
        """Tell whether a file has one of the names before a bracket or comment, after no dot."""
        with suppress(OSError):  # Loading the program has reported an unreadable file.
            content = self.checked.program.project.tree.read(path)
            words = (name.encode() for name in names)
            return any(re.search(rb"%b(?<![.\w]%b)\s*[(/]" % (w, w), content) for w in words)
        return False

    @cached_property
    def _inheritance(self) -> tuple[dict[str, list[str]], dict[str, Node]]:
        """Return the direct heirs of each id, and the outside types that have any."""
        scopes, heirs, outside = Scopes(self.checked.program), defaultdict(list), {}
        for package in self.checked.program.packages:
            for spec, file in package.types.values():
                for qualifier, name in _inherited(spec):
                    found = scopes.resolve(package, file, qualifier, name, AS_TYPE, 0)
                    heirs[found.id if found else name].append(f"{package.path}.{spec.name}")
                    if found and found.id not in outside:
                        node = self.nodes.get(found.id)
                        if not node or node.external:
                            outside[found.id] = type_node(scopes, found, external=True)
        return heirs, outside


def _inherited(spec: TypeSpec) -> Iterator[tuple[str, str]]:
    """Yield the names that a type embeds, is defined as or stands for."""
    if spec.base:
        yield spec.base
    yield from (term[0][:2] for term in spec.terms)
    kind = "alias" if spec.is_alias else "embed"
    yield from (found[:2] for found in mentions_of_kind(spec.mentions, kind))


def _method_names(mentions: JoinedMentions) -> set[str]:
    return {member for *_, member, _ in mentions_of_kind(mentions, "method") if member}


def _telling(method: Func) -> tuple[bool, int]:
    """Rank a method by how many types it rules out. A long name tends to be rare."""
    return _is_in_facts(method), len(method.name)


def _is_in_facts(method: Func) -> bool:
    """The facts list a method only if its signature names a type, which `Reset()` does not."""
    found = list(walk(method.type()))
    # An identical signature may spell out what an interface literal embeds.
    embeds = any(isinstance(part, Interface) and part.embedded for part in found)
    return not embeds and any(isinstance(part, Named | Basic) for part in found)
