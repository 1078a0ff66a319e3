"""Lists the members of each node, by which a renamed node can be recognised."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.renames.side import Side
from godeps.golang.facts import split_mentions
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.sources.tree import Excerpt, ancestors


class MemberIndex:
    """Finds the members of the nodes at one level, across the programs of several platforms."""

    def __init__(
        self, programs: Sequence[Program], level: str, components: Mapping[str, str] | None = None
    ) -> None:
        """`components` gives each package's node at the level `component`."""
        self._components = components
        self._programs = programs
        self._level = level

    def members(self, node_id: str) -> frozenset[str]:
        """Return a type's members, a file's declarations, or a package's types and files."""
        return frozenset(self._members.get(node_id, ()))

    def aliases(self) -> dict[str, str]:
        """Map the id of each `type Old = New` or `type Old = pkg.New` to the name `New`."""
        return {
            f"{package.path}.{spec.name}": spec.base[1]
            for program in self._programs
            for package, file in program.selected_files()
            for spec in file.facts.types
            if spec.is_alias and spec.type_kind == "named" and spec.base
        }

    @cached_property
    def packages(self) -> Mapping[str, set[str]]:
        """The selected files of each package, by its import path."""
        files = defaultdict(set)
        for program in self._programs:
            for package, file in program.selected_files():
                files[package.path].add(file.path)
        return dict(files)

    def package_side(self, others: Iterable[str], pairs: Collection[Pair] = ()) -> Side:
        """Describe the packages for `correspondence`, given those that the other revision has."""
        modules = {
            module.prefix
            for program in self._programs
            for folder in program.folders
            if (module := program.modules.own_module(folder))
        }
        return Side(pairs, self.packages.keys() - others, source=self._source, modules=modules)

    def _source(self, path: str) -> str:
        contents = Excerpt.of(self._programs[0].project.tree, sorted(self.packages[path]))
        return "\n".join(content.decode("utf-8-sig", "replace") for _, content in contents.items())

    @cached_property
    def _members(self) -> dict[str, set[str]]:
        members = defaultdict(set)
        for program in self._programs:
            for package, file in program.selected_files():
                for node_id, member in self._memberships(program, package, file):
                    members[node_id].add(member.lower())
        return members

    def _memberships(
        self, program: Program, package: Package, file: SourceFile
    ) -> Iterator[tuple[str, str]]:
        facts = file.facts
        if self._level == "type":
            owned = [(spec.name, spec.mentions) for spec in facts.types]
            # A method that is declared on an alias belongs to the type behind it.
            owned += [(package.owner(m.receiver) or m.receiver, m.mentions) for m in facts.methods]
            for name, mentions in owned:
                members = {member for _, _, _, _, member, _ in split_mentions(mentions)}
                yield from ((f"{package.path}.{name}", member) for member in members if member)
        elif self._level == "file":
            from godeps.golang.syntax.outline import outline

            for content in Excerpt.of(program.project.tree, [file.path]).values():
                shown = program.project.shown(file.path)
                yield from ((shown, declared.name) for declared in outline(content).declared)
        else:
            names = [spec.name for spec in facts.types]
            # A file that is named for its package is renamed along with it.
            if (file_name := file.path.rpartition("/")[2]) != f"{package.name}.go":
                names.append(file_name)
            if self._components is not None:
                yield from ((self._components[package.path], name) for name in names)
                return
            folders = [package.folder] if self._level == "package" else ancestors(package.folder)
            for folder in folders:
                yield from ((program.modules.import_path(folder), name) for name in names)
