"""The marks that make one violation of a rule weaker than another with the same ends."""

from collections.abc import Collection

CHAIN, TEST = "chain", "test"

Marks = tuple[str, ...]
"""Some of `CHAIN` and `TEST`, in that order. A direct import in production code has none."""

UNMARKED: frozenset[Marks] = frozenset({()})


def is_covered(marks: Marks, accepted: Collection[Marks]) -> bool:
    """Tell whether one of the accepted violations is at least as bad as this one."""
    return () in accepted or any(map(set(marks).issuperset, accepted))


def worst(found: Collection[Marks]) -> frozenset[Marks]:
    """Leave out what the rest covers. A chain and a test's import can both be left."""
    return frozenset(m for m in found if not is_covered(m, [o for o in found if o != m]))
