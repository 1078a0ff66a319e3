import struct
import sys
from functools import partial

import pytest
import resvg_py

from godeps.config.options import THEMES
from godeps.errors import GodepsError
from godeps.render import Style, png, render
from tests.support.pictures import sketch, svg_of

GRAPH = sketch("Cart>Item Item>Cart Cart>Store")


@pytest.fixture(autouse=True)
def _fonts_looked_up_anew():
    png._generic_families.cache_clear()


def size_of(image):
    assert image.startswith(b"\x89PNG")
    return struct.unpack(">II", image[16:24])


def blank(width, height):
    frame = f'viewBox="0 0 {width} {height}" width="9" height="9"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}/>'


@pytest.mark.parametrize("theme", THEMES)
def test_labels_and_headings_are_drawn(theme):
    svg = svg_of(GRAPH, theme=theme, title="Shop")
    image = render(GRAPH, "png", Style(theme, "Shop", None))
    assert image == png.render_png(svg)
    assert image != png.render_png(svg.replace("Item</text>", "</text>"))
    assert image != png.render_png(svg.replace("Shop</text>", "</text>"))


def test_the_size_is_doubled_up_to_a_bound(monkeypatch):
    monkeypatch.setattr(png, "MAX_PIXELS", 80_000)
    assert size_of(png.render_png(blank(100, 50))) == (200, 100)
    assert size_of(png.render_png(blank(40_000, 20_000))) == (400, 200)
    assert size_of(png.render_png(blank(1_000_000, 10))) == (png.MAX_SIDE, 1)


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(GodepsError, match=r"install --force '\.\[png\]'"):
        png.render_png(blank(9, 9))


def test_without_a_font_there_is_no_picture_without_labels(monkeypatch):
    fontless = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", fontless)
    with pytest.raises(GodepsError, match="needs a font"):
        png.render_png(blank(9, 9))
