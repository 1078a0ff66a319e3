import random
import re
from functools import cache

import pytest

from tests.support.pictures import (
    Picture,
    circle_box,
    contains,
    node,
    numbers,
    overlapping,
    project,
    sketch,
    svg_of,
    text_box,
    with_node,
    without_node,
)

GRAPH = project(45, seed=3)
STYLES = {
    "board": {},
    "packages": {"color_by": "package"},
    "gephi": {"theme": "gephi"},
    "view": {"focus": [GRAPH.edges[0].target]},
}
every_style = pytest.mark.parametrize("style", STYLES)


@cache
def first(style):
    return svg_of(GRAPH, **STYLES[style])


def assert_tidy(picture, *, gephi=False):
    boxes = picture.label_boxes()
    if not gephi:
        boxes += [*map(circle_box, picture.group("nodes"))]
        boxes += map(text_box, picture.group("region-titles"))
    assert not overlapping(boxes)
    grounds = picture.group("regions") or picture.group("background")
    corners = (numbers(ground, "x", "y", "width", "height") for ground in grounds)
    cards = [(x, y, x + width, y + height) for x, y, width, height in corners]
    assert not overlapping(cards)
    assert all(any(contains(card, box) for card in cards) for box in boxes)


def edited(graph, rng, number):
    """One type more or less. A new one may be lone, long, a namesake or in a new package."""
    if rng.random() < 0.25:
        return without_node(graph, rng.choice(graph.nodes))
    like = rng.choice(graph.nodes)
    if rng.random() < 0.25:
        new = node(like.name, f"example.com/m/new{number}")
    else:
        new = node(f"New{number}" + "Long" * rng.choice((0, 0, 2, 9)), like.package)
    uses, used_by = (rng.sample(graph.nodes, rng.randint(0, most)) for most in (2, 1))
    return with_node(graph, new, uses=uses, used_by=used_by)


@every_style
def test_through_many_edits_nodes_stay_put_and_a_redrawing_changes_nothing(style):
    rng, graph, svg = random.Random(1), GRAPH, first(style)
    for number in range(30):
        assert svg_of(graph, previous=svg, **STYLES[style]) == svg
        before = Picture.parse(svg).looks()
        graph = edited(graph, rng, number)
        svg = svg_of(graph, previous=svg, **STYLES[style])
        picture = Picture.parse(svg)
        after = picture.looks()
        both = before.keys() & after.keys()
        assert sum(before[name] == after[name] for name in both) >= 0.95 * len(both)
        assert_tidy(picture, gephi=style == "gephi")


@every_style
def test_one_more_type_is_a_few_more_lines(style):
    used = next(n for n in GRAPH.nodes if n.id == GRAPH.edges[-1].target)
    graph = with_node(GRAPH, node("Extra", used.package), uses=[used])
    svg = svg_of(graph, previous=first(style), **STYLES[style])
    before, after = set(first(style).splitlines()), set(svg.splitlines())
    # The root, the subtitle, a caption and a plate may change; the type and its edge are four.
    assert len(before - after) <= 4
    assert len(after - before) <= 8


def test_dark_can_start_from_light():
    graph = without_node(GRAPH, GRAPH.nodes[0])
    light, dark = (svg_of(graph, previous=first("board"), theme=t) for t in ("light", "dark"))
    assert Picture.parse(light).label_boxes() == Picture.parse(dark).label_boxes()


def test_a_picture_checked_out_on_windows_is_still_the_start():
    graph = without_node(GRAPH, GRAPH.nodes[0])
    saved = "\ufeff" + first("board").replace("\n", "\r\n")
    assert svg_of(graph, previous=saved) == svg_of(graph, previous=first("board"))


SMALL = sketch("A>B B>C C>A D")
DAMAGE = {
    "not XML": lambda svg: "A>B",
    "cut short": lambda svg: svg[: len(svg) // 2],
    "conflict": lambda svg: svg.replace("\n<circle", "\n<<<<<<< HEAD\n<circle", 1),
    "foreign": lambda svg: '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "entities": lambda svg: svg.replace("<svg", '<!DOCTYPE svg [<!ENTITY a "b">]><svg', 1),
    "half a character": lambda svg: svg.replace("<title>", "<title>\ud800", 1),
    "a later version": lambda svg: svg.replace('layout="1 ', 'layout="2 '),
    "another layout": lambda svg: svg.replace(",board,", ",dot,"),
    "not a number": lambda svg: re.sub(r'cx="[\d.]+"', 'cx="nan"', svg),
    "huge": lambda svg: re.sub(r' r="[\d.]+"', ' r="1e9"', svg),
    "no such colour": lambda svg: svg.replace('data-slot="0"', 'data-slot="99"'),
    "little in common": lambda svg: svg_of(sketch("A>X X>Y Y>Z")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_an_unusable_picture_is_ignored(damage):
    previous = svg_of(sketch("A>B B>C C>A D C>E"))
    assert svg_of(SMALL, previous=previous) != svg_of(SMALL)
    assert svg_of(SMALL, previous=DAMAGE[damage](previous)) == svg_of(SMALL)


@pytest.mark.parametrize("theme", ["light", "gephi"])
def test_no_lost_line_or_wrong_number_is_an_exception(theme):
    rng, svg = random.Random(0), svg_of(SMALL, theme=theme)
    lines, digits = svg.splitlines(), list(re.finditer(r"\d+", svg))
    for _ in range(25):
        gone, found = rng.randrange(len(lines)), rng.choice(digits)
        wrong = svg[: found.start()] + rng.choice(["0", "1", "999", "-5", ""]) + svg[found.end() :]
        for previous in ("\n".join(lines[:gone] + lines[gone + 1 :]), wrong):
            picture = Picture.parse(svg_of(SMALL, theme=theme, previous=previous))
            assert len(picture.group("nodes")) == 4
            assert not overlapping(picture.label_boxes())


@pytest.mark.parametrize("theme", ["light", "gephi"])
def test_two_branches_that_took_the_same_place_are_parted(theme):
    base = sketch("A>B B>C C>A")
    ours = with_node(base, node("X"), uses=base.nodes[:1])
    svg = svg_of(ours, theme=theme, previous=svg_of(base, theme=theme))
    merged = re.sub(r".*shop\.X.*\n", lambda m: m[0] + re.sub(r"\bX\b", "Y", m[0]), svg)
    both = with_node(ours, node("Y"), uses=base.nodes[:1])
    picture = Picture.parse(svg_of(both, theme=theme, previous=merged))
    assert_tidy(picture, gephi=theme == "gephi")
    assert Picture.parse(svg).looks().items() <= picture.looks().items()


def test_a_card_is_renamed_when_its_namesake_goes():
    graph = sketch("A>Hub B>Hub C>Hub A>B C>B")
    svg = svg_of(graph)
    assert Picture.parse(svg).texts("region-titles")[0] == "around Hub"
    after = svg_of(without_node(graph, graph.nodes[-1]), previous=svg)
    assert Picture.parse(after).texts("region-titles") == ["around B", "3 types"]


def test_a_lone_type_that_gains_an_edge_leaves_the_roster():
    svg = svg_of(sketch("A>B A>C Lone"))
    after = Picture.parse(svg_of(sketch("A>B A>C Lone>A"), previous=svg))
    assert len(after.group("regions")) == 1
    assert_tidy(after)


def test_a_node_follows_its_group():
    graph, names = sketch("A>B C>D"), {"A": "left", "B": "left", "C": "right", "D": "right"}

    def groups(**moved):
        return {n.id: {**names, **moved}[n.name] for n in graph.nodes}

    svg = svg_of(graph, groups=groups(B="right"), previous=svg_of(graph, groups=groups()))
    a, b, c, _ = (circle.get("fill") for circle in Picture.parse(svg).group("nodes"))
    assert a != b == c
