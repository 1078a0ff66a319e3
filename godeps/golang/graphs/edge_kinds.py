"""Settles the edge kind of the mentions that the parser cannot classify on its own."""

from collections.abc import Iterable

from godeps.golang.facts import Mention
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.names.scopes import Scopes
from godeps.golang.stdlib.universe import PREDECLARED


def with_term_kind(
    term: tuple[Mention, ...], scopes: Scopes, package: Package, file: SourceFile
) -> Iterable[Mention]:
    """Return an interface element's mentions: `embed` for an interface, or else `constraint`."""
    qualifier, name, context, _, _, line = term[0]
    if head := scopes.resolve(package, file, qualifier, name, context, line):
        type_kind = scopes.underlying_kind(head)
    else:
        type_kind = PREDECLARED.get(name, "unknown")
    if type_kind in ("interface", "unknown"):
        return term
    return ((*mention[:3], "constraint", *mention[4:]) for mention in term)
