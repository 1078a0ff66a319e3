"""Finds the types that implement an interface, without trying each type.

A type has a method only if it declares it, or embeds a type that has it. So the search starts from
the few types that declare an interface's rarest method, and follows embeddings backwards.
"""

from collections import defaultdict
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

    def of(self, interface: Type) -> Iterator[tuple[TypeName, bool | None]]:
        """Yield each type T where T or `*T` implements an interface that has methods.

        With it comes True, or None if absent source leaves that open. A type whose methods are
        all hidden by absent source is not yielded.
        """
        if not (methods := type_set(interface).methods):
            return
        key = min(methods, key=lambda key: len(self._declaring.get(key, ())))
        pending = self._declaring_types(key, methods[key].known_type)
        seen = set(pending)
        while pending:
            outer = set(self._embedders.get(pending.pop(), ())) - seen
            seen |= outer
            pending += outer
        for name in sorted(seen & self._wanted.keys(), key=self._wanted.__getitem__):
            found = name.known_type
            is_interface = isinstance(found.underlying(), Interface)
            answer = implements(found if is_interface else Pointer(found), interface)
            if answer is not False:
                yield name, answer

    def _declaring_types(self, key: str, wanted: Type) -> list[TypeName]:
        if wanted.traits & _OPEN:
            return [name for name, _ in self._declaring.get(key, ())]
        if key not in self._by_signature:
            by_signature = self._by_signature[key] = defaultdict(list)
            for name, method in self._declaring.get(key, ()):
                found = method.type()
                by_signature[0 if found.traits & _OPEN else identity(found)].append(name)
        return [*self._by_signature[key][identity(wanted)], *self._by_signature[key][0]]
