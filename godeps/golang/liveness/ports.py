"""Makes up for the checker knowing only the first declaration of a name: rule 18."""

from collections.abc import Iterator

from godeps.golang.liveness.facts import BY_NAME, UNKNOWN_NAME, VARIANT, name_of
from godeps.golang.liveness.type_facts import TypeFacts, declared_methods, hidden_by
from godeps.golang.types.lookup import lookup
from godeps.golang.types.model import Object, Signature, Struct, Type, TypeName
from godeps.golang.types.relations import walk
from godeps.golang.types.type_sets import identical


def in_other_builds(facts: TypeFacts, checked: Object, found: Object) -> Iterator[str]:
    """Yield what a later declaration of a name implies, where its types are not the first's.

    `checked` is the typed copy of the package's object `found`.
    """
    if not (found.symbol and found.package):
        return
    first = found.package.declared[found.symbol[1:]][0]
    if first is found:
        return
    first.complete()
    for own, other in _counterparts(_written(checked), _written(first)):
        if not identical(own, other):
            yield from (VARIANT + fact for fact in facts.within(own))
            # Values are converted to these interfaces only in this build.
            for part in walk(own):
                yield from (UNKNOWN_NAME + name_of(method) for method in declared_methods(part))


def promoted_namesakes(facts: TypeFacts, method: Object) -> Iterator[str]:
    """Yield what takes a method's place in the builds that lack its file."""
    hidden = hidden_by(method.symbol.name, method) if method.symbol else ()
    return (BY_NAME + facts[each.symbol] for each in hidden if each.symbol and facts.is_own(each))


def _written(found: Object) -> Type:
    return (found.definition if isinstance(found, TypeName) else None) or found.known_type


def _counterparts(own: Type, first: Type) -> list[tuple[Type, Type]]:
    """Pair the parts of two declarations that the same code would get."""
    if isinstance(own, Signature) and isinstance(first, Signature):
        mine, theirs = [*own.params, *own.results], [*first.params, *first.results]
        if len(mine) == len(theirs):
            return list(zip(mine, theirs, strict=True))
    if isinstance(own, Struct) and isinstance(first, Struct):
        # The checker does look here for a name that the first lacks.
        rivals = ((field, lookup(first, field.key)) for field in own.fields)
        return [
            (field.known_type, rival.type() if rival else first)
            for field, rival in rivals
            if rival or field.is_embedded
        ]
    return [(own, first)]
