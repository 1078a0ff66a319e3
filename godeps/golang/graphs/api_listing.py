"""Lists the API of packages, with each declaration's Go text, so that a diff can compare it."""

import re
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from functools import cache

from godeps.analysis.diff.api import Api, ApiEntry, marked
from godeps.golang.facts import Definition, split_mentions
from godeps.golang.graphs.api import exported_declarations
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.stdlib.definitions import go_text
from godeps.golang.types.canonical import CanonicalTexts, split, value_of
from godeps.golang.types.definitions import Definitions
from godeps.golang.types.exposure import JointExposures
from godeps.golang.types.identity import Environment
from godeps.golang.types.member_tables import Instance, Members, MemberTables, Selected
from godeps.golang.types.objects import TypeName
from godeps.golang.types.promotion import Provider
from godeps.golang.types.visible_mentions import Mentions
from godeps.graph import is_test_file

_PASSING_ON_MEMBERS = ("embed", "alias", "underlying")


class ApiListing:
    """Reads the definitions of only those packages that it is asked about."""

    def __init__(self, program: Program | None) -> None:
        """With no program, there are no packages to ask about."""
        self.packages = {package.path: package for package in program.packages} if program else {}
        if program:
            self._definitions = Definitions(program)
            self._texts = CanonicalTexts(self._definitions)
            self._tables = MemberTables(self._definitions, self._texts)
            self._mentions = Mentions(self._definitions)
            self._member_texts = cache(self._find_member_texts)

    def read(self, paths: Collection[str]) -> list[Package]:
        """Read those of the packages that this revision has, together, and return them."""
        if packages := [self.packages[path] for path in sorted(paths) if path in self.packages]:
            self._definitions.read(packages)
        return packages

    def names(self, path: str) -> frozenset[str]:
        """Return all that a package declares, exported or not."""
        return frozenset(n for p in self.read([path]) for n in self._definitions.in_package(p))

    def api(self, paths: Collection[str]) -> Api:
        """List the API of these packages. Package main and test files have none."""
        if not (packages := self.read(paths)):
            return Api({}, lambda canonical: canonical)
        exported = {
            node_id: defined
            for node_id, defined in exported_declarations(self._definitions, packages).items()
            if not _is_from_test(defined[1])
        }
        entries = {node_id: self._entry(*defined) for node_id, defined in exported.items()}
        exposures = JointExposures(self._mentions, exported).found
        shown = {e.target.id: e.target for e in exposures if e.is_shown and e.has_values}
        for node_id, target in sorted(shown.items()):
            is_listed = target.path in paths and node_id not in entries
            if is_listed and (defined := self._definitions.of_type(target)):
                entries[node_id] = self._entry(*defined)
        return Api(entries, self._texts.without_aliases)

    def method_summaries(self, paths: Collection[str]) -> dict[str, frozenset[Hashable]]:
        """Summarise the methods and embeddings of each type of these packages.

        If no summary differs between two revisions, the same types implement the same interfaces.
        """
        return {
            f"{package.path}.{name}": frozenset(self._summary(definition, env))
            for package in self.read(paths)
            for name, (definition, env) in self._definitions.in_package(package).items()
            if definition.keyword == "type"
        }

    def heirs_of(self, ids: Collection[str]) -> set[str]:
        """Return the packages that may get members from these types, as by embedding them."""
        paths, names = ({node_id.rpartition(".")[i] for node_id in ids} for i in (0, 2))
        if not (ids and self.packages):
            return set()
        return {
            package.path
            for package, imported in self._definitions.program.dependencies.items()
            if any(target.path in paths for target in imported.values())
            and not names.isdisjoint(_passed_on(package))
        }

    def _summary(self, definition: Definition, env: Environment) -> Iterator[Hashable]:
        name, of_type = TypeName(env.path, definition.name, env.package), self._texts.of_type
        methods = self._definitions.methods(name)
        yield from ((method.name, of_type(method.type, its_env)) for method, its_env in methods)
        # A field matters only in that it can hide a promoted method.
        has_embedded = any(member.kind == "embed" for member in definition.members)
        for member in definition.members:
            if member.kind != "field":
                yield member.name, member.kind, of_type(member.type, env)
            elif has_embedded:
                yield member.name
        if definition.type.text or definition.type_parameters.text:
            is_alias = self._definitions.scopes.is_alias(name)
            yield is_alias, of_type(definition.type, env), definition.type_parameters.canonical

    def _entry(self, found: Definition, env: Environment) -> ApiEntry:
        texts, keyword, written = self._texts, found.keyword, found.type.text
        head = f"{keyword} {found.name}{found.type_parameters.text}"
        canonical = f"{keyword}{texts.of_type(found.type_parameters, env)}"
        if keyword == "type":
            return self._type_entry(found, env, head, canonical)
        if keyword == "const":
            text = f"{f'{head} {written}'.rstrip()} = {value_of(found)}"
            canonical += f" {texts.type_of_constant(found, env)} = {texts.of_constant(found, env)}"
        else:
            rest = f" {written}" if written else f" = {found.value}"
            text = head + (written.removeprefix("func") if keyword == "func" else rest)
            canonical += f" {texts.type_of_value(found, env)}"
        return self._placed(text, canonical, env, found.line)

    def _type_entry(self, found: Definition, env: Environment, head: str, start: str) -> ApiEntry:
        name, scopes = TypeName(env.path, found.name, env.package), self._definitions.scopes
        terms = {}
        for term in self._tables.of(name).terms:
            union = self._texts.of_type(term.spec.type, term.env, term.holder.arguments)
            terms[" | ".join(sorted(split(union, " | ")))] = _written(term)
        sign = " = " if scopes.is_alias(name) else " "
        if found.type.text:
            text, canonical = found.type.text, self._texts.of_type(found.type, env)
        else:
            kind = scopes.underlying_kind(name)
            text = kind + (f"{{ {'; '.join(terms.values())} }}" if terms else "")
            canonical = " ".join([kind.replace("interface", "any"), *sorted(terms)])
        if self._tables.of(name).is_sealed:
            text, canonical = f"{text} // has unexported methods", f"{canonical} sealed"
        entry = self._placed(head + sign + text, start + sign + canonical, env, found.line)
        members = Members(name, self._tables.of)

        def member(called: str) -> ApiEntry | None:
            selected = members.get(called)
            is_listed = selected and not _is_from_test(selected.env)
            return self._member_entry(selected, found, env) if selected and is_listed else None

        providers = {
            _provider_text(at): self._member_texts(at.owner.name) for at in members.providers
        }
        is_absent = scopes.is_alias(name) and scopes.underlying_kind(name) == "unknown"
        return replace(entry, member=member, providers=providers, has_unknown_members=is_absent)

    def _find_member_texts(self, name: TypeName) -> dict[str, str]:
        return {
            called: f"{self._canonical(member)} {_is_from_test(member.env)}"
            for called, member in self._tables.of(name).members.items()
            if called[0].isupper()
        }

    def _canonical(self, member: Selected) -> str:
        written = self._texts.of_type(member.spec.type, member.env, member.holder.arguments)
        return f"{'*' * member.needs_pointer}{member.spec.kind} {written}"

    def _member_entry(self, member: Selected, owner: Definition, env: Environment) -> ApiEntry:
        spec, holder, written = member.spec, member.holder, _written(member)
        star = "*" * member.needs_pointer
        if spec.kind != "method":
            text = written if spec.kind == "embed" else f"{spec.name} {written}".rstrip()
        elif member.is_abstract and not holder.through:
            text = spec.name + written.removeprefix("func")
        else:
            text = f"func ({star}{owner.name}) {spec.name}{written.removeprefix('func')}"
        # What the standard library promotes has no place of its own.
        place = (member.env, spec.line) if member.env.file else (env, owner.line)
        return replace(
            self._placed(text, self._canonical(member), *place),
            declared_by=holder.name.id,
            through=holder.through,
            is_abstract=member.is_abstract and not holder.through,
        )

    def _placed(self, text: str, canonical: str, env: Environment, line: int) -> ApiEntry:
        assert env.file
        file = self._definitions.program.project.shown(env.file.path)
        generated = env.file.facts.generated
        return ApiEntry(text=text, canonical=canonical, file=file, line=line, generated=generated)


def _written(member: Selected) -> str:
    """Return a member's type as Go text, which for the standard library has to be made."""
    if member.env.file:
        return member.spec.type.text
    return go_text(member.spec.type.text, lambda name: re.sub(".*/", "", name)).strip("?")


def _provider_text(provider: Provider[Instance]) -> str:
    """Write all about a provider that, with its table, decides what it promotes."""
    (name, arguments, is_pointer, _), depth, is_repeated = provider
    return f"{marked(name.id)}[{', '.join(arguments)}] {depth} {is_pointer} {is_repeated}"


def _is_from_test(env: Environment) -> bool:
    return bool(env.file and is_test_file(env.file.path))


def _passed_on(package: Package) -> Iterator[str]:
    """Yield the names of the types whose members a type of this package may have."""
    for spec, _ in package.types.values():
        yield from (m[1] for m in split_mentions(spec.mentions) if m[3] in _PASSING_ON_MEMBERS)
        yield from (term[0][1] for term in spec.terms if term)
