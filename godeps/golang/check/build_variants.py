"""Finds the other builds in which checked code has other types, though its own text is the same."""

from collections.abc import Iterable, Iterator
from functools import cache

from godeps.analysis.search import reached
from godeps.golang.build.conditions import ALWAYS
from godeps.golang.build.package_names import usual_names
from godeps.golang.build.target import Target
from godeps.golang.facts import Import
from godeps.golang.load.build_search import BuildSearch, Step
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.scan.skim import Function
from godeps.golang.syntax.outline import outline
from godeps.golang.types.model import Object, Struct, TypeName
from godeps.graph import is_test_file
from godeps.sources.tree import parent


class Variants:
    """Compares the declarations that a program has once for each port or tag."""

    def __init__(self, program: Program) -> None:
        self._program, self._search = program, BuildSearch(program)
        self._conditional = cache(self._find_conditional)
        self._declarations = cache(self._find_declarations)
        self._rivals = cache(self._find_rivals)

    def of(
        self, package: Package, file: SourceFile, build: Target, used: Iterable[Object]
    ) -> Iterator[tuple[str, str, Target]]:
        """Yield the other builds of a file that declare something else for what it uses in one.

        Each comes after two paths: of the declaration in the first build, and of its rival.
        """
        if build is self._search.every:
            return
        rivals = {pair for found in reached(used, _written_in) for pair in self._rivals(found)}
        for own, other, its_package in sorted(rivals, key=lambda r: (r[0].path, r[1].path)):
            first = Step("rival", file.condition, package, is_test_file(file.path))
            later = {"rival": [Step("", other.condition, its_package)]}
            found = self._search.with_chain([first], later.__getitem__, "")
            if found and found != build:
                yield own.path, other.path, found

    def _find_rivals(self, found: Object) -> list[tuple[SourceFile, SourceFile, Package]]:
        if not (found.place and found.symbol and found.package and not found.package.is_standard):
            return []
        files = self._conditional(parent(found.place.file))
        if found.place.file not in files:
            return []
        own, package = files[found.place.file]
        key, declared = found.symbol[1:], self._declarations(own)
        key = key if key in declared else (key[0], "")  # A field belongs to its type.
        return [
            (own, other, package)
            for other, its_package in files.values()
            if its_package is package and key in self._declarations(other)
            if self._declarations(other)[key] != declared.get(key)
        ]

    def _find_conditional(self, folder: str) -> dict[str, tuple[SourceFile, Package]]:
        packages = self._program.packages_in(folder)
        return {f.path: (f, p) for p in packages for f in p.files if f.condition != ALWAYS}

    def _find_declarations(self, file: SourceFile) -> dict[tuple[str, str], object]:
        """Return the text of each declaration without its body, and the imports that it names."""
        content = self._program.project.tree.read(file.path)
        found: dict[tuple[str, str], object] = {}
        for declared in outline(content).declared:
            piece, receiver = declared.piece, declared.receiver
            text = content[declared.start : declared.end]
            text = piece.signature if isinstance(piece, Function) else text
            paths = {spec.path for spec in file.facts.imports if _may_name(text, spec)}
            key = (receiver.type_name, declared.name) if receiver else (declared.name, "")
            found[key] = text.strip(), paths
        return found


def _may_name(text: bytes, spec: Import) -> bool:
    names = [spec.alias] if spec.alias else usual_names(spec.path)
    return spec.alias == "." or any(f"{name}.".encode() in text for name in names)


def _written_in(user: Object) -> Iterator[Object]:
    """Yield what an object's type is written with, short of the fields of a struct."""
    owner = user
    if user.package and user.symbol and user.symbol.member and not user.written:
        owner = user.package.objects.get(user.symbol.name, user)
    parts: list[Object] = [user]
    if isinstance(user, TypeName) and isinstance(user.definition, Struct):
        parts = [*user.definition.embedded]
    for place in (part.place for part in parts if part.place):
        if owner.place and owner.place.file == place.file:
            yield from (w.target for w in owner.written if place.start <= w.offset < place.end)
