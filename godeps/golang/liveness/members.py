"""Works out what keeps the fields and methods of a type, given what happens to its values."""

import re

from godeps.golang.liveness.facts import (
    API,
    ASSERTED,
    BOXED,
    BY_NAME,
    EXPOSED,
    GIVEN,
    INSPECTED,
    KEPT,
    LAID_OUT,
    MAYBE,
    OFFERED,
    REFLECTS_ON_METHODS,
    REQUIRED_NAME,
    SELECTED_NAME,
    UNKNOWN_NAME,
    VARIANT,
    WHOLE,
    Implications,
    name_of,
    once,
)
from godeps.golang.liveness.known_code import ASSERTED_BY_STANDARD_LIBRARY
from godeps.golang.liveness.type_facts import (
    TypeFacts,
    asserted_name,
    declared_methods,
    shape,
)
from godeps.golang.liveness.values import ValueRules, is_niladic
from godeps.golang.types.model import (
    HAS_ABSENT,
    Array,
    Basic,
    Field,
    Func,
    Interface,
    Named,
    Object,
    Signature,
    Struct,
    Type,
    TypeName,
)
from godeps.golang.types.relations import walk

_HOOK = re.compile(r"(?i:marshal|valid|encode|decode)|^(?:Before|After|Pre|Post)[A-Z]")
_GUARD = re.compile(r"(?i)nocopy|nocompare|incomparable|^_|(?:^|_)(?:pad|padding|reserved)_?\d*$")
_OF_EMBEDDED = API, EXPOSED, INSPECTED, OFFERED, GIVEN, BOXED, VARIANT


class MemberRules:
    """Adds to the implications of one file."""

    def __init__(self, facts: TypeFacts, values: ValueRules, follows: Implications) -> None:
        self._facts, self._values, self._follows = facts, values, follows

    def add_type(self, fact: str, name: TypeName) -> None:
        """Add what follows for a type as a whole, and for the members in its declaration."""
        follows, definition = self._follows, name.definition
        follows[EXPOSED + fact] += INSPECTED + fact, MAYBE + fact
        reflects = once(REFLECTS_ON_METHODS, MAYBE + EXPOSED + fact)
        follows[INSPECTED + fact] += GIVEN + fact, reflects
        follows[OFFERED + fact].append(GIVEN + fact)
        follows[GIVEN + fact].append(BOXED + fact)
        follows[API + fact] += BY_NAME + fact, BOXED + fact
        follows[VARIANT + fact] += EXPOSED + fact, MAYBE + WHOLE + fact
        follows[LAID_OUT + fact].append(WHOLE + fact)
        for param in name.known_type_params:
            self._pass_on(fact, param.constraint, API)
        if isinstance(definition, Struct):
            self._add_struct(fact, definition, name.is_alias)
        elif isinstance(definition, Interface):
            self._add_interface(fact, definition, name.is_alias)
        elif definition:
            self._pass_on(fact, definition, API, EXPOSED, INSPECTED, LAID_OUT, VARIANT)
            follows[OFFERED + fact].append(INSPECTED + fact)
            follows[WHOLE + fact] += self._values.whole(definition)
            if isinstance(definition.underlying(), Interface):
                follows[ASSERTED + fact] += self._values.assertion(definition)

    def add_method(self, owner: str, method: Func) -> None:
        """Add a method of a type or of an interface."""
        follows, fact = self._follows, f"{owner}.{method.name}"
        self._add_member(owner, fact, method)
        follows[BOXED + owner].append(once(asserted_name(method), BY_NAME + fact))  # Rule 12.
        if not method.is_exported:
            # Rule 17: the value may be converted to an interface where its type is unknown.
            follows[EXPOSED + owner].append(once(REQUIRED_NAME + name_of(method), MAYBE + fact))
            return
        if shape(method) in ASSERTED_BY_STANDARD_LIBRARY:  # Rule 14.
            follows[GIVEN + owner].append(BY_NAME + fact)
        signature = method.known_type
        results = self._facts.within(signature.result) if isinstance(signature, Signature) else []
        follows[EXPOSED + owner] += MAYBE + fact, *(MAYBE + EXPOSED + found for found in results)
        # The caller decodes the arguments, as a server of remote calls does.
        follows[EXPOSED + owner] += (
            MAYBE + INSPECTED + found for found in self._facts.within(signature)
        )
        if not self._names_own_types(owner, [signature]):
            follows[OFFERED + owner].append(MAYBE + fact)
        if self._may_be_hook(owner, method):
            follows[INSPECTED + owner].append(MAYBE + fact)

    def _add_member(self, owner: str, fact: str, member: Object) -> None:
        follows, name = self._follows, name_of(member)
        types = self._facts.within(member.known_type)
        follows[fact] += owner, SELECTED_NAME + name  # Rule 8.
        follows[KEPT + owner].append(BY_NAME + fact)
        follows[UNKNOWN_NAME + name].append(once(owner, MAYBE + fact))  # Rule 17.
        reached = BY_NAME + fact, *(VARIANT + found for found in types)
        follows[VARIANT + owner] += (once(SELECTED_NAME + name, found) for found in reached)
        for hidden in self._facts.hidden_methods(owner.rpartition(".")[2], member):  # Rule 12.
            follows[BOXED + owner].append(once(asserted_name(hidden), MAYBE + fact))
            if shape(hidden) in ASSERTED_BY_STANDARD_LIBRARY:
                follows[GIVEN + owner].append(MAYBE + fact)
        if member.is_exported:  # Rule 4.
            follows[API + owner] += BY_NAME + fact, *(API + found for found in types)

    def _add_struct(self, owner: str, struct: Struct, is_alias: bool) -> None:
        follows = self._follows
        is_binary = all(_has_fixed_size(field.known_type) for field in struct.fields)
        for field in struct.fields:
            fact, found = f"{owner}.{field.name}", field.known_type
            self._add_member(owner, fact, field)
            self._pass_on(owner, found, LAID_OUT)
            follows[WHOLE + owner] += BY_NAME + fact, *self._values.whole(found)
            if is_alias or _has_its_place(field):  # Rule 9.
                follows[owner].append(BY_NAME + fact)
            if _is_named(found, "structs", "HostLayout"):
                follows[owner].append(LAID_OUT + owner)
            if field.is_embedded:
                self._pass_on(owner, found, *_OF_EMBEDDED)
            # Rule 16. Package binary reads and writes unexported fields too, by their sizes.
            if field.is_exported or is_binary:
                inner = [INSPECTED + each for each in self._facts.within(found)]
                follows[INSPECTED + owner] += MAYBE + fact, *inner
                follows[OFFERED + owner] += MAYBE + fact, *(() if field.is_embedded else inner)

    def _add_interface(self, owner: str, interface: Interface, is_alias: bool) -> None:
        follows = self._follows
        follows[VARIANT + owner] += MAYBE + ASSERTED + owner, MAYBE + KEPT + owner
        for method in interface.methods:
            fact = f"{owner}.{method.name}"
            self.add_method(owner, method)
            follows[fact].append(REQUIRED_NAME + name_of(method))
            follows[ASSERTED + owner] += fact, asserted_name(method)
            follows[VARIANT + owner].append(UNKNOWN_NAME + name_of(method))
            if not method.is_exported:  # Rule 4: other projects may convert the project's types.
                follows[API + owner] += fact, asserted_name(method)
            if is_alias or (is_niladic(method) and not method.is_exported):  # Rule 13.
                follows[owner].append(fact)
        for embedded in interface.embedded:
            if isinstance(embedded, Named) and self._facts.is_own(embedded.name):
                self._pass_on(owner, embedded, ASSERTED, *_OF_EMBEDDED)
            else:
                follows[ASSERTED + owner] += map(asserted_name, declared_methods(embedded))
                self._pass_on(owner, embedded, API)

    def _pass_on(self, owner: str, inner: Type, *prefixes: str) -> None:
        if types := self._facts.within(inner):
            for prefix in prefixes:
                self._follows[prefix + owner] += [prefix + found for found in types]

    def _may_be_hook(self, owner: str, method: Func) -> bool:
        """Rule 16: tell whether an encoder may call it on a value that it finds in a field.

        No absent interface can name the project's types, and few hooks take a context.
        """
        if not isinstance(found := method.known_type, Signature):
            return True
        if self._names_own_types(owner, found.params):
            return False
        takes_context = any(_is_named(param, "context", "Context") for param in found.params)
        return not takes_context or bool(found.traits & HAS_ABSENT or _HOOK.search(method.name))

    def _names_own_types(self, owner: str, types: list[Type]) -> bool:
        """A method's own type does not count, since generic code and reflection can supply it."""
        named = (part for found in types for part in walk(found) if isinstance(part, Named))
        return any(self._facts.is_own(n.name) and self._facts.of_type(n) != owner for n in named)


def _has_its_place(field: Field) -> bool:
    found = field.known_type
    type_name = found.name.name if isinstance(found, Named) else ""
    is_guard = _GUARD.search(field.name) or _GUARD.search(type_name.lstrip("_"))
    is_empty = isinstance(under := found.underlying(), Array) and under.length == 0
    return bool(field.is_embedded or field.tag or is_guard or is_empty)


def _has_fixed_size(found: Type) -> bool:
    under = found.underlying()
    if isinstance(under, Basic):
        return under.category == "bool" or (under.size > 0 and under.category != "string")
    return isinstance(under, Array | Struct)


def _is_named(found: Type, path: str, name: str) -> bool:
    package = found.name.package if isinstance(found, Named) and found.name.name == name else None
    return bool(package and package.path == path)
