"""Finds the types that a declaration shows to an importer.

An exported type stands for itself, so what its own members show is not counted again. An alias
stands for what it names, and an unexported type also for its exported members.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from godeps.golang.facts import (
    AS_ELEMENT,
    AS_EMBEDDED,
    AS_VALUE,
    IN_UNEXPORTED,
    TYPE_PARAMETER,
    Definition,
    MemberSpec,
    Origin,
    TypeText,
    TypeUse,
)
from godeps.golang.types.definitions import Defined, Definitions
from godeps.golang.types.identity import Environment
from godeps.golang.types.objects import TypeName
from godeps.graph import Site

# This matches a type that is written as a name, or as a pointer to one.
_NAMED = re.compile(r"[(*]*(?!(?:map|chan|func|struct|interface)\b)\w")


class Exposure(NamedTuple):
    """One mention of a type that an importer can see, or through which it sees others."""

    owner: str
    """This is the id of the declaration that holds the mention."""
    target: TypeName
    site: Site
    is_shown: bool = True
    """This is false for an unexported embedded type, of which only members can be seen."""
    has_values: bool = True
    """This is false for the B of `type A B`, whose methods A does not have."""
    promotes: bool = False
    """This is true for a type that a struct or interface literal embeds."""


class _Context(NamedTuple):
    """Says how to read the names in one definition."""

    owner: str
    env: Environment
    arguments: Mapping[str, tuple[Exposure, ...]]
    """These are the mentions in the type argument of each type parameter."""
    reached_at: Site
    """This is the last mention on the way, which stands in for those that have no source."""


_Member = tuple[MemberSpec, _Context]
_NOWHERE = Site("", 0, "", None)


class Exposures:
    """Walks from declarations to all that they show, and remembers what each type shows."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._scopes = definitions.scopes
        self._through: dict[tuple[str, bool], list[Exposure]] = {}

    def of(self, definition: Definition, env: Environment) -> Iterator[Exposure]:
        """Yield what a package-level declaration shows, at any depth. Some may come twice."""
        context = _Context(f"{env.path}.{definition.name}", env, {}, _NOWHERE)
        pending = [*self._in(definition.type_parameters.uses, context, "constraint")]
        if definition.keyword == "type":
            pending += self._of_type(TypeName(env.path, definition.name, env.package))
        else:
            pending += self._of_value(definition, context)
        seen = set()
        while pending:
            yield (found := pending.pop())
            if (key := (found.target.id, *found[3:])) not in seen:
                seen.add(key)
                for behind in self._behind(found):
                    site = behind.site if behind.site.file else found.site
                    pending.append(behind if site is behind.site else behind._replace(site=site))

    def _behind(self, found: Exposure) -> list[Exposure]:
        """Return what an importer sees through a type that it has been shown."""
        target = found.target
        behind: list[Exposure] = []
        if found.promotes:
            behind += self._of_members(target, _NOWHERE)
        if not (found.is_shown and found.has_values):
            return behind
        is_alias = self._scopes.is_alias(target)
        if is_alias or not target.name[:1].isupper():
            if (key := (target.id, is_alias)) not in self._through:
                self._through[key] = list(self._of_type(target, with_members=not is_alias))
            behind += self._through[key]
        return behind

    def _of_type(self, name: TypeName, with_members: bool = True) -> Iterator[Exposure]:
        """Yield what a type is defined as, and what its fields and methods show."""
        has_values = True
        for link, definition, context in self._chain(name, {}, _NOWHERE):
            is_alias = self._scopes.is_alias(link)
            kind = "alias" if is_alias else "underlying"
            has_values = has_values and is_alias
            for index, use in enumerate(definition.type.uses):
                is_bare = (
                    not index and _is_named(definition.type) and "*" not in definition.type.text[:1]
                )
                for found in self._in([use], context, kind):
                    yield found._replace(has_values=has_values or not is_bare)
            if not with_members:
                if not definition.members:
                    return
                break  # It is an alias of a struct or interface literal.
        yield from self._of_members(name, _NOWHERE)

    def _chain(
        self, name: TypeName, arguments: Mapping[str, tuple[Exposure, ...]], reached_at: Site
    ) -> Iterator[tuple[TypeName, Definition, _Context]]:
        """Yield a type's definition, and then those of the names that it is defined as."""
        seen = set()
        while name.id not in seen and (defined := self._definitions.of_type(name)):
            seen.add(name.id)
            definition, env = defined
            context = _Context(name.id, env, arguments, reached_at)
            yield name, definition, context
            is_alias = self._scopes.is_alias(name)
            if not is_alias and definition.type.text.startswith("*"):
                return
            kind = "alias" if is_alias else "underlying"
            if not (following := self._instance(definition.type, context, kind, None)):
                return
            head, arguments = following
            name, reached_at = head.target, head.site

    def _instance(
        self, text: TypeText, context: _Context, kind: str, member: str | None
    ) -> tuple[Exposure, dict[str, tuple[Exposure, ...]]] | None:
        """Split `T`, `*T` or `T[A, B]` into the name, and the mentions in each argument."""
        if not (_is_named(text) and text.uses):
            return None
        if not (target := self._definitions.resolve(text.uses[0], context.env)):
            return None
        arguments: dict[str, tuple[Exposure, ...]] = {}
        for use in text.uses[1:]:
            found = (*arguments.get(str(use.part), ()), *self._in([use], context, kind, member))
            arguments[str(use.part)] = tuple(dict.fromkeys(found))
        site = self._site(text.uses[0], context, kind, member)
        return Exposure(context.owner, target, site), arguments

    def _of_members(self, name: TypeName, reached_at: Site) -> Iterator[Exposure]:
        """Yield what the exported fields and methods show, by Go's rules of promotion."""
        taken: set[str] = set()
        seen = {name.id}
        level = [(Exposure("", name, reached_at), dict[str, tuple[Exposure, ...]](), False)]
        while level:
            members: list[_Member] = []
            counts: Counter[str] = Counter()
            repeated = set()
            for embedded, arguments, is_repeated in level:
                own, others = self._direct_members(embedded, arguments)
                yield from others
                members += own
                counts.update(dict.fromkeys((m.name for m, _ in own), 1 + is_repeated))
                repeated |= {context.owner for _, context in own if is_repeated}
            deeper: dict[str, tuple[Exposure, dict[str, tuple[Exposure, ...]], bool]] = {}
            for member, context in members:
                is_shown = member.name[:1].isupper() and member.name not in taken
                if is_shown := is_shown and counts[member.name] == 1:
                    yield from self._in(member.type.uses, context, member.kind, member.name)
                if member.kind == "embed" and (
                    instance := self._instance(member.type, context, "embed", member.name)
                ):
                    head, arguments = instance
                    if not is_shown:
                        yield head._replace(is_shown=self._is_absent(head.target))
                    if (key := head.target.id) not in seen:
                        deeper[key] = head, arguments, key in deeper or context.owner in repeated
            taken.update(counts)
            seen.update(deeper)
            level = list(deeper.values())

    def _direct_members(
        self, start: Exposure, arguments: Mapping[str, tuple[Exposure, ...]]
    ) -> tuple[list[_Member], list[Exposure]]:
        """Return a type's members before promotion, and the mentions that lead to them.

        An interface has the methods of those that it embeds as its own.
        """
        members: list[_Member] = []
        mentions: list[Exposure] = []
        pending, seen = [(start, arguments)], {start.target.id}
        while pending:
            head, arguments = pending.pop()
            has_methods = True
            for link, definition, context in self._chain(head.target, arguments, head.site):
                is_alias = self._scopes.is_alias(link)
                if has_methods and not is_alias:
                    has_methods = False
                    members += (
                        (m, context._replace(env=env)) for m, env in self._definitions.methods(link)
                    )
                kind = "alias" if is_alias else "underlying"
                if following := self._instance(definition.type, context, kind, None):
                    is_absent = self._is_absent(following[0].target)
                    mentions.append(following[0]._replace(is_shown=is_absent, has_values=False))
                is_interface = definition.members and self._is_interface(link)
                for member in definition.members:
                    if not (is_interface and member.kind == "embed"):
                        members.append((member, context))
                        continue
                    instance = self._instance(member.type, context, "embed", None)
                    if not (member.name and instance and self._is_interface(instance[0].target)):
                        mentions += self._in(member.type.uses, context, "constraint")
                        continue
                    if member.name[:1].isupper():
                        mentions += self._in(member.type.uses, context, "embed")
                    else:
                        mentions.append(instance[0]._replace(is_shown=False))
                    if instance[0].target.id not in seen:
                        seen.add(instance[0].target.id)
                        pending.append(instance)
        return members, mentions

    def _of_value(self, definition: Definition, context: _Context) -> Iterator[Exposure]:
        """Yield what a function, variable or constant shows, following the names in its value."""
        pending, seen = [(definition, context)], {context.owner}
        while pending:
            definition, context = pending.pop()
            kind = "signature" if definition.keyword == "func" else "type"
            yield from self._in(definition.type.uses, context, kind)
            for origin in definition.origins:
                if origin.result >= 0 and self._is_conversion(origin, definition, context.env):
                    yield from self._in([TypeUse(*origin[:3])], context, "type")
                elif found := self._value_called(origin, context.env):
                    other, inner = found[0], context._replace(env=found[1])
                    if origin.result < 0 and (key := f"{found[1].path}.{other.name}") not in seen:
                        seen.add(key)
                        pending.append((other, inner))
                    elif origin.result >= 0 and other.keyword == "func":
                        uses = (use for use in other.type.uses if use.part == origin.result)
                        yield from self._in(uses, inner, "signature")

    def _is_conversion(self, called: Origin, holder: Definition, env: Environment) -> bool:
        assert env.package
        assert env.file
        scope = self._scopes.of(env.package, env.file)
        if called.qualifier and not scope.candidate_packages(called.qualifier):
            return False
        # In a constant, only the functions of the universe and of package unsafe can be called.
        is_constant = holder.keyword == "const" and called.qualifier not in ("", "unsafe")
        return is_constant or bool(scope.resolve_quietly(called.qualifier, called.name, AS_VALUE))

    def _value_called(self, origin: Origin, env: Environment) -> Defined | None:
        assert env.package
        assert env.file
        scope = self._scopes.of(env.package, env.file)
        for imported in scope.candidate_packages(origin.qualifier):
            if imported.package and (imported.package is env.package or origin.name[:1].isupper()):
                found = self._definitions.in_package(imported.package).get(origin.name)
                if found and found[0].keyword != "type":
                    return found
        return None

    def _in(
        self, uses: Iterable[TypeUse], context: _Context, kind: str, member: str | None = None
    ) -> Iterator[Exposure]:
        """Yield the mentions that can be seen in a type expression that can be seen."""
        for use in uses:
            if use.place & IN_UNEXPORTED:
                continue
            if use.qualifier == TYPE_PARAMETER:
                yield from context.arguments.get(use.name, ())
            elif target := self._definitions.resolve(use, context.env):
                promotes = bool(use.place & AS_EMBEDDED) or (
                    bool(use.place & AS_ELEMENT) and self._is_interface(target)
                )
                is_shown = not promotes or use.name[:1].isupper()
                site = self._site(use, context, kind, member)
                yield Exposure(context.owner, target, site, is_shown, promotes=promotes)

    def _site(self, use: TypeUse, context: _Context, kind: str, member: str | None) -> Site:
        if not (file := context.env.file):
            return context.reached_at
        return Site(self._scopes.program.project.shown(file.path), use.line, kind, member)

    def _is_interface(self, name: TypeName) -> bool:
        return self._scopes.underlying_kind(name) in ("interface", "unknown")

    def _is_absent(self, name: TypeName) -> bool:
        """Tell whether a type's members cannot be known, so that it has to stand for them."""
        return not (name.package or name.is_standard)


def _is_named(text: TypeText) -> bool:
    return _NAMED.match(text.text) is not None
