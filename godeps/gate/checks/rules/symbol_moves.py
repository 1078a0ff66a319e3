"""Lets an accepted use of one of the project's symbols follow that symbol to its new id."""

from collections.abc import Callable, Collection

from godeps.analysis.multimap import multimap
from godeps.architecture.rules.name_patterns import split_id
from godeps.architecture.selectors.package_index import PackageIndex


class SymbolMoves:
    """A symbol has moved if it is gone, and just one that is denied today has its name."""

    def __init__(
        self, denied: Collection[str], index: PackageIndex, exists: Callable[[str], bool]
    ) -> None:
        """`denied` are the symbols whose uses break the rule today."""
        self._denied, self._index, self._exists = denied, index, exists
        own = (symbol for symbol in denied if index.is_own(split_id(symbol, index)[0]))
        self._by_name = multimap((split_id(symbol, index)[1], symbol) for symbol in own)

    def today(self, symbol: str) -> str:
        """Return the id that an old symbol has in the work tree."""
        namesakes = self._by_name.get(split_id(symbol, self._index)[1], [])
        if symbol in self._denied or len(namesakes) != 1 or self._exists(symbol):
            return symbol
        return namesakes[0]
