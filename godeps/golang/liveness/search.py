"""Follows implications from the roots, in time linear in their size."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from godeps.golang.liveness.facts import BY_NAME, MAYBE, ONCE, PRODUCTION, TESTS

LIVE, POSSIBLE, TESTED, POSSIBLE_IN_TESTS, NEVER = range(5)
"""The rounds of the search. Each goes on from all that the earlier ones have reached."""


class Search:
    """The facts that hold, and why."""

    def __init__(self, parts: Iterable[Mapping[str, str]], only_live: bool = False) -> None:
        """Each part has, for some facts, those that follow, with spaces between them."""
        self._follows: dict[str, list[str]] = defaultdict(list)
        for part in parts:
            for fact, rest in part.items():
                self._follows[fact].append(rest)
        self.rounds: dict[str, int] = {}
        """This has the round that reached each fact."""
        self.causes: dict[str, str] = {}
        self._waiting: dict[str, list[str]] = defaultdict(list)
        self._doubts: list[str] = []
        for root, number in (PRODUCTION, LIVE), (TESTS, TESTED):
            self.rounds[root] = number
            self._spread([root], number)
            if only_live:
                break
            self._spread(self._doubts, number + 1)
            self._doubts = []

    def add(self, part: Mapping[str, str]) -> None:
        """Go on with more implications, if `only_live`. The chains may not be the shortest."""
        for fact, rest in part.items():
            self._follows[fact].append(rest)
        self._spread([fact for fact in part if fact in self.rounds], LIVE)

    def _spread(self, queue: list[str], number: int) -> None:
        """Go breadth first, so that chains are short. The queue grows as it is read."""
        rounds, causes, waiting = self.rounds, self.causes, self._waiting
        takes_doubts = queue is self._doubts
        for fact in queue:
            if (mark := fact[0]) == ONCE:
                _, condition, rest = fact.split(ONCE, 2)
                if condition not in rounds:
                    waiting[condition].append(fact)
                    continue
                following = [rest]
            elif mark == MAYBE and not takes_doubts:
                self._doubts.append(fact)
                continue
            elif mark in (MAYBE, BY_NAME):
                following = [fact[1:]]
            else:
                following = " ".join(self._follows.get(fact, ())).split()
            for other in following:
                if other not in rounds:
                    rounds[other], causes[other] = number, fact
                    queue.append(other)
            if fact in waiting:
                queue += waiting.pop(fact)
