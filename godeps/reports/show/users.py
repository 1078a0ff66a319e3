"""Lists the users of a symbol, grouped so that hundreds of them fit a screen."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from godeps.analysis.multimap import multimap
from godeps.golang.search.symbols import Line
from godeps.graph import Edge, Node
from godeps.reports.document import Block, Code, Heading, Paragraph, Phrase, first_rows, listed
from godeps.reports.names import Names, location
from godeps.reports.show.data import DeclarationProfile
from godeps.wording import counted

_ROWS_PER_TOP = 3
"""The users are what a reader came for, so their lists are longer than the others."""
_ROOM_PER_TOP = 10
_MOST_LINES = 4

_T = TypeVar("_T")
_Key = TypeVar("_Key")


class _Use(NamedTuple):
    user: Node
    file: str
    line: int
    kind: str
    target: Node


class UserLists:
    """Writes the lists about one declaration or member."""

    def __init__(self, nodes: Mapping[str, Node], names: Names, top: int) -> None:
        self._nodes, self._names, self._top = nodes, names, top

    def of_symbol(self, found: DeclarationProfile) -> Iterator[Block]:
        """List the callers, writers and readers, and then the uses that are less sure."""
        is_function = (found.member or found).kind in ("function", "method")
        headings = {"call": "Called by", "write": "Written by", "read": "Read by"}
        headings |= {"read": "Used as a value by"} if is_function else {}
        groups = _grouped(self._uses(found.used_by), lambda use: headings.get(use.kind, "Used by"))
        for heading in (*headings.values(), "Used by"):
            yield from self._list(heading, groups.get(heading, []))
        through = _grouped(self._uses(found.through_interfaces), lambda use: use.target)
        ranked = sorted(through, key=lambda target: (target.external, -len(through[target])))
        for target in ranked[: self._top]:
            way = "May be called through ", self._names.node(target.id), " by"
            yield from self._list(way, through[target])
        if rest := [target.id for target in ranked[self._top :]]:
            yield Heading(f"May be called through {counted(len(rest), 'more interface')}")
            yield first_rows(rest, self._top, lambda target: [self._names.node(target)])
        unnamed = found.through_unnamed_interfaces
        yield from self._lines("May be called through a local or unnamed interface", unnamed)

    def of_type(self, found: DeclarationProfile) -> Iterator[Block]:
        """List the code that uses a type, and for an interface who calls each method."""
        uses = self._uses(found.used_in_code)
        if found.kind != "interface":
            yield from self._list("Used in code by", uses)
            return
        yield from self._list("Named in code by", [u for u in uses if u.target.id == found.id])
        calls = _grouped([u for u in uses if u.target.id != found.id], lambda u: u.user.package)

        def method(node: Node) -> str:
            return node.name.partition(".")[2] if node.owner == found.id else node.name

        def row(package: str) -> Sequence[Phrase]:
            methods = _grouped(calls[package], lambda use: method(use.target))
            ranked = sorted(methods, key=lambda name: (-len(methods[name]), name))
            count = f"{len(methods):,}"
            return self._names.package(package), count, _fitting(ranked, self._top)

        if calls:
            yield Heading(f"Its methods are called by {counted(len(calls), 'package')}")
            ranked = sorted(calls, key=lambda package: (-len(calls[package]), package))
            yield first_rows(ranked, _ROWS_PER_TOP * self._top, row)
        if found.uncalled:
            yield Heading(f"Methods that nobody calls through it: {len(found.uncalled):,}")
            yield Paragraph(listed([method(self._nodes[key]) for key in found.uncalled], 1000))

    def possible(self, found: DeclarationProfile) -> Iterator[Block]:
        heading = "The same name on a value of unknown type"
        return self._lines(heading, found.possible_uses)

    def _uses(self, edges: Iterable[Edge]) -> list[_Use]:
        """Written code comes before generated code."""
        uses = {
            _Use(
                self._nodes[edge.source], site.file, site.line, site.kind, self._nodes[edge.target]
            )
            for edge in edges
            for site in edge.sites
        }
        return sorted(
            uses, key=lambda u: (u.user.generated, u.file, u.line, u.user.id, u.target.id)
        )

    def _list(self, heading: Phrase, uses: Sequence[_Use]) -> Iterator[Block]:
        """Give a row to each user; if they are too many, to each file, or else to each package."""
        if not uses:
            return
        most = _ROWS_PER_TOP * self._top
        users = _grouped(uses, lambda use: use.user)
        files = _grouped(uses, lambda use: use.file)
        packages = _grouped(uses, lambda use: use.user.package)
        lines = len({(use.file, use.line) for use in uses})
        counts = f": {len(users):,}" + f", on {counted(lines, 'line')}" * (lines != len(users))
        counts += f", in {counted(len(packages), 'package')}" * (len(users) > most)
        yield Heading((*([heading] if isinstance(heading, str) else heading), counts))
        if len(users) <= most:
            by_place = _grouped(uses, lambda use: (use.user, use.file)).values()
            yield first_rows([*by_place], most, self._row_of_user)
        elif len(files) <= most:
            yield first_rows([*files.values()], most, self._row_of_file)
        else:
            yield first_rows(sorted(packages.values(), key=_rank), most, self._row_of_package)

    def _row_of_user(self, uses: Sequence[_Use]) -> Sequence[Phrase]:
        return self._names.node(uses[0].user.id), _places([(use.file, use.line) for use in uses])

    def _row_of_file(self, uses: Sequence[_Use]) -> Sequence[Phrase]:
        users = _grouped(uses, lambda use: use.user.name)
        names = [f"{name}:{own[0].line}" for name, own in users.items()]
        return Code(uses[0].file), f"{len(users):,}", _fitting(names, self._top)

    def _row_of_package(self, uses: Sequence[_Use]) -> Sequence[Phrase]:
        names = [*_grouped(uses, lambda use: use.user.name)]
        package = self._names.package(uses[0].user.package)
        return package, f"{len(names):,}", _fitting(names, self._top)

    def _lines(self, heading: str, lines: Sequence[Line]) -> Iterator[Block]:
        if lines:
            yield Heading(f"{heading}: {counted(len(lines), 'line')}")
            files = _grouped([(line.file, line.line) for line in lines], lambda line: line[0])
            yield first_rows([*files.values()], self._top, lambda own: [_places(own)])


def _grouped(items: Iterable[_T], key: Callable[[_T], _Key]) -> dict[_Key, list[_T]]:
    return multimap((key(item), item) for item in items)


def _rank(uses: Sequence[_Use]) -> tuple[bool, int]:
    return uses[0].user.generated, -len({use.user.id for use in uses})


def _places(places: Sequence[tuple[str, int]]) -> Phrase:
    """Write some lines of one file, as in `a.go:3, 7 and 2 more`."""
    (file, first), *others = dict.fromkeys(places)
    return listed([location(file, first), *(str(line) for _, line in others)], _MOST_LINES)


def _fitting(names: Sequence[str], top: int) -> Phrase:
    """List as many names as fit beside the start of a row. A larger `--top` gives more room."""
    widths = accumulate(len(name) + 2 for name in names)
    return listed(names, max(1, sum(width <= _ROOM_PER_TOP * top for width in widths)))
