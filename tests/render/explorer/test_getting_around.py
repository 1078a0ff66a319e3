"""Opening boxes, the camera, paths and the keyboard on the map, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.explorer import shop


def is_open(ui, name):
    return ui.box(name).last.get_attribute("aria-expanded") == "true"


def test_o_opens_what_a_search_has_found(explore, relay):
    ui = explore(relay())
    ui.find("net/dns/resolver")
    ui.press("o")
    expect(ui.box("Resolver")).to_be_in_viewport()
    ui.find("resolver.Resolver")
    ui.press("o")
    assert not is_open(ui, "resolver")
    assert ui.trail() == ["net", "dns/", "resolver"]


def test_a_filter_by_package_shows_that_package(explore, relay):
    ui = explore(relay())
    ui.page.set_viewport_size({"width": 900, "height": 450})
    for title, name in (("From top to bottom", "net"), ("Holds", "net/dns/...")):
        ui.listed(title).get_by_text(name, exact=True).click()
    ui.click("Show only this")
    expect(ui.box("resolver")).to_be_in_viewport(ratio=0.99)
    expect(ui.box("cmd")).not_to_be_in_viewport()
    ui.click("Clear filters")
    ui.click("Packages")
    ui.page.get_by_role("checkbox", name="derp").check()
    expect(ui.box("Frame")).to_be_in_viewport(ratio=0.99)


def test_opening_a_box_selects_it_and_leaves_a_trail(explore, relay):
    ui = explore(relay())
    ui.box("cmd").click()
    ui.click("Open net")
    ui.click("Open dns")
    expect(ui.title).to_have_text("net/dns/...")
    assert ui.trail() == ["net", "dns/"]
    ui.page.mouse.move(0, 0)
    expect(ui.page.locator("#map .box:not(.open)", has_text="resolver")).to_have_css("opacity", "1")
    ui.click("Whole map")
    expect(ui.page.locator("#map .open")).to_have_count(0)


@pytest.mark.parametrize("part", [".label", ".toggle"])
def test_the_camera_finishes_its_move_after_a_double_click(explore, relay, part):
    def after(press):
        ui = explore(relay(), "#box=net&view=map&at=all")
        ui.page.emulate_media(reduced_motion="no-preference")
        ui.rest()
        press(ui.page.locator("#map .box", has_text="net").locator(part))
        expect(ui.page).to_have_url(re.compile(r"open-box=net.*at=\d"))
        ui.page.wait_for_function("!document.getElementById('stage').__transition")
        return ui.boxes("#map .open"), ui.page.url

    assert after(lambda it: it.dblclick(delay=60)) == after(lambda it: it.click())


def test_a_path_that_the_filters_hide_is_not_called_missing(explore):
    ui = explore(shop, "#node=m/shop.Cart&to=m/store.Store&without=field")
    expect(ui.panel).to_contain_text("The filters hide one")
    ui.press("s")
    expect(ui.page.locator("#notice")).to_contain_text("The filters hide one")
    expect(ui.page.locator("#notice")).not_to_contain_text("No path")


def test_doing_something_else_ends_the_question_for_a_path(explore, relay):
    ui = explore(relay(), "#node=r.io/relay/web.Server")
    search = ui.page.get_by_role("combobox")
    for something_else in (
        lambda: ui.click("Zoom in"),
        ui.title.click,
        lambda: ui.press("Tab"),
        ui.page.locator("#stage").focus,
    ):
        ui.press("p")
        expect(search).to_have_attribute("placeholder", "Path from web.Server to…")
        something_else()
        ui.find("Dialer")
        expect(ui.title).to_have_text("net.Dialer")
        ui.find("web.Server")
    # Opening boxes to find the far end is not something else.
    ui.press("0", "p")
    for name in ("net", "net"):
        ui.click(f"Open {name}")
    ui.box("Dialer").click()
    expect(ui.title).to_have_text("web.Server → net.Dialer")


def test_on_a_phone_the_keyboard_skips_to_the_map_and_stays_in_view(explore, relay):
    ui = explore(relay())
    ui.page.set_viewport_size({"width": 390, "height": 500})
    focused = ui.page.locator(":focus")
    expect(ui.page.locator("#map.far")).to_be_visible()
    expect(ui.page.get_by_role("button", name="Open net")).to_be_visible()
    ui.press("Tab")
    expect(focused).to_have_text("Skip to the graph")
    expect(focused).to_have_css("clip-path", "none")
    ui.press("Enter")
    expect(ui.box("cmd")).to_be_focused()
    for key in ("Tab", "Enter", *["Shift+ArrowDown"] * 3):
        ui.press(key)
        ((left, top, right, bottom),) = ui.boxes("#map :focus")
        assert 0 <= left < right <= 390
        assert ui.boxes("#stage")[0][1] <= top < bottom <= ui.boxes("#controls")[0][1]
    expect(ui.page.locator('[data-lit="main"] > :focus')).to_have_count(1)
    expect(ui.title).not_to_have_text("web")
    ui.find("derp")
    ui.press("f")
    expect(ui.box("derp")).to_be_focused()


def test_help_explains_the_marks_of_the_map(explore, relay):
    ui = explore(relay())
    ui.press("?")
    for mark in ("Grey arrow", "Red arrow", "↑12", "(outside)", "↻", "by their imports"):
        expect(ui.page.get_by_role("dialog")).to_contain_text(mark)
