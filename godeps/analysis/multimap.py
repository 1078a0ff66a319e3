"""Groups values by a key."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def multimap(pairs: Iterable[tuple[_Key, _Value]]) -> dict[_Key, list[_Value]]:
    """Return the values of each key, in their order. Any other key gives an empty list."""
    found = defaultdict(list)
    for key, value in pairs:
        found[key].append(value)
    return found
