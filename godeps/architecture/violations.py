"""Finds the pairs of nodes that break a rule, in a graph of imports or of exposed types."""

from collections import defaultdict
from collections.abc import Mapping

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.reachability import Reachability, Successors
from godeps.architecture.rule_groups import Group


def direct_violations(
    steps: Successors, sources: Mapping[str, Group], targets: Mapping[str, Group]
) -> set[Pair]:
    """Return each edge from a source to a target whose group it may not use."""
    return {
        (source, target)
        for source, group in sources.items()
        for target in steps[source]
        if target in targets and not group.may_use(targets[target])
    }


def transitive_violations(
    first_steps: Successors,
    successors: Successors,
    sources: Mapping[str, Group],
    targets: Mapping[str, Group],
) -> set[Pair]:
    """Return the two ends of each chain from a source to a target whose group it may not use."""
    reachability = Reachability(successors, targets)
    in_group: dict[Group, int] = defaultdict(int)
    in_layer: dict[int, int] = defaultdict(int)
    for target, group in targets.items():
        in_group[group] |= (bit := reachability.bits_of([target]))
        in_layer[group.layer] |= bit
    not_below = {
        layer: sum(bits for other, bits in in_layer.items() if other <= layer)
        for layer in {group.layer for group in sources.values()}
    }
    return {
        (source, target)
        for source, group in sources.items()
        for target in reachability.targets_in(
            reachability.reached_from(first_steps[source])
            & not_below[group.layer]
            & ~in_group[group]
        )
    }
