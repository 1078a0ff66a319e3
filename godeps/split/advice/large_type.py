"""Groups the methods of a type that holds much of a package, since no plan can part them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from godeps.analysis.communities.louvain import louvain
from godeps.split.model.package import Method, PackageModel, is_exported
from godeps.split.plan import LargeType, MethodGroup

_LEAST_SHARE = 0.4
"""A type with less of the lines leaves enough beside it for a plan to be of use."""
_FEWEST_METHODS = 6
_MANY = 8
_SHARE_OF_MANY_USERS = 0.06
_SHARE_OF_MANY_FIELDS = 0.25


def find_large_types(model: PackageModel, part_of: Mapping[str, str]) -> list[LargeType]:
    """Return the types whose methods make up much of the package, each with groups of those."""
    return [
        _grouped(model, name, part_of[name])
        for name in sorted(model.methods, key=lambda name: (-model.lines[name], name))
        if model.lines[name] >= _LEAST_SHARE * model.total_lines
        and len(model.methods[name]) >= _FEWEST_METHODS
    ]


def _grouped(model: PackageModel, name: str, part: str) -> LargeType:
    methods = {method.name: method for method in model.methods[name]}
    users = Counter(field for method in methods.values() for field in method.fields)
    shared = _shared_fields([method for method in methods.values() if method.fields], users)
    group_of = _by_fields([*methods.values()], shared)
    _add_helpers(methods, group_of)
    members: dict[object, list[Method]] = defaultdict(list)
    for method in sorted(methods.values(), key=lambda method: (-method.lines, method.name)):
        # Among those that no field sets apart, the files are the authors' own grouping.
        members[group_of.get(method.name, method.file)].append(method)
    groups = [_group(its, shared, users) for its in members.values()]
    groups.sort(key=lambda group: (not group.fields, -group.lines, group.methods))
    by_use = sorted(shared, key=lambda field: (-users[field], field))
    return LargeType(name, part, model.lines[name], len(methods), tuple(by_use), tuple(groups))


def _shared_fields(methods: Sequence[Method], users: Mapping[str, int]) -> set[str]:
    """Return the fields that would join all groups into one, as a store, lock or logger does.

    Most of the methods use such a field, or many do and it occurs beside many other fields.
    """
    many_users = max(_MANY, len(methods) * _SHARE_OF_MANY_USERS)
    many_fields = max(_MANY, len(users) * _SHARE_OF_MANY_FIELDS)
    beside: dict[str, set[str]] = {f: set() for f, count in users.items() if count >= many_users}
    for method in methods:
        for field in beside.keys() & method.fields:
            beside[field].update(method.fields)
    hubs = {field for field, others in beside.items() if len(others) > many_fields}
    common = {field for field, count in users.items() if count > len(methods) / 2}
    with_common = [method for method in methods if not common.isdisjoint(method.fields)]
    # A few methods that use these fields and no others are simply the largest group.
    is_a_group = len(with_common) <= 2 * _MANY and all(common >= {*m.fields} for m in with_common)
    return hubs if is_a_group else hubs | common


def _by_fields(methods: Sequence[Method], shared: Collection[str]) -> dict[str, int]:
    """Cluster the graph that joins each method to its fields. Leave out those that have none."""
    fields = {m.name: own for m in methods if (own := [f for f in m.fields if f not in shared])}
    names = [*sorted(fields), *sorted({f".{f}" for own in fields.values() for f in own})]
    number = {name: index for index, name in enumerate(names)}
    neighbours: list[list[int]] = [[] for _ in names]
    for method in sorted(fields):
        for field in fields[method]:
            neighbours[number[method]].append(number[f".{field}"])
            neighbours[number[f".{field}"]].append(number[method])
    communities = louvain(neighbours, seed=0) if names else []
    return {method: communities[number[method]] for method in fields}


def _add_helpers(methods: Mapping[str, Method], group_of: dict[str, int]) -> None:
    """Put an unexported method that has no group with its callers, if they are all in one."""
    callers = defaultdict(set)
    for method in methods.values():
        for called in method.calls:
            callers[called].add(method.name)
    for caller in (queue := sorted(group_of)):
        for called in methods[caller].calls:
            is_free = called not in group_of and not is_exported(called)
            if is_free and all(group_of.get(n) == group_of[caller] for n in callers[called]):
                group_of[called] = group_of[caller]
                queue.append(called)


def _group(
    members: Sequence[Method],
    shared: Collection[str],
    users: Mapping[str, int],
) -> MethodGroup:
    used = Counter(field for method in members for field in method.fields if field not in shared)
    fields = sorted(used, key=lambda field: (-used[field] / users[field], -used[field], field))
    names = [method.name for method in members]
    files: Counter[str] = Counter()
    for method in members:
        files[method.file] += method.lines
    return MethodGroup(
        methods=tuple(names),
        lines=files.total(),
        fields=tuple(fields),
        own_fields=tuple(field for field in fields if used[field] == users[field]),
        files=tuple(sorted(files, key=lambda file: (-files[file], file))),
        calls=tuple(sorted({called for m in members for called in m.calls}.difference(names))),
    )
