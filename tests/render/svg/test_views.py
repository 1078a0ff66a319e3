from dataclasses import replace

import pytest

from godeps.config.options import THEMES
from godeps.render.themes import DARK, LIGHT
from tests.support.pictures import (
    SVG,
    Picture,
    circle_box,
    graph_of,
    node,
    numbers,
    overlapping,
    project,
    sketch,
    svg_of,
    with_node,
)

DOZEN = sketch(
    "Main>Server Test>Server Server>Router Server>Config Server>Store Router>Handler"
    " Handler>Request Handler>Response Store>User Store>Order Order>User Clock"
)


def full(name):
    return f"example.com/shop.{name}"


def draw(graph, **options):
    return Picture.parse(svg_of(graph, **options))


def test_a_view_is_one_diagram_that_fits_a_page_and_flows_down():
    picture = draw(DOZEN, focus=[full("Server")])
    assert not picture.group("regions")
    width, height = numbers(picture.root, "width", "height")
    assert height < width < 900
    assert not overlapping([*picture.label_boxes(), *map(circle_box, picture.group("nodes"))])
    ys = {name: float(circle.get("cy")) for name, circle in picture.by_class("nodes").items()}
    assert sum(ys[f"id_{e.source}"] > ys[f"id_{e.target}"] for e in DOZEN.edges) <= 1


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("graph", [DOZEN, sketch("Clock"), project(60)], ids=["12", "1", "60"])
def test_the_focus_is_bold_and_ringed(theme, graph):
    chosen = graph.nodes[0].id
    picture = draw(graph, theme=theme, focus=[chosen, "not in the graph"])
    bold = [text.get("class") for text in picture.group("node-labels") if text.get("font-weight")]
    assert bold == [f"id_{chosen}"]
    [ring] = picture.group("highlights")
    assert numbers(ring, "cx", "cy") == numbers(picture.by_class("nodes")[bold[0]], "cx", "cy")
    assert "in focus" in picture.texts("legend")


def cards(picture):
    """The labels on each card, by the card's full name."""
    names = {r.get("data-community"): r.findtext(f"{SVG}title") for r in picture.group("regions")}
    found = {}
    for circle, label in zip(picture.group("nodes"), picture.texts("node-labels"), strict=True):
        found.setdefault(names[circle.get("data-community")], []).append(label)
    return found


def test_given_groups_need_not_be_connected_and_keep_their_lone_nodes():
    groups = {full(name): "left" for name in "ACE"} | {full(name): "right" for name in "BD"}
    picture = draw(sketch("A>B C>D E F"), groups=groups)
    assert cards(picture) == {"left": ["A", "C", "E"], "right": ["B", "D"], "other": ["F"]}


def test_packages_are_cards_with_titles_that_tell_them_apart():
    a, b, c = node("A", "m/x/store"), node("B", "m/y/store"), node("C", "m/web")
    graph = graph_of([a, b, c], [(a, b)])
    picture = draw(graph, color_by="package")
    assert cards(picture) == {"m/web": ["C"], "m/x/store": ["A"], "m/y/store": ["B"]}
    assert {"web", "x/store", "y/store"} <= set(picture.texts("region-titles"))
    view = draw(graph, color_by="package", focus=[a.id])
    assert {"web", "x/store", "y/store"} <= set(view.texts("legend"))


@pytest.mark.parametrize("theme", THEMES)
def test_changes_differ_by_more_than_hue(theme):
    changes = {full("New"): "added", full("Old"): "removed", full("Named"): "renamed"}
    changes |= {(name, full("Same")): change for name, change in changes.items()}
    graph = sketch("New>Same Old>Same Named>Same Same>Old")
    picture = draw(graph, theme=theme, changes=changes)
    assert len({sign.get("d") for sign in picture.group("signs") if sign.get("d")}) == 3
    lines = {(p.get("stroke-width"), p.get("stroke-dasharray")) for p in picture.group("edges")}
    assert len(lines) == 4
    assert {"added", "removed", "renamed"} <= set(picture.texts("legend"))
    assert not any(path.get("data-cyclic") for path in picture.group("edges"))


@pytest.mark.parametrize(("name", "theme"), [("light", LIGHT), ("dark", DARK)])
def test_in_a_diff_only_changes_have_colour_and_the_legend_shows_each_as_drawn(name, theme):
    changes = {(full("C"), full("A")): "added", (full("C"), full("D")): "added"}
    picture = draw(sketch("A>B B>C C>A C>D"), theme=name, changes=changes)
    strokes = [path.get("stroke") for path in picture.group("edges")]
    assert strokes == [theme.neutral] * 2 + [theme.added] * 2
    keys = {
        key.findtext(f"{SVG}text"): [part.get("stroke") for part in key if part.get("stroke")]
        for key in picture.group("legend")
    }
    on_cycle, plain = (band.get("stroke") for band in picture.group("highlights"))
    assert keys == {
        "concrete type": [],
        "on a cycle": [theme.neutral],
        "added": [plain, theme.added],
        "added, on a cycle": [on_cycle, theme.added],
    }
    assert on_cycle != plain


def hosting(*guests, host="m/tui", size=5):
    """One community, mostly of the package `host`, and another that is apart."""
    hub, *rest = (node(f"T{n}", host) for n in range(size))
    rest += [node(f"G{n}", package) for n, package in enumerate(guests)]
    apart = node("A", "m/far"), node("B", "m/far")
    return graph_of([hub, *rest, *apart], [apart, *((other, hub) for other in rest)])


@pytest.mark.parametrize(
    ("graph", "title", "note"),
    [
        (hosting(*["m/fzf"] * 4), "tui", "with fzf"),
        (hosting("m/fzf", size=30), "tui", "with fzf"),
        (hosting("m/x/tui", size=30), "tui", "with x/tui"),
        (hosting("m/a", "m/b", "m/c", "m/d", size=30), "tui", " others"),
        (hosting("m/" + "guest" * 6, host="m/" + "host" * 7, size=2), "host" * 7, "with others"),
    ],
    ids=["small", "one guest", "namesake", "many", "narrow"],
)
def test_a_card_titled_by_a_package_owns_up_to_its_guests(graph, title, note):
    texts = draw(graph).texts("region-titles")
    assert texts[texts.index(title) + 1].endswith(note)


def test_a_steady_card_owns_up_to_a_guest_that_arrives():
    before = hosting(host="m/" + "host" * 7, size=3)
    hub = next(n for n in before.nodes if n.name == "T0")
    after = with_node(before, node("G", "m/fzf"), uses=[hub])
    previous = svg_of(before)
    assert "with" not in " ".join(Picture.parse(previous).texts("region-titles"))
    svg = svg_of(after, previous=previous)
    assert Picture.parse(svg).texts("region-titles")[1].endswith("with fzf")
    assert svg_of(after, previous=svg) == svg


@pytest.mark.parametrize("theme", THEMES)
def test_an_overview_shows_sizes_and_weights(theme):
    graph = sketch("Big>Small Mid>Small Lone", Big={"size": 200}, Mid={"size": 30})
    edges = (replace(graph.edges[0], weight=40), graph.edges[1])
    picture = draw(replace(graph, edges=edges, level="community"), theme=theme)
    big, _, mid, small = (float(circle.get("r")) for circle in picture.group("nodes"))
    assert big > mid > small
    widths = [
        float(p.get("stroke-width", 1.1)) for _, p in sorted(picture.by_class("edges").items())
    ]
    assert widths[0] > 3 * widths[1]
    assert not overlapping(picture.label_boxes())
