"""Groups each small unexported block with its dominator, through which all its uses come."""

from collections.abc import Sequence

from godeps.split.partition.blocks import Blocks, Limits, renumbered


def group_dominated(blocks: Blocks, is_private: Sequence[bool], limits: Limits) -> list[int]:
    """Return the group of each block.

    A block joins a group only if that group holds all its users, so no cycle can arise.
    """
    top_down = blocks.bottom_up()[::-1]
    dominator = _dominators(blocks, is_private, top_down)
    size = [load.size for load in blocks.loads]
    for block in reversed(dominator):
        size[dominator[block]] += size[block]
    group_of = list(range(len(blocks)))
    counts = [load.declarations for load in blocks.loads]
    # The search needs some groups to spare, or it would have no choice left.
    spare = len(blocks) - 2 * limits.min_parts
    for block in dominator:
        group, *others = {group_of[user] for user in blocks.needed_by[block]}
        # If a block and all that it dominates could be a part, the search places them.
        fits = size[block] < limits.min_size and counts[group] + counts[block] <= limits.max_decls
        if fits and spare > 0 and not others:
            group_of[block] = group
            counts[group] += counts[block]
            spare -= 1
    return renumbered(group_of)


def _dominators(blocks: Blocks, is_private: Sequence[bool], top_down: list[int]) -> dict[int, int]:
    """Return the immediate dominator of each private block that has one, in top-down order."""
    import networkx

    # Whatever may be used from outside the package, or must stay by itself, hangs from the root.
    root = len(blocks)
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_node(root)
    for block in top_down:
        may_join = is_private[block] and not blocks.cannot_link[block]
        users = blocks.needed_by[block] if may_join else ()
        graph.add_edges_from((user, block) for user in users or [root])
    dominator = networkx.immediate_dominators(graph, root)
    return {block: dominator[block] for block in top_down if dominator[block] != root}
