"""The names in an array's length, which the tier of declared names finds without the checker."""

import pytest

from godeps.golang.facts import AS_CALLEE, AS_EITHER, AS_TYPE, AS_VALUE
from godeps.golang.scan.file import read_facts


def mentions(length):
    facts = read_facts(f"package m\ntype T[P any] [{length}]P".encode())
    assert not facts.problems
    found = (m for m in facts.mentions() if m[3] != "constraint")
    return {f"{q}.{name}".lstrip("."): context for q, name, context, *_ in found}


@pytest.mark.parametrize(
    ("length", "expected"),
    [
        ("p.N + 1", {"p.N": AS_VALUE, "p": AS_VALUE}),
        ("(*A)(1) + f(1, 2)", {"A": AS_CALLEE, "f": AS_VALUE}),
        ("len(S[P, p.A]{Key: v})", {"len": AS_CALLEE, "S": AS_TYPE, "p.A": AS_TYPE, "v": AS_VALUE}),
        ("1 + new(A).n", {"new": AS_CALLEE, "A": AS_EITHER}),
    ],
)
def test_the_syntax_around_a_name_gives_its_context(length, expected):
    assert mentions(length) == expected


def test_a_function_literal_hides_names_only_in_their_scopes():
    body = "B := A; var C D; type E []E; for F := range G { _ = F }; { H := 1 }; _ = B + C + H"
    assert mentions(f"size(func(A I) {{ {body} }})").keys() == {"size", "I", "D", "G", "H"}
