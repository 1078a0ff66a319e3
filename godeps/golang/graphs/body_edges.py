"""Finds the edges between types that only bodies show: `body`, `call`, `read` and `write`."""

from collections.abc import Collection, Iterator

from godeps.golang.check.files import Extent
from godeps.golang.check.results import AS_TYPE, MAY_BE_TYPE, ROLE_MASK, ROLE_NAMES
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.graphs.symbol_table import SymbolTable, in_declaration
from godeps.golang.load.program import Program
from godeps.golang.names.declared_types import DeclaredType
from godeps.golang.types.model import Symbol, deep_recursion
from godeps.graph import USE_KINDS, Node, Site
from godeps.wording import counted


def body_sites(
    program: Program, kinds: Collection[str], external: str
) -> tuple[list[tuple[str, DeclaredType, Site]], dict[str, Node]]:
    """Return each (id of a type, a type that it names in a body or whose member it uses, site).

    With them come the nodes of those from outside, which may be unexported in the standard library.
    """
    with deep_recursion():
        table = SymbolTable(CheckedProgram(program), external, Extent(only_types=True))
        if not set(kinds).isdisjoint(USE_KINDS):
            table.warn_of_unresolved()
        sites = [
            (source, table.type_name(target), site)
            for source, target, site in _sites(table, kinds)
            if table.shown_id((target.package, target.name, ""))
        ]
        return sites, table.outside_nodes(table.outside)


def _sites(table: SymbolTable, kinds: Collection[str]) -> Iterator[tuple[str, Symbol, Site]]:
    undecided: dict[Symbol, tuple[str, int]] = {}
    for own in table.files:
        checked = own.checked
        for name, declared in table.named(own):
            source = f"{own.package.path}.{name}"
            for index, role, holder, line, _ in checked.numbered_uses(declared):
                target = checked.targets[index]
                kind, member = in_declaration(checked.holders[holder])
                if target.member:
                    kind = ROLE_NAMES[role & ROLE_MASK]
                elif kind != "body" or not (role == AS_TYPE or role & MAY_BE_TYPE):
                    continue
                elif target not in table.used_as_types:
                    undecided.setdefault(target, (own.file.path, line))
                    continue
                if kind in kinds and (declared.receiver or not declared.is_nameless):
                    yield source, target, Site(own.shown, line, kind, member)
    if undecided and "body" in kinds:
        (path, line), example = min(
            (at, table.type_name(name).id) for name, at in undecided.items()
        )
        message = (
            f"{counted(len(undecided), 'name')} of absent packages, such as {example}, "
            "may be types or values, so the bodies' uses of them are left out; "
            "`go mod vendor` settles it"
        )
        table.program.log.warn("undecided", message, path, line)
