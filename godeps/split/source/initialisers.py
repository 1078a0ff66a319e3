"""The declarations that exist for what they do when their package is initialised."""

from collections.abc import Collection, Iterable, Iterator

from godeps.golang.load.packages import Package
from godeps.golang.stdlib.packages import UNIVERSE
from godeps.golang.types.references import References
from godeps.golang.types.scopes import Scopes, TypeName
from godeps.split.source.declaration_text import Spelling


def initialisers(
    scopes: Scopes, package: Package, spellings: Iterable[Spelling], used: Collection[str]
) -> Iterator[str]:
    """Each `init`, and each variable that nothing can or does use and whose value makes a call."""
    references = References(scopes)
    for spelling in spellings:
        name, decl, file, _ = spelling
        if decl.keyword == "func" and decl.name == "init" and not decl.receiver:
            yield name
        elif decl.keyword == "var" and name not in used and not name[:1].isupper():
            targets = references.targets(package, file, decl.mentions)
            types = {mention[1] for mention, target in targets if isinstance(target, TypeName)}
            if spelling.callees() - types - UNIVERSE:
                yield name
