"""Lists the names that a package uses through each of its imports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from godeps.golang.facts import AS_KEY, AS_TYPE, Detail, FileFacts, Mention
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Imported, Program
from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.types.scopes import Scopes, is_known
from godeps.graph import Site

UNTOLD = "_"
"""This stands for the names of a blank import, and for those that cannot be told."""

# Callers ask for one package after another, and naming absent imports looks at the whole program.
_scopes_of = lru_cache(maxsize=4)(Scopes)


def names_by_import(program: Program, package: Package) -> dict[str, list[tuple[str, Site]]]:
    """Map each path that the package imports, as written, to the (id, site) of each use of a name.

    The program may have any detail; this reads the package's bodies. An import whose names cannot
    all be told, or that is blank, has the id `path._` at its own line.
    """
    facts = program.detailed_facts([package], Detail.BODIES)
    own = _declared_names(package, facts.values())
    found: dict[str, set[tuple[str, Site]]] = defaultdict(set)
    for file, detailed in facts.items():
        shown = program.project.shown(file.path)
        uses: dict[str, dict[tuple[str, Site], None]] = defaultdict(dict)
        untold = set()
        for path, (_, name, _, kind, member, line) in _FileUses(
            _scopes_of(program), package, file, own
        ).of([m for decl in detailed.decls for part in (decl.mentions, *decl.terms) for m in part]):
            if name == UNTOLD:
                untold.add(path)
            else:
                uses[path][f"{path}.{name}", Site(shown, line, kind, member)] = None
        for written, alias, line, _ in file.facts.imports:
            if written != "C":
                path = program.imported(written, package).path
                found[written].update(uses[path])
                if alias == "_" or path in untold or not uses[path]:
                    found[written].add((f"{path}.{UNTOLD}", Site(shown, line, "import", None)))
    return {path: sorted(found[path], key=_source_order) for path in sorted(found)}


def _source_order(use: tuple[str, Site]) -> tuple[object, ...]:
    name, site = use
    return site.file, site.line, name, site.kind, site.member or ""


def _declared_names(package: Package, facts: Iterable[FileFacts]) -> set[str]:
    return {decl.name for file in facts for decl in file.decls if not decl.receiver}.union(
        package.types
    )


class _FileUses:
    """Tells which import each mention in one file goes through."""

    def __init__(self, scopes: Scopes, package: Package, file: SourceFile, own: set[str]) -> None:
        self._scopes, self._scope, self._own = scopes, scopes.of(package, file), own
        if self._scope.uses_cgo:
            self._own = own | {"C"}
        _, *dot_imports = self._scope.candidate_packages("")
        self._absent_dots = [found.path for found in dot_imports if not is_known(found)]
        self._dotted = {name: found.path for found in dot_imports for name in self._names(found)}

    def of(self, mentions: list[Mention]) -> Iterator[tuple[str, Mention]]:
        """Yield (import path, mention). The mention's name is UNTOLD where that is in doubt."""
        qualifiers = set(filter(self._is_package, {m[0] for m in mentions if m[2] != AS_KEY}))
        self._scope.expect_qualifiers(qualifiers)
        for mention in mentions:
            qualifier, name, context, _, _, line = mention
            if qualifier and context != AS_KEY:
                if qualifier in qualifiers and (
                    imported := self._scope.package_called(qualifier, name, AS_TYPE, line)
                ):
                    yield imported.path, mention
            elif name[:1].isupper() and name not in self._own and name not in qualifiers:
                yield from self._dot_imported(mention)

    def _dot_imported(self, mention: Mention) -> Iterator[tuple[str, Mention]]:
        outline, name, context, *_ = mention
        paths = [self._dotted[name]] if name in self._dotted else self._absent_dots
        is_certain = len(paths) == 1
        if paths and context == AS_KEY:
            qualifier, _, type_name = outline.partition("(")[0].rpartition(".")
            literal = self._scope.resolve_quietly(qualifier, type_name, AS_TYPE)
            type_kind = self._scopes.underlying_kind(literal) if literal else "unknown"
            if type_kind == "struct":
                return
            is_certain = is_certain and type_kind != "unknown"
        for path in paths:
            yield path, mention if is_certain else (mention[0], UNTOLD, *mention[2:])

    def _is_package(self, qualifier: str) -> bool:
        """Tell whether a name before a dot is a package, rather than a variable or a type."""
        if not qualifier or qualifier in self._own or qualifier in self._dotted:
            return False
        may_be_dotted = self._absent_dots and qualifier[:1].isupper()
        return not may_be_dotted or bool(self._scope.candidate_packages(qualifier))

    def _names(self, imported: Imported) -> Iterable[str]:
        if not imported.package:
            return [name for name in standard_declarations(imported.path) if name[:1].isupper()]
        facts = self._scopes.program.detailed_facts([imported.package], Detail.BODIES)
        return [n for n in _declared_names(imported.package, facts.values()) if n[:1].isupper()]
