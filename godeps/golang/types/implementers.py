"""Finds the types that implement an interface, without trying each type.

A type has a method only if it declares it, or embeds a type that has it. So the search starts from
the few types that declare an interface's rarest method, and follows embeddings backwards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import chain

from godeps.analysis.search import reached
from godeps.golang.types.lookup import embedders, lookup, own_members
from godeps.golang.types.model import (
    HAS_ABSENT,
    HAS_TYPE_PARAM,
    HAS_UNKNOWN,
    Func,
    Interface,
    Object,
    Pointer,
    Struct,
    Type,
    TypeName,
    pointed_at,
)
from godeps.golang.types.relations import has_method
from godeps.golang.types.type_sets import identity, type_set

_OPEN = HAS_ABSENT | HAS_TYPE_PARAM | HAS_UNKNOWN


def _division(found: Type, methods: dict[str, Func]) -> tuple[Set[str], Type | None]:
    """Return the keys that a type must be asked for, and the embedded type that has the rest.

    Thousands of types may embed one large type, whose methods need then be compared only once.
    """
    under = found.underlying()
    if not isinstance(under, Struct) or len(under.embedded) != 1 or not under.is_complete:
        return methods.keys(), None
    own = {key for key in own_members(found) if key in methods}
    return own, pointed_at(under.embedded[0].known_type)


def _with_all_methods(found: Type) -> Type:
    return found if isinstance(found.underlying(), Interface) else Pointer(found)


class Implementers:
    """An index of some defined types. It parses only the signatures that a search compares."""

    def __init__(self, names: Iterable[TypeName]) -> None:
        self._wanted = {name.known_type: (index, name) for index, name in enumerate(names)}
        self._embedders = embedders(self._wanted)
        self._declaring: dict[str, list[tuple[Type, Func]]] = defaultdict(list)
        self._by_signature: dict[str, dict[int, list[Type]]] = {}
        for holder in self._embedders:
            for key, member in own_members(holder).items():
                if isinstance(member, Func):
                    self._declaring[key].append((holder, member))
        self._spread = Counter[str]()
        """This estimates how many types have each method."""
        for key, declaring in self._declaring.items():
            self._spread[key] = sum(1 + len(self._embedders[holder]) for holder, _ in declaring)

    def of(self, interface: Type) -> Iterator[tuple[TypeName, bool | None]]:
        """Yield each type T where T or `*T` implements an interface that has methods and no terms.

        With it comes True, or None if absent source leaves that open. A type whose methods are
        all hidden by absent source is not yielded.
        """
        methods, terms, is_comparable, hidden = type_set(interface)
        if not methods or terms is not None or is_comparable:
            return
        doubts: dict[Type | None, dict[str, bool | None]] = {None: {}}
        for name in self.candidates(methods):
            own, inner = _division(name.known_type, methods)
            if inner and inner not in doubts:
                answers = {k: has_method(_with_all_methods(inner), m) for k, m in methods.items()}
                doubts[inner] = {key: answer for key, answer in answers.items() if not answer}
            found, answer = _with_all_methods(name.known_type), None if hidden else True
            for each in chain(
                (doubt for key, doubt in doubts[inner].items() if key not in own),
                (has_method(found, methods[key]) for key in own),
            ):
                if each is False:
                    break
                answer = answer and each
            else:
                yield name, answer

    def candidates(self, methods: dict[str, Func]) -> list[TypeName]:
        """Return the types that may have the rarest of these methods."""
        if not methods:
            return []
        key = min(methods, key=self._spread.__getitem__)
        declaring = self._declaring_types(key, methods[key].known_type)
        seen = reached(declaring, self._embedders.__getitem__)
        return [name for _, name in sorted(self._wanted[at] for at in seen & self._wanted.keys())]

    def methods_of(self, interface: Type) -> Iterator[tuple[Func, Object]]:
        """Yield each method of an interface with each method that surely implements it."""
        methods = type_set(interface).methods
        asked: list[tuple[Type, Set[str]]] = []
        overridden_by_all: dict[Type, Set[str]] = {}
        for name, is_sure in self.of(interface):
            if is_sure:
                own, inner = _division(name.known_type, methods)
                asked.append((name.known_type, own))
                if inner:
                    overridden_by_all[inner] = overridden_by_all.get(inner, own) & own
        asked += [(inner, methods.keys() - own) for inner, own in overridden_by_all.items()]
        for found, keys in asked:
            for key in keys:
                if selection := lookup(found, key):
                    yield methods[key], selection.member

    def _declaring_types(self, key: str, wanted: Type) -> list[Type]:
        if wanted.traits & _OPEN:
            return [holder for holder, _ in self._declaring.get(key, ())]
        if key not in self._by_signature:
            by_signature = self._by_signature[key] = defaultdict(list)
            for holder, method in self._declaring.get(key, ()):
                found = method.type()
                by_signature[0 if found.traits & _OPEN else identity(found)].append(holder)
        return [*self._by_signature[key][identity(wanted)], *self._by_signature[key][0]]
