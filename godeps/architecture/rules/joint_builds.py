"""Finds the builds in which an API may leak only because two constrained files meet.

An example is a function for Windows whose result is an alias that only a tag makes forbidden.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache

from godeps.analysis.search import reached
from godeps.golang.build.conditions import ALWAYS, TooManyTermsError, all_of
from godeps.golang.build.target import Target
from godeps.golang.facts import split_mentions
from godeps.golang.load.build_search import BuildSearch, Step
from godeps.golang.load.declared_names import declared_names
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program

MOST_JOINT_BUILDS = 32
"""This many builds may be added to those that have each file."""

_WORD = re.compile(rb"[\w\x80-\xff]+")


def add_joint_builds(
    builds: dict[Target, set[str]],
    program: Program,
    packages: Iterable[Package],
    is_target: Callable[[str], bool],
) -> None:
    """Extend `builds`, which has the paths of the packages that each build is judged for."""
    search, most = BuildSearch(program), len(builds) + MOST_JOINT_BUILDS
    tried, judged_in, with_tag = set(), defaultdict(list), defaultdict(list)
    unjudged = []

    def index(build: Target, paths: Iterable[str]) -> None:
        """Trying every build for each pair of files would be quadratic in the number of tags."""
        for path in paths:
            judged_in[path].append(build)
        for tag in build.tags:
            with_tag[tag].append(build)

    def first_with(among: Iterable[Target], *files: SourceFile) -> Target | None:
        return next((b for b in among if all(search.has(b, f.condition) for f in files)), None)

    for known, paths in builds.items():
        index(known, paths)
    for package, user, used in _meetings(program, list(packages), is_target):
        if (key := (package, user.condition, used.condition)) in tried:
            continue
        tried.add(key)
        if first_with([search.usual, *judged_in[package.path]], user, used):
            continue
        tagged = [with_tag[tag] for file in (user, used) for tag in _needed_tags(file)]
        fewest = min(tagged, key=len, default=None)
        build = first_with(builds if fewest is None else fewest, user, used)
        with suppress(TooManyTermsError):
            both = ALWAYS if build else all_of([user.condition, used.condition])
            if not build and len(builds) < most:
                build = search.with_chain([Step("", both, package)], lambda _: (), "")
            elif not build and both:
                unjudged.append((user.path, used.path))
        if build and build is not search.every:
            builds.setdefault(build, set()).add(package.path)
            index(build, [package.path])
    if unjudged:
        path, other = min(unjudged)
        message = (
            "`api` rules are not judged in a build with both this file and "
            f"{program.project.shown(other)}, as there are too many builds; "
            "check such a build with --platform and --tags"
        )
        program.log.warn("too-many-builds", message, path)


def _needed_tags(file: SourceFile) -> list[str]:
    """Return the tags that each build of a file has. One in parentheses is no real tag."""
    wanted = [term.on for term in file.condition]
    return [tag for tag in frozenset.intersection(*wanted) if tag[0] != "("] if wanted else []


def _meetings(
    program: Program, packages: list[Package], is_target: Callable[[str], bool]
) -> Iterator[tuple[Package, SourceFile, SourceFile]]:
    """Yield a package, a constrained file of it, and another that this may leak through."""
    constrained = {
        p: [f for f in p.files if f.condition != ALWAYS and f.selected] for p in packages
    }
    users = defaultdict(list)
    for package, files in constrained.items():
        for file in files:
            imported = (program.dependencies[package].get(i.path) for i in file.facts.imports)
            for other in dict.fromkeys([package, *filter(None, imported)]):
                users[other].append((package, file))

    @cache
    def words(file: SourceFile) -> set[bytes]:
        with suppress(OSError):  # The file's facts have the problem.
            return set(_WORD.findall(program.project.tree.read(file.path)))
        return set()

    for package, files in constrained.items():
        for used in files:
            names = {name.encode() for name in _leaking(program, package, used, is_target)}
            for its_package, user in users[package] if names else ():
                if user.condition != used.condition and not names.isdisjoint(words(user)):
                    yield its_package, user, used


def _leaking(
    program: Program, package: Package, file: SourceFile, is_target: Callable[[str], bool]
) -> set[str]:
    """Return the names of a package that may show a target because of this file."""
    paths = {found.path for found in file.facts.imports}
    if any(map(is_target, paths)):
        declared = declared_names(program, [file]).get(file, ())
        names = {name.partition(".")[0] for name in declared}
    elif paths & program.dependencies[package].keys():
        names = {s.name for s in file.facts.types if s.is_alias or not s.name[:1].isupper()}
    else:
        return set()
    holders = defaultdict(set)
    for spec in (spec for other in package.files for spec in other.facts.types) if names else ():
        for qualifier, name, *_ in split_mentions(spec.mentions):
            if not qualifier:
                holders[name].add(spec.name)
    return reached(names, holders.__getitem__)
