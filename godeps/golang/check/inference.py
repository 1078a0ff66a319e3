"""Infers the type arguments of a generic function, by the specification's "Type inference".

Each argument's type is unified with its parameter's, and each type parameter with its constraint.
Untyped constants then give their default types to what is left. Since the code is taken to compile,
a mismatch is passed over. What depends on an unknown argument is unknown.
"""

from godeps.golang.types.lookup import UNDECIDED, lookup
from godeps.golang.types.model import (
    HAS_TYPE_PARAM,
    UNKNOWN,
    Chan,
    Interface,
    Named,
    Signature,
    Type,
    TypeParam,
)
from godeps.golang.types.predeclared import UNTYPED, UNTYPED_NIL, default_type
from godeps.golang.types.relations import parts, same_form, walk
from godeps.golang.types.substitution import Bindings, substitute, with_type_params
from godeps.golang.types.type_sets import core_type, identical, type_set

# Unifying with the constraints of invalid code may go on for ever.
_MAX_STEPS = 20_000


def infer(function: Signature, pairs: list[tuple[Type, Type]]) -> Bindings:
    """Return the types of those type parameters that (parameter, argument) pairs determine."""
    unifier = _Unifier(function.type_params)
    constants: dict[Type, Type] = {}
    for param, arg in pairs:
        if arg in UNTYPED:
            if param in unifier.slots and UNTYPED[arg] > UNTYPED[constants.get(param, UNTYPED_NIL)]:
                constants[param] = arg
            continue
        if isinstance(arg, Signature) and arg.type_params:
            arg = with_type_params(arg, arg.type_params, {})
            unifier.add(arg.type_params)
            arg = Signature(arg.params, arg.results, arg.is_variadic, arg.names, [])
        unifier.unify(param, arg)
    unifier.apply_constraints()
    for param, constant in constants.items():
        if (slot := unifier.slots[param]).type is None and not slot.is_hidden:
            slot.type = default_type(constant)
    return unifier.solution()


class _Slot:
    """What is known of some type parameters that have to be one type."""

    def __init__(self) -> None:
        self.type: Type | None = None
        self.is_hidden = False
        """This is true if it was unified with something unknown."""


class _Unifier:
    def __init__(self, params: list[TypeParam]) -> None:
        self.slots: dict[Type, _Slot] = {}
        self._params: list[TypeParam] = []
        self._steps = 0
        self.add(params)

    def add(self, params: list[TypeParam]) -> None:
        self._params += params
        self.slots |= {param: _Slot() for param in params}

    def unify(self, left: Type, right: Type) -> None:
        self._steps += 1
        if left is right or self._steps > _MAX_STEPS:
            return
        if right in self.slots and left not in self.slots:
            left, right = right, left
        if left in self.slots:
            self._bind(self.slots[left], right)
        elif (left.traits | right.traits) & HAS_TYPE_PARAM:
            self._unify_parts(left, right)

    def _bind(self, slot: _Slot, found: Type) -> None:
        if other := self.slots.get(found):
            if other is slot:
                return
            self.slots |= {param: slot for param, each in self.slots.items() if each is other}
            slot.is_hidden |= other.is_hidden
            if other.type is None:
                return
            found = other.type
        if found is UNKNOWN:
            slot.is_hidden = True
        elif (known := slot.type) is None:
            slot.type = found
        else:
            self.unify(known, found)
            if _is_preferred(found, known):
                slot.type = found

    def _unify_parts(self, left: Type, right: Type) -> None:
        if isinstance(left, Named) and isinstance(right, Named) and left.name is right.name:
            for first, second in zip(left.args, right.args, strict=False):
                self.unify(first, second)
            return
        left_core, right_core = core_type(left) or left, core_type(right) or right
        if left_core is UNKNOWN or right_core is UNKNOWN:
            self._hide(left)
            self._hide(right)
        elif isinstance(left_core, Interface):
            self._unify_methods(left, right)
        elif isinstance(right_core, Interface):
            self._unify_methods(right, left)
        elif isinstance(left_core, Chan) and isinstance(right_core, Chan):
            self.unify(left_core.element, right_core.element)
        elif same_form(left_core, right_core):
            for first, second in zip(parts(left_core), parts(right_core), strict=False):
                self.unify(first, second)

    def _unify_methods(self, interface: Type, other: Type) -> None:
        for key, method in type_set(interface).methods.items():
            if selection := lookup(other, key):
                self.unify(
                    method.known_type, UNKNOWN if selection is UNDECIDED else selection.type()
                )

    def _hide(self, found: Type) -> None:
        for part in walk(found):
            if slot := self.slots.get(part):
                slot.is_hidden = True

    def apply_constraints(self) -> None:
        """Unify each type parameter with its constraint, until that tells nothing new."""
        done: set[TypeParam] = set()
        while True:
            before = len(done)
            for param in self._params:
                if param not in done and self._apply_constraint(param):
                    done.add(param)
            if len(done) in (before, len(self._params)):
                return

    def _apply_constraint(self, param: TypeParam) -> bool:
        slot, terms = self.slots[param], type_set(param).terms
        only = terms[0] if terms and len(terms) == 1 else None
        if slot.type is None:
            if only and not only.has_tilde:
                slot.type = only.type
                return True
            if slot.is_hidden:
                self._hide(param.constraint)
            return False
        if param.constraint.traits & HAS_TYPE_PARAM:
            if core := (only.type if only else core_type(param)):
                self.unify(core, slot.type)
            self._unify_methods(param, slot.type)
        return True

    def solution(self) -> Bindings:
        """Return the known types, in which no type parameter of the problem is left."""
        solved: Bindings = {}
        for param in self._params:
            self._solve(param, solved)
        return {param: found for param, found in solved.items() if self.slots[param].type}

    def _solve(self, param: Type, solved: Bindings) -> None:
        if param not in solved:
            solved[param] = UNKNOWN  # A type that contains itself gets this.
            found = self.slots[param].type or UNKNOWN
            if found.traits & HAS_TYPE_PARAM:
                inner = [part for part in walk(found) if part in self.slots]
                for part in inner:
                    self._solve(part, solved)
                found = (
                    substitute(found, {part: solved[part] for part in inner}) if inner else found
                )
            solved[param] = found


def _is_preferred(new: Type, known: Type) -> bool:
    """Choose among types that fit one parameter, so that the arguments' order does not matter."""
    if identical(new, known):
        return False
    if isinstance(new.underlying(), Interface) and isinstance(known.underlying(), Interface):
        return isinstance(new, Named) and not isinstance(known, Named)
    if isinstance(new, Named) or isinstance(known, Named):
        return not isinstance(known, Named)
    return isinstance(new, Chan) and new.direction != "chan"
