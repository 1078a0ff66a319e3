"""The map, whose boxes open in place, in Chromium."""

import random
import re
from dataclasses import replace

from playwright.sync_api import expect

from godeps.graph import Edge, Graph, Member
from godeps.readers.builder import node_at_path
from tests.support.explorer import service, shop
from tests.support.pictures import graph_of, node, overlapping, project


def network():
    names = [
        f"gradients/layer{n}/{part}/Op{k}" for n in range(9) for part in "ab" for k in range(12)
    ]
    names += [*(f"layer{n}/Op{k}" for n in range(9) for k in range(5)), "input"]
    edges = [Edge(source=name, target="input", kinds=("input",)) for name in sorted(names[:-1])]
    nodes = (node_at_path(name, "Op") for name in sorted(names))
    return Graph(nodes=tuple(nodes), edges=tuple(edges), level="op")


def sprawling():
    graph = project(300)
    packages = sorted({found.package for found in graph.nodes})
    return replace(graph, components={path: f"c{n % 7}" for n, path in enumerate(packages)})


def vast():
    a, b, c, d, e = small = [node(name, "m/small") for name in "ABCDE"]
    nodes = [*small, *(node(f"T{n}", f"m/p{n % 3}") for n in range(2000))]
    return graph_of(nodes, [(a, b), (b, c), (a, c), (d, e), (e, d)])


def hostile():
    homes = ["<img src=x>", "</script>", "a&b #c", "__proto__"]
    nodes = sorted((node(f"<b>{n}", home) for home in homes for n in range(70)), key=lambda n: n.id)
    return Graph(nodes=tuple(nodes), edges=(), components={home: home for home in homes})


def documented():
    graph = shop()
    members = (
        Member(name="items", kind="field", type="[]*Item", exported=False, file="a.go", line=4),
        Member(name="Mutex", kind="embed", type="sync.Mutex", exported=True),
        Member(name="Each", kind="method", type="func(<-chan T) error", exported=True),
    )
    cart = replace(graph.nodes[0], members=members, doc="Cart holds <b>items</b>.")
    return replace(graph, nodes=(cart, *graph.nodes[1:]))


def test_a_large_graph_opens_on_the_map_with_users_above_what_they_use(explore):
    ui = explore(service)
    assert ui.on_map() == ["web", "core", "store", "(outside)"]
    assert ui.boxes("#map .box") == sorted(ui.boxes("#map .box"), key=lambda box: box[1])
    expect(ui.page.locator("#picture")).to_be_hidden()
    # That web uses store goes without saying, since core lies between them.
    expect(ui.page.locator("#map .downward")).to_have_count(2)
    expect(ui.page.locator("#map .upward")).to_have_text(["1"])
    expect(ui.box("store")).to_contain_text("↑1")


def test_a_small_graph_and_a_chosen_colouring_open_on_the_picture(explore):
    for graph, options in ((shop, {}), (service, {"color_by": "package"})):
        ui = explore(graph, **options)
        expect(ui.page.locator("#map")).to_be_hidden()
        ui.click("Map")
        expect(ui.box("store")).to_be_visible()


def test_boxes_open_in_place_down_to_a_type_and_close_again(explore):
    ui = explore(service)
    for name in ("store", "sql", "driver"):
        ui.click(f"Open {name}")
    assert {*ui.on_map()} == {*"web core store disk sql pool driver Conn (outside)".split()}
    expect(ui.page.locator("#map .open .open .open .leaf")).to_have_text(["Conn"])
    ui.box("Conn").click()
    expect(ui.title).to_have_text("driver.Conn")
    ui.click("Close store")
    assert ui.on_map() == ["web", "core", "store", "(outside)"]
    expect(ui.title).to_have_text("store")
    ui.page.go_back()
    expect(ui.box("Conn")).to_be_in_viewport()
    ui.click("Close all")
    ui.box("core").dblclick()
    expect(ui.box("core")).to_have_attribute("aria-expanded", "true")


def test_closing_another_box_keeps_the_selection(explore):
    ui = explore(service, "#node=m/store/disk.File&open-box=(outside)&view=map&at=all")
    ui.click("Close (outside)")
    expect(ui.box("Socket")).to_have_count(0)
    expect(ui.title).to_have_text("disk.File")


def test_a_selected_box_says_what_it_uses_and_what_uses_it(explore):
    ui = explore(service)
    ui.box("store").click()
    assert ui.ties("Uses") == ["core upward 1", "(outside) 1"]
    assert ui.ties("Used by") == ["core 90", "web 1"]
    expect(ui.page.locator("#map-lights g")).to_have_count(4)
    ui.click("Open")
    ui.box("sql").click()
    assert ui.ties("Used by") == ["core 90"]
    ui.panel.locator(".tie summary", has_text="core").click()
    expect(ui.listed("Used by").nth(1)).to_have_text("pool.Pool")


def test_search_paths_links_and_history_open_what_they_need(explore):
    ui = explore(service)
    ui.find("Conn")
    expect(ui.box("Conn")).to_be_in_viewport()
    ui.find("Handler7")
    expect(ui.box("Handler7")).to_be_in_viewport()
    expect(ui.box("Conn")).to_have_count(0)
    ui.find("Conn", key="p")
    for name in ("Handler7", "Rule7", "Pool", "Conn"):
        expect(ui.box(name)).to_be_in_viewport()
    expect(ui.page.locator("#map-lights .path")).to_have_count(3)
    ui.page.go_back()
    ui.page.go_back()
    expect(ui.box("Conn")).to_be_in_viewport()
    place = ui.boxes('#map [data-lit="main"]')
    ui.press("Escape")
    assert place[0] in ui.boxes("#map .leaf"), "clearing the selection moves nothing"

    ui = explore(service, "#node=m/store/disk.File")
    expect(ui.box("File")).to_be_in_viewport()
    ui.find("store/sql")
    expect(ui.title).to_have_text("store/sql/...")
    ui.page.reload()
    expect(ui.box("sql")).to_be_in_viewport()


def test_the_selection_carries_over_to_the_picture_and_back(explore):
    ui = explore(service, "#node=m/store/disk.File")
    ui.press("m")
    expect(ui.circle("File")).to_be_in_viewport()
    assert "File" in ui.lit()
    ui.page.reload()
    expect(ui.page.locator("#map")).to_be_hidden()
    ui.press("m")
    expect(ui.box("File")).to_be_in_viewport()
    ui.find("store/sql")
    ui.click("Picture")
    assert ui.lit() == "Conn Pool"


def test_a_link_from_before_the_map_still_shows_the_picture(explore):
    ui = explore(service, "#node=m/store/disk.File&at=100,100,1")
    expect(ui.page.locator("#map")).to_be_hidden()


def test_the_map_follows_the_filters(explore):
    ui = explore(service, "#in-package=m/web&in-package=m/store/disk")
    expect(ui.box("store")).to_contain_text("1 of 3 types")
    expect(ui.page.locator("#map .upward")).to_have_count(0)
    # Without core, nothing implies that web uses store.
    expect(ui.page.locator("#map .downward")).to_have_count(1)


def test_the_keyboard_opens_boxes_and_walks_among_them(explore):
    ui = explore(service)
    ui.page.locator("#stage").focus()
    ui.press("Tab", "Tab", "Tab", "Enter")
    expect(ui.title).to_have_text("store")
    ui.press("Enter", "Tab")
    expect(ui.box("store")).to_have_attribute("aria-expanded", "true")
    expect(ui.page.locator("#map .open .box .label").first).to_be_focused()
    ui.press("o")
    expect(ui.box("store")).to_have_attribute("aria-expanded", "false")
    ui.press("Shift+ArrowUp")
    expect(ui.title).to_have_text("core")


def test_in_a_narrow_window_the_map_can_be_read_and_tapped(explore):
    ui = explore(service)
    ui.page.set_viewport_size({"width": 390, "height": 700})
    for _ in range(2):
        ui.rest()
        ui.box("web").tap()
    expect(ui.box("web")).to_be_in_viewport()
    assert all(bottom - top >= 18 for _, top, _, bottom in ui.boxes("#map .leaf >> nth=0"))
    assert ui.page.evaluate("document.documentElement.scrollWidth") == 390
    expect(ui.page.locator("#controls")).to_be_in_viewport(ratio=1)


def test_closing_a_scope_folds_all_the_ops_below_it(explore):
    ui = explore(network, "#node=gradients/layer3/b/Op5", color_by="package")
    expect(ui.page.locator("#map .open")).to_have_count(3)
    ui.click("Fit")
    ui.click("Close gradients")
    expect(ui.box("gradients")).to_contain_text("216 ops")
    expect(ui.page.locator("#map .leaf")).to_have_text(["input"])


def test_whatever_is_open_no_boxes_overlap_and_no_route_crosses_one(explore):
    crossings = """() => [...document.querySelectorAll("#map .inside")].flatMap(inside => {
        const boxes = [...inside.querySelectorAll(":scope > .box")].map(box => [
            box.offsetLeft, box.offsetTop,
            box.offsetLeft + box.offsetWidth, box.offsetTop + box.offsetHeight]);
        const isIn = ({x, y}, by) => boxes.some(
            ([l, t, r, b]) => l + by < x && x < r - by && t + by < y && y < b - by);
        return [...inside.querySelectorAll(":scope > svg :not(.free) > .line")].map(line => {
            const step = line.getTotalLength() / 60;
            const points = Array.from({length: 61}, (_, n) => line.getPointAtLength(n * step));
            return points.some(p => isIn(p, 2)) || !isIn(points[0], -2) || !isIn(points[60], -2);
        });
    })"""
    rng, components = random.Random(0), sprawling().components
    for _ in range(4):
        keys = [f"{components[path]}:{path}" for path in rng.sample(sorted(components), 3)]
        opened = "".join(f"&open-box={key}&open-box={key.partition(':')[0]}" for key in keys)
        ui = explore(sprawling, f"#view=map{opened}")
        ui.rest()
        assert ui.page.locator("#map .open").count() > 2
        rectangles = ui.page.locator("#map .box:not(.open)").evaluate_all(
            "all => all.map(b => b.getBoundingClientRect()).map(r => [r.x, r.y, r.right, r.bottom])"
        )
        assert not overlapping(rectangles)
        assert set(ui.page.evaluate(crossings)) == {False}


def test_types_whose_arrows_were_not_routed_get_free_ones(explore):
    ui = explore(vast, "#open-box=small")
    # Of A>B, B>C and A>C, the last goes without saying. D and E use each other.
    expect(ui.page.locator("#map .open .free.downward")).to_have_count(3)
    expect(ui.page.locator("#map .open .free.upward")).to_have_count(1)


def test_names_on_the_map_stay_text(explore):
    ui = explore(hostile)
    assert sorted(ui.on_map()) == ["</script>", "<img src=x>", "__proto__", "a&b #c"]
    ui.click("Open a&b #c")
    ui.page.reload()
    expect(ui.box("<b>7")).to_be_visible()
    expect(ui.page.locator("img, #map b")).to_have_count(0)


def test_the_panel_shows_a_types_doc_sentence_and_members(explore):
    ui = explore(documented, "#node=m/shop.Cart", source_url="https://example.com/b")
    expect(ui.panel.locator(".doc")).to_have_text("Cart holds <b>items</b>.")
    rows = ["items []*Item", "sync.Mutex", "Each(<-chan T) error"]
    expect(ui.panel.locator("li .code")).to_have_text(rows)
    expect(ui.panel.locator(".code + .sites a")).to_have_attribute(
        "href", re.compile("/b/a.go#L4$")
    )


def test_a_layered_picture_can_be_explored_too(explore):
    ui = explore(shop, layout="layers")
    ui.page.mouse.click(*ui.centre("Cart"))
    assert ui.lit() == "Cart Item Order"
