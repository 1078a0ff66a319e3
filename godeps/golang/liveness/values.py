"""Works out what follows from where a declaration's values go: rules 9 and 11 to 17."""

from collections.abc import Iterator
from functools import cache

from godeps.analysis.multimap import multimap
from godeps.golang.check.flows import Flows
from godeps.golang.liveness.facts import (
    API,
    ASSERTED,
    BOXED,
    BY_NAME,
    EMPTY,
    EXPOSED,
    GIVEN,
    INSPECTED,
    LAID_OUT,
    MAYBE,
    OFFERED,
    SHARED,
    UNKNOWN_NAME,
    WHOLE,
    name_of,
    once,
    short_hash,
)
from godeps.golang.liveness.known_code import SHARED_HOSTS
from godeps.golang.liveness.type_facts import (
    TypeFacts,
    asserted_name,
    declared_methods,
    of_type_params,
)
from godeps.golang.types.lookup import UNDECIDED, lookup, own_members
from godeps.golang.types.model import (
    UNKNOWN,
    Array,
    Basic,
    Func,
    Interface,
    Named,
    PackageScope,
    Pointer,
    Signature,
    Struct,
    Type,
    TypeName,
    TypeParam,
    pointed_at,
)
from godeps.golang.types.predeclared import UNSAFE_POINTER
from godeps.golang.types.relations import parts
from godeps.golang.types.type_sets import identical, type_set

_MANY_METHODS = 32
_REFLECTING_GENERICS = ("reflect", "errors", "encoding", "database/sql")


class ValueRules:
    """Serves one checker. `shared` gathers what the lists of one file stand for."""

    def __init__(self, facts: TypeFacts) -> None:
        self._facts = facts
        self.shared: dict[str, str] = {}
        self._methods = cache(_by_key)
        self._conversions: dict[tuple[Type, Type], tuple[str, dict[str, str]]] = {}

    def implied(self, flows: Flows) -> Iterator[str]:
        for value, target in dict.fromkeys(flows.assigned):
            yield from self._assigned(value, target)
        for value, target in dict.fromkeys(flows.converted):
            yield from self._converted(value, target)
        for subject, wanted in dict.fromkeys(flows.asserted):
            yield from self._asserted(subject, wanted)
        for arg, param in dict.fromkeys(flows.instantiated):
            yield from self._instantiated(arg, param)
        for found in dict.fromkeys(flows.whole):
            yield from self.whole(found)
        for found in flows.laid_out:
            yield from self._each(LAID_OUT, found)

    def passed(self, used: list[Type], observed: list[Type]) -> Iterator[str]:
        """Rule 15: absent code gets these values."""
        for value in used:
            yield from () if isinstance(value, Basic) else self._assigned(value, UNKNOWN)
        for value in observed:
            yield from self._each(MAYBE + GIVEN, value)

    def whole(self, found: Type) -> Iterator[str]:
        """Rule 9: all fields that a value has in itself take part."""
        if isinstance(found, Array | Struct):
            for part in parts(found):
                yield from self.whole(part)
        elif isinstance(found, Named) and isinstance(found.underlying(), Array | Struct):
            yield from self._each(WHOLE, found)
        else:
            yield from self._addressed(found)

    def _addressed(self, found: Type) -> Iterator[str]:
        """Rule 9: pointers to different values of an empty struct may be equal."""
        under = found.element.underlying() if isinstance(found, Pointer) else None
        if isinstance(under, Struct) and len(under.fields) == 1:
            yield from self._each(MAYBE + WHOLE, found)

    def assertion(self, interface: Type) -> Iterator[str]:
        """Rule 12."""
        is_own = isinstance(interface, Named) and self._facts.is_own(interface.name)
        if is_own and isinstance(interface.underlying(), Interface):
            yield ASSERTED + self._facts.of_type(interface)
            return
        for method in declared_methods(interface):
            yield asserted_name(method)
            if method.symbol:
                yield self._facts[method.symbol]

    def _each(self, prefix: str, found: Type) -> list[str]:
        return [prefix + fact for fact in self._facts.within(found)]

    def _assigned(self, value: Type, target: Type) -> Iterator[str]:
        if isinstance(value, Signature):  # The checker has not inferred its type arguments.
            for param in value.type_params:
                yield from _unknown(param.constraint)
        under = target.underlying()
        if isinstance(under, Struct):
            if isinstance(value, Struct) or isinstance(target, Struct):
                yield from (*self.whole(value), *self.whole(target))
        elif value is UNKNOWN:
            yield from _unknown(target)
        elif under is UNKNOWN or isinstance(under, Interface):
            yield from self._escaped(value, target)
            yield "" if under is UNKNOWN else self._conversion(value, target)

    def _escaped(self, value: Type, interface: Type) -> Iterator[str]:
        """Rule 15: yield what follows if code that is not read has a part in the interface."""
        unread = [*type_set(interface).hidden]
        if isinstance(interface, Named) and _is_third_party(interface.name, self._facts):
            unread.append(interface.name)
        if not unread and self._facts.of_type(interface):
            return
        inner = pointed_at(value)
        home = inner.name.package if isinstance(inner, Named) and not inner.args else None
        owners = {_owner(name.package) if name and name.package else None for name in unread}
        is_generic = any(isinstance(part, Named) and part.args for part in _embedded(interface))
        if home and unread and not is_generic and owners.isdisjoint([None, _owner(home)]):
            yield from self._each(OFFERED, value)
        else:
            yield from self._exposed(value)

    def _exposed(self, value: Type) -> Iterator[str]:
        """Rule 15. A pointer to an interface is how reflection is asked about the interface."""
        yield from (*self._each(EXPOSED, value), *self._addressed(value))
        if isinstance(value, Pointer) and isinstance(value.element, TypeParam):
            yield from self._each(MAYBE + ASSERTED, value)
        elif isinstance(value, Pointer):
            doubt = MAYBE if isinstance(value.element, Named) else ""
            yield from (doubt + fact for fact in self.assertion(value.element) if fact)

    def _converted(self, value: Type, target: Type) -> Iterator[str]:
        under = target.underlying()
        if UNSAFE_POINTER in (value.underlying(), under):
            yield from (*self._each(LAID_OUT, value), *self._each(LAID_OUT, target))
        elif under is UNKNOWN or isinstance(under, Interface):
            yield from () if isinstance(value, Basic) else self._assigned(value, target)
        elif not identical(pointed_at(value), pointed_at(target)):
            yield from (*self.whole(pointed_at(value)), *self.whole(pointed_at(target)))

    def _asserted(self, subject: Type, wanted: Type) -> Iterator[str]:
        if isinstance(wanted, TypeParam):
            yield from self._each(ASSERTED, wanted)
        elif isinstance(wanted.underlying(), Interface):
            yield from self.assertion(wanted)
            yield from self._flow(subject, self._facts.of_type(wanted))
            yield from self._escaped(subject, wanted)
        elif wanted.underlying() is UNKNOWN:
            yield from self._escaped(subject, wanted)
        elif subject.underlying() is UNKNOWN:
            yield from self._escaped(wanted, subject)
        elif type_set(subject).methods or type_set(subject).hidden:
            yield from self._assigned(wanted, subject)

    def _instantiated(self, arg: Type, param: TypeParam | None) -> Iterator[str]:
        if param and arg.underlying() is UNKNOWN:
            yield from _unknown(param.constraint)
        if isinstance(arg, Basic):
            return
        package = param.package if param else None
        if param and package:
            allowed = type_set(param.constraint)
            yield self._share([*self._required(arg, param.constraint)])
            if allowed.terms or allowed.is_comparable:
                yield from self.whole(arg)
            if self._facts.is_own_key(package.key) and not allowed.hidden:
                holder = of_type_params(package)
                yield from self._flow(arg, holder)
                for fact in self._facts.within(arg):
                    yield from (once(p + holder, p + fact) for p in (BOXED, LAID_OUT))
                asserted = (
                    self._each(ASSERTED, arg) if isinstance(arg, TypeParam) else self.assertion(arg)
                )
                yield from (once(ASSERTED + holder, fact) for fact in asserted if fact)
                return
            if package.is_standard and not package.path.startswith(_REFLECTING_GENERICS):
                return
        yield from self._exposed(Pointer(arg))
        yield from self.whole(arg)

    def _conversion(self, value: Type, interface: Type) -> str:
        """Rule 11. Many declarations make the same conversion, so it is one fact."""
        key = pointed_at(value), interface
        if key not in self._conversions:
            before, self.shared = self.shared, {}
            holder = self._facts.of_type(interface)
            is_outside = isinstance(interface, Named) and not self._facts.is_own(interface.name)
            following = [
                *self._each(GIVEN if is_outside else BOXED, value),
                *self._required(value, interface),
                *self._flow(value, holder, weakens=is_outside),
            ]
            fact = self._share(following)
            self._conversions[key], self.shared = (fact, self.shared), before
        fact, shared = self._conversions[key]
        self.shared |= shared
        return fact

    def _share(self, following: list[str]) -> str:
        if not (text := " ".join(filter(None, following))):
            return ""
        self.shared[fact := SHARED + short_hash.__wrapped__(text)] = text
        return fact

    def _flow(self, value: Type, holder: str, weakens: bool = False) -> Iterator[str]:
        """What happens to an interface's values happens to each that was put into it.

        An interface of the standard library holds unrelated values, so exposing one says less.
        """
        for fact in self._facts.within(value) if holder else ():
            if fact != holder:
                yield once(EXPOSED + holder, (INSPECTED if weakens else EXPOSED) + fact)
                yield once(INSPECTED + holder, INSPECTED + fact)
                yield once(API + holder, INSPECTED + fact)
                yield once(GIVEN + holder, GIVEN + fact)
                yield once(OFFERED + holder, OFFERED + fact)

    def _required(self, value: Type, interface: Type) -> Iterator[str]:
        """Pair the methods of an interface with those of a value."""
        methods = type_set(interface).methods
        start = pointed_at(value)
        under = start.underlying()
        if len(methods) > _MANY_METHODS and isinstance(under, Struct) and len(under.embedded) == 1:
            # Thousands of types may embed one large type, whose methods are then paired once.
            inner = pointed_at(under.embedded[0].known_type)
            if isinstance(inner, Named) and not _embeds(inner):
                yield self._conversion(inner, interface)
                if len(own := own_members(start).keys() & methods.keys()) < len(methods):
                    yield from self._paired(start, interface, own)
                    return
        yield from self._paired(start, interface, None)

    def _paired(self, value: Type, interface: Type, only: set[str] | None) -> Iterator[str]:
        facts = self._facts
        by_key = self._methods(interface)
        keys = by_key if only is None else sorted(only)
        for wanted in (each for key in keys for each in by_key.get(key, ())):
            if (found := lookup(value, wanted.key)) is UNDECIDED:
                implied = UNKNOWN_NAME + name_of(wanted)
            elif found and found.member.symbol and found.member is not wanted:
                implied = BY_NAME * facts.is_own(found.member) + facts[found.member.symbol]
            else:
                continue
            if not (wanted.symbol and facts.is_own(wanted)):
                yield implied
                continue
            yield once(facts[wanted.symbol], implied)
            if is_niladic(wanted):  # Rule 13.
                yield once(EMPTY + implied.removeprefix(BY_NAME), facts[wanted.symbol])


def is_niladic(method: Func) -> bool:
    found = method.type()
    return isinstance(found, Signature) and not (found.params or found.results)


def _is_third_party(name: TypeName, facts: TypeFacts) -> bool:
    return bool(
        name.symbol and name.package and not (name.package.is_standard or facts.is_own(name))
    )


def _owner(package: PackageScope) -> str:
    """Return the start of an import path. Packages that share it may import each other."""
    host, *rest = package.path.split("/")
    return "/".join([host, *rest[: host in SHARED_HOSTS]])


def _by_key(interface: Type) -> dict[str, list[Func]]:
    return multimap((method.key, method) for method in declared_methods(interface))


def _embedded(interface: Type) -> list[Type]:
    under = interface.underlying()
    return [interface, *(under.embedded if isinstance(under, Interface) else ())]


def _embeds(found: Type) -> bool:
    return isinstance(under := found.underlying(), Struct) and bool(under.embedded)


def _unknown(interface: Type) -> list[str]:
    """Rule 17: a value of unknown type has the methods of this interface."""
    return [UNKNOWN_NAME + name_of(method) for method in declared_methods(interface)]
