"""Rules skip most files and statements, and must still find the uses that go/types finds."""

from pathlib import Path

from tests.support.bodies import generate_bodies
from tests.support.oracle import read_truth
from tests.support.trees import write_tree
from tests.support.used_names import differences


def test_generated_chains(typegraph, tmp_path):
    tree = write_tree(tmp_path, generate_bodies(range(12), with_chains=True))
    truth = read_truth(typegraph, tree, "--level=symbol")
    wrong, members, names = differences(truth, tree, ["example.com/m/kit.*", "time.*"])
    assert wrong == []
    assert min(members, names) > 50


def test_a_part_of_the_go_source(typegraph, go_source):
    path = Path(go_source, "text")
    truth = read_truth(typegraph, path, "--level=symbol")
    wrong, members, names = differences(truth, path, ["reflect.Value.*", "fmt.Sprint*", "io.EOF"])
    assert wrong == []
    assert min(members, names) > 100
