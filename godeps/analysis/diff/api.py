"""Compares two listings of an API. `golang/graphs/api_listing.py` makes them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

MARKED_ID = re.compile("«([^«»]*)»")
"""This finds the ids in a canonical text, which `marked` has put there."""
_NO_MEMBERS: Mapping[str, str] = {}


def marked(node_id: str) -> str:
    """Set an id apart from the Go text around it, since an import path may hold any sign."""
    return f"«{node_id}»"


@dataclass(frozen=True, slots=True, kw_only=True)
class ApiEntry:
    """A declaration or a member that importers can use."""

    text: str
    """Its declaration as Go text, on one line and without a body."""
    canonical: str
    """A text that has marked ids for names, and is equal unless the meaning differs."""
    file: str | None = None
    line: int | None = None
    generated: bool = False
    member: Callable[[str], "ApiEntry | None"] = lambda _: None
    """For a type, returns the field or method with a name, which may be a promoted one."""
    providers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a type, a canonical text for itself and for each type that it embeds, at any depth.

    Each has a canonical text for each of its own members, in one object that all embedders share.
    Only the members whose texts differ here are compared, since promotion can square their number.
    """
    has_unknown_members: bool = False
    """Whether it is an alias of a type whose source is absent, which may have any member."""
    declared_by: str = ""
    """For a member, the id of the type that declares it, which may be an embedded one."""
    through: str = ""
    """For a promoted member, the name of the embedded field that it comes through."""
    is_abstract: bool = False
    """Whether it is a member of an interface, which every implementation must have."""


class Api(NamedTuple):
    """The API of some packages in one revision."""

    entries: Mapping[str, ApiEntry]
    """The exported declarations, and the unexported types that they show, by id."""
    without_aliases: Callable[[str], str]
    """Replaces the aliases in a canonical text by what they stand for in this revision."""


class ApiChange(NamedTuple):
    """One entry that came, went or changed. The members of a whole type are not listed too."""

    id: str
    member: str | None
    old: ApiEntry | None
    new: ApiEntry | None
    old_text: str
    new_text: str
    """The texts differ even where the source's do not, as when an import has changed."""
    build: str = ""
    """It names a build that has the change, unless the usual one does."""

    @property
    def change(self) -> Literal["added", "removed", "changed"]:
        return "added" if not self.old else "removed" if not self.new else "changed"

    @property
    def entry(self) -> ApiEntry:
        """Return the entry as it is now, or as it last was."""
        found = self.new or self.old
        assert found
        return found


def api_changes(old: Api, new: Api, new_id: Callable[[str], str]) -> list[ApiChange]:
    """List the changes by id and member. `new_id` gives the present id of what has moved."""

    @cache
    def moved(canonical: str) -> str:
        return MARKED_ID.sub(lambda found: marked(new_id(found[1])), canonical)

    def compare(
        node_id: str, member: str | None, was: ApiEntry | None, now: ApiEntry | None
    ) -> Iterator[ApiChange]:
        texts = was.text if was else "", now.text if now else ""
        if was and now:
            if (before := moved(was.canonical)) == now.canonical:
                return
            # An alias of either revision may be all that tells the two apart.
            meanings = moved(old.without_aliases(was.canonical)), new.without_aliases(before)
            if new.without_aliases(now.canonical) in meanings:
                return
            if was.text == now.text:
                texts = (
                    _told_apart(was.text, before, now.canonical),
                    _told_apart(now.text, now.canonical, before),
                )
        yield ApiChange(node_id, member, was, now, *texts)

    differing: dict[tuple[int, int], list[str]] = {}

    def may_have_changed(was: ApiEntry, now: ApiEntry) -> set[str]:
        """Return the names of the members that differ in some provider."""
        before = {moved(provider): members for provider, members in was.providers.items()}
        if len(before) < len(was.providers):  # Two types now have one id.
            return {
                name for entry in (was, now) for own in entry.providers.values() for name in own
            }
        names: set[str] = set()
        for provider in before.keys() | now.providers.keys():
            a, b = before.get(provider, _NO_MEMBERS), now.providers.get(provider, _NO_MEMBERS)
            if (key := (id(a), id(b))) not in differing:
                differing[key] = [n for n in {*a, *b} if moved(a.get(n, "")) != b.get(n)]
            names.update(differing[key])
        return names

    olds = {new_id(node_id): entry for node_id, entry in old.entries.items()}
    changes: list[ApiChange] = []
    for node_id in sorted({*olds, *new.entries}):
        was, now = olds.get(node_id), new.entries.get(node_id)
        if was and now:
            changes += (own := list(compare(node_id, None, was, now)))
            for name in sorted(may_have_changed(was, now)):
                a, b = was.member(name), now.member(name)
                is_open = (was.has_unknown_members and not a) or (now.has_unknown_members and not b)
                if (a or b) and not (own and is_open):
                    changes += compare(node_id, name, a, b)
        # An unexported type comes and goes with the declaration that shows it.
        elif is_exported(node_id):
            changes += compare(node_id, None, was, now)
    return changes


def is_exported(node_id: str) -> bool:
    return node_id.rpartition(".")[2][:1].isupper()


def _told_apart(text: str, canonical: str, other: str) -> str:
    """Append what the text's names resolve to, for two versions that are written alike."""
    only_here = sorted(set(MARKED_ID.findall(canonical)) - set(MARKED_ID.findall(other)))
    without_keyword = re.sub(r"^\*?\w+ +", "", canonical)
    meaning = ", ".join(only_here) or MARKED_ID.sub(r"\1", without_keyword)
    return f"{text} // {meaning}"
