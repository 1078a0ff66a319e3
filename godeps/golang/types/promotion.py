"""Lists the fields and methods that can be selected from a type, promoted ones included."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from godeps.golang.facts import MemberSpec, TypeText
from godeps.golang.types.canonical import CanonicalTexts, split, substituted
from godeps.golang.types.definitions import Definitions
from godeps.golang.types.identity import MAX_DEPTH, Environment
from godeps.golang.types.objects import TypeName

_INSTANCE = re.compile(r"(\*?)(?:«[^»]*»|(error))(?:\[(.*)\])?")
_ERROR = TypeName("", "error", None, True)
_ERROR_METHOD = MemberSpec("Error", "method", 0, TypeText("func(->,string)", "func(->,string)"))


class _Instance(NamedTuple):
    """A type as it is embedded, or as another is defined by it."""

    name: TypeName
    arguments: tuple[str, ...] = ()
    is_pointer: bool = False
    """This is true if there is a pointer anywhere on the way to it."""
    through: str = ""


class Selected(NamedTuple):
    """A member of a type. One with no name is a type term of an interface."""

    spec: MemberSpec
    env: Environment
    holder: _Instance
    """This is the type that declares it."""
    is_abstract: bool = False

    @property
    def needs_pointer(self) -> bool:
        """Tell whether it is a method that only a pointer to the outermost type has."""
        return self.spec.has_pointer_receiver and not self.holder.is_pointer


class Promotion:
    """Applies Go's rules of promotion to the definitions of one program."""

    def __init__(self, definitions: Definitions, texts: CanonicalTexts) -> None:
        self._definitions, self._texts = definitions, texts
        self._scopes = definitions.scopes

    def members(self, name: TypeName) -> Iterator[Selected]:
        """Yield the members that no shallower one hides and no other makes ambiguous."""
        taken: set[str] = set()
        seen = {name.id}
        level = [(_Instance(name), False)]  # The flag is set if several paths lead there.
        for _ in range(MAX_DEPTH):
            found = [(m, is_repeated) for at, is_repeated in level for m in self._direct(at)]
            counts = Counter(
                m.spec.name for m, is_repeated in found for _ in range(1 + is_repeated)
            )
            deeper: dict[str, tuple[_Instance, bool]] = {}
            for member, is_repeated in found:
                spec = member.spec
                if not spec.name or (spec.name not in taken and counts[spec.name] == 1):
                    yield member
                is_field = spec.kind == "embed" and not member.is_abstract
                inner = self._instance(spec.type, member.env, member.holder) if is_field else None
                if inner and (key := inner.name.id) not in seen:
                    inner = inner._replace(through=inner.through or spec.name)
                    deeper[key] = inner, is_repeated or key in deeper
            taken.update(counts)
            seen.update(deeper)
            if not (level := list(deeper.values())):
                return

    def _direct(self, start: _Instance) -> list[Selected]:
        """Return the members before promotion. An interface has those of the ones it embeds."""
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

    def _instance(self, text: TypeText, env: Environment, outer: _Instance) -> _Instance | None:
        """Resolve `T`, `*T` or `T[A, B]`. Return None for any other type."""
        if not (text.uses and (found := _INSTANCE.fullmatch(self._texts.of_type(text, env)))):
            return None
        if not (name := _ERROR if found[2] else self._definitions.resolve(text.uses[0], env)):
            return None
        written = split(found[3]) if found[3] else ()
        arguments = tuple(substituted(argument, outer.arguments) for argument in written)
        return _Instance(name, arguments, outer.is_pointer or bool(found[1]), outer.through)
