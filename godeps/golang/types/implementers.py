"""Finds the types that implement an interface, without trying each type.

A type has a method only if it declares it, or embeds a type that has it. So the search starts from
the few types that declare an interface's rarest method, and follows embeddings backwards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import (
    HAS_ABSENT,
    HAS_TYPE_PARAM,
    HAS_UNKNOWN,
    Func,
    Interface,
    Named,
    Pointer,
    Struct,
    Type,
    TypeName,
)
from godeps.golang.types.relations import implements
from godeps.golang.types.type_sets import identity, type_set

_OPEN = HAS_ABSENT | HAS_TYPE_PARAM | HAS_UNKNOWN


def provider(found: Type, interface: Type) -> Type:
    """Return the one embedded type that gives a type all that an interface asks, or else itself.

    Thousands of types may embed one large type, and need then not be compared one by one.
    """
    methods, terms, is_comparable, _ = type_set(interface)
    under = found.underlying()
    if not isinstance(under, Struct) or len(under.embedded) != 1 or not under.is_complete:
        return found
    if terms is not None or is_comparable or not methods.keys().isdisjoint(own_members(found)):
        return found
    inner = under.embedded[0].known_type
    return inner.element if isinstance(inner, Pointer) else inner


class Implementers:
    """An index of some defined types. It parses only the signatures that a search compares."""

    def __init__(self, names: Iterable[TypeName]) -> None:
        self._wanted = {name: index for index, name in enumerate(names)}
        self._embedders: dict[TypeName, list[TypeName]] = defaultdict(list)
        self._declaring: dict[str, list[tuple[TypeName, Func]]] = defaultdict(list)
        self._by_signature: dict[str, dict[int, list[TypeName]]] = {}
        pending, seen = list(self._wanted), set(self._wanted)
        while pending:
            name = pending.pop()
            for key, member in own_members(name.known_type).items():
                if isinstance(member, Func):
                    self._declaring[key].append((name, member))
            under = name.known_type.underlying()
            for field in under.embedded if isinstance(under, Struct) else ():
                inner = field.known_type
                inner = inner.element if isinstance(inner, Pointer) else inner
                if isinstance(inner, Named):
                    self._embedders[inner.name].append(name)
                    if inner.name not in seen:
                        seen.add(inner.name)
                        pending.append(inner.name)
        self._spread = Counter[str]()
        """This estimates how many types have each method."""
        for key, declaring in self._declaring.items():
            self._spread[key] = sum(1 + len(self._embedders.get(name, ())) for name, _ in declaring)

    def of(self, interface: Type) -> Iterator[tuple[TypeName, bool | None]]:
        """Yield each type T where T or `*T` implements an interface that has methods.

        With it comes True, or None if absent source leaves that open. A type whose methods are
        all hidden by absent source is not yielded.
        """
        if not (methods := type_set(interface).methods):
            return
        key = min(methods, key=self._spread.__getitem__)
        pending = self._declaring_types(key, methods[key].known_type)
        seen = set(pending)
        while pending:
            outer = set(self._embedders.get(pending.pop(), ())) - seen
            seen |= outer
            pending += outer
        answers: dict[Type, bool | None] = {}
        for name in sorted(seen & self._wanted.keys(), key=self._wanted.__getitem__):
            if (found := provider(name.known_type, interface)) not in answers:
                is_interface = isinstance(found.underlying(), Interface)
                answers[found] = implements(found if is_interface else Pointer(found), interface)
            if answers[found] is not False:
                yield name, answers[found]

    def _declaring_types(self, key: str, wanted: Type) -> list[TypeName]:
        if wanted.traits & _OPEN:
            return [name for name, _ in self._declaring.get(key, ())]
        if key not in self._by_signature:
            by_signature = self._by_signature[key] = defaultdict(list)
            for name, method in self._declaring.get(key, ()):
                found = method.type()
                by_signature[0 if found.traits & _OPEN else identity(found)].append(name)
        return [*self._by_signature[key][identity(wanted)], *self._by_signature[key][0]]
