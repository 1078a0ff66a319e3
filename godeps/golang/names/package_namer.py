"""Infers the names of imported packages whose source is absent, from how files use them."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from msgspec.structs import replace

from godeps.golang.build.package_names import usual_names
from godeps.golang.facts import Import

Report = Callable[[str, str], None]
"""This takes the code and the message of a diagnostic about the name that is being resolved."""


class PackageGuess(NamedTuple):
    """The import paths that a qualifier may stand for. It is resolved if there is exactly one."""

    paths: tuple[str, ...]
    is_guess: bool

    def only_path(self, qualifier: str, name: str, report: Report) -> str | None:
        """Return the one path of `qualifier.name`, and report a guess or the lack of one."""
        if len(self.paths) != 1:
            cause = "no import is known by that name"
            if self.paths:
                cause = f"it may be any of {', '.join(self.paths)}; name the import to settle it"
            report("unresolved", f"cannot resolve {qualifier}.{name}: {cause}")
            return None
        if self.is_guess:
            report("guessed", f"{qualifier} is taken to be {self.paths[0]}, whose source is absent")
        return self.paths[0]


class PackageNamer:
    """Tells which absent import a qualifier stands for, using evidence from all files."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._aliases: dict[str, set[str]] = defaultdict(set)

    def learn(self, qualifiers: Iterable[str], imports: Sequence[Import]) -> None:
        """Record what one file's absent imports and unexplained qualifiers reveal about names."""
        for found in imports:
            if found.alias:
                self._aliases[found.path].add(found.alias)
        for qualifier, match in self.match(qualifiers, imports).items():
            if len(match.paths) == 1:
                self._names.setdefault(match.paths[0], qualifier)

    def match(
        self, qualifiers: Iterable[str], imports: Sequence[Import]
    ) -> dict[str, PackageGuess]:
        """Match qualifiers with imports, first by convention and then by elimination."""
        free = [found for found in imports if not found.alias]
        matches = {}
        pending = []
        for qualifier in sorted(qualifiers):
            usual = [found for found in free if qualifier in usual_names(found.path)]
            if len(usual) == 1:
                matches[qualifier] = PackageGuess((usual[0].path,), is_guess=False)
                free.remove(usual[0])
            else:
                pending.append(qualifier)
        while pending:
            for qualifier in pending:
                matches[qualifier] = PackageGuess(self._candidates(qualifier, free), is_guess=True)
            claims = [matches[qualifier].paths for qualifier in pending]
            settled = {paths[0] for paths in claims if len(paths) == 1 and claims.count(paths) == 1}
            if not settled:
                # Where two qualifiers claim the one import, neither can be trusted.
                lone = (q for q in pending if len(matches[q].paths) == 1)
                matches.update(dict.fromkeys(lone, PackageGuess((), is_guess=True)))
                break
            unsettled = (len(paths) != 1 or paths[0] not in settled for paths in claims)
            pending = list(compress(pending, unsettled))
            free = [found for found in free if found.path not in settled]
        return matches

    def evidence(self, path: str) -> tuple[str | None, list[str]]:
        """Return all that was learnt about a path, on which its matches depend."""
        return self._names.get(path), sorted(self._aliases.get(path, ()))

    def name_of(self, path: str) -> str:
        """Return the likeliest name of the package at a path, for labels."""
        if path in self._names:
            return self._names[path]
        last = path.rpartition("/")[2]
        usual = usual_names(path)
        return usual[-1] if usual and last != "v1" else re.sub(r"\W", "", last)

    def _candidates(self, qualifier: str, free: Sequence[Import]) -> tuple[str, ...]:
        clues: list[Callable[[Import], bool]] = [
            lambda found: self._names.get(found.path) == qualifier,
            lambda found: usual_names(found.path)[:1] == (qualifier,),
            lambda found: qualifier in usual_names(found.path),
            lambda found: not found.used_by_usual_name and found.path not in self._names,
            lambda found: qualifier in self._aliases.get(found.path, ()),
            lambda found: _spells(qualifier, found.path, elements=1),
            lambda found: _spells(qualifier, found.path, elements=2),
        ]
        narrowed = False
        for clue in clues:
            if fitting := [found for found in free if clue(found)]:
                free, narrowed = fitting, True
        # With no clue at all, each import left is in use under another name.
        return tuple(found.path for found in free) if narrowed else ()


def is_from_only_import(name: str, noun: str, paths: Sequence[str], report: Report) -> bool:
    """Tell whether just one dot import may declare a name. Report the guess or the lack of one."""
    if len(paths) == 1:
        report("guessed", f"{name} is taken to come from the dot import of {paths[0]}")
        return True
    cause = f"no such {noun} in this build"
    if paths:
        cause = f"it may come from any of the dot imports {', '.join(paths)}"
    report("unresolved", f"cannot resolve {name}: {cause}")
    return False


def without_taken_names(imports: Iterable[Import], taken: Collection[str]) -> list[Import]:
    """Return the imports, with `used_by_usual_name` cleared where that name is `taken`.

    The file's uses of the name then belong to the other import that has it.
    """
    return [
        replace(found, used_by_usual_name=False)
        if found.used_by_usual_name and any(name in taken for name in usual_names(found.path))
        else found
        for found in imports
    ]


def _spells(qualifier: str, path: str, elements: int) -> bool:
    """Tell whether the path's last elements contain the name, as cu/blas does `cublas`.

    A major version is no element, but it may end the name, as in `clientv3`.
    """
    unversioned = re.sub(r"/v\d+$", "", path)
    end = "".join(unversioned.split("/")[-elements:]) + path.removeprefix(unversioned)
    return qualifier.lower().replace("_", "") in re.sub(r"[\W_]", "", end.lower())
