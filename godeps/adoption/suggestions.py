"""Suggests rules that hold today, from a project's imports and the usual names of its folders."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

from godeps.adoption.overview import ProjectOverview
from godeps.analysis.cycles.tangles import Pair, on_cycles
from godeps.sources.tree import below, join

_LONGEST_LIST = 8
_DOMAIN = ("domain", "entity", "entities", "model", "models")
_HANDLERS = ("controller", "controllers", "handler", "handlers", "ports", "transport", "delivery")
_STORAGE = ("repo", "repos", "repository", "repositories", "adapters", "persistence", "dao")
_PEERS = ("services", "apps", "modules", "plugins", "providers", "drivers", "features")
_DATABASES = (
    "database/sql", "cloud.google.com/go/firestore", "entgo.io/ent", "github.com/go-redis",
    "github.com/go-sql-driver", "github.com/jackc", "github.com/jmoiron/sqlx", "github.com/lib/pq",
    "github.com/mattn/go-sqlite3", "github.com/redis", "github.com/uptrace/bun", "go.mongodb.org",
    "gorm.io", "modernc.org/sqlite",
)  # fmt: skip


class Suggestion(NamedTuple):
    """A rule as the config would have it."""

    name: str
    lists: dict[str, Sequence[str | Sequence[str]]]
    reason: str


def suggest_rules(project: ProjectOverview) -> list[Suggestion]:
    """Return at most one rule of each kind."""
    kinds = _pure_core, _handlers_not_storage, _databases, _independent_peers, _layers
    return [found for kind in kinds if (found := next(kind(project), None))]


def _pure_core(project: ProjectOverview) -> Iterator[Suggestion]:
    """The domain, or else a component that many others use, stays with the imports that it has."""
    users = Counter(
        name
        for found in project.components
        for name in {project.component_of[f] for f in project.imported_by(found.folders)}
    )
    named = project.trees_named(_DOMAIN)
    candidates = [("domain", set().union(*named.values()))] if named else []
    for found in sorted(project.components, key=lambda found: -users[found.name]):
        if users[found.name] > 1:
            candidates.append((found.name, set(found.folders)))
    for name, folders in candidates:
        outside = {
            p for f in folders for p in project.outside[f] if not project.index.is_standard(p)
        }
        modules = sorted({*map(project.module_pattern, outside)})
        allowed = ["std", *project.selectors(project.imported_by(folders)), *modules]
        if max(len(allowed), len(sources := project.selectors(folders))) <= _LONGEST_LIST:
            reason = "Much depends on this code, so it takes on no new dependency"
            yield Suggestion(f"pure-{_word(name)}", {"from": sources, "only": allowed}, reason)


def _handlers_not_storage(project: ProjectOverview) -> Iterator[Suggestion]:
    storage = set().union(*project.trees_named(_STORAGE).values())
    trees = project.trees_named(_HANDLERS).values()
    handlers = set().union(*(t for t in trees if storage.isdisjoint(project.imported_by(t))))
    sources, targets = project.selectors(handlers - storage), project.selectors(storage - handlers)
    if sources and targets and max(len(sources), len(targets)) <= _LONGEST_LIST:
        reason = "Handlers reach storage through the application's own logic"
        yield Suggestion("handlers-not-storage", {"from": sources, "deny": targets}, reason)


def _databases(project: ProjectOverview) -> Iterator[Suggestion]:
    users, drivers = set(), {"database/sql/..."}
    for folder, paths in project.outside.items():
        for path in paths:
            if any(below(path, driver) is not None for driver in _DATABASES):
                users.add(project.component_of[folder])
                drivers.update(
                    () if project.index.is_standard(path) else [project.module_pattern(path)]
                )
    if 0 < len(users) <= min(_LONGEST_LIST, len(project.components) // 2):
        lists = {"from": ["own", *(f"!{name}" for name in sorted(users))], "deny": sorted(drivers)}
        yield Suggestion(
            "database-access", dict(lists), "Queries stay in the code that has them now"
        )


def _independent_peers(project: ProjectOverview) -> Iterator[Suggestion]:
    """The folders in `services` or the like stay apart, except for those that others share."""
    trees = project.trees_named(_PEERS)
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
            yield Suggestion(f"{_word(top)}-apart", {"independent": items}, reason)


def _layers(project: ProjectOverview) -> Iterator[Suggestion]:
    """Put each component just above those that it uses. Some on cycles are left in no layer."""
    name_of = project.component_of
    pairs = {
        (name_of[folder], name_of[target])
        for folder, found in project.folders.items()
        for target in found.imports
        if name_of[folder] != name_of[target]
    }
    uses = defaultdict(set)
    for source, target in _without_cycles(pairs):
        uses[source].add(target)
    heights: dict[str, int] = {}
    for name in TopologicalSorter(uses).static_order():
        heights[name] = 1 + max((heights[used] for used in uses.get(name, ())), default=-1)
    layers = [sorted(n for n in heights if heights[n] == h) for h in sorted({*heights.values()})]
    if layers[1:]:
        items = [layer if layer[1:] else layer[0] for layer in reversed(layers)]
        reason = "Each layer uses only the layers below it"
        yield Suggestion("layers", {"layers": items}, reason)


def _without_cycles(pairs: set[Pair]) -> set[Pair]:
    """Drop the nodes through which most cycles run, until there is none."""
    while cyclic := on_cycles(pairs):
        leaving, entering = (Counter(ends) for ends in zip(*sorted(cyclic), strict=True))
        dropped = max(leaving, key=lambda node: leaving[node] * entering[node])
        pairs = {pair for pair in pairs if dropped not in pair}
    return pairs


def _word(name: str) -> str:
    return "-".join(name.rpartition("/")[2].replace(",", " ").split())
