from dataclasses import replace

from godeps.split.partition.condensation import condense
from godeps.split.partition.postprocessing import postprocess
from godeps.split.partition.refinement import Partition
from tests.split.models import LIMITS, blocks_of, groups, package


def postprocessed(model, parts, limits=LIMITS):
    sccs = condense(model, (), ())
    names = [name for (name,) in sccs.members]
    part_of = [next(i for i, part in enumerate(parts) if name in part.split()) for name in names]
    partition = Partition(blocks_of(model, names), part_of, limits)
    return groups(names, postprocess(model, sccs, partition))


def test_unrelated_groups_go_to_their_users():
    files = {"tree": "A B", "auth": "C D", "path": "x", "fs": "y"}
    model = package(files, "A>B C>D A>x C>y")
    assert postprocessed(model, ["x y", "A B", "C D"]) == {"A B x", "C D y"}
    assert "x y" in postprocessed(model, ["x y", "A B", "C D"], replace(LIMITS, max_decls=2))


def test_a_modest_file_is_reunited_unless_that_makes_a_cycle():
    files = {"matchers": "A B", "server": "s t u v w x y z"}
    parts = ["A", "B", files["server"]]
    assert postprocessed(package(files), parts) == {"A B", files["server"]}
    assert postprocessed(package(files, "A>s s>B"), parts) == set(parts)
