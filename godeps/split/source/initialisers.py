"""Finds the declarations that exist only for their side effects at package initialisation."""

from collections.abc import Collection, Iterable, Iterator

from godeps.golang.load.packages import Package
from godeps.golang.stdlib.universe import UNIVERSE
from godeps.golang.types.objects import TypeName
from godeps.golang.types.references import References
from godeps.golang.types.scopes import Scopes
from godeps.split.source.declaration_text import DeclarationText


def initialisers(
    scopes: Scopes, package: Package, texts: Iterable[DeclarationText], used: Collection[str]
) -> Iterator[str]:
    """Yield each `init`, and each unused, unexported variable whose value calls a function."""
    references = References(scopes)
    for text in texts:
        name, decl, file, _ = text
        if decl.keyword == "func" and decl.name == "init" and not decl.receiver:
            yield name
        elif decl.keyword == "var" and name not in used and not name[:1].isupper():
            targets = references.targets(package, file, decl.mentions)
            types = {mention[1] for mention, target in targets if isinstance(target, TypeName)}
            if text.callees() - types - UNIVERSE:
                yield name
