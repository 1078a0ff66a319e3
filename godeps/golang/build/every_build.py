"""Stands for all builds at once: any port, any Go release, and any tags that are not fixed."""

from collections.abc import Iterable
from functools import lru_cache, partial

from godeps.golang.build.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    Conjunction,
    TooManyTermsError,
    all_of,
    any_of,
    negated,
    ports_with,
)
from godeps.golang.build.constraints import fold
from godeps.golang.build.target import (
    DEFAULT_PLATFORM,
    PORT_NAMES,
    Target,
    check_tag,
    release_of,
    tags_in_name,
)

ALL = "all"
"""This stands in for the name of a platform."""

_SET_BY_FLAGS = frozenset(["asan", "cgo", "gc", "gccgo", "msan", "race"])


class EveryBuild(Target):
    """A target that takes each file which some build compiles.

    Its `tags` are the fixed ones, which are set in all the builds or, after a `!`, in none.
    """

    __slots__ = ()

    @classmethod
    def of(cls, platform: str = ALL, tags: Iterable[str] = ()) -> "EveryBuild":
        last_word = {tag.removeprefix("!"): tag for tag in map(check_tag, tags)}
        return cls(platform, frozenset(last_word.values()))

    @property
    def usual(self) -> Target:
        """Return the build that the other commands describe."""
        return _usual(self.tags)

    def builds_name(self, file_name: str) -> bool:
        return "_" not in file_name or bool(_condition(self.tags, "", *tags_in_name(file_name)))

    def satisfies(self, constraint: str) -> bool:
        return not constraint or bool(_condition(self.tags, constraint))

    def skips(self, constraint: str) -> bool:
        """Unless tags are fixed, little but `ignore` keeps a file out of every build."""
        return (bool(self.tags) or "ignore" in constraint) and not self.satisfies(constraint)

    def condition(self, file_name: str, constraint: str, uses_cgo: bool = False) -> Condition:
        """Return the builds that compile a file."""
        if not (constraint or uses_cgo or "_" in file_name):
            return ALWAYS
        return _condition(self.tags, constraint, *tags_in_name(file_name), *["cgo"] * uses_cgo)


@lru_cache(maxsize=4096)
def needs_custom_tag(condition: Condition) -> bool:
    """Tell whether only builds with a tag of the project's own invention meet the condition."""
    return all(any(map(_is_custom, term.on)) for term in condition)


def _is_custom(tag: str) -> bool:
    return tag not in _SET_BY_FLAGS and tag.partition(".")[0] not in ("goexperiment", *PORT_NAMES)


@lru_cache(maxsize=16)
def _usual(fixed_tags: frozenset[str]) -> Target:
    return Target.of(DEFAULT_PLATFORM, fixed_tags)


@lru_cache(maxsize=4096)
def _condition(fixed_tags: frozenset[str], constraint: str, *tags: str) -> Condition:
    literal = partial(_literal, fixed_tags)
    if tags:
        return all_of([_condition(fixed_tags, constraint), *(literal(tag, True) for tag in tags)])
    try:
        return fold(constraint, literal, all_of, any_of) if constraint else ALWAYS
    except TooManyTermsError:
        # The whole expression then counts as one free tag, so that no build of it is missed.
        return (Conjunction(on=frozenset([f"({constraint})"])),)


@lru_cache(maxsize=4096)
def _literal(fixed_tags: frozenset[str], tag: str, is_set: bool) -> Condition:
    """Return the builds in which a tag is set, or those in which it is not."""
    when_set = _when_set(fixed_tags, "goexperiment.boringcrypto" if tag == "boringcrypto" else tag)
    if is_set and tag == "cgo" and when_set not in (ALWAYS, NEVER):
        return (when_set[0]._replace(ports=ports_with(tag)),)
    return when_set if is_set else negated(when_set)


def _when_set(fixed_tags: frozenset[str], tag: str) -> Condition:
    usual = _usual(fixed_tags)
    if tag in fixed_tags or f"!{tag}" in fixed_tags:
        return ALWAYS if usual.is_set(tag) else NEVER
    if release := release_of(tag):
        if any(release < (release_of(fixed) or 0) for fixed in fixed_tags):
            return ALWAYS
        return (Conjunction(since=release),) if usual.is_set(tag) else NEVER
    if tag in PORT_NAMES or tag in ("unix", "amd64.v1"):
        return (Conjunction(ports=ports_with(tag)),)
    if tag == "gccgo":  # A build has one compiler.
        return negated(_when_set(fixed_tags, "gc"))
    if tag == "ignore":
        return NEVER
    # A feature level, such as amd64.v3, belongs to its architecture.
    architecture = tag.partition(".")[0]
    port = _when_set(fixed_tags, architecture) if architecture in PORT_NAMES else ALWAYS
    return all_of([port, (Conjunction(on=frozenset([tag])),)])
