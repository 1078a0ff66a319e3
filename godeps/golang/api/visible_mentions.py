"""Lists the mentions of types that an importer can see in one declaration.

`walks.py` follows them from one declaration to the next.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from godeps.golang.api.exposure import NOWHERE, PARAMETER, DirectMembers, Exposure, Instance
from godeps.golang.api.packages import has_source, id_of
from godeps.golang.api.visible_types import may_be_interface, visible_types
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.types.lookup import Embedding, FoundMember
from godeps.golang.types.model import (
    UNKNOWN,
    Field,
    Func,
    Interface,
    Named,
    Object,
    Pointer,
    Struct,
    Type,
    TypeName,
    TypeParam,
    Written,
    pointed_at,
)
from godeps.graph import Site

_MOST_ORIGINS = 32
"""The search for where an inferred type is written looks at about this many declarations."""


class _Text(NamedTuple):
    """A part of a declaration."""

    holder: Object
    """This is the declaration or the member. Its line stands in for unwritten names."""
    owner: str
    written: Sequence[Written]
    kind: str
    member: str | None = None


class Mentions:
    """Remembers what each type of one program mentions. Use it inside `deep_recursion`."""

    def __init__(self, checked: CheckedProgram) -> None:
        self._checker = checked.checker
        self._shown = cache(checked.program.project.shown)
        self.of_members = cache(self._of_members)
        self.of_definition = cache(self._of_definition)
        self.in_declaration = cache(self._in_declaration)

    def of_signature(self, found: Object) -> list[Exposure]:
        """Return the mentions in the type parameters, or in the type of a function or value."""
        if isinstance(found, TypeName):
            constraints = [param.constraint for param in found.type_params()]
            return [m for part in constraints for m in self._in(part, _part(found, "constraint"))]
        its_type = found.type()
        if not found.written:
            return []
        if isinstance(found, Func):
            return self._in(its_type, _Text(found, id_of(found), found.written, "signature"))
        return self._of_value(found, its_type)

    def _of_value(self, value: Object, its_type: Type) -> list[Exposure]:
        """An inferred type is placed where the function or value that it comes from writes it."""
        text = _Text(value, id_of(value), value.written, "type")
        found = self._in(its_type, text)
        written = {name.target for name in value.written}
        if not (inferred := {mention.target for mention in found} - written):
            return found
        placed: list[Exposure] = []
        origins = [value]
        for origin in origins:
            if not inferred or len(origins) > _MOST_ORIGINS:
                break
            origins += (n.target for n in origin.written if not isinstance(n.target, TypeName))
            if origin is not value and has_source(origin):
                kind = "signature" if isinstance(origin, Func) else "type"
                names = [name for name in origin.written if _stands_for(name.target) in inferred]
                targets = {name.target for name in names}
                there = self._in(its_type, _Text(origin, text.owner, names, kind))
                placed += [mention for mention in there if mention.target in targets]
                inferred -= set(map(_stands_for, targets))
        return placed + [m for m in found if m.target in written or m.target in inferred]

    def is_seen_through(self, mention: Exposure) -> bool:
        """Tell whether a mention shows what is behind its type: an alias or an unexported one."""
        name = mention.target
        return mention.is_shown and mention.has_values and (name.is_alias or not name.is_exported)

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
        for link, reached_at, head in self._chain(name):
            has_values = has_values and link.is_alias
            right_side, definition = _right_side(link), link.definition or UNKNOWN
            is_literal = isinstance(definition, Struct | Interface) and not right_side.written
            for found in () if is_literal else self._in(definition, right_side):
                is_bare = (
                    head and found.target is head.target and not isinstance(definition, Pointer)
                )
                found = found._replace(has_values=has_values or not is_bare)
                mentions.append(found.reached_at(reached_at))
            if is_mentioned and name.is_alias:
                return mentions, is_literal
        return mentions, True

    def _in_declaration(self, name: TypeName) -> list[tuple[Exposure, bool]]:
        """Return each mention that a type may show, and whether it may pass on members.

        This looks at no embedded type, so it does not know which members are hidden.
        """
        members = self.of_members(name)
        arguments = (m for at in members.embedded for some in at.arguments.values() for m in some)
        others = (*self.of_definition(name, False)[0], *members.mentions, *arguments)
        found = [(link, True) for link in members.links] + [(m, False) for m in others]
        return [pair for pair in found if pair[0].target is not PARAMETER]

    def _chain(self, name: TypeName) -> Iterator[tuple[TypeName, Site, Exposure | None]]:
        """Yield a type and those that it is defined as, each with its last site and its next."""
        seen, reached_at = set(), NOWHERE
        while name not in seen and not name.is_absent:
            seen.add(name)
            name.complete()
            definition = name.definition or UNKNOWN
            is_pointer = isinstance(definition, Pointer) and not name.is_alias
            head = None if is_pointer else self._head(definition, _right_side(name))
            head = head.reached_at(reached_at) if head else None
            yield name, reached_at, head
            if not head:
                return
            name, reached_at = head.target, head.site

    def _of_members(self, name: TypeName) -> DirectMembers:
        found = DirectMembers(set(), defaultdict(list), [], [])
        start, params = name.type(), name.type_params()
        if name.is_alias and isinstance(start, Pointer):
            start = start.element
        last, reached_at = self._add_links(name, NOWHERE, found)
        under = start.underlying()
        members: list[tuple[Field | Func, Type, Site]] = []
        if isinstance(start, Named):
            members += [
                (method, FoundMember(method, Embedding(start)).type(), reached_at)
                for method in start.name.methods.values()
                if method.is_exported
            ]
        if isinstance(under, Struct):
            members += [(field, field.known_type, reached_at) for field in under.fields]
        elif isinstance(under, Interface):
            members += self._of_interface(under, last, reached_at, params, found)
        for member, its_type, site in members:
            is_embedded = isinstance(member, Field) and member.is_embedded
            if not (is_embedded or member.is_exported):
                continue
            text = self._text_of(member, name)
            if member.is_exported:
                found.names.add(member.name)
                for mention in self._in(its_type, text, params):
                    found.mentions[mention.reached_at(site)].append(member.name)
            if is_embedded and (head := self._head(its_type, text)):
                head = head.reached_at(site)
                inner = pointed_at(its_type)
                args = inner.args if isinstance(inner, Named) and inner.name is head.target else []
                arguments = {i: (*self._in(arg, text, params),) for i, arg in enumerate(args)}
                found.embedded.append(Instance(head, arguments))
                found.links.append(head._replace(is_shown=head.target.is_absent))
        return found

    def _add_links(self, name: TypeName, site: Site, found: DirectMembers) -> tuple[TypeName, Site]:
        """Add the way from a type to the one that declares its members, and return that."""
        last = name, site
        for link, reached_at, head in self._chain(name):
            last = link, reached_at if reached_at.file else site
            if head:
                head = head._replace(is_shown=head.target.is_absent, has_values=False)
                found.links.append(head.reached_at(site))
        return last

    def _of_interface(
        self,
        start: Interface,
        declaring: TypeName,
        reached_at: Site,
        params: Sequence[TypeParam],
        found: DirectMembers,
    ) -> Iterator[tuple[Func, Type, Site]]:
        """Yield the methods, which include those of embedded interfaces, and add the links."""
        pending, seen = [(start, declaring, reached_at)], {declaring}
        while pending:
            interface, name, site = pending.pop()
            yield from ((method, method.known_type, site) for method in interface.methods)
            text = _part(name, "embed")
            by_type = {_stands_for(n.target): n for n in reversed(text.written)}
            for element in interface.embedded:
                first = by_type.get(element) or by_type.get(_stands_for(element))
                own = text._replace(written=[first] if first else [])
                head = self._head(element, own) if may_be_interface(element) else None
                if not head or head.target.is_exported:
                    whole = text._replace(kind="embed" if head else "constraint")
                    found.links.extend(m.reached_at(site) for m in self._in(element, whole, params))
                else:
                    found.links.append(head._replace(is_shown=False).reached_at(site))
                if head and head.target not in seen:
                    seen.add(head.target)
                    last = self._add_links(head.target, head.reached_at(site).site, found)
                    if isinstance(under := element.underlying(), Interface):
                        pending.append((under, *last))

    def _text_of(self, member: Field | Func, asked: TypeName) -> _Text:
        """Return the declaration of a member, which the `asked` type may get from another."""
        kind = "method" if isinstance(member, Func) else "embed" if member.is_embedded else "field"
        symbol, place = member.symbol, member.place
        if not (symbol and place and member.package):
            return _Text(member, id_of(asked), (), kind, member.name)
        owner = member.package.objects.get(symbol.name, asked)
        written = member.written
        if not written:
            start, end = (bisect_left(owner.written, at, key=itemgetter(0)) for at in place[3:])
            written = (
                owner.written[start:end] if owner.place and owner.place.file == place.file else ()
            )
        return _Text(member, id_of(owner), written, kind, member.name)

    def _head(self, found: Type, text: _Text) -> Exposure | None:
        """Return the mention of T, if a type is written as `T`, `*T` or `T[A, B]`."""
        inner = pointed_at(found)
        first = text.written[0] if text.written else None
        if first and isinstance(alias := first.target, TypeName) and alias.is_alias:
            is_generic_literal = alias.type_params() and isinstance(inner, Struct | Interface)
            if is_generic_literal or alias.type() in (found, inner):
                return Exposure(text.owner, alias, self._site(text, first))
        if isinstance(inner, Named) and inner.name.package:
            return Exposure(text.owner, inner.name, self._site(text, first))
        return None

    def _in(self, found: Type, text: _Text, params: Sequence[TypeParam] = ()) -> list[Exposure]:
        """Return the visible mentions in a type. Of type parameters, only `params` count."""
        mentions = []
        file = text.holder.place.file if text.holder.place else ""
        for target, written, is_embedded in visible_types(found, file, text.written):
            if isinstance(target, TypeParam):
                if target in params:
                    mentions.append(Exposure("", PARAMETER, NOWHERE, position=target.index))
                continue
            name = target or self._checker.package("std:unsafe").objects["Pointer"]
            assert isinstance(name, TypeName)
            is_shown = not is_embedded or name.is_exported
            site = self._site(text, written)
            mentions.append(Exposure(text.owner, name, site, is_shown, True, is_embedded))
        return mentions

    def _site(self, text: _Text, written: Written | None) -> Site:
        if not ((place := text.holder.place) and has_source(text.holder)):
            return NOWHERE
        is_constraint = written and written.kind == "constraint" and not text.member
        kind = "constraint" if is_constraint else text.kind
        return Site(self._shown(place.file), (written or place).line, kind, text.member)


def _part(name: TypeName, kind: str) -> _Text:
    return _Text(name, id_of(name), [found for found in name.written if found.kind == kind], kind)


def _right_side(name: TypeName) -> _Text:
    return _part(name, "alias" if name.is_alias else "underlying")


def _stands_for(found: Object | Type) -> object:
    """Return what a name and a type have in common if the name denotes it, or its generic type."""
    found = found.type() if isinstance(found, TypeName) and found.is_alias else found
    return found.name if isinstance(found, Named) else found
