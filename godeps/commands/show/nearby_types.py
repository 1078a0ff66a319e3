"""Chooses the packages whose edges `show` needs in the graph of types, to tell of one type."""

from godeps.golang.facts import AS_TYPE, written_names
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.names.scopes import Scopes
from godeps.graph import Node


def packages_around(program: Program, node: Node) -> set[str]:
    """Return those that hold its edges and its tangle, and enough to name each outside type.

    The outside types decide how far names are shortened, and what the type may implement.
    """
    program.prefetch_heads(program.packages)
    found, scopes = {node.package, *program.cyclic_packages}, Scopes(program)
    whole = {package for package in program.packages if _has_only_own_types(package)}
    found.update(package.path for package in program.packages if package not in whole)
    named: set[str] = set()
    for package, file in program.selected_files():
        new = {}
        for written in _written(file).difference(package.types):
            qualifier, _, name = written.rpartition(".")
            if not (target := scopes.resolve(package, file, qualifier, name, AS_TYPE, 0)):
                continue
            if target.id == node.id or not (target.package in whole or target.id in named):
                new[qualifier, name] = target.id
        if new:
            found.add(package.path)
        if new and package in whole:
            sure = (mention[:2] for mention in file.facts.mentions() if mention[2] == AS_TYPE)
            named.update(new[name] for name in sure if name in new)
    return found


def _has_only_own_types(package: Package) -> bool:
    """Tell whether the graph has all its types, and the mentions of all its methods."""
    receivers = (methods.receiver for file in package.files for methods in file.facts.methods)
    is_plain = all(file.selected for file in package.files) and not package.redeclared
    return is_plain and all(map(package.owner, receivers))


def _written(file: SourceFile) -> set[str]:
    facts = file.facts
    names = {".".join(filter(None, m[:2])) for spec in facts.types for t in spec.terms for m in t}
    texts = [spec.mentions for spec in facts.types] + [its.mentions for its in facts.methods]
    return names.union(*map(written_names, texts))
