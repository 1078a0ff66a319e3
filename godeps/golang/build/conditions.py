"""Describes sets of builds, so that all the ports and tags can be judged without trying each.

A condition is a formula in disjunctive normal form. Each of its terms allows some ports, a range
of Go releases, and any choice of tags in which certain ones are set and others are not.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import chain
from typing import NamedTuple

from godeps.golang.build.target import Target, default_tags

_ARCHITECTURES_BY_SYSTEM = {
    "linux": "amd64 arm64 386 arm loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x",
    "windows": "amd64 arm64 386",
    "darwin": "arm64 amd64",
    "freebsd": "amd64 arm64 386 arm",
    "android": "arm64 amd64 386 arm",
    "ios": "arm64 amd64",
    "js": "wasm",
    "wasip1": "wasm",
    "netbsd": "amd64 arm64 386 arm",
    "openbsd": "amd64 arm64 386 arm ppc64 riscv64",
    "dragonfly": "amd64",
    "solaris": "amd64",
    "illumos": "amd64",
    "aix": "ppc64",
    "plan9": "amd64 386 arm",
}
_OF_OTHER_RELEASES_AND_COMPILERS = """
    windows/arm freebsd/riscv64 openbsd/mips64 zos/s390x hurd/amd64 nacl/amd64p32 linux/armbe
    linux/arm64be linux/mips64p32 linux/mips64p32le linux/ppc linux/riscv linux/s390 linux/sparc
    linux/sparc64
"""
PORTS = (
    *(f"{os}/{arch}" for os, listed in _ARCHITECTURES_BY_SYSTEM.items() for arch in listed.split()),
    *_OF_OTHER_RELEASES_AND_COMPILERS.split(),
)
"""A finding names the first of these that has it, so the common ones come first."""
_ALL_PORTS = (1 << len(PORTS)) - 1
_BIT = {port: 1 << index for index, port in enumerate(PORTS)}
_LATEST = 10**9

MOST_TERMS = 256


class TooManyTermsError(Exception):
    """A condition has grown past `MOST_TERMS`."""


class Conjunction(NamedTuple):
    """The builds that meet all of these demands."""

    ports: int = _ALL_PORTS
    """This has a bit for each of `PORTS`."""
    on: frozenset[str] = frozenset()
    off: frozenset[str] = frozenset()
    """A tag in parentheses is a whole constraint, which had too many terms to be taken apart."""
    since: int = 0
    before: int = _LATEST
    """The release is Go 1.N, where `since <= N < before`."""

    def meet(self, other: "Conjunction") -> "Conjunction | None":
        """Return the builds that are in both terms, or None if there is none."""
        ports, on, off = self.ports & other.ports, self.on | other.on, self.off | other.off
        since, before = max(self.since, other.since), min(self.before, other.before)
        is_possible = ports and since < before and on.isdisjoint(off)
        return Conjunction(ports, on, off, since, before) if is_possible else None

    def covers(self, other: "Conjunction") -> bool:
        return (
            not other.ports & ~self.ports
            and self.on <= other.on
            and self.off <= other.off
            and self.since <= other.since
            and self.before >= other.before
        )

    def example(self, fixed_tags: Iterable[str]) -> Target:
        """Return the term's plainest build: its first port, with no tag changed needlessly."""
        base = Target.of(PORTS[(self.ports & -self.ports).bit_length() - 1], fixed_tags)
        limit = min(self.before, base.release_limit or _LATEST)
        tags = base.tags - self.off | self.on
        return Target(base.platform, tags, None if limit == _LATEST else limit)


Condition = tuple[Conjunction, ...]
"""The builds that are in any of these terms."""

ALWAYS: Condition = (Conjunction(),)
NEVER: Condition = ()


@lru_cache(maxsize=4096)
def is_met(condition: Condition, target: Target) -> bool:
    """Tell whether a build, which must be for one of `PORTS`, meets a condition."""
    port, release = _BIT[target.platform], (target.release_limit or _LATEST) - 1
    for ports, on, off, since, before in condition:
        if ports & port and since <= release < before:
            chosen = {tag for tag in on | off if _is_set(tag, target)} if on or off else on
            if chosen == on:
                return True
    return False


def _is_set(tag: str, target: Target) -> bool:
    return tag in target.tags or (tag[0] == "(" and target.satisfies(tag))


def any_of(conditions: Iterable[Condition]) -> Condition:
    """Raise TooManyTermsError if the result is too long."""
    ports_by_tags: dict[tuple[frozenset[str], frozenset[str], int, int], int] = {}
    for term in chain.from_iterable(conditions):
        tags = term[1:]
        ports_by_tags[tags] = ports_by_tags.get(tags, 0) | term.ports
        if len(ports_by_tags) > MOST_TERMS:
            raise TooManyTermsError
    terms = tuple([Conjunction(ports, *tags) for tags, ports in ports_by_tags.items()])
    if len(terms) < 2:
        return terms
    return tuple(t for t in terms if not any(o is not t and o.covers(t) for o in terms))


def all_of(conditions: Iterable[Condition]) -> Condition:
    """Raise TooManyTermsError if the result is too long."""
    return reduce(_both, conditions, ALWAYS)


def negated(condition: Condition) -> Condition:
    """Raise TooManyTermsError if the result is too long."""
    return all_of(tuple(_opposites(term)) for term in condition)


@cache
def ports_with(tag: str) -> int:
    """Return the bits of the ports for which the go command sets a tag."""
    return sum(bit for port, bit in _BIT.items() if tag in default_tags(port))


def _both(one: Condition, other: Condition) -> Condition:
    if one == ALWAYS or other == ALWAYS:
        return other if one == ALWAYS else one
    return any_of((both,) for a in one for b in other if (both := a.meet(b)))


def _opposites(term: Conjunction) -> Iterator[Conjunction]:
    if term.ports != _ALL_PORTS:
        yield Conjunction(ports=_ALL_PORTS & ~term.ports)
    yield from (Conjunction(off=frozenset([tag])) for tag in sorted(term.on))
    yield from (Conjunction(on=frozenset([tag])) for tag in sorted(term.off))
    if term.since:
        yield Conjunction(before=term.since)
    if term.before != _LATEST:
        yield Conjunction(since=term.before)
