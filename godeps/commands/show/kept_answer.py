"""Keeps an answer of `show` on disk, until an edit may change it.

An answer rests on the facts of every file, but on the bytes of few: those that it read. Of the
others it only knows that they lack some words. So most edits in a body leave it as it is. Any edit
in an imported package that it loaded renews it.
"""

import re
from collections import Counter, UserDict
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from os import stat_result
from pathlib import Path
from typing import Any, cast

from msgspec import structs

from godeps.golang.cache.on_disk import answer_cache, fact_cache
from godeps.golang.cache.serialisation import deserialise
from godeps.golang.facts import FileFacts, Tier, join_mentions, written_names
from godeps.golang.load.answers import Answers
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.sources.content_ids import content_ids
from godeps.sources.folder import FolderTree
from godeps.sources.project import Project
from godeps.sources.tree import Files, parent

_PLAIN_NAME = re.compile(r"[\w.]+", re.ASCII)


def watched(project: Project) -> Project:
    """Return the project with a tree that counts its reads. Without that, any edit matters."""
    tree = project.tree
    return replace(project, tree=_WatchedTree(tree.root)) if type(tree) is FolderTree else project


class KeptAnswer:
    """The answer to one question about a program."""

    def __init__(self, program: Program, question: object) -> None:
        """`question` is all that the answer rests on besides the source, as JSON data."""
        self._program = program
        self._files = [file for package in program.packages for file in package.files]
        self._ids = [program.content_ids.get(file.path) for file in self._files]
        layout = [_layout(package, program) for package in program.packages]
        self._answers = Answers(program, {"show": ((), [question, layout])})
        self._reads: Counter[str] | None = None
        self._importable = {
            p.folder for p in program.packages if p is program.packages_in(p.folder)[0]
        }

    def get(self) -> list[str] | None:
        """Return the answer's texts, if they still hold."""
        if not (kept := self._answers.known.get("show")):
            return None
        each = zip(self._files, kept["ids"], self._ids, strict=True)
        edited = {file: old for file, old, new in each if old != new}
        holds = (
            not any(file.path in kept["read"] for file in edited)
            and all(self._place(*key) == place for key, place in kept["imports"])
            and self._are_current(kept["outside"])
            and all(self._is_harmless(file, old, kept) for file, old in edited.items())
        )
        return kept["texts"] if holds else None

    def watch(self) -> None:
        """From now on, count each use of a file's bytes, or of the id that stands for them."""
        program, tree = self._program, self._program.project.tree
        if isinstance(tree, _WatchedTree):
            tree.reads.clear()
            self._reads = tree.reads
            program.content_ids = cast(dict[str, str], _WatchedIds(program.content_ids, tree.reads))

    def put(self, texts: list[str], passed_over: Counter[str], words: Iterable[str]) -> None:
        """`passed_over` counts the reads in which a file only lacked a use of some of the words."""
        program, key_of = self._program, self._program.modules.import_key
        own = Counter(file.path for file in self._files)
        read = own if self._reads is None else self._reads - passed_over
        folders = sorted({*map(parent, program.content_ids), *program.folders})
        reached = [package for folder in folders for package in program.packages_in(folder)]
        keys = {key_of(path, package.folder) for package in reached for path in package.all_imports}
        paths = {*program.content_ids, *(file.path for one in reached for file in one.files)}
        outside = {path: program.content_ids.get(path, "") for path in sorted(paths - own.keys())}
        kept = {
            "texts": texts,
            "ids": self._ids,
            "read": read,
            "words": sorted(words),
            "imports": [(key, self._place(*key)) for key in sorted(keys)],
            "outside": outside,
        }
        if self._are_current(
            {path: key for path, key in outside.items() if path in read or not key}
        ):
            self._answers.add({"show": kept}, program.packages)

    def _place(self, path: str, importer: str) -> list[object]:
        """Tell where an import leads. To load the package would cost a fifth of a warm run."""
        program, modules = self._program, self._program.modules
        folder, _ = program.locate(path, importer)
        place: list[object] = [folder, modules.is_standard(path, importer)]
        if folder is not None and folder not in self._importable:
            place += modules.import_path(folder), modules.import_root(folder)
            place += program.project.files_in(folder)
        return place

    def _are_current(self, ids: dict[str, str]) -> bool:
        assert self._program.cache_folder
        with closing(answer_cache(self._program.cache_folder)) as cache:
            return content_ids(self._program.project.tree, [*ids], cache) == ids

    def _is_harmless(self, file: SourceFile, old_id: str | None, kept: dict[str, Any]) -> bool:
        """Tell whether the answer is the same after an edit in a file that it did not read."""
        from godeps.golang.check.spots import word_spots

        program, name = self._program, file.path.rpartition("/")[2]
        # Lines may have moved, which shows only beside the file's name. JSON escapes odd ones.
        if not _PLAIN_NAME.fullmatch(name) or name in "".join(kept["texts"]):
            return False
        assert program.cache_folder
        with closing(fact_cache(program.cache_folder, Tier.NAMES)) as cache:
            stored = cache.get([old_id]).get(old_id) if old_id else None
        if stored and (old := deserialise(stored)) and _ranked(old) == _ranked(file.facts):
            with suppress(OSError):
                words = {word.encode() for word in kept["words"]}
                return not word_spots(words, program.project.tree.read(file.path))
        return False


def _layout(package: Package, program: Program) -> object:
    files = [(file.path, file.selected) for file in package.files]
    return package.path, package.name, program.modules.import_root(package.folder), files


def _ranked(facts: FileFacts) -> object:
    """Return what stays of some facts when their lines move, but keep their order."""
    imports, types, methods = facts.imports, facts.types, facts.methods
    mentions = [*facts.mentions()]
    lines = [mention[-1] for mention in mentions]
    lines += [record.line for records in (imports, types, methods) for record in records]
    ranks = {line: rank for rank, line in enumerate(sorted(set(lines)))}
    return (
        structs.replace(facts, imports=(), types=(), methods=()),
        [structs.replace(spec, line=0) for spec in imports],
        [structs.replace(spec, line=0, mentions=join_mentions([]), terms=()) for spec in types],
        [(written_names(spec.mentions), [*map(len, spec.terms)]) for spec in types],
        [(written_names(its.mentions), its.receiver) for its in methods],
        [mention[:-1] for mention in mentions],
        [ranks[line] for line in lines],
    )


class _WatchedTree(FolderTree):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.reads: Counter[str] = Counter()

    def read(self, path: str) -> bytes:
        self.reads[path] += 1
        return super().read(path)

    def stat(self, path: str) -> stat_result:
        self.reads[path] += 1
        return super().stat(path)

    def excerpt(self, paths: Iterable[str]) -> Files:
        self.reads.update(paths)
        return FolderTree(self.root)


class _WatchedIds(UserDict[str, str]):
    def __init__(self, ids: dict[str, str], reads: Counter[str]) -> None:
        self.data, self._reads = ids, reads

    def __getitem__(self, path: str) -> str:
        self._reads[path] += 1
        return self.data[path]
