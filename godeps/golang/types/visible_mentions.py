"""Reads the mentions that an importer can see in one declaration. `exposure.py` follows them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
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


Arguments = Mapping[str, tuple[Exposure, ...]]
"""These are the mentions in the type argument of each type parameter, by its position."""

NOWHERE = Site("", 0, "", None)
"""This is the site of a mention in the standard library, whose source is not read."""


class Instance(NamedTuple):
    """A type that is written as `T`, `*T` or `T[A, B]`."""

    name: Exposure
    arguments: Arguments


class DirectMembers(NamedTuple):
    """What a type's fields and methods show, before promotion.

    It serves all instances of a generic type: a mention of a type parameter has the target
    `TypeName(TYPE_PARAMETER, position)`, for which `substituted` puts the type argument.
    """

    names: set[str]
    """These are the exported names."""
    mentions: dict[Exposure, list[str]]
    """Each mention has the members that hold it. It is seen if one of them can be selected."""
    links: list[Exposure]
    """These mentions lead to the members, and count whichever of those can be selected."""
    embedded: list[Instance]


class _Context(NamedTuple):
    """Says how to read the names in one definition."""

    owner: str
    env: Environment
    arguments: Arguments | None
    """With None, each type parameter stands for itself."""
    reached_at: Site
    """This is the last mention on the way, which stands in for those that have no source."""


class Mentions:
    """Reads the definitions of one program, and remembers what each type has."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._scopes = definitions.scopes
        self.of_members = cache(self._of_members)
        self.of_definition = cache(self._of_definition)
        self.in_declaration = cache(self._in_declaration)

    def of_signature(self, definition: Definition, env: Environment) -> Iterator[Exposure]:
        """Yield the mentions in the type parameters, and in the type of a function or value."""
        context = _Context(f"{env.path}.{definition.name}", env, {}, NOWHERE)
        yield from self._in(definition.type_parameters.uses, context, "constraint")
        if definition.keyword != "type":
            yield from self._of_value(definition, context)

    def is_seen_through(self, mention: Exposure) -> bool:
        """Tell whether a mention shows what is behind its type: an alias or an unexported one."""
        name = mention.target
        is_opaque = name.name[:1].isupper() and not self._scopes.is_alias(name)
        return mention.is_shown and mention.has_values and not is_opaque

    def leads_on(self, mention: Exposure) -> bool:
        """Tell whether a mention may show other types than its own."""
        return mention.promotes or self.is_seen_through(mention)

    def _of_definition(self, name: TypeName, is_mentioned: bool) -> tuple[list[Exposure], bool]:
        """Return the mentions in what a type is defined as, and whether its members count too.

        Of an alias that `is_mentioned`, only its own right side counts, since the walk goes on
        from the names in that.
        """
        mentions: list[Exposure] = []
        has_values = True
        for link, definition, context in self._chain(name, {}, NOWHERE):
            is_alias = self._scopes.is_alias(link)
            kind = "alias" if is_alias else "underlying"
            has_values = has_values and is_alias
            for index, use in enumerate(definition.type.uses):
                is_bare = (
                    not index and _is_named(definition.type) and "*" not in definition.type.text[:1]
                )
                for found in self._in([use], context, kind):
                    mentions.append(found._replace(has_values=has_values or not is_bare))
            if is_mentioned and self._scopes.is_alias(name):
                return mentions, bool(definition.members)
        return mentions, True

    def _in_declaration(self, name: TypeName) -> list[tuple[Exposure, bool]]:
        """Return each mention that a type may show, and whether it may pass on members.

        This looks at no other type, so it does not know which members are hidden.
        """
        if not (defined := self._definitions.of_type(name)):
            return []
        definition, env = defined
        members = [*((m, env) for m in definition.members), *self._definitions.methods(name)]
        texts = [(definition.type, env, True)] + [
            (member.type, its_env, member.kind == "embed")
            for member, its_env in members
            if member.kind == "embed" or member.name[:1].isupper()
        ]
        return [
            (found, passes_on and not index and _is_named(text))
            for text, its_env, passes_on in texts
            for index, use in enumerate(text.uses)
            for found in self._in([use], _Context(name.id, its_env, {}, NOWHERE), "")
        ]

    def _of_members(self, name: TypeName) -> DirectMembers:
        members, links = self._declared_members(name)
        found = DirectMembers(set(), defaultdict(list), links, [])
        for member, context in members:
            if member.name[:1].isupper():
                found.names.add(member.name)
                for mention in self._in(member.type.uses, context, member.kind, member.name):
                    found.mentions[mention].append(member.name)
            if member.kind == "embed" and (
                inner := self._instance(member.type, context, "embed", member.name)
            ):
                found.embedded.append(inner)
                links.append(inner.name._replace(is_shown=self._is_absent(inner.name.target)))
        return found

    def _declared_members(
        self, name: TypeName
    ) -> tuple[list[tuple[MemberSpec, _Context]], list[Exposure]]:
        """Return a type's members before promotion, and the mentions that lead to them.

        An interface has the methods of those that it embeds as its own.
        """
        members: list[tuple[MemberSpec, _Context]] = []
        mentions: list[Exposure] = []
        pending: list[tuple[Exposure, Arguments | None]] = [(Exposure("", name, NOWHERE), None)]
        seen = {name.id}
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
                    is_absent = self._is_absent(following.name.target)
                    mentions.append(following.name._replace(is_shown=is_absent, has_values=False))
                is_interface = definition.members and self._is_interface(link)
                for member in definition.members:
                    if not (is_interface and member.kind == "embed"):
                        members.append((member, context))
                        continue
                    instance = self._instance(member.type, context, "embed", None)
                    if not (member.name and instance and self._is_interface(instance.name.target)):
                        mentions += self._in(member.type.uses, context, "constraint")
                        continue
                    if member.name[:1].isupper():
                        mentions += self._in(member.type.uses, context, "embed")
                    else:
                        mentions.append(instance.name._replace(is_shown=False))
                    if instance.name.target.id not in seen:
                        seen.add(instance.name.target.id)
                        pending.append(instance)
        return members, mentions

    def _chain(
        self, name: TypeName, arguments: Arguments | None, reached_at: Site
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
    ) -> Instance | None:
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
        return Instance(Exposure(context.owner, target, site), arguments)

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
                if context.arguments is None:
                    yield Exposure("", TypeName(TYPE_PARAMETER, use.name, None), NOWHERE)
                else:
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


def substituted(mention: Exposure, instance: Instance) -> tuple[Exposure, ...]:
    """Return what a mention in `DirectMembers` stands for in one instance of the type."""
    if mention.target.path == TYPE_PARAMETER:
        return instance.arguments.get(mention.target.name, ())
    return (mention if mention.site.file else mention._replace(site=instance.name.site),)


def _is_named(text: TypeText) -> bool:
    return _NAMED.match(text.text) is not None
