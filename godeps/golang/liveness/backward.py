"""Asks about one declaration, and checks only the code that may lead to it.

It sums up the declarations that have the name, then those that have theirs, and so on. These give
some of the implications of the whole program, so a chain among them is one of the whole too.
"""

from collections import defaultdict, deque
from collections.abc import Container, Iterator
from functools import cache, cached_property, partial
from heapq import heappop, heappush, heapreplace
from itertools import count

from godeps.golang.check.kept_results import KeptResults
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import key_of
from godeps.golang.check.spots import word_spots
from godeps.golang.liveness.analysis import own_packages
from godeps.golang.liveness.chains import Verdict, verdict
from godeps.golang.liveness.declarations import Declaration, declarations_in
from godeps.golang.liveness.directives import may_have_directives
from godeps.golang.liveness.facts import BY_NAME, MAYBE, ONCE, PRODUCTION, fact_of, short_hash
from godeps.golang.liveness.files import Summariser
from godeps.golang.liveness.other_files import OtherFiles
from godeps.golang.liveness.roots import package_roots, plugin_roots
from godeps.golang.liveness.search import LIVE, NEVER, Search
from godeps.golang.liveness.summary import deserialise, serialise
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.syntax.outline import Declared, outline
from godeps.golang.types.model import Symbol
from godeps.graph import is_test_file

_MOST_BYTES = 400 << 10
_MOST_TURNS = 150
_BYTES_PER_TURN = 4 << 10
_FAR = 20

_Batch = tuple[Package, SourceFile, list[Declared]]


class BackwardSearch:
    """One question. Use it inside `deep_recursion`."""

    def __init__(self, checked: CheckedProgram, public: Container[str], symbol: Symbol) -> None:
        self._checked, self._program, self._symbol = checked, checked.program, symbol
        self._fact, self._summariser = fact_of(symbol), Summariser()
        self._read = cache(checked.read)
        self._kept = KeptResults(checked.sources, checked.checker, ["live", symbol])
        self._parts = [package_roots(self._program, self._program.packages, public).joined()]
        self._live = Search(self._parts, only_live=True)
        self._depths = _depths(self._live, self._program.packages)
        self._known: dict[str, Declaration] = {}
        self._owners: dict[str, str] = {}
        self._before: dict[str, list[str]] = defaultdict(list)
        """This has for each fact those that it may follow from."""
        self._done: set[tuple[str, int]] = set()
        self._bytes, self._order = 0, count(0, -1)
        self.is_cut_short = False
        self._leading: dict[str, Declaration] = {}

    def quick(self) -> Verdict | None:
        """Return the verdict if a short search finds it live. The program may be any part."""
        self._run(with_tests=False)
        self._kept.save()
        if self._fact not in self._live.rounds:
            return None
        return self._verdict(Search(self._parts))._replace(rests_on_more=False)

    def thorough(self) -> Verdict | None:
        """Return the verdict if a short search settles it. The program must be the whole."""
        packages = own_packages(self._checked)
        files = [(package, file) for package in packages for file in package.files]
        if packages != self._program.packages or any(file.facts.problems for _, file in files):
            return None
        others = OtherFiles(self._program, packages, self._read)
        for package, file in files:
            if may_have_directives(content := self._read(file.path)):
                others.add_comments(package, file, content)
        self._live.add(named := others.follows.joined())
        self._run(with_tests=True)
        search = Search([*self._parts, named])
        is_complete = not self.is_cut_short and self._fact in self._known
        number = search.rounds.get(self._fact, NEVER)
        # A conversion keeps a member without naming it, but no more than it keeps the type.
        owners = (search.rounds.get(d.owner, NEVER) for d in self._leading.values() if d.owner)
        is_settled = is_complete and all(owner >= number for owner in owners)
        return self._verdict(search) if number == LIVE or is_settled else None

    def _verdict(self, search: Search) -> Verdict:
        return verdict(self._fact, search, self._known, self._program.project)

    def _run(self, with_tests: bool) -> None:
        """Follow the most promising name, a few declarations at a time."""
        self._add_symbol(self._symbol)
        turns: list[tuple[float, int, Iterator[_Batch]]] = []
        for _ in range(_MOST_TURNS):
            for found in list(self._newly_leading()):
                if found.package.name == "main" and found.name[0].isupper():
                    self._add_plugin(found.package)
                batches = self._naming(found, with_tests)
                heappush(turns, (self._distance(found), next(self._order), batches))
            if self._fact in self._live.rounds or self._bytes > _MOST_BYTES:
                break
            while turns and not (batch := next(turns[0][2], None)):
                heappop(turns)
            if not turns:
                return
            heapreplace(turns, (turns[0][0] + 1, *turns[0][1:]))
            assert batch
            self._add(*batch)
        self.is_cut_short = True

    def _distance(self, found: Declaration) -> float:
        """Guess how far a declaration is from a root. The uses of a function are the plainest."""
        by_kind = {"function": 0, "var": 0, "method": 1, "field": 3}.get(found.kind, 2)
        is_exported = found.name.rpartition(".")[2][0].isupper()
        penalty = _FAR * is_test_file(found.file.path) + by_kind - is_exported
        return 2 * self._depths.get(found.package, _FAR) + penalty

    def _newly_leading(self) -> Iterator[Declaration]:
        """Yield the declarations that may lead to the one in question."""
        seen, known, owners = {self._fact}, self._known, self._owners
        for fact in (queue := [self._fact]):
            found = known.get(fact[2:] if fact[1:2] == ":" else fact)
            if found and found.fact not in self._leading:
                self._leading[found.fact] = found
                yield found
            for other in (*self._before.get(fact, ()), owners[found.fact] if found else ""):
                # Whatever has a value of a type rests on code that names the type.
                if other not in seen and other and owners.get(other) != fact:
                    seen.add(other)
                    queue.append(other)

    def _naming(self, found: Declaration, with_tests: bool) -> Iterator[_Batch]:
        """Yield the declarations that have the name, those nearest to a root first."""
        name = found.name.rpartition(".")[2]
        packages = [found.package, *(self._importers[found.package] if name[0].isupper() else ())]
        packages.sort(key=lambda package: self._depths.get(package, _FAR))
        for are_tests in (False, True)[: 1 + with_tests] if "@" not in found.name else ():
            for package in packages:
                files = (file for file in package.files if is_test_file(file.path) == are_tests)
                for file in sorted(files, key=lambda file: file is not found.file):
                    yield from (
                        (package, file, batch) for batch in _batches(self._having(file, found))
                    )

    def _having(self, file: SourceFile, found: Declaration) -> Iterator[Declared]:
        name = found.name.rpartition(".")[2]
        content, word = self._read(file.path), name.encode()
        if word not in content:
            return
        spots = deque(word_spots([word], content))
        for declared in outline(content).declared:
            span = declared if declared.keyword == "type" else declared.piece
            while spots and spots[0] < span.start:
                spots.popleft()
            is_example = declared.name.startswith("Example") and name in declared.name
            has_name = is_example or (spots and spots[0] < span.end)
            if has_name and (file.path, declared.offset) not in self._done:
                yield declared

    def _add_plugin(self, package: Package) -> None:
        """Rule 5: the exports of a program may be roots, by what its `main` is."""
        self._add_symbol(Symbol(key_of(package), "main"))
        self._parts.append(part := plugin_roots([package], self._known).joined())
        self._live.add(part)

    def _add_symbol(self, symbol: Symbol) -> None:
        """Add a symbol's own declarations, and those of its type."""
        if package := self._checked.sources.in_tree(symbol.package):
            declared = self._checked.scope(package).declared
            objects = [*declared.get(symbol[1:], ()), *declared.get((symbol.name, ""), ())]
            places = {(found.place.file, found.place.offset) for found in objects if found.place}
            for file in (file for file in package.files if any(file.path == p for p, _ in places)):
                listed = outline(self._read(file.path)).declared
                self._add(package, file, [d for d in listed if (file.path, d.offset) in places])

    def _add(self, package: Package, file: SourceFile, wanted: list[Declared]) -> None:
        offsets = {d.offset for d in wanted if (file.path, d.offset) not in self._done}
        if not offsets:
            return
        self._done.update((file.path, offset) for offset in offsets)
        checker = self._checked.checker
        loaded = checker.files(self._checked.sources.add(package))[file.path]
        # The names of a group may keep each other.
        groups = {d.piece.start for d in wanted if d.keyword in ("const", "var")}
        chosen = [
            p for p in loaded.declarations if p[0].offset in offsets or p[0].piece.start in groups
        ]
        self._done.update((file.path, declared.offset) for declared, _ in chosen)
        self._bytes += sum(declared.end - declared.start for declared, _ in chosen)
        work = partial(self._summariser.summary, checker, loaded, chosen)
        part_of_file = [declared.offset for declared, _ in chosen]
        summary = deserialise(self._kept.get(loaded, lambda: serialise(work()), part_of_file))
        for found in declarations_in(package, file, summary.listed):
            self._owners[found.fact] = self._known.setdefault(found.fact, found).owner
        for part in summary.follows, summary.shared:
            self._parts.append(part)
            self._live.add(part)
            for fact, rest in part.items():
                for following in rest.split():
                    *conditions, last = following.replace(ONCE, " ").split()
                    self._before[last.lstrip(MAYBE + BY_NAME)] += *conditions, fact
        for _, found_object in chosen:
            if found_object.symbol and found_object.symbol.member:
                self._add_symbol(found_object.symbol._replace(member=""))

    @cached_property
    def _importers(self) -> dict[Package, list[Package]]:
        found, modules = defaultdict(list), self._program.modules
        for package in self._program.packages:
            for folder in {*modules.folders_of(package.all_imports, package.folder).values()}:
                found[self._program.packages_in(folder)[0]].append(package)
        return found


def _depths(search: Search, packages: list[Package]) -> dict[Package, int]:
    """Return how many imports lie between a root and each package that production links."""
    depths = {PRODUCTION: -1}
    for fact, cause in search.causes.items():
        depths[fact] = depths[cause] + 1
    facts = ((package, short_hash(key_of(package))) for package in packages)
    return {package: depths[fact] for package, fact in facts if fact in depths}


def _batches(declarations: Iterator[Declared]) -> Iterator[list[Declared]]:
    batch, size = [], 0
    for declared in declarations:
        batch.append(declared)
        if (size := size + declared.end - declared.start) > _BYTES_PER_TURN:
            yield batch
            batch, size = [], 0
    yield from filter(None, [batch])
