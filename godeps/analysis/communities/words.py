"""Finds the word that the names in a group share, such as `Op` in `addOp` and `sumOp`."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from godeps.analysis.identifier_words import WORD

# These words join or begin names of every subject.
_FILLERS = frozenset(
    "An And As At By For From Get Has Impl In Is New No Not Of On Or Set To Type With".split()
)


def words_of(name: str) -> list[str]:
    """Split an identifier into capitalised words: `newHTTPClient` has New, HTTP and Client."""
    words = WORD.findall(name.partition("@")[0])
    return [word[0].upper() + word[1:] for word in words if word[1:] and not word.isdigit()]


def shared_words(names: Sequence[str], least: float) -> dict[str, int]:
    """Count the words that at least `least` of the names have, the most telling first.

    The last word of a name counts twice, since it says what the thing is.
    """
    words = [*map(words_of, names if len(names) >= least else ())]
    counts = Counter(chain.from_iterable(set(its) - _FILLERS for its in words))
    last = Counter(its[-1] for its in words if its)
    shared = [word for word, count in counts.items() if count >= least]
    shared.sort(key=lambda word: (-counts[word] - last[word], word))
    return {word: counts[word] for word in shared}
