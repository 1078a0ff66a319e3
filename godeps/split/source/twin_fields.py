"""Finds the unexported fields that must be exported together, or a conversion would break.

Two struct types convert only if their fields have the same names, and unexported names of
different packages are never the same.
"""

from collections.abc import Iterable, Iterator

from godeps.golang.types.model import Field, Named, Pointer, Struct, Type
from godeps.golang.types.relations import parts


def twin_fields(converted: Iterable[tuple[Type, Type]]) -> Iterator[tuple[Field, Field]]:
    """Yield the fields that face each other when each value is converted to its new type."""
    seen = set()
    for value, target in converted:
        if isinstance(value, Pointer) and isinstance(target, Pointer):
            value, target = value.element, target.element
        for pair in (queue := [(value.underlying(), target.underlying())]):
            one, other = pair
            if one is other or type(one) is not type(other) or pair in seen:
                continue
            seen.add(pair)
            if isinstance(one, Struct) and isinstance(other, Struct):
                fields = zip(one.fields, other.fields, strict=False)
                yield from ((a, b) for a, b in fields if a.name == b.name and not a.is_embedded)
            if not isinstance(one, Named):
                queue += zip(parts(one), parts(other), strict=False)
