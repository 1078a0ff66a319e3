"""Suggests rules that hold today, from a project's imports and the usual names of its folders."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from godeps.adoption.existing_layers import likely_layers
from godeps.adoption.project_folders import ProjectFolders
from godeps.sources.tree import below, join, parent

_LONGEST_LIST = 8
_FEW = 3
_DOMAIN = ("domain", "entity", "entities", "model", "models")
_HANDLERS = ("controller", "controllers", "handler", "handlers", "ports", "transport", "delivery")
_STORAGE = ("repo", "repos", "repository", "repositories", "adapters", "persistence", "dao")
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


class Suggestion(NamedTuple):
    """A rule as the config would have it."""

    name: str
    lists: dict[str, Sequence[str]]
    reason: str


def suggest_rules(project: ProjectFolders) -> list[Suggestion]:
    """Return at most one rule of each kind."""
    kinds = _pure_core, _handlers_not_storage, _databases, _independent_peers, _outermost, _layers
    return [found for kind in kinds if (found := next(kind(project), None))]


def _pure_core(project: ProjectFolders) -> Iterator[Suggestion]:
    """Suggest that the domain gains no import, or else that a much used component gains none."""
    domain = set().union(*project.trees_named(_DOMAIN).values()) - _side_code(project)
    outside = {p for f in domain for p in project.outside[f] if not project.index.is_standard(p)}
    modules = sorted({*map(project.module_pattern, outside)})
    allowed = ["std", *project.selectors(project.imported_by(domain)), *modules]
    if domain and max(len(allowed), len(sources := project.selectors(domain))) <= _LONGEST_LIST:
        reason = "The domain takes on no new dependency"
        yield Suggestion("pure-domain", {"from": sources, "only": allowed}, reason)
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
    outer = _side_code(project).union(*project.trees_named(_FRONT_ENDS).values())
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
        yield Suggestion(
            "core-stands-alone",
            {"from": ["own", *(f"!{name}" for name in sorted(free))], "deny": sorted(names)},
            "Front ends, tests and tools use the rest of the project, never the reverse",
        )


def _handlers_not_storage(project: ProjectFolders) -> Iterator[Suggestion]:
    storage = set().union(*project.trees_named(_STORAGE).values())
    trees = project.trees_named(_HANDLERS).values()
    handlers = set().union(*(t for t in trees if storage.isdisjoint(project.imported_by(t))))
    sources, targets = project.selectors(handlers - storage), project.selectors(storage - handlers)
    if sources and targets and max(len(sources), len(targets)) <= _LONGEST_LIST:
        reason = "Handlers reach storage through the application's own logic"
        yield Suggestion("handlers-not-storage", {"from": sources, "deny": targets}, reason)


def _databases(project: ProjectFolders) -> Iterator[Suggestion]:
    users, drivers = set(), {"database/sql/..."}
    for folder, paths in project.outside.items():
        for path in paths:
            if any(below(path, driver) is not None for driver in _DATABASES):
                users.add(project.component_of[folder])
                drivers.update(
                    () if project.index.is_standard(path) else [project.module_pattern(path)]
                )
    # Storage code may have used a wrapper so far, but it is where a driver belongs.
    storage = set().union(*project.trees_named(_STORAGE).values())
    if users:
        users |= {found.name for found in project.components if storage.issuperset(found.folders)}
    if 0 < len(users) <= min(_LONGEST_LIST, len(project.components) // 2):
        lists = {"from": ["own", *(f"!{name}" for name in sorted(users))], "deny": sorted(drivers)}
        yield Suggestion(
            "database-access", dict(lists), "Queries stay in the code that has them now"
        )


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
            for folder, peer in peer_of.items()
            for target in project.folders[folder].imports
            if peer_of.get(target, peer) != peer
        }
        if (
            len(set(peer_of.values()) - shared) > max(1, len(shared))
            and len(shared) < _LONGEST_LIST
        ):
            items = [f"./{top}/*/...", *(f"!./{join(top, peer)}/..." for peer in sorted(shared))]
            reason = "Each can be changed or removed without the others"
            name = _word(top) if _word(top) in _PEERS else "modules"
            yield Suggestion(f"{name}-apart", {"independent": items}, reason)


def _layers(project: ProjectFolders) -> Iterator[Suggestion]:
    roles = *_DOMAIN, *_HANDLERS, *_STORAGE, "app", "application", "service", "usecase"
    if len(layers := likely_layers(project, roles, _side_code(project), _LONGEST_LIST)) >= _FEW:
        yield Suggestion("layers", {"layers": layers}, "Each layer uses only the layers below it")


def _side_code(project: ProjectFolders) -> set[str]:
    return set().union(*project.trees_named(_SIDE_CODE).values())


def _word(name: str) -> str:
    return "-".join(name.rpartition("/")[2].replace(",", " ").split())
