"""Explains why a declaration is live, by one chain from a root."""

from collections.abc import Mapping
from typing import NamedTuple

from godeps.golang.liveness import facts
from godeps.golang.liveness.declarations import Declaration
from godeps.golang.liveness.search import LIVE, TESTED, Search
from godeps.sources.project import Project

_WAYS = {
    facts.UNKNOWN_NAME: "is selected by name from a value of unknown type, or by reflection",
    facts.COMMENTED_NAME: "is named in a comment for a generator",
    facts.VARIANT: "takes the place of a namesake in another build",
    facts.EXPOSED: "is in reach of reflection or absent code",
    facts.OFFERED: "may be asked for by an interface of absent code",
    facts.INSPECTED: "is in reach of reflection or absent code",
    facts.GIVEN: "is one that the standard library looks for",
    facts.ASSERTED_NAME: "fits an interface that is asserted",
    facts.LAID_OUT: "has its place in memory",
    facts.WHOLE: "has its place in the struct",
    facts.API: "is public API",
    facts.KEPT: "is kept by a comment, or lies in a file that is not judged",
}
"""The first of these that lies between two declarations of a chain says what joins them."""


class Step(NamedTuple):
    id: str
    file: str
    line: int
    how: str
    """This goes on from the id, as "is public API" does. It is "" if the step before names it."""


class Verdict(NamedTuple):
    """What `godeps unused` makes of a declaration, other than whether it need be exported."""

    state: str
    """This is live, tests-only, possible or unused."""
    chain: tuple[Step, ...]
    """This leads from a root to the declaration, unless that is unused."""
    rests_on_more: bool = True
    """This is false if only the program that was asked was read, and not all its project."""


def verdict(
    fact: str, search: Search, known: Mapping[str, Declaration], project: Project
) -> Verdict:
    """`known` has the declarations by their facts."""
    if (number := search.rounds.get(fact)) is None:
        return Verdict("unused", ())
    steps: list[Step] = []
    between: list[str] = []
    for each in _chain(search, fact):
        if found := known.get(each.removeprefix(facts.API)):
            how = _how([*between, each], found, is_first=not steps)
            if not steps or steps[-1].id != found.id:
                steps.append(Step(found.id, project.shown(found.file.path), found.line, how))
            between = [each] if each.startswith(facts.API) else []
        else:
            between.append(each)
    return Verdict({LIVE: "live", TESTED: "tests-only"}.get(number, "possible"), tuple(steps))


def _chain(search: Search, fact: str) -> list[str]:
    """Of two facts that must both hold, follow the use: the call, and not the conversion."""
    found = [fact]
    while (cause := search.causes.get(last := found[-1])) is not None:
        condition = last.split(facts.ONCE)[1] if last[0] == facts.ONCE else ""
        is_use = condition and not condition.startswith(facts.EMPTY)
        found.append(condition if is_use and not cause.startswith(facts.UNKNOWN_NAME) else cause)
    return found[::-1]


def _how(between: list[str], found: Declaration, is_first: bool) -> str:
    prefixes = {fact[:2] for fact in between}
    if way := next((way for prefix, way in _WAYS.items() if prefix in prefixes), None):
        return way
    marks = {fact[0] for fact in between[:-1]}
    if not is_first:
        if facts.ONCE in marks:
            return "implements it"
        return "is needed by an interface" if facts.SHARED in marks else ""
    if marks & {facts.BY_NAME, facts.MAYBE}:
        return "is named by a directive, by assembly, or by code that is not judged"
    if found.name == "main":
        return "starts a program"
    is_test = between[0] == facts.TESTS and found.kind == "function" and "@" not in found.name
    return "is a test" if is_test else "runs when its package is linked"
