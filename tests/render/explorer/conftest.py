"""The explorer in Chromium. Every test also fails on a console message or a request."""

from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from godeps.render import Style
from godeps.render.explorer import render_html
from tests.support.explorer import RELAY, Explorer, shop
from tests.support.repos import godeps_in
from tests.support.trees import write_tree


@pytest.fixture(scope="module")
def context(chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_context(has_touch=True)
        browser.close()


@pytest.fixture(scope="module")
def address_of(tmp_path_factory):
    @cache
    def write(graph, **options):
        path = tmp_path_factory.mktemp("explorer") / "graph.html"
        path.write_text(render_html(graph(), Style(**options)), encoding="utf-8")
        return path.as_uri()

    return write


@pytest.fixture(scope="session")
def relay(tmp_path_factory):
    """Return a function that gives the page of a small Go project, drawn with some flags."""
    root = write_tree(tmp_path_factory.mktemp("relay"), RELAY)

    @cache
    def draw(*flags):
        page = tmp_path_factory.mktemp("page") / "graph.html"
        done = godeps_in(root, "graph", *flags, "-o", str(page))
        assert done.code == 0, done.err
        return page

    return draw


@pytest.fixture
def explore(context, address_of):
    page = context.new_page()
    problems, requests, addresses = [], set(), set()
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("request", lambda request: requests.add(request.url.partition("#")[0]))
    page.set_default_timeout(15_000)
    page.emulate_media(reduced_motion="reduce")

    def visit(graph=shop, fragment="", **options):
        """`graph` is a function that makes one, or the path of a page."""
        is_page = isinstance(graph, Path)
        addresses.add(address := graph.as_uri() if is_page else address_of(graph, **options))
        page.goto(address + fragment)
        page.wait_for_selector("body.ready")
        return Explorer(page)

    yield visit
    page.close()
    assert problems == []
    assert requests == addresses
