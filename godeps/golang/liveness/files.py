"""Checks a file, and turns its declarations into implications."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial

from godeps.golang.build.target import tags_in_name
from godeps.golang.check.checker import Checker
from godeps.golang.check.context import Recording
from godeps.golang.check.files import check_anew, declared_kind, declared_members
from godeps.golang.check.flows import Flows
from godeps.golang.check.loading import LoadedFile
from godeps.golang.check.results import USE_SIZE, Note
from godeps.golang.liveness.directives import build_lines, directives_of, is_for_a_runner
from godeps.golang.liveness.effects import may_have_effects
from godeps.golang.liveness.facts import (
    API,
    BY_NAME,
    COMMENTED_NAME,
    EMPTY,
    GIVEN,
    KEPT,
    MAYBE,
    PRODUCTION,
    REFLECTS_ON_METHODS,
    TESTS,
    UNKNOWN_NAME,
    Implications,
    fact_of,
    member_name,
    once,
    short_hash,
)
from godeps.golang.liveness.known_code import SOURCE_READERS, SUITE_RUNNERS
from godeps.golang.liveness.members import MemberRules
from godeps.golang.liveness.observers import Observers
from godeps.golang.liveness.ports import in_other_builds, promoted_namesakes
from godeps.golang.liveness.summary import IN_TYPE, Listed, Summary, serialise
from godeps.golang.liveness.type_facts import METHOD_REFLECTION, TypeFacts
from godeps.golang.liveness.values import ValueRules
from godeps.golang.scan.lexical import COMMENT
from godeps.golang.scan.skim import Function
from godeps.golang.syntax.outline import Declared
from godeps.golang.types.model import Func, Object, TypeName
from godeps.graph import is_test_file

IN_TESTS = "#test"
"""This follows the fact of an `init` or `_` in a test file, to tell it from the package's."""
_TEST = re.compile(r"(?:Test|Benchmark|Fuzz|Example)(?![a-z])")
_IN_SUITE = re.compile(r"(?:Test|Benchmark|Set[Uu]p|TearDown|(?:Before|After)Test)(?![a-z])")
_BODY = rb"\s*\{(?:\s|%b)*+" % COMMENT
_EMPTY_BODY = re.compile(_BODY + rb"\}")
_IDLE_BODY = re.compile(_BODY + rb"(?:\}|(?:panic|log\.(?:Fatal|Panic)\w*)\(\s*[\"`])")
"""The `main` of a plugin does nothing, or only says that it is not to be run."""
_NAME_FOR_REFLECTION = re.compile(rb'(?:Field|Method)ByName\("(\w+)"\)')
_QUOTED_NAME = re.compile(rb'"(\w+)"')
_IOTA = re.compile(rb"\biota\b")


class Summariser:
    """A job for `CheckedProgram.answers`. It serves one checker, and remembers its conversions."""

    def __init__(self) -> None:
        self._rules: tuple[TypeFacts, ValueRules] | None = None

    def __call__(self, checker: Checker, file: LoadedFile) -> bytes:
        return serialise(self.summary(checker, file, file.declarations))

    def summary(
        self, checker: Checker, file: LoadedFile, declarations: Iterable[tuple[Declared, Object]]
    ) -> Summary:
        """Sum up some declarations of a file. Call it inside `deep_recursion`."""
        if not self._rules:
            self._rules = (facts := TypeFacts(checker)), ValueRules(facts)
        writer = _Writer(file, *self._rules)
        for declared, found in declarations:
            writer.add(declared, found)
        return writer.result()


class _Writer:
    def __init__(self, file: LoadedFile, facts: TypeFacts, values: ValueRules) -> None:
        self._file, self._facts, self._values = file, facts, values
        scope, values.shared = file.scope, {}
        self._follows = Implications()
        self._members = MemberRules(facts, values, self._follows)
        self._listed: list[Listed] = []
        self._named: list[str] = []
        self._notes = [Note("error", code, cause, line) for line, cause, code in file.problems]
        self._package = short_hash(scope.package.key)
        self._is_test = is_test_file(scope.path)
        self._start = TESTS if self._is_test else self._package
        """What runs in this file follows from this fact."""
        self._directives = directives_of(scope.content)
        constraint = build_lines(scope.content)
        self._is_run_by_a_tool = is_for_a_runner(constraint)
        by_name = tags_in_name(scope.path.rpartition("/")[2])
        self._is_optional = bool(constraint or by_name or self._is_test)
        imported = {link.spec.path for link in scope.links}
        self._reads_source = self._is_test and not SOURCE_READERS.isdisjoint(imported)
        self._may_have_suites = self._is_test or not SUITE_RUNNERS.isdisjoint(imported)
        self._observers = Observers(scope.links)
        self._line_breaks = lru_cache(1)(partial(scope.content.count, b"\n"))
        self._groups: dict[int, list[str]] = defaultdict(list)
        self._enumerations = _enumerations(file)

    def add(self, declared: Declared, found: Object) -> None:
        recording = Recording(self._notes, flows=(flows := Flows()))
        checked, tree = check_anew(self._facts.checker, self._file, declared, found, recording)
        fact = self._fact(declared, found)
        last_line = declared.first_line + self._line_breaks(declared.start, declared.end)
        self._listed.append((fact, declared_kind(declared, checked), declared.line, last_line))
        following = self._follows[fact]
        if isinstance(checked, TypeName):
            self._add_type(fact, checked, recording)
        else:  # Rule 8.
            following += map(self._facts.__getitem__, dict.fromkeys(recording.uses[::USE_SIZE]))
            self._add_value(fact, declared, checked, found)
        for start, args in flows.passed:
            first = self._observers.first_observed(tree.code if tree else b"", start)
            following += self._values.passed(args[:first], args[first:])
        following += self._values.implied(flows)
        for name in dict.fromkeys(use.name for use in recording.unresolved):  # Rule 17.
            following.append(UNKNOWN_NAME + member_name(name, self._file.scope.package.key))
            meant = self._file.scope.lookup(name)
            if meant and meant.symbol and self._facts.is_own(meant):
                following.append(MAYBE + fact_of(meant.symbol))  # It may be the key of a map.
        following += in_other_builds(self._facts, checked, found)
        self._add_roots(fact, declared, checked)
        if declared.keyword == "var" and tree:
            spec = declared.spec() if _is_in_a_list(declared) else None
            values = spec.own_values() if spec else [tree.root]
            if may_have_effects(self._facts.checker, tree, values, recording):  # Rule 2.
                self._follows[self._start].append(fact)
        self._add_place(fact, declared)

    def result(self) -> Summary:
        follows, package, directives = self._follows, self._package, self._directives
        for first, *others in self._groups.values():  # Rule 10.
            follows[first] += others
            for other in others:
                follows[other].append(first)
        follows[self._start] += directives.named(package)
        scope = self._file.scope
        for name in _NAME_FOR_REFLECTION.findall(scope.content):  # Rule 17.
            follows[self._start].append(
                UNKNOWN_NAME + member_name(name.decode(), scope.package.key)
            )
        for name in _QUOTED_NAME.findall(scope.content) if self._reads_source else ():
            named = f"{package}.{name.decode()}"
            follows[self._start] += MAYBE + named, MAYBE + KEPT + named
        follows[KEPT + short_hash(self._file.scope.path)] += (fact for fact, *_ in self._listed)
        joined, shared = follows.joined(), self._values.shared
        # An interface needs the name even if nothing live converts to it or calls its method.
        required = re.findall(rf"{BY_NAME}(\S+)", " ".join(shared.values()))
        foreign = {
            fact
            for user in {listed[0] for listed in self._listed}
            for fact in follows[user]
            if fact[8:9] == "." and fact[:8] != package
        }
        named = " ".join(sorted({*self._named, *required, *foreign}))
        errors = [note for note in dict.fromkeys(self._notes) if note.severity == "error"]
        return Summary(self._listed, joined, shared, named, directives.targets, errors)

    def _fact(self, declared: Declared, found: Object) -> str:
        if found.symbol:
            return fact_of(found.symbol)
        if declared.receiver:
            return f"{self._package}.{declared.receiver.type_name}.{declared.name}"
        if declared.piece.start in self._enumerations:  # This `_` only skips a value.
            return f"{self._package}._#{short_hash(self._file.scope.path)}{declared.piece.start}"
        return f"{self._package}.{declared.name}{IN_TESTS * self._is_test}"

    def _add_type(self, fact: str, name: TypeName, recording: Recording) -> None:
        """What a field or an interface's method names is needed only if that member is."""
        follows = self._follows
        used: dict[str | None, list[str]] = defaultdict(list)
        for symbol, holder in zip(
            recording.uses[::USE_SIZE], recording.uses[2::USE_SIZE], strict=True
        ):
            used[holder.member].append(self._facts[symbol])
            if holder.kind == "embed" and holder.member:  # The field has the type's name.
                self._named.append(self._facts[symbol])
        listed = set()
        for (member, kind, line, holder), place in declared_members(name):
            listed.add(holder)
            follows[own := f"{fact}.{member}"] += used[holder]
            last_line = line + self._line_breaks(place.offset, place.end)
            self._listed.append((own, IN_TYPE + kind, line, last_line))
            if line in self._directives.kept_lines:
                follows[PRODUCTION] += self._package, BY_NAME + own
        follows[fact] += (each for holder in used if holder not in listed for each in used[holder])
        follows[COMMENTED_NAME + name.name].append(MAYBE + fact)  # Rule 6.
        self._members.add_type(fact, name)

    def _add_value(self, fact: str, declared: Declared, checked: Object, found: Object) -> None:
        follows = self._follows
        if declared.receiver and isinstance(checked, Func):
            self._add_method(owner := fact.rpartition(".")[0], fact, checked)
            if self._may_have_suites and _IN_SUITE.match(checked.name):  # Rule 3.
                follows[GIVEN + owner].append(once(TESTS, BY_NAME + fact))
            if _has_body(declared, _EMPTY_BODY):  # Rule 13.
                follows[PRODUCTION].append(EMPTY + fact)
            if self._is_optional:
                follows[fact] += promoted_namesakes(self._facts, found)
            if checked.name in METHOD_REFLECTION.get(self._file.scope.package.path, ()):
                follows[fact].append(REFLECTS_ON_METHODS)  # The project is Go itself.
        elif checked.is_exported:  # Rule 4.
            types = self._facts.within(checked.known_type)
            for param in getattr(checked.known_type, "type_params", ()):
                types = [*types, *self._facts.within(param.constraint)]
            follows[API + fact] += BY_NAME + fact, *(API + each for each in types)

    def _add_method(self, owner: str, fact: str, method: Func) -> None:
        """Rule 3: only the tests have a method that a test file adds to a type of the package."""
        home = self._file.scope.package.objects.get(owner.rpartition(".")[2])
        if not (self._is_test and home and home.place and not is_test_file(home.place.file)):
            self._members.add_method(owner, method)
            return
        MemberRules(self._facts, self._values, own := Implications()).add_method(owner, method)
        self._follows[fact] += own.pop(fact)
        self._follows[TESTS] += (once(key, each) for key, rest in own.items() for each in rest)

    def _add_roots(self, fact: str, declared: Declared, checked: Object) -> None:
        follows, name, directives = self._follows, declared.name, self._directives
        is_function = declared.keyword == "func" and not declared.receiver
        is_program = self._file.scope.package.name == "main"
        is_blank = name == "_" and declared.piece.start not in self._enumerations
        running = follows[self._start]
        if name == "_" and declared.receiver:
            follows[fact.rpartition(".")[0]].append(fact)
        elif is_blank or (is_function and name in ("init", "main" * is_program)):  # Rule 2.
            running.append(fact)
            if name == "main" and _has_body(declared, _IDLE_BODY):  # Rule 5: it may be a plugin.
                running.append(MAYBE + API + self._package)
        elif is_function and self._is_test and _TEST.match(name):  # Rule 3.
            running += fact, *self._subjects(name)
        elif is_function and self._is_run_by_a_tool:  # Rule 5.
            running.append(BY_NAME + fact)
        if checked.is_exported and not (declared.receiver or self._is_test):  # Rule 4.
            follows[API + self._package].append(API + fact)
            running += [API + fact] * self._is_run_by_a_tool
        lines = declared.piece.line, declared.first_line
        root = TESTS if self._is_test else PRODUCTION
        if not directives.kept_lines.isdisjoint(lines):  # Rule 6.
            follows[root] += self._package, BY_NAME + fact, KEPT + fact
        running += [BY_NAME + fact] * (lines[0] in directives.exported_lines)
        if not directives.doubted_lines.isdisjoint(lines):
            follows[root] += MAYBE + self._package, MAYBE + fact, MAYBE + KEPT + fact

    def _subjects(self, name: str) -> list[str]:
        """Return what `ExampleT_Method` documents, which `go vet` wants to exist."""
        if not name.startswith("Example"):
            return []
        subject, _, rest = name.removeprefix("Example").partition("_")
        package = short_hash(self._file.scope.package.key.removesuffix("_test"))
        facts = f"{package}.{subject}", f"{package}.{subject}.{rest.partition('_')[0]}"
        return [BY_NAME + fact for fact in facts]

    def _add_place(self, fact: str, declared: Declared) -> None:
        if declared.keyword == "type" or not _is_in_a_list(declared):
            return
        if declared.piece.start in self._enumerations:
            self._groups[declared.piece.start].append(fact)
            self._named.append(fact)
        elif (spec := declared.spec()) and 0 < len(spec.values) < spec.names:
            self._groups[declared.start].append(fact)


def _is_in_a_list(declared: Declared) -> bool:
    """Tell whether its declaration may have other names. Its syntax is then at hand."""
    return declared.start != declared.piece.start


def _has_body(function: Declared, body: re.Pattern[bytes]) -> bool:
    piece = function.piece
    return isinstance(piece, Function) and bool(body.match(piece.rest, piece.signature_size))


def _enumerations(file: LoadedFile) -> set[int]:
    """Return where the groups start in which a constant's value rests on its place."""
    found = set()
    for declared, _ in file.declarations:
        spec = declared.spec() if declared.keyword == "const" and _is_in_a_list(declared) else None
        if spec and (
            not spec.node.child_by_field_name("value") or _IOTA.search(spec.node.text or b"")
        ):
            found.add(declared.piece.start)
    return found & {
        declared.piece.start for declared, _ in file.declarations if declared.name != "_"
    }
