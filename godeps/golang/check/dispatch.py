"""Finds the methods that a call of an interface's method may reach.

A generic type or interface counts if some type arguments make the one implement the other, whether
or not the program uses them.
"""

from collections.abc import Iterable, Iterator

from godeps.golang.check.inference import infer
from godeps.golang.types.implementers import Implementers
from godeps.golang.types.lookup import lookup
from godeps.golang.types.model import (
    HAS_TYPE_PARAM,
    Func,
    Interface,
    Object,
    Pointer,
    Signature,
    Type,
    TypeName,
    TypeParam,
)
from godeps.golang.types.relations import implements
from godeps.golang.types.substitution import Bindings, instance, substitute
from godeps.golang.types.type_sets import type_set


def dispatches(names: Iterable[TypeName]) -> Iterator[tuple[Func, Object]]:
    """Pair each method of the interfaces among these defined types with its implementations."""
    interfaces: list[TypeName] = []
    concrete: list[TypeName] = []
    for name in names:
        (interfaces if isinstance(name.type().underlying(), Interface) else concrete).append(name)
    plain = Implementers(name for name in concrete if not name.type_params())
    generic = Implementers(name for name in concrete if name.type_params())
    for interface in interfaces:
        methods, terms, is_comparable, _ = type_set(interface.type())
        candidates = generic.candidates(methods)
        if interface.type_params() or terms is not None or is_comparable:
            candidates += plain.candidates(methods)
        else:
            yield from plain.methods_of(interface.type())
        for name in candidates:
            yield from _methods_of_instances(name, interface)


def _methods_of_instances(name: TypeName, interface: TypeName) -> list[tuple[Func, Object]]:
    """Return the pairs of methods, if an instance of the type implements one of the interface."""
    methods, equations = [], []
    for key, wanted in type_set(interface.type()).methods.items():
        if not (selection := lookup(name.type(), key)):
            return []
        methods.append((wanted, selection.member))
        equations.append((wanted.known_type, selection.type()))
    args: Bindings = {param: param for param in (*interface.type_params(), *name.type_params())}
    own = _instance(name, args)
    for term in type_set(interface.type()).terms or ():
        equations.append((term.type, Pointer(own) if isinstance(term.type, Pointer) else own))
    # The interface's arguments may hold the type's parameters, so those are solved last.
    for params in (interface.type_params(), name.type_params()):
        known = dict(args)
        pairs = [(substitute(a, known), substitute(b, known)) for a, b in equations]
        solved = infer(Signature([], [], False, [], params), pairs)
        args = {param: substitute(arg, solved) for param, arg in args.items()}
    found, required = _instance(name, args), _instance(interface, args)
    is_implemented = implements(Pointer(found), required) or implements(found, required)
    return methods if is_implemented and _meets_constraints(args) else []


def _instance(name: TypeName, args: Bindings) -> Type:
    params = name.type_params()
    return instance(name, [args[param] for param in params]) if params else name.type()


def _meets_constraints(args: Bindings) -> bool:
    """An argument that holds a type parameter is still free to be chosen."""
    return all(
        implements(arg, substitute(param.constraint, dict(args)))
        for param, arg in args.items()
        if isinstance(param, TypeParam) and not arg.traits & HAS_TYPE_PARAM
    )
