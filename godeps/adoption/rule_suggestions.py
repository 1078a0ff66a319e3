"""Suggests rules that hold today, or nearly, from imports and the usual names of folders."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from godeps.adoption.existing_layers import likely_layers
from godeps.adoption.project_folders import ProjectFolders, is_in
from godeps.adoption.testing_code import lists_against_test_helpers, names_of_test_helpers
from godeps.sources.tree import below, join, parent
from godeps.wording import path_tail

_LONGEST_LIST = 8
_FEW = 3
_MOST_EXCEPTIONS = 20
_DOMAIN = ("domain", "entity", "entities", "model", "models")
_HANDLERS = ("controller", "controllers", "handler", "handlers", "ports", "transport", "delivery")
_TRANSPORT = (*_HANDLERS, "grpc", "http", "middleware", "rest", "router", "routes", "server", "web")
_LOGIC = ("application", "core", "domains", "service", "services", "usecase", "usecases")
_STORAGE = ("repo", "repos", "repository", "repositories", "adapters", "persistence", "dao")
_PERHAPS_STORAGE = ("database", "db", "storage", "store")
_UTILITIES = ("common", "constants", "consts", "helper", "helpers", "shared", "util", "utils")
_PEERS = ("services", "apps", "modules", "plugins", "providers", "drivers", "features")
_FRONT_ENDS = ("cli", "cmd", "command", "commands", "ui", "web")
_SIDE_CODE = (
    "contrib", "documentation", "e2e", "example", "examples", "hack", "scripts", "test", "tests",
    "tools",
)  # fmt: skip
_DATABASES = (
    "database/sql", "cloud.google.com/go/firestore", "entgo.io/ent", "github.com/go-redis",
    "github.com/go-sql-driver", "github.com/jackc", "github.com/jmoiron/sqlx", "github.com/lib/pq",
    "github.com/mattn/go-sqlite3", "github.com/redis", "github.com/uptrace/bun", "go.mongodb.org",
    "gorm.io", "modernc.org/sqlite",
)  # fmt: skip
_SOUNDS_LIKE_A_DATABASE = re.compile(r"sql|db\b|\bdb.\b|\b[^f]?orm\b")
# These run queries without database/sql, so they are banned before the project has them.
_QUERY_LIBRARIES = ("github.com/jackc/pgx/...", "github.com/jmoiron/sqlx/...", "gorm.io/gorm/...")
_NO_QUERIES = ("database/sql.ErrNoRows", "database/sql.Null*")
_INFRASTRUCTURE = (
    *_HANDLERS, *_STORAGE, *_PERHAPS_STORAGE, *_FRONT_ENDS, "infra", "infrastructure", "server",
)  # fmt: skip
_NOT_FOR_A_DOMAIN = (
    "github.com/Masterminds/squirrel", "github.com/gin-gonic", "github.com/go-chi",
    "github.com/gofiber", "github.com/gorilla", "github.com/labstack", "google.golang.org/grpc",
)  # fmt: skip


class Suggestion(NamedTuple):
    """A rule as the config would have it."""

    name: str
    lists: dict[str, Sequence[str]]
    reason: str
    may_have_exceptions: bool = False
    """Whether it is worth having even if a few imports break it today."""
    exceptions: int = 0
    uses: bool = False


def suggest_rules(
    project: ProjectFolders, violations: Callable[[Suggestion], int | None]
) -> list[Suggestion]:
    """Return at most one rule of each kind. `violations` gives None if a rule is not sound."""

    def usable(candidates: Iterator[Suggestion]) -> Iterator[Suggestion]:
        for rule in candidates:
            count = violations(rule)
            if count is not None and count <= _MOST_EXCEPTIONS * rule.may_have_exceptions:
                yield rule._replace(exceptions=count)

    kinds = (
        _pure_core, _handlers_not_storage, _logic_not_transport, _databases, _independent_peers,
        _outermost, _no_test_helpers, _layers,
    )  # fmt: skip
    return [found for kind in kinds if (found := next(usable(kind(project)), None))]


def _pure_domain(project: ProjectFolders) -> Iterator[Suggestion]:
    """Allow the domain what it imports today, except storage, transport and its own users."""
    domain = project.folders_in(_DOMAIN) - _side_code(project)
    if not domain:
        return
    impure = domain | project.folders_in(_INFRASTRUCTURE)
    databases = _database_libraries(project)
    with_database, unwanted = (
        project.importing(databases) - domain,
        {*databases, *_NOT_FOR_A_DOMAIN},
    )
    imported = project.imported_by(domain)
    pure = {
        folder
        for folder in imported - impure - with_database
        if project.reached_from([folder]).isdisjoint(domain | with_database)
    }
    # A domain that uses one utility may use the next, unless that has to do with the outside.
    trees = project.trees_named(_UTILITIES).values()
    utilities = set().union(*(t for t in trees if t & imported and t.isdisjoint(domain)))
    outward = impure | project.importing(("net/http", *unwanted))
    unfit = {f for f in utilities if f in outward or project.reached_from([f]) & with_database}
    own = project.selectors(pure | utilities)
    own += (f"!{selector}" for selector in project.selectors(unfit - pure))
    if len(own) > _LONGEST_LIST:
        own = project.selectors(pure)
    modules = {
        project.module_pattern(path)
        for folder in domain
        for path in project.outside[folder]
        if not (project.index.is_standard(path) or is_in(path, unwanted))
    }
    sources = project.selectors(domain)
    if len(sources) <= _LONGEST_LIST and len(own) + len(modules) <= 2 * _LONGEST_LIST:
        allowed = ["std", "!database/sql", "!net/http/...", *own, *sorted(modules)]
        reason = "The domain knows no storage or transport, and takes on no new dependency"
        lists = {"from": sources, "only": allowed}
        yield Suggestion("pure-domain", dict(lists), reason, may_have_exceptions=True)


def _no_test_helpers(project: ProjectFolders) -> Iterator[Suggestion]:
    if lists := lists_against_test_helpers(project, _side_code(project)):
        reason = "Test helpers, and all that they import, stay out of production code"
        yield Suggestion("no-test-helpers", lists, reason, may_have_exceptions=True)


def _pure_core(project: ProjectFolders) -> Iterator[Suggestion]:
    """Suggest a pure domain, or else that a much used component gains no import."""
    yield from _pure_domain(project)
    users = {found.name: project.users_of(set(found.folders)) for found in project.components}
    for found in sorted(project.components, key=lambda found: -len(users[found.name])):
        used = project.selectors(project.imported_by(found.folders))
        is_common = len(users[found.name]) >= max(_FEW, len(project.components) / 3)
        if is_common and len(used) <= _FEW:
            yield Suggestion(
                f"{_word(found.name)}-at-the-bottom",
                {"from": [found.name], "only": ["std", "third-party", *used]},
                "Much of the project imports this code, and would get whatever it imports",
            )


def _outermost(project: ProjectFolders) -> Iterator[Suggestion]:
    """Suggest that the rest of the project never imports commands, tests and tools."""
    outer = _side_code(project) | project.folders_in(_FRONT_ENDS)
    names = {
        c.name for c in project.components if c.name in _FRONT_ENDS or outer.issuperset(c.folders)
    }
    users = {found.name: project.users_of(set(found.folders)) for found in project.components}
    # A user that nothing imports, such as the main package, is not part of the core.
    while used_by_core := {n for n in names if any(users[user] for user in users[n] - names)}:
        names -= used_by_core
    free = names.union(*(users[name] for name in names))
    # Go itself refuses to import a main package.
    names &= {project.component_of[folder] for folder in project.importable}
    if names and len(free) <= min(_LONGEST_LIST, len(project.components) / 2):
        exempt = sorted(free)
        if "cmd" in names and all(below(folder, "cmd") is None for folder in project.folders):
            exempt.append("**/cmd/**")  # The next program will be in ./cmd, and use internal/cmd.
        yield Suggestion(
            "core-stands-alone",
            {"from": ["own", *(f"!{name}" for name in exempt)], "deny": sorted(names)},
            "Front ends, tests and tools use the rest of the project, never the reverse",
        )


def _handlers_not_storage(project: ProjectFolders) -> Iterator[Suggestion]:
    storage = _storage(project)
    trees = project.trees_named(_HANDLERS).values()
    handlers = set().union(*(t for t in trees if storage.isdisjoint(project.imported_by(t))))
    sources, targets = project.selectors(handlers - storage), project.selectors(storage - handlers)
    if sources and targets and max(len(sources), len(targets)) <= _LONGEST_LIST:
        reason = "Handlers reach storage through the application's own logic"
        yield Suggestion("handlers-not-storage", {"from": sources, "deny": targets}, reason)


def _logic_not_transport(project: ProjectFolders) -> Iterator[Suggestion]:
    """Where interfaces join the two, such an import closes no cycle, so only a rule stops it."""

    def named(names: Sequence[str]) -> list[set[str]]:
        """Deeper in a part, a name such as `router` may mean anything."""
        return [set(c.folders) for c in project.components if c.name.rpartition("/")[2] in names]

    transport = set().union(*(c for c in named(_TRANSPORT) if c & project.importable))
    inner = named((*_DOMAIN, *_LOGIC, *_STORAGE, *_PERHAPS_STORAGE))
    apart = set().union(*(c for c in inner if transport.isdisjoint(project.imported_by(c))))
    sources, targets = project.selectors(apart), project.selectors(transport)
    if sources and targets and max(len(sources), len(targets)) <= _LONGEST_LIST:
        reason = "Logic and storage do not depend on how a request arrives"
        yield Suggestion("logic-not-transport", {"from": sources, "deny": targets}, reason)


def _databases(project: ProjectFolders) -> Iterator[Suggestion]:
    users, drivers = set(), {"database/sql/...", *_QUERY_LIBRARIES}
    databases = _database_libraries(project)
    for folder, paths in project.outside.items():
        for path in paths:
            if is_in(path, databases):
                users.add(project.component_of[folder])
                drivers.update(
                    () if project.index.is_standard(path) else [project.module_pattern(path)]
                )
    # Storage code may have used a wrapper so far, but it is where a driver belongs.
    storage = _storage(project)
    if users:
        users |= {found.name for found in project.components if storage.issuperset(found.folders)}
    if 0 < len(users) <= min(_LONGEST_LIST, len(project.components) // 2):
        # Tests fill and empty the database through their helpers.
        helpers = project.folders_in(names_of_test_helpers(project, _side_code(project)))
        users |= {found.name for found in project.components if helpers.issuperset(found.folders)}
        lists: dict[str, Sequence[str]] = {
            "from": ["own", *(f"!{name}" for name in sorted(users))],
            "deny": sorted(drivers),
            "except-names": _NO_QUERIES,
        }
        reason = "Queries stay in the code that has them now"
        yield Suggestion("database-access", lists, reason, may_have_exceptions=True, uses=True)


def _independent_peers(project: ProjectFolders) -> Iterator[Suggestion]:
    """Suggest that sibling modules or services stay apart, except for those that others share."""
    trees = project.trees_named(_PEERS)
    for top, modules in Counter(parent(f) for f in project.module_folders if f).items():
        if top and modules >= _FEW:
            trees[top] = {folder for folder in project.folders if below(folder, top) is not None}
    side_code = _side_code(project)
    trees = {top: folders for top, folders in trees.items() if not folders <= side_code}
    for top in sorted(trees, key=lambda top: (-len(trees[top]), top)):
        peer_of = {f: (below(f, top) or "").partition("/")[0] for f in trees[top] if f != top}
        shared = {
            peer_of[target]
            for peer in set(peer_of.values())
            for target in project.reached_from([f for f in peer_of if peer_of[f] == peer])
            if peer_of.get(target, peer) != peer
        }
        peers = set(peer_of.values()).difference(shared, _SIDE_CODE, ["cmd"])
        # Two folders that the package above them imports are likelier its parts than peers.
        used = {peer_of.get(f) for f in project.imported_by([top])} if top in trees[top] else set()
        are_parts = len(peers) < _FEW and peers <= used
        if len(peers) > max(1, len(shared)) and len(shared) < _LONGEST_LIST and not are_parts:
            items = [f"./{top}/*/...", *(f"!./{join(top, peer)}/..." for peer in sorted(shared))]
            reason = "Each can be changed or removed without the others"
            name = _word(top) if _word(top) in _PEERS else "modules"
            yield Suggestion(f"{name}-apart", {"independent": items}, reason)


def _layers(project: ProjectFolders) -> Iterator[Suggestion]:
    if len(layers := likely_layers(project, _side_code(project), _LONGEST_LIST)) >= _FEW:
        yield Suggestion("layers", {"layers": layers}, "Each layer uses only the layers below it")


def _database_libraries(project: ProjectFolders) -> set[str]:
    """Add the wrappers that no list has, by their name and their use beside a known library."""
    users = project.importing(_DATABASES) - _side_code(project)
    beside = (path for folder in users for path in project.outside[folder])
    modules = (p.removesuffix("/...") for p in map(project.module_pattern, beside) if "..." in p)
    return {*_DATABASES, *(m for m in modules if _SOUNDS_LIKE_A_DATABASE.search(path_tail(m)))}


def _storage(project: ProjectFolders) -> set[str]:
    """A name such as `store` counts only where the code uses a database."""
    with_database = project.importing(_database_libraries(project))
    trees = project.trees_named(_PERHAPS_STORAGE).values()
    return project.folders_in(_STORAGE).union(*(tree for tree in trees if tree & with_database))


def _side_code(project: ProjectFolders) -> set[str]:
    return project.folders_in(_SIDE_CODE)


def _word(name: str) -> str:
    return "-".join(name.rpartition("/")[2].replace(",", " ").split())
