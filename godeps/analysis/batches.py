"""Takes as many items as pass a costly test, by trying whole batches before their halves."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def most_that_pass(items: list[T], passes: Callable[[list[T]], bool], tries: int) -> list[T]:
    """Return items that pass together, preferring earlier ones, after at most `tries` tests."""
    taken: list[T] = []
    batches = [items]
    while batches and (tries := tries - 1) >= 0:
        if passes(taken + (batch := batches.pop())):
            taken += batch
        elif half := len(batch) // 2:
            batches += [batch[half:], batch[:half]]
    return taken
