"""Finds by their words what assembly and unchecked Go files keep: rules 6 and 7."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from urllib.parse import unquote

from godeps.golang.build.selection import is_go_file
from godeps.golang.check.sources import key_of
from godeps.golang.facts import Tier
from godeps.golang.liveness.directives import directives_of
from godeps.golang.liveness.facts import (
    API,
    BY_NAME,
    LAID_OUT,
    MAYBE,
    PRODUCTION,
    TESTS,
    UNKNOWN_NAME,
    Implications,
    member_name,
    short_hash,
)
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.graph import is_test_file
from godeps.sources.foreign import ForeignFiles, is_installed
from godeps.sources.tree import join, parent

_WORD = re.compile(r"(\.\s*)?(\w+)")
_IN_ASSEMBLY = re.compile(r"([\w\u2215]*)·(\w+)|\b(\w+_\w+)")
_LINKER_NAME = re.compile(r"((?:.*/)?[^.]*)\.\(?\*?(\w+)\)?(\.\w+)?")


class OtherFiles:
    """Has in `follows` what files other than those of the packages imply."""

    def __init__(
        self, program: Program, packages: Collection[Package], read: Callable[[str], bytes]
    ) -> None:
        self._program, self._packages, self._read = program, packages, read
        self._by_path: Mapping[str, str] = {p.path: short_hash(key_of(p)) for p in packages}
        self._by_folder = {package.folder: package for package in reversed([*packages])}
        self.follows = Implications()
        self._add_assembly()
        self._add_unchecked({file.path for package in packages for file in package.files})

    def add_link(self, package: Package, target: str) -> None:
        """Add the far end of a `//go:linkname`."""
        name = _LINKER_NAME.match(target)
        path = unquote(name[1]) if name else ""
        programs = (short_hash(key_of(p)) for p in self._packages if p.name == "main")
        for found in programs if path == "main" else filter(None, [self._by_path.get(path)]):
            assert name
            kept = found, f"{BY_NAME}{found}.{name[2]}{name[3] or ''}"
            self.follows[short_hash(key_of(package))] += kept

    def add_comments(self, package: Package, file: SourceFile, content: bytes) -> None:
        """Add what the comments of a file name, where its summary is not at hand."""
        found, own = directives_of(content), short_hash(key_of(package))
        self.follows[TESTS if is_test_file(file.path) else own] += found.named(own)
        for target in found.targets:
            self.add_link(package, target)

    def _add_assembly(self) -> None:
        for folder, package in self._by_folder.items():
            own = short_hash(key_of(package))
            for name in self._program.project.files_in(folder):
                if name.endswith((".s", ".S", ".sx", ".h")):
                    self.follows[own] += self._in_assembly(own, self._text(join(folder, name)))

    def _in_assembly(self, own: str, text: str) -> Iterator[str]:
        for path, name, macro in dict.fromkeys(_IN_ASSEMBLY.findall(text)):
            if name:
                yield f"{BY_NAME}{self._by_path.get(path.replace(chr(0x2215), '/'), own)}.{name}"
            elif macro.startswith("const_"):  # These are the macros of go_asm.h.
                yield f"{BY_NAME}{own}.{macro.removeprefix('const_')}"
            else:
                for end in (match.start() for match in re.finditer("_", macro)):
                    yield from (f"{BY_NAME}{own}.{macro[:end]}", f"{LAID_OUT}{own}.{macro[:end]}")

    def _add_unchecked(self, checked: Collection[str]) -> None:
        """Add each Go file that is not among these, and that may name the project's code."""
        modules = self._program.modules
        own = {modules.own_module(folder) for folder in self._by_folder}
        prefixes = sorted({module.prefix if module else "" for module in own})
        start = re.compile(b'["`](?:\\.|%b)' % b"|".join(re.escape(p.encode()) for p in prefixes))
        for path in self._go_files():
            if path not in checked and (
                parent(path) in self._by_folder or start.search(self._read(path))
            ):
                self.add_words(path)

    def add_words(self, path: str) -> None:
        """Keep all that a file's words could mean. It need not parse."""
        from godeps.golang.scan.file import read_facts

        facts, folder = read_facts(self._read(path), Tier.IMPORTS), parent(path)
        scopes: list[tuple[str, Package]] = []
        if (home := self._by_folder.get(folder)) and facts.package in (home.name, ""):
            scopes.append((".", home))
        for spec in facts.imports:
            imported = self._program.modules.folder_of(spec.path, folder)
            found = None if imported is None else self._by_folder.get(imported)
            scopes += [(spec.alias or found.name, found)] if found else []
        if not scopes:
            return
        text = self._text(path)
        words = set(_WORD.findall(text))
        is_for_tests = is_test_file(path) or "/testdata/" in f"/{path}"
        kept = self.follows[TESTS if is_for_tests else PRODUCTION]
        for qualifier, package in scopes:
            own = short_hash(key_of(package))
            if qualifier == ".":
                names = {word for dot, word in words if not dot}
            else:
                names = set(re.findall(rf"\b{re.escape(qualifier)}\s*\.\s*(\w+)", text))
            kept.append(own)
            for name in sorted(names):
                kept += f"{BY_NAME}{own}.{name}", f"{MAYBE}{API}{own}.{name}"
        if home and scopes[0][1] is home:  # Any word may be an unexported member.
            kept += sorted({UNKNOWN_NAME + member_name(word, key_of(home)) for _, word in words})

    def _text(self, path: str) -> str:
        return self._read(path).decode(errors="replace")

    def _go_files(self) -> Iterator[str]:
        project = self._program.project
        foreign = ForeignFiles(project, project.folders)
        pending = [project.outermost]
        for folder in pending:
            folders, files = project.peek(folder)
            yield from (join(folder, name) for name in files if is_go_file(name))
            for name in folders:
                child = join(folder, name)
                is_left_out = name == "vendor" or name[0] == "." or is_installed(project, child)
                if child in self._by_folder or not (is_left_out or foreign.has_folder(child)):
                    pending.append(child)
