"""Resolves the name of a function, variable, constant, field or method, with no graph of them all.

Use it inside `deep_recursion`.
"""

from collections.abc import Iterable, Iterator

from godeps.errors import GodepsError, did_you_mean
from godeps.golang.check.sources import is_absent, key_of
from godeps.golang.check.spots import Words
from godeps.golang.search.symbols import SymbolSearch
from godeps.golang.syntax.outline import outline
from godeps.golang.types.lookup import embeddings, own_members
from godeps.golang.types.model import (
    Interface,
    Named,
    Object,
    Symbol,
    Type,
    TypeName,
    Var,
    pointed_at,
)
from godeps.graph import Graph, Node
from godeps.query.resolver import matching_packages, only
from godeps.query.spellings import matching_nodes, owner_and_member, plain_spelling
from godeps.query.subject import Subject


def find_own_type(search: SymbolSearch, name: str) -> Subject | None:
    """Return the project's one type with this name, whose node is then in `search.nodes`."""
    return _one(search, _own_types(search, plain_spelling(name).removeprefix("*")), name)


def find_symbol(search: SymbolSearch, packages: Graph, name: str) -> Subject | None:
    """Return the project's function, variable or constant, or whatever a qualified name gives.

    `packages` has the outside ones too.
    """
    owner, word = owner_and_member(name.removeprefix("*"))
    if not word.isidentifier():
        return None
    if not owner:
        return _one(search, _values(search, word), name)
    owners = _own_types(search, owner)
    # The full path `errors` comes first, but `errors.Wrap` is that of github.com/pkg/errors.
    for homes in matching_packages(packages, owner), [p for p in packages.nodes if p.name == owner]:
        if values := [found for home in homes if (found := _declared(search, home, word))]:
            break
    if values and not (owners and all(home.external for home in homes)):
        return _one(search, values, name)
    qualifier, _, type_name = owner.rpartition(".")
    if not owners and qualifier:
        outside = (_declared(search, p, type_name) for p in matching_packages(packages, qualifier))
        owners = [symbol for symbol in outside if symbol]
    # Of several types with this name, only one may have the member.
    having = [symbol for symbol in owners if owners[1:] and _has(search, symbol, word)]
    if having[1:]:
        return _one(search, (_member(search, search.node(each), word) for each in having), name)
    if (owners[1:] and not having) or not (holder := _one(search, having or owners, owner)):
        return None
    asked = search.nodes[holder.ids[0]]
    member = search.node(_member(search, asked, word))
    note = f"{asked.name} gets {word} from {member.owner}" if member.owner != asked.id else None
    return Subject((member.id,), is_exact=True, note=note)


def find_member(search: SymbolSearch, packages: Graph, name: str) -> Subject | None:
    """Return the project's one field or method with this name, which may give only its package."""
    owner, word = owner_and_member(name)
    members = members_named(search, word) if word.isidentifier() else ()
    homes = {home.id for home in matching_packages(packages, owner)} if owner else None
    wanted = (found for found in members if homes is None or search.node(found).package in homes)
    return _one(search, wanted, name) if homes is None or homes else None


def _one(search: SymbolSearch, symbols: Iterable[Symbol], name: str) -> Subject | None:
    nodes = sorted({search.node(symbol) for symbol in symbols}, key=lambda node: node.id)
    graph = Graph(nodes=tuple(nodes), edges=(), level="symbol")
    return Subject((only(graph, nodes, name).id,), is_exact=True) if nodes else None


def _own_types(search: SymbolSearch, name: str) -> list[Symbol]:
    """The facts are enough to tell which of the project's types a name may mean."""
    word = name.rpartition(".")[2]
    declaring = {p.path: p for p in search.program.packages if word in p.types}
    nodes = tuple(
        Node(id=f"{path}.{word}", name=word, package=path, package_name=found.name, kind="unknown")
        for path, found in declaring.items()
        if found.types[word][1].selected
    )
    matching = matching_nodes(Graph(nodes=nodes, edges=()), name)
    return [Symbol(key_of(declaring[node.package]), word) for node in matching]


def _declared(search: SymbolSearch, home: Node, name: str) -> Symbol | None:
    """An absent package is taken to declare each name that some file uses."""
    key = search.package_key(home.id)
    if is_absent(key):
        return Symbol(key, name) if search.files.naming(home.id, name) else None
    found = search.find(Symbol(key, name))
    return found.symbol if found else None


def _values(search: SymbolSearch, name: str) -> Iterator[Symbol]:
    for package, file in search.files.declaring(name):
        if name != "_" and name in outline(search.files.read(file)).positions:
            yield Symbol(key_of(package), name)


def members_named(search: SymbolSearch, name: str) -> Iterator[Symbol]:
    """Yield the project's fields and methods with this name."""
    for package in dict.fromkeys(package for package, _ in search.files.declaring(name)):
        for file in search.checked.checker.files(key_of(package)).values():
            for declared, found in Words(frozenset([name.encode()])).declarations(file):
                if declared.receiver and declared.name == name and found.symbol:
                    yield found.symbol
                elif isinstance(found, TypeName) and (member := _by_name(found.type()).get(name)):
                    yield from filter(None, [member.symbol])


def _has(search: SymbolSearch, owner: Symbol, name: str) -> bool:
    start = search.find(owner)
    levels = embeddings(start.type()) if start else ()
    return any(name in _by_name(at.owner.type) for level in levels for at in level)


def _member(search: SymbolSearch, node: Node, name: str) -> Symbol:
    """Select as Go does: through embeddings, aliases and `type B A`, or else raise GodepsError.

    Unlike Go code, the user may name the unexported members of any package.
    """
    owner, unknown = search.symbol(node), f"no member {name!r} of {node.id} is known"
    if is_absent(owner.package):
        return owner._replace(member=name)
    if not isinstance(start := search.find(owner), TypeName | Var):
        raise GodepsError(f"{unknown}, as it is no type or variable")
    # What an interface embeds is no member in Go, but `show` lists it as one.
    definition = start.definition if isinstance(start, TypeName) else None
    listed = definition.embedded if isinstance(definition, Interface) else ()
    if any(isinstance(inner, Named) and inner.name.name == name for inner in listed):
        return owner._replace(member=name)
    known: set[str] = set()
    absent: list[str] = []
    found_type = start.type()
    for level in embeddings(pointed_at(found_type)):
        tables = [(at, _by_name(at.owner.type)) for at in level]
        if holders := [(at, table[name]) for at, table in tables if name in table]:
            (first, member), ids = holders[0], [_holder_id(member) for _, member in holders]
            if len(ids) > 1 or first.is_repeated:
                again = f"{ids[0]} has it, and is embedded more than once"
                cause = f"{', '.join(ids)} have it" if ids[1:] else again
                raise GodepsError(f"{name!r} is ambiguous in {node.id}: {cause}")
            if not member.symbol:
                raise GodepsError(
                    f"{node.id} gets {name!r} from {ids[0]}, which no package declares"
                )
            return member.symbol
        known.update(other for _, table in tables for other in table)
        named = (at.owner.type for at in level if isinstance(at.owner.type, Named))
        absent += (_id(found.absent) for found in named if found.absent)
    if absent:
        unknown += f", as the source of {', '.join(absent)} is absent"
    raise GodepsError(f"{unknown}; {did_you_mean(name, known)}" if known else unknown)


def _by_name(found: Type) -> dict[str, Object]:
    return {member.name: member for member in own_members(found).values()}


def _holder_id(member: Object) -> str:
    if not member.package:
        return "error"  # It is the only predeclared type with a member.
    return f"{member.package.path}.{member.symbol.name}" if member.symbol else "an unnamed type"


def _id(name: TypeName) -> str:
    return f"{name.package.path}.{name.name}" if name.package else name.name
