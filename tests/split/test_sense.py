"""Whether parts, and their names, would make sense to a maintainer."""

from dataclasses import replace

import pytest

from godeps.split.advice.part_names import name_parts
from godeps.split.partition.blocks import Blocks, Limits, Load
from godeps.split.partition.condensation import find_units
from godeps.split.partition.dominators import retinues
from godeps.split.partition.postprocessing import tidy
from tests.split.test_properties import subject_of

LIMITS = Limits(fewest=1, most=15, largest=99, least_bulk=4, least_declarations=1, volume=1)


def package(files, references=""):
    """From the names in each file, and references written as `a>b`."""
    home = {name: file for file, names in files.items() for name in names.split()}
    model = subject_of(list(home), {tuple(pair.split(">")) for pair in references.split()})
    decls = {name: replace(node, file=f"{home[name]}.go") for name, node in model.decls.items()}
    return replace(model, decls=decls, lines=dict.fromkeys(home, 10))


def blocks_of(model, names):
    blocks = Blocks.unconnected([Load(1, 1, 1)] * len(names))
    for edge in model.references:
        source, target = names.index(edge.source), names.index(edge.target)
        blocks.needs[source].add(target)
        blocks.needed_by[target].add(source)
        blocks.links[source][target] = blocks.links[target][source] = 1
    return blocks


def groups(names, group_of):
    return {
        " ".join(name for name, group in zip(names, group_of, strict=True) if group == wanted)
        for wanted in group_of
    }


def tidied(model, parts, limits=LIMITS):
    units = find_units(model, (), ())
    names = [name for (name,) in units.members]
    part_of = [next(i for i, part in enumerate(parts) if name in part.split()) for name in names]
    return groups(names, tidy(model, units, blocks_of(model, names), part_of, limits))


@pytest.mark.parametrize(
    ("references", "expected"),
    [
        ("A>c A>d c>d", {"A c d", "B", "e", "f"}),
        ("A>c B>c c>d", {"A", "B", "c d", "e", "f"}),
        ("A>B A>c c>d c>e d>f e>f", {"A", "B", "c d e f"}),
    ],
    ids=["an enum and its type", "two users", "large enough for a part"],
)
def test_a_small_unexported_group_stays_with_its_only_user(references, expected):
    names = list("ABcdef")
    blocks = blocks_of(package({"f": " ".join(names)}, references), names)
    assert groups(names, retinues(blocks, [n.islower() for n in names], LIMITS)) == expected


def test_leftovers_go_to_their_users():
    files = {"tree": "A B", "auth": "C D", "path": "x", "fs": "y"}
    model = package(files, "A>B C>D A>x C>y")
    assert tidied(model, ["x y", "A B", "C D"]) == {"A B x", "C D y"}
    assert "x y" in tidied(model, ["x y", "A B", "C D"], replace(LIMITS, largest=2))


def test_a_modest_file_is_reunited_unless_that_makes_a_cycle():
    files = {"matchers": "A B", "server": "s t u v w x y z"}
    parts = ["A", "B", files["server"]]
    assert tidied(package(files), parts) == {"A B", files["server"]}
    assert tidied(package(files, "A>s s>B"), parts) == set(parts)


def test_parts_are_named_after_their_files_and_leftovers_after_no_member():
    files = {
        "shop": "Handler StaticError",
        "checks": "MatchPath MatchPathRE MatchHost",
        "writer": "ResponseWriter",
        "fs": "Dir",
        "clean": "cleanPath",
    }
    parts = [files["shop"], files["checks"], "ResponseWriter Dir cleanPath"]
    model = package(files, "StaticError>Handler")
    assert name_parts(model, [part.split() for part in parts]) == ["core", "checks", "misc"]
