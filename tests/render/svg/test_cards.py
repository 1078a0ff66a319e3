"""What the cards of the default picture say, and how generated types look on them."""

import itertools
from dataclasses import replace

from godeps.graph import Node
from godeps.render.themes import LIGHT
from tests.support.pictures import Picture, graph_of, node, numbers, svg_of


def service(*, generated):
    messages = [node(f"Message{n}", "m/pb", generated=generated) for n in range(12)]
    written = [node(f"Handler{n}", "m/web") for n in range(12)]
    pairs = [*itertools.pairwise(messages), *itertools.pairwise(written), (written[0], messages[0])]
    return graph_of(messages + written, pairs)


def test_generated_types_are_small_grey_and_in_the_legend():
    svg = svg_of(service(generated=True))
    picture = Picture.parse(svg)
    circles = picture.by_class("nodes")
    quiet, written = circles["id_m/pb.Message3"], circles["id_m/web.Handler3"]
    assert quiet.get("fill") == LIGHT.neutral != written.get("fill")
    assert numbers(quiet, "r") < numbers(written, "r")
    assert "generated type" in picture.texts("legend")
    cards = {card[0].text: card for card in picture.group("regions")}
    assert cards["pb (generated)"].get("data-slot") is None
    areas = {name: float(c.get("width")) * float(c.get("height")) for name, c in cards.items()}
    assert areas["pb (generated)"] < areas["web"]
    assert svg_of(service(generated=True), previous=svg) == svg


def test_a_picture_from_before_types_were_quiet_keeps_its_places():
    def centres(svg):
        return {name: look[:2] for name, look in Picture.parse(svg).looks().items()}

    before = svg_of(service(generated=False))
    assert centres(svg_of(service(generated=True), previous=before)) == centres(before)


def test_a_package_is_titled_by_its_name_even_beside_an_outside_namesake():
    own = [node("A", f"github.com/prometheus/prometheus/{name}") for name in ("tsdb", "config")]
    outside = node("B", "github.com/prometheus/common/config", external=True)
    graph = graph_of([*own, outside], [(user, outside) for user in own])
    titles = Picture.parse(svg_of(graph, color_by="package")).texts("region-titles")
    assert {"tsdb", "config", "common/config"} <= set(titles)


def test_a_folder_with_no_edge_is_not_called_unconnected():
    web, util, strutil = folders = [
        Node(id=path, name=path.rpartition("/")[2], package=path, package_name="", kind="dir")
        for path in ("m/web", "m/util", "m/util/strutil")
    ]
    svg = svg_of(replace(graph_of(folders, [(web, util)]), level="dir"))
    assert strutil.id in svg
    assert "Unconnected" not in svg
    assert any("sibling folders" in text for text in Picture.parse(svg).texts("legend"))
