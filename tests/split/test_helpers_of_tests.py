import json
import random

import pytest

from godeps.split.model.helpers_of_tests import find_test_helpers
from godeps.split.planner import plan_split
from tests.split.models import package
from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

PRODUCT = {"head": "Head Chunk Series Block Index Reader Writer sample"}


@pytest.mark.parametrize(
    ("files", "references", "helpers"),
    [
        ({"testutil": "Equal"}, "Equal>Chunk", "Equal"),
        ({"mock_db": "DB", "head_test": "TestHead"}, "", "DB TestHead"),
        ({"testing": "Equal"}, "Equal>sample", "Equal sample"),
        ({"testing": "Equal"}, "Equal>sample Head>sample", "Equal"),
        ({"testutil": "Equal Clock"}, "Head>Clock", "Equal"),
        ({"latest": "Latest", "attestation": "Attest"}, "", ""),
        ({"testing": "A B C D E F G H I", "a_test": "TestA"}, "", "TestA"),
    ],
)
def test_what_exists_only_for_tests(files, references, helpers):
    assert find_test_helpers(package(PRODUCT | files, references), ()) == set(helpers.split())


def test_a_pinned_helper_is_planned_like_other_code():
    model = package(PRODUCT | {"testutil": "Equal"}, "Equal>Chunk")
    part_of = plan_split(model, apart=["Equal,Chunk"]).part_of()
    assert part_of["Equal"] != part_of["Chunk"]


def test_helpers_change_neither_the_parts_nor_their_names_nor_their_order():
    for seed in range(10):
        chance = random.Random(seed)
        files = {f: " ".join(f"{f.title()}{n}" for n in range(8)) for f in ("cart", "tax", "bank")}
        product, helpers = " ".join(files.values()).split(), [f"check{n}" for n in range(8)]
        own = {">".join(sorted(chance.sample(product, 2))) for _ in range(25)}
        extra = {f"{h}>{chance.choice(product + helpers)}" for h in helpers * 2}
        extra -= {f"{h}>{h}" for h in helpers}
        before = plan_split(package(files, " ".join(own))).part_of()
        plan = plan_split(package(files | {"testutil": " ".join(helpers)}, " ".join(own | extra)))
        assert plan.part_of().keys() == {*product, *helpers}
        assert before.items() <= plan.part_of().items()
        for index, part in enumerate(plan.parts):
            assert set(part.imports) <= {earlier.name for earlier in plan.parts[:index]}


def test_a_function_that_takes_a_test_is_a_helper_in_any_file(tmp_path):
    def parts(code):
        source = (
            f'package m\nimport t "testing"\ntype A int\ntype B A\ntype C int\ntype D C\n{code}'
        )
        write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})
        plan = json.loads(godeps_in(tmp_path, "split", ".", "--format", "json").out)
        return [set(part["members"]) & set("ABCD") for part in plan["parts"]]

    helpers = "".join(f"func Check{n}(t.TB, B, B, C, C) {{}}\n" for n in range(3))
    assert parts(helpers) == parts("")
    assert parts(helpers.replace("t.TB", "int")) != parts("")
