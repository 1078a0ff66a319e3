"""Lists the fields and methods of types as they are written, for `diff` and `show`."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from godeps.golang.facts import MemberSpec, TypeText
from godeps.golang.types.canonical import CanonicalTexts, split, substituted
from godeps.golang.types.definitions import Definitions
from godeps.golang.types.identity import MAX_DEPTH, Environment
from godeps.golang.types.objects import TypeName
from godeps.golang.types.promotion import Promotion, levels

_INSTANCE = re.compile(r"(\*?)(?:«[^»]*»|(error))(?:\[(.*)\])?")
_ERROR = TypeName("", "error", None, True)
_ERROR_METHOD = MemberSpec("Error", "method", 0, TypeText("func(->,string)", "func(->,string)"))


class Instance(NamedTuple):
    """A type as it is embedded, or as another is defined by it."""

    name: TypeName
    arguments: tuple[str, ...] = ()
    is_pointer: bool = False
    """This is true if there is a pointer anywhere on the way to it."""
    through: str = ""
    """This is the name of the first embedded field on the way to it."""

    def within(self, outer: "Instance") -> "Instance":
        """Return what this type, as it is written in another, is in one instance of that."""
        arguments = tuple(substituted(argument, outer.arguments) for argument in self.arguments)
        is_pointer = outer.is_pointer or self.is_pointer
        return Instance(self.name, arguments, is_pointer, outer.through or self.through)


class Selected(NamedTuple):
    """A member of a type. One with no name is a type term of an interface."""

    spec: MemberSpec
    env: Environment
    holder: Instance
    """This is the type that declares it."""
    is_abstract: bool = False

    @property
    def needs_pointer(self) -> bool:
        """Tell whether it is a method that only a pointer to the outermost type has."""
        return self.spec.has_pointer_receiver and not self.holder.is_pointer


class Table(NamedTuple):
    """A type's members before promotion. An interface has those of the ones that it embeds."""

    members: dict[str, Selected]
    embedded: list[Instance]
    terms: list[Selected]
    """These are the elements of an interface that restrict its types, such as `~int | ~uint`."""

    @property
    def is_sealed(self) -> bool:
        """Tell whether it is an interface that other packages cannot write the methods of."""
        return any(
            member.is_abstract and member.spec.kind == "method" and not name[0].isupper()
            for name, member in self.members.items()
        )


class Members:
    """The fields and methods that can be selected from one type."""

    def __init__(self, name: TypeName, table: Callable[[TypeName], Table]) -> None:
        self._table = table
        found = levels(Instance(name), self._embedded_in, lambda at: at.name)
        self.providers = [provider for level in islice(found, MAX_DEPTH) for provider in level]

    def get(self, name: str) -> Selected | None:
        """Return the member with this name, unless there is none or it is ambiguous."""
        if not (provider := self._promotion.provider_of(name)):
            return None
        outer = provider.owner
        member = self._table(outer.name).members[name]
        is_own = member.holder.name == outer.name
        return member._replace(holder=outer if is_own else member.holder.within(outer))

    @cached_property
    def _promotion(self) -> Promotion[Instance]:
        return Promotion(self.providers, lambda at: self._table(at.name).members)

    def _embedded_in(self, outer: Instance) -> Iterator[Instance]:
        return (inner.within(outer) for inner in self._table(outer.name).embedded)


class MemberTables:
    """Makes the table of each type of one program once, however many others embed it."""

    def __init__(self, definitions: Definitions, texts: CanonicalTexts) -> None:
        self._definitions, self._texts = definitions, texts
        self._scopes = definitions.scopes
        self.of = cache(self._table)

    def _table(self, name: TypeName) -> Table:
        table = Table({}, [], [])
        for member in self._declared(Instance(name)):
            spec = member.spec
            if spec.name:
                table.members[spec.name] = member
            else:
                table.terms.append(member)
            is_field = spec.kind == "embed" and not member.is_abstract
            if is_field and (inner := self._instance(spec.type, member.env, member.holder)):
                table.embedded.append(inner._replace(through=spec.name))
        return table

    def _declared(self, start: Instance) -> list[Selected]:
        members: dict[object, Selected] = {}
        pending, seen = [(start, True, 0)], set()
        while pending:
            at, has_methods, depth = pending.pop()
            if at.name.id in seen or depth > MAX_DEPTH:
                continue
            seen.add(at.name.id)
            if at.name is _ERROR:
                members["Error"] = Selected(_ERROR_METHOD, Environment(""), at, True)
            if at.name is _ERROR or not (defined := self._definitions.of_type(at.name)):
                continue
            definition, env = defined
            is_alias = self._scopes.is_alias(at.name)
            for method, its_env in self._definitions.methods(at.name) if has_methods else ():
                members[method.name] = Selected(method, its_env, at)
            if inner := self._instance(definition.type, env, at):
                pending.append((inner, has_methods and is_alias, depth + 1))
            is_abstract = self._scopes.underlying_kind(at.name) == "interface"
            for spec in definition.members:
                if is_abstract and spec.kind == "embed":
                    inner = self._instance(spec.type, env, at)
                    kind = self._kind(inner.name) if inner else "term"
                    if inner and kind == "interface":
                        pending.append((inner, False, depth + 1))
                    if kind == "interface" or spec.type.canonical == "any":
                        continue
                    # An absent interface has to stand for its methods.
                    spec = spec if kind == "unknown" else spec._replace(name="")
                key = spec.name or len(members)
                members.setdefault(key, Selected(spec, env, at, is_abstract))
        return list(members.values())

    def _kind(self, name: TypeName) -> str:
        return "interface" if name is _ERROR else self._scopes.underlying_kind(name)

    def _instance(self, text: TypeText, env: Environment, outer: Instance) -> Instance | None:
        """Resolve `T`, `*T` or `T[A, B]`. Return None for any other type."""
        if not (text.uses and (found := _INSTANCE.fullmatch(self._texts.of_type(text, env)))):
            return None
        if not (name := _ERROR if found[2] else self._definitions.resolve(text.uses[0], env)):
            return None
        arguments = tuple(split(found[3])) if found[3] else ()
        return Instance(name, arguments, bool(found[1])).within(outer)
