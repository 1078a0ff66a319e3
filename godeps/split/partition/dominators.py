"""Keep each small unexported group with the one block through which all its uses come."""

from collections.abc import Sequence

from godeps.split.partition.blocks import Blocks, Limits, renumbered


def retinues(blocks: Blocks, is_private: Sequence[bool], limits: Limits) -> list[int]:
    """The group of each block. No third group can lie between a block and its only user."""
    top_down = blocks.bottom_up()[::-1]
    master = _masters(blocks, is_private, top_down)
    bulk = [load.bulk for load in blocks.loads]
    for block in reversed(master):
        bulk[master[block]] += bulk[block]
    group_of = list(range(len(blocks)))
    sizes = [load.declarations for load in blocks.loads]
    # The search needs some groups to spare, or it would have no choice left.
    spare = len(blocks) - 2 * limits.fewest
    for block in master:
        group, *others = {group_of[user] for user in blocks.needed_by[block]}
        # What is large enough for a part, with all that serves it, is for the search to place.
        fits = bulk[block] < limits.least_bulk and sizes[group] + sizes[block] <= limits.largest
        if fits and spare > 0 and not others:
            group_of[block] = group
            sizes[group] += sizes[block]
            spare -= 1
    return renumbered(group_of)


def _masters(blocks: Blocks, is_private: Sequence[bool], top_down: Sequence[int]) -> dict[int, int]:
    """The immediate dominator of each private block that has one, top down."""
    rank = {block: position for position, block in enumerate(top_down)}
    master: dict[int, int] = {}
    for block in top_down:
        if is_private[block] and not blocks.shuns[block]:
            users = set(blocks.needed_by[block])
            while len(users) > 1 and (lowest := max(users, key=rank.__getitem__)) in master:
                users.remove(lowest)
                users.add(master[lowest])
            if len(users) == 1:
                master[block] = users.pop()
    return master
