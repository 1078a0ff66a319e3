"""Resolves any name in the order of `resolver.py`, with no graph of all symbols."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

from godeps.golang.load.declared_names import declared_names
from godeps.golang.search.symbols import SymbolSearch
from godeps.graph import Graph, Node
from godeps.query.hints import unknown_name
from godeps.query.package_matching import with_clause_names
from godeps.query.resolver import matching_packages, resolve, resolve_before_nodes
from godeps.query.spellings import is_glob, owner_and_member
from godeps.query.subject import Subject, UnknownNameError
from godeps.query.symbols import find_member, find_own_type, find_symbol, members_named
from godeps.sources.tree import below


class SymbolNames:
    """Use it inside `deep_recursion`.

    A subject has either packages, or the id of one node that is then in `search.nodes`.
    """

    def __init__(self, search: SymbolSearch, packages: Graph) -> None:
        """`packages` has the outside ones too."""
        self._search = search
        clauses = {package.path: package.name for package in search.program.packages}
        self.packages = with_clause_names(packages, clauses)
        self._candidates = cache(self._with_word)

    def resolve(self, name: str) -> Subject:
        """Return what the name stands for, or raise an error with a hint. It must be no glob."""
        if not (found := self.find(name) or find_member(self._search, self.packages, name)):
            raise UnknownNameError(self._unknown(name))
        return found

    def find(self, name: str) -> Subject | None:
        """Take all steps but the last, which is a field or method without its type."""
        search, packages = self._search, self.packages
        if found := resolve_before_nodes(packages, name):
            return _without_nodes(found)
        if found := find_own_type(search, name):
            return found
        # A variable may be called `log`, but the user can qualify it, and not the package.
        if name.isidentifier():
            return self._selected(name) or find_symbol(search, packages, name)
        return find_symbol(search, packages, name) or self._selected(name)

    def is_surely_no_type(self, name: str) -> bool:
        """Tell, with no graph of types, whether this is a qualified name of some other symbol."""
        owner, _ = owner_and_member(name)
        if not owner or is_glob(name) or resolve_before_nodes(self.packages, name):
            return False
        if any(package.external for package in matching_packages(self.packages, owner)):
            return False
        found = find_symbol(self._search, self.packages, name)
        return bool(found and not may_be_type(self._search.nodes[found.ids[0]]))

    def is_meant_by(self, name: str) -> bool:
        """Tell whether a name that no type has is a symbol's, or most like a symbol's."""
        word = owner_and_member(name)[1]
        if self.find(name) or find_member(self._search, self.packages, name):
            return True
        known = {node.name.rpartition(".")[2] for node in self._candidates(word).nodes}
        types = {name for package in self._search.program.packages for name in package.types}
        closest = get_close_matches(word.lower(), map(str.lower, known), n=1, cutoff=0.7)
        is_like_type = not set(closest) - {name.lower() for name in types}
        return not is_like_type or word == "init" or bool(self._left_out(word))

    def declarations(self) -> Iterator[Node]:
        """Yield a bare node for each declaration and method, which is enough to match a name."""
        program = self._search.program
        homes = {file: package for package, file in program.selected_files()}
        for file, names in declared_names(program, homes).items():
            path, short = homes[file].path, homes[file].name
            for name in names:
                kind = "method" if "." in name else "var"
                yield Node(
                    id=f"{path}.{name}", name=name, package=path, package_name=short, kind=kind
                )

    def _selected(self, name: str) -> Subject | None:
        """Return the outside packages, the inferred component or the selector with this name."""
        with suppress(UnknownNameError):
            return _without_nodes(resolve(self.packages, name))
        return None

    def _unknown(self, name: str) -> str:
        word = owner_and_member(name)[1]
        if word == "init":
            return f"no symbol matches {name!r}; name an init by its file, as in 'init@main.go'"
        candidates = self._candidates(word)
        is_known = any(node.name.rpartition(".")[2] == word for node in candidates.nodes)
        if not is_known and (path := self._left_out(word)):
            project = self._search.program.project
            file, cure = project.shown(path), "see --tests, --platform, --tags and --exclude"
            if all(below(path, folder) is None for folder in project.folders):
                cure = "give a PATH that holds it"
            return f"no symbol matches {name!r}; {file} declares {word}, but is left out: {cure}"
        return unknown_name(candidates, name)

    def _left_out(self, word: str) -> str | None:
        """Return a file that was not read, and has a function or type with this name."""
        declaration = rb"(?m)^(?:type|func(?: \(.*?\))?) %b[ (\[]" % re.escape(word.encode())
        program = self._search.program
        paths = self._search.files.left_out(declaration, program.project_folders.values())
        return next(paths, None) if word.isidentifier() else None

    def _with_word(self, word: str) -> Graph:
        """Return the declarations, and the members that have this name in any letter case."""
        search = self._search
        spellings = search.files.spellings(word) if word.isidentifier() else ()
        members = (
            search.node(found) for each in spellings for found in members_named(search, each)
        )
        nodes = {node.id: node for node in (*self.declarations(), *members)}
        return Graph(nodes=tuple(nodes[key] for key in sorted(nodes)), edges=(), level="symbol")


def may_be_type(node: Node) -> bool:
    """A name of an absent package may be one, as only the graph of types can tell."""
    return not node.owner and node.kind not in ("function", "var", "const")


def _without_nodes(found: Subject) -> Subject:
    return Subject((), found.packages or found.ids, found.component)
