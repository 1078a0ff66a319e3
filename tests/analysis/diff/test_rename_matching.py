from godeps.analysis.diff.rename_matching import Side, match_renames


def test_renames_around_a_hub_are_not_compared_each_with_each():
    size, lookups = 600, []

    def side(stem):
        ids = [f"m.{stem}{number}" for number in range(size)]
        pairs = [pair for node in ids for pair in ((node, "m.Hub"), ("m.Hub", node))]
        return Side(pairs, ids, lambda node: lookups.append(node) or frozenset([node[5:]]))

    found = match_renames(side("Old"), side("New"), are_paths=False)
    assert found == {f"m.New{number}": f"m.Old{number}" for number in range(size)}
    assert len(lookups) < 100 * size


def test_a_moved_tree_of_namesakes_is_not_compared_each_with_each():
    lookups = []

    def side(top, numbers):
        pairs = [(f"m/{top}/p{n}.Client", f"m/{top}/p{n}.Config") for n in numbers]
        ids = [node for pair in pairs for node in pair]
        return Side(pairs, ids, lambda node: lookups.append(node) or frozenset("a"))

    found = match_renames(side("old", range(400)), side("new", range(50, 400)), are_paths=False)
    assert len(found) == 700
    assert all(old == new.replace("new", "old") for new, old in found.items())
    assert len(lookups) < 100 * 700
