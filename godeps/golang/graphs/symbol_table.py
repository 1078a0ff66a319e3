"""Gives the checked declarations of a program, and the symbols that they use, their nodes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from godeps.golang.check.files import WHOLE, Extent
from godeps.golang.check.results import AS_TYPE, USE_SIZE, CheckedDeclaration, CheckedFile, Holder
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import key_of
from godeps.golang.graphs.assembly import is_shown, new_node
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.names.declared_types import DeclaredType
from godeps.golang.types.model import Builtin, Const, Field, Func, Object, Symbol, TypeName, Var
from godeps.golang.types.relations import kind_of
from godeps.graph import Node
from godeps.wording import counted

SymbolFields = tuple[str, str, str]
"""This equals the `Symbol` with these fields, and is quicker to make."""

_KINDS = {Builtin: "function", Const: "const", Field: "field", Func: "function", Var: "var"}


class OwnFile(NamedTuple):
    """A selected file, with what the checker found in it."""

    package: Package
    file: SourceFile
    shown: str
    checked: CheckedFile

    def node(self, name: str, kind: str, line: int, abstract: bool = False) -> Node:
        """Return the node of something that the file declares."""
        package = self.package
        return new_node(
            id=f"{package.path}.{name}",
            name=name,
            package=package.path,
            package_name=package.name,
            kind=kind,
            generated=self.file.facts.generated,
            abstract=abstract,
            file=self.shown,
            line=line,
        )


class SymbolTable:
    """The selected files of a program, checked. Use it inside `deep_recursion`."""

    def __init__(
        self,
        checked: CheckedProgram,
        external: str,
        part: Extent = WHOLE,
        files: Iterable[tuple[Package, SourceFile]] | None = None,
    ) -> None:
        """With `part` or `files`, it takes the symbols that it leaves out for outside ones."""
        self.checked = checked
        self.program = program = checked.program
        wanted = list(program.selected_files() if files is None else files)
        results = checked.files(wanted, part)
        self.files = [
            OwnFile(package, file, program.project.shown(file.path), results[file])
            for package, file in wanted
        ]
        self.outside: dict[str, Symbol] = {}
        """These are the symbols from outside the selection whose ids have been given out."""
        self._external = external
        self._ids: dict[SymbolFields, str | None] = {}

    @cached_property
    def declaring(self) -> dict[SymbolFields, list[OwnFile]]:
        """Return the selected files that declare each symbol. Each build may have its own."""
        found: dict[SymbolFields, list[OwnFile]] = {}
        for own in self.files:
            key = key_of(own.package)
            for declared in own.checked.declarations:
                name = declared.name
                symbol = (key, declared.owner, name) if declared.receiver else (key, name, "")
                found.setdefault(symbol, []).append(own)
                for member in declared.members:
                    found.setdefault((key, name, member.name), []).append(own)
        return found

    def named(self, own: OwnFile) -> Iterator[tuple[str, CheckedDeclaration]]:
        """Yield each declaration of a file with the name of its node. A method has its type's."""
        seen: Counter[str] = Counter()
        for declared in own.checked.declarations:
            if declared.receiver and not declared.owner:
                message = (
                    f"cannot resolve the receiver {declared.receiver}: no such type in this build"
                )
                self.program.log.warn("unresolved", message, own.file.path, declared.line)
            elif declared.receiver:
                if (owner := own.package.types.get(declared.owner)) and owner[1].selected:
                    yield declared.owner, declared
            elif declared.is_nameless:
                seen[declared.name] += 1
                ordinal = f"#{seen[declared.name]}" if seen[declared.name] > 1 else ""
                yield f"{declared.name}@{own.shown.rpartition('/')[2]}{ordinal}", declared
            else:
                yield declared.name, declared

    def shown_id(self, symbol: SymbolFields) -> str | None:
        """Return the id of a symbol's node, or None if `--external` hides it."""
        if symbol in self._ids:
            return self._ids[symbol]
        key, name, member = symbol
        path, is_standard = self.checked.sources.identify(key)
        found = f"{path}.{name}.{member}" if member else f"{path}.{name}"
        if symbol not in self.declaring:
            if not is_shown(is_standard, self._external):
                return self._ids.setdefault(symbol, None)
            self.outside[found] = Symbol(*symbol)
        return self._ids.setdefault(symbol, found)

    @cached_property
    def used_as_types(self) -> set[Symbol]:
        """Return the symbols that are used where only a type is allowed.

        That is all that tells a type from a value in a package whose source is absent.
        """
        found = set()
        for own in self.files:
            numbers, targets = own.checked.numbers, own.checked.targets
            pairs = set(zip(numbers[::USE_SIZE], numbers[1::USE_SIZE], strict=True))
            found |= {targets[target] for target, role in pairs if role == AS_TYPE}
        return found

    def outside_nodes(self, ids: Iterable[str]) -> dict[str, Node]:
        """Return the nodes of these ids of `outside`. The cache saves loading their packages."""
        if not (symbols := [self.outside[key] for key in sorted(ids)]):
            return {}
        found: list[dict[str, Any]] = self.checked.kept(
            ["outside nodes", self.program.project.base, symbols],
            lambda: [symbol_node(self.checked, symbol).as_json() for symbol in symbols],
        )
        return {node["id"]: replace(Node(**node), external=True) for node in found}

    def type_name(self, symbol: Symbol) -> DeclaredType:
        """Return a type, or a member's type, as the tier of declared names knows it."""
        sources = self.checked.sources
        path, is_standard = sources.identify(symbol.package)
        package = sources.in_tree(symbol.package)
        is_declared = package and symbol.name in package.types
        return DeclaredType(path, symbol.name, package if is_declared else None, is_standard)

    def warn_of_unresolved(self) -> None:
        """Log one warning about all the selectors on values of unknown type."""
        places = [
            (own.file.path, found.line, found.name)
            for own in self.files
            for declared in own.checked.declarations
            for found in declared.unresolved
        ]
        if places:
            path, line, example = min(places)
            message = (
                f"the graph lacks {counted(len(places), 'use')} of fields and methods, such as "
                f"{example}, on values whose type is not known; "
                "if that is because of absent packages, `go mod vendor` settles it"
            )
            self.program.log.warn("unknown-type", message, path, line)


def symbol_node(checked: CheckedProgram, symbol: Symbol) -> Node:
    """Return the node of any symbol. This loads its package, but checks no body."""
    package = checked.sources.package(symbol.package)
    found = checked.checker.find(symbol)
    file, kind = file_of(checked, found), _kind(found, symbol)
    owner = checked.checker.find(Symbol(symbol.package, symbol.name)) if kind == "method" else None
    return Node(
        id=f"{package.path}.{symbol.full_name}",
        name=symbol.full_name,
        package=package.path,
        package_name=package.name,
        kind=kind,
        external=not (file and file.selected),
        generated=bool(file and file.head.generated),
        abstract=bool(owner and kind_of(owner.type()) == "interface"),
        file=checked.program.project.shown(file.path) if file else None,
        line=found.place.line if file and found and found.place else None,
    )


def file_of(checked: CheckedProgram, found: Object | None) -> SourceFile | None:
    """Return the file that declares an object, if the tree holds it."""
    if not (found and found.package and found.place):
        return None
    package, path = checked.sources.in_tree(found.package.key), found.place.file
    return next(file for file in package.files if file.path == path) if package else None


def in_declaration(holder: Holder) -> tuple[str, str | None]:
    """Return a site's kind and member where a type is one node with its members."""
    return ("alias", None) if holder.in_alias else holder[:2]


def _kind(found: Object | None, symbol: Symbol) -> str:
    if isinstance(found, TypeName):
        return "alias" if found.is_alias else kind_of(found.type())
    if isinstance(found, Func) and symbol.member:
        return "method"
    return _KINDS.get(type(found), "unknown") if found else "unknown"
