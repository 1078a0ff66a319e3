"""The picture, the panel, search and the filters, in Chromium."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import expect

from godeps.graph import Edge, Graph, Node, Site
from godeps.reports.report.data import survey_of
from tests.support.pictures import graph_of, node, overlapping, sketch

SOURCE = "https://example.com/blob/main"
HOSTILE = ["</script>", "<!--", "__proto__", "a \"b\" 'c'", "<img src=x>", "$graph &amp; %20#"]


def large():
    """Four stars in a row, with enough types to start as an overview."""
    leaves = [f"{hub}{number}>{hub}" for hub in "ABCD" for number in range(130)]
    return sketch(" ".join([*leaves, "A>B B>C C>D"]))


def tangled():
    """So large that its labels are specks, with three types on a cycle."""
    leaves = [f"{hub}{number}>{hub}" for hub in "ABCD" for number in range(250)]
    return sketch(" ".join([*leaves, "A>B B>C C>A C>D"]))


def borrowing():
    """Its most used types are an outsider and a generated one."""
    users = [node(f"User{n}", "m/web") for n in range(4)]
    state = node("State", "x.io/proto", external=True)
    reply, store = node("Reply", "m/api", generated=True), node("Store", "m/db")
    island = node("Key", "m/db"), node("Lock", "m/db")
    pairs = [(user, used) for user in users for used in (state, reply)]
    pairs += [(users[0], store), (users[1], store), island]
    return graph_of([*users, state, reply, store, *island, node("Lone", "m/db")], pairs)


def versioned():
    """A module whose path ends in a major version, large enough to start as an overview."""
    root = "example.com/caddy/v2"
    hub = node("Context", root, package_name="caddy")
    users = [node(f"Web{n}", f"{root}/modules/caddyhttp") for n in range(300)]
    users += [node(f"Core{n}", root, package_name="caddy") for n in range(210)]
    island = tuple(node(name, f"{root}/cmd") for name in "AB")
    return graph_of([hub, *users, *island], [island, *((user, hub) for user in users)])


def deep():
    """Two large packages below a long import path."""
    homes = [f"github.com/prometheus/prometheus/{name}" for name in ("tsdb", "promql")]
    hubs = [node("Hub", home) for home in homes]
    pairs = [(node(f"Part{n}", hub.package), hub) for hub in hubs for n in range(270)]
    return graph_of({*hubs, *(part for part, _ in pairs)}, [*pairs, tuple(hubs)])


def namesakes():
    """The outside `v1.API` has more users than the project's own."""
    own, outside = node("API", "m/web/api/v1"), node("API", "x.io/client/v1", external=True)
    head, error = node("Head", "m/tsdb"), node("apiError", "m/web/api/v1")
    pairs = [(own, outside), (head, outside), (own, error), (head, error)]
    return graph_of([own, outside, head, error], pairs)


def busy():
    """A type with many neighbours on both sides, whose names are long."""
    hub = node("Head", "m/tsdb")
    used = [node(f"AVeryLongNameForAPartOfTheHead{n:02}", "m/chunks") for n in range(60)]
    users = [node(f"AnotherLongNameForAUserOfIt{n:02}", "m/web") for n in range(40)]
    pairs = [*((hub, part) for part in used), *((user, hub) for user in users), (users[0], used[0])]
    return graph_of([hub, *used, *users], pairs)


def hostile():
    nodes = [
        Node(id=name, name=name, package=name, package_name="", kind=name, file=name, line=1)
        for name in sorted(HOSTILE)
    ]
    edges = [
        Edge.from_sites(n.id, "__proto__", [Site(n.id, 2, n.id, n.id)])
        for n in nodes
        if n.id != "__proto__"
    ]
    return Graph(nodes=tuple(nodes), edges=tuple(edges))


def foreign():
    nodes = [Node(id=n, name=n, package="", package_name="", kind="unknown") for n in "ab"]
    edge = Edge(source="a", target="b", kinds=())
    return Graph(nodes=tuple(nodes), edges=(edge,), level="file")


def empty():
    return Graph(nodes=(), edges=())


def test_the_mouse_and_the_trackpad_pan_and_zoom(explore):
    ui = explore()
    mouse, size, (x, y) = ui.page.mouse, ui.size(), ui.centre("Cart")
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 40, y + 30)
    mouse.up()
    assert ui.centre("Cart") == pytest.approx((x + 40, y + 30), abs=1)
    expect(ui.title).to_have_text("7 types")

    mouse.wheel(0, -500)
    expect(ui.page).to_have_url(re.compile(r"at=\d+,\d+,[2-9]"))
    assert ui.size() == pytest.approx(2 * size, rel=0.05)
    assert ui.centre("Cart") == pytest.approx((x + 40, y + 30), abs=2)

    before = ui.page.url
    mouse.wheel(50, 0)
    expect(ui.page).not_to_have_url(before)
    assert ui.centre("Cart") == pytest.approx((x - 10, y + 30), abs=2)
    ui.click("Fit")
    assert ui.centre("Cart") == pytest.approx((x, y), abs=1)


def test_a_finger_selects_and_two_zoom(explore, context):
    ui = explore()
    size, (x, y) = ui.size(), ui.centre("Cart")
    ui.page.touchscreen.tap(x, y)
    expect(ui.title).to_have_text("shop.Cart")
    screen = context.new_cdp_session(ui.page)
    for kind, gap in (("touchStart", 40), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1) if gap]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert ui.size() == pytest.approx(2 * size, rel=0.05)


def test_keys_pan_zoom_select_and_explain(explore):
    ui = explore()
    size, (x, y) = ui.size(), ui.centre("Cart")
    ui.press("ArrowRight")
    assert ui.centre("Cart") == pytest.approx((x - 80, y), abs=1)
    ui.press("+", "+", "-")
    assert ui.size() == pytest.approx(1.6 * size, rel=0.05)
    ui.press("0")
    leftmost = min(["Cart", "Item", "Order"], key=ui.centre)
    ui.page.mouse.click(*ui.centre(leftmost))
    ui.press("Shift+ArrowRight")
    assert ui.centre(ui.title.text_content().partition(".")[2]) > ui.centre(leftmost)
    ui.press("?")
    expect(ui.page.get_by_role("dialog")).to_be_visible()
    ui.press("Escape")
    expect(ui.title).not_to_have_text("7 types")
    ui.press("Escape")
    expect(ui.title).to_have_text("7 types")


def test_the_arrows_go_on_working_after_a_search(explore):
    ui = explore()
    leftmost = min(["Cart", "Item", "Order"], key=ui.centre)
    ui.find(leftmost)
    x, y = ui.centre(leftmost)
    ui.press("ArrowRight")
    assert ui.centre(leftmost) == pytest.approx((x - 80, y), abs=1)
    ui.press("Shift+ArrowRight")
    expect(ui.title).not_to_have_text(f"shop.{leftmost}")


def test_packages_go_by_their_names_and_their_paths_in_the_module(explore):
    ui = explore(versioned, "#view=picture")
    expect(ui.page.locator(".face").first.locator(".note")).to_have_text(
        ["511 types", "caddyhttp", "caddy"]
    )
    expect(ui.listed("Packages")).to_have_text(["modules/caddyhttp", "caddy", "cmd"])
    ui.find("caddy")
    expect(ui.title).to_have_text("caddy")
    expect(ui.panel.locator(".whole-path")).to_have_text("example.com/caddy/v2")
    ui.find("caddyhttp")
    assert ui.title.inner_html() == "modules/<wbr>caddyhttp"


def test_hovering_and_selecting_light_the_neighbours(explore):
    ui = explore()
    ui.page.mouse.move(*ui.centre("Cart"))
    expect(ui.page.locator("#hint")).to_contain_text("shop/cart.go:3")
    assert ui.lit() == "Cart Item Order"
    expect(ui.page.locator("#picture")).to_have_css("opacity", "0.2")
    ui.page.mouse.click(*ui.centre("Disk"))
    ui.page.mouse.move(5, 100)
    assert ui.lit() == "Disk Memory Store"
    ui.page.mouse.click(5, 100)
    assert ui.lit() == ""


def test_what_is_lit_is_not_also_seen_in_the_picture(explore):
    ui = explore()
    cart, disk = ui.inked("m/shop.Cart"), ui.inked("m/store.Disk")
    ui.page.mouse.move(*ui.centre("Cart"))
    expect(ui.page.locator("#hint")).to_be_visible()
    assert (ui.inked("m/shop.Cart"), ui.inked("m/store.Disk")) == (0, disk)
    ui.page.mouse.click(*ui.centre("Disk"))
    assert (ui.inked("m/shop.Cart"), ui.inked("m/store.Disk")) == (cart, 0)
    ui.page.mouse.click(5, 100)
    assert (ui.inked("m/shop.Cart"), ui.inked("m/store.Disk")) == (cart, disk) == (7, 5)


def test_a_large_picture_gives_up_what_is_lit_once_the_pointer_rests(explore):
    ui = explore(tangled, "#groups=open")
    line = ui.page.locator('#edges [class="id_example.com/shop.C id_example.com/shop.D"]')
    ui.page.mouse.move(*ui.centre("D"))
    expect(line).to_have_css("stroke-opacity", "0")
    ui.page.mouse.move(5, 5)
    expect(line).not_to_have_css("stroke-opacity", "0")


def test_the_few_that_a_filter_leaves_can_be_read_and_picked(explore):
    ui = explore(tangled)
    ui.press("c", "0")
    texts, line = ui.page.locator("#remnant text"), ui.page.locator("#remnant .cycle .line")
    expect(texts).to_have_text(["A", "B", "C"])
    labels, circles = ui.boxes("#remnant text"), ui.boxes("#remnant circle")
    assert all(bottom - top >= 11 for _, top, _, bottom in labels)
    assert all(right - left >= 7 for left, _, right, _ in circles)
    assert not overlapping(labels + circles)
    assert line.get_attribute("d").count("M") == 3
    assert ui.inked("example.com/shop.A") == 0

    left, top, right, bottom = labels[0]
    ui.page.mouse.click((left + right) / 2, (top + bottom) / 2)
    expect(ui.title).to_have_text("shop.A")
    assert line.get_attribute("d").count("M") == 1, "the other two are lit"
    ui.press("Escape", "c")
    expect(texts).to_have_count(0)


def test_near_enough_the_picture_shows_what_a_filter_leaves(explore):
    ui = explore(tangled, "#cycles=only&at=0,0,1")
    ui.rest()
    expect(ui.page.locator("#remnant circle")).to_have_count(0)
    assert ui.inked("example.com/shop.A") > 0


def test_the_panel_counts_and_ranks_as_the_report_does(explore):
    ui = explore(borrowing)
    survey = survey_of(borrowing())
    expect(ui.title).to_have_text(f"{survey.nodes} types")
    expect(ui.panel).to_contain_text("in 3 packages, 1 more from outside, 11 edges")
    expect(ui.listed("Most used")).to_have_text(["db.Store", "db.Lock"])
    for title, count in {
        "Communities": sum(len(group.members) > 1 for group in survey.communities),
        "Packages": len(survey.packages),
        "Outside packages": 1,
    }.items():
        section = ui.panel.get_by_role("group", name=title, exact=True)
        expect(section.locator(".count")).to_have_text(str(count))


def test_search_ranks_as_one_types(explore):
    ui = explore()
    found = ui.page.get_by_role("option").locator(".name")
    ui.press("/", "o", "r")
    expect(found).to_have_text(["Order", "Store", "store", "Memory", "Disk"])
    ui.press("ArrowDown", "Enter")
    expect(ui.title).to_have_text("store.Store")
    expect(ui.title).to_be_focused()
    box = ui.page.get_by_role("combobox")
    box.fill("nothing")
    expect(ui.page.get_by_text("No match")).to_be_visible()
    box.fill("shop.ca")
    found.click()
    expect(ui.title).to_have_text("shop.Cart")


def test_the_panel_lists_uses_users_and_implementers(explore):
    ui = explore(fragment="#node=m/shop.Cart", source_url=SOURCE)
    expect(ui.listed("Uses")).to_have_text(["Item", "Order"])
    expect(ui.listed("Used by")).to_have_text(["Order"])
    ui.click("2 more")
    site = ui.panel.locator(".sites li", has_text="last")
    expect(site.get_by_role("link")).to_have_text("shop/cart.go:13")
    expect(site.get_by_role("link")).to_have_attribute("href", f"{SOURCE}/shop/cart.go#L13")
    ui.find("Store")
    expect(ui.listed("Implemented by")).to_have_text(["Disk", "Memory"])
    expect(ui.listed("Used by")).to_have_text(["Order"])
    ui.click("Disk")
    expect(ui.listed("Implements")).to_have_text(["Store"])
    expect(ui.listed("Uses")).to_have_text(["Memory"])


def test_a_package_and_a_tangle_list_their_members_and_edges(explore):
    ui = explore()
    ui.find("m/shop")
    ui.panel.locator(".tie summary", has_text="store").click()
    expect(ui.listed("Uses")).to_have_text(["shop.Order", "store.Store"])
    ui.click("Show only this")
    assert ui.drawn() == "Cart Item Lone Order"
    ui.listed("Tangles").click()
    assert ui.lit() == "Cart Item Order"


def test_filters_hide_and_combine(explore):
    ui = explore()
    everything = ui.drawn()
    ui.click("Packages")
    ui.page.get_by_role("checkbox", name="store").check()
    assert ui.drawn() == "Disk Memory Store"
    ui.click("Clear filters")
    ui.click("Communities")
    ui.page.get_by_role("checkbox", name="Unconnected").check()
    assert ui.drawn() == "Lone"
    ui.click("Cycles")
    expect(ui.page.get_by_text("Nothing passes the filters.")).to_be_visible()
    ui.click("Clear filters")
    assert ui.drawn() == everything

    ui.press("c")
    assert ui.drawn() == "Cart Item Order"
    ui.click("Edges")
    ui.page.get_by_role("checkbox", name="method").uncheck()
    expect(ui.page.locator('#edges path:not([style*="none"])')).to_have_count(3)
    ui.page.get_by_role("checkbox", name="method").check()
    ui.page.get_by_role("checkbox", name="field").uncheck()
    assert ui.drawn() == "", "the method edge that is left closes no cycle"


def test_the_path_between_two_types(explore):
    ui = explore(fragment="#node=m/shop.Cart")
    stops = ui.panel.locator(".chain .name")
    ui.find("Store", key="p")
    expect(stops).to_have_text(["shop.Cart", "shop.Order", "store.Store"])
    expect(ui.panel.locator(".chain .member")).to_have_text(["Checkout", "store"])
    assert ui.lit() == "Cart Order Store"
    ui.click("Reverse")
    expect(ui.panel).to_contain_text("The reverse exists, in 2 steps.")

    explore(fragment="#node=m/shop.Cart&without=method&at=all")
    expect(ui.title).to_have_text("shop.Cart")
    ui.page.keyboard.down("Shift")
    ui.page.mouse.click(*ui.centre("Order"))
    ui.page.keyboard.up("Shift")
    expect(stops).to_have_text(["shop.Cart", "shop.Item", "shop.Order"])
    ui.press("Escape")
    ui.click("Shortest cycle")
    expect(stops).to_have_text(["shop.Cart", "shop.Item", "shop.Order", "shop.Cart"])


def test_a_large_graph_starts_as_cards_that_open_and_close(explore):
    ui = explore(large)
    circles = ui.page.locator('#nodes circle:not([style*="none"])')
    card = ui.page.locator("#cards").get_by_role("button", name=re.compile(r"^around B, 131 types"))
    ui.page.set_viewport_size({"width": 800, "height": 500})
    expect(circles).to_have_count(0)
    expect(ui.page.locator("#links g")).to_have_count(3)
    card.hover()
    expect(ui.page.locator("#links text")).to_have_text(["1", "1"])
    card.click()
    expect(card).to_have_attribute("aria-expanded", "true")
    expect(ui.circle("B7")).to_be_visible()
    ui.rest()
    has_ink = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    assert ui.page.locator("canvas").evaluate(has_ink)
    card.press("Enter")
    expect(circles).to_have_count(0)
    ui.click("Open all")
    expect(circles).to_have_count(524)
    ui.click("Close all")
    ui.find("C5")
    expect(circles).to_have_count(131)


def test_the_address_holds_the_state_and_history_walks_it(explore):
    ui = explore()
    ui.find("Cart")
    ui.press("c", "+", "ArrowDown")
    place = ui.centre("Cart")
    ui.page.reload()
    expect(ui.title).to_have_text("shop.Cart")
    assert ui.drawn() == "Cart Item Order"
    assert ui.centre("Cart") == pytest.approx(place, abs=3)
    ui.page.go_back()
    expect(ui.circle("Disk")).to_be_visible()
    ui.page.go_back()
    expect(ui.title).to_have_text("7 types")
    ui.page.go_forward()
    expect(ui.title).to_have_text("shop.Cart")


def test_a_damaged_address_is_harmless(explore):
    for damage in (
        "%E0%A4%&node=__proto__&to=m/shop.Cart&at=NaN,,0",
        "in-package=x&at=1e99,0,1e99",
    ):
        ui = explore(fragment=f"#{damage}&open=constructor&groups=%00")
        expect(ui.page).not_to_have_url(re.compile("constructor"))
        expect(ui.title).to_have_text("7 types")
        assert ui.drawn() == "Cart Disk Item Lone Memory Order Store"


def test_tab_reaches_the_filters_and_the_panel_with_visible_focus(explore):
    ui = explore()
    ui.press(*["Tab"] * 4, "Enter", "Tab", "Space", "Escape")
    focused = ui.page.locator(":focus")
    expect(focused).to_have_text("Edges3/4")
    expect(focused).to_have_css("outline-style", "solid")
    ui.find("Store")
    ui.press("Shift+Tab", "Enter", "Tab", "Tab", "Enter")
    expect(ui.title).to_have_text("shop.Order")
    expect(ui.title).to_be_focused()


def test_the_theme_follows_the_system_until_it_is_chosen(explore):
    ui = explore()
    labels, light, dark = ui.page.locator("#node-labels"), "rgb(31, 35, 40)", "rgb(230, 237, 243)"
    expect(labels).to_have_css("fill", light)
    ui.page.emulate_media(color_scheme="dark")
    expect(labels).to_have_css("fill", dark)
    ui.click("Dark theme")
    ui.page.reload()
    expect(labels).to_have_css("fill", light)
    ui.press("t")
    expect(labels).to_have_css("fill", dark)
    ui.page.emulate_media(color_scheme="light")
    explore(theme="dark")
    expect(labels).to_have_css("fill", dark)


def test_in_a_narrow_window_the_panel_goes_below_and_folds_away(explore):
    ui = explore()
    ui.page.set_viewport_size({"width": 360, "height": 700})
    stage = ui.page.locator("#stage")
    assert ui.panel.bounding_box()["y"] > stage.bounding_box()["y"] + 200
    assert ui.page.evaluate("document.documentElement.scrollWidth") == 360
    for name in ("Cart", "Disk", "Lone"):
        expect(ui.circle(name)).to_be_in_viewport()
    ui.click("Side panel")
    expect(ui.panel).to_be_hidden()


def test_any_name_stays_text(explore):
    ui = explore(hostile, title="</title><!--", source_url="https://example.com/{file}?l={line}")
    expect(ui.page).to_have_title("</title><!--")
    ui.find("__proto__")
    expect(ui.listed("Used by")).to_have_text(sorted(set(HOSTILE) - {"__proto__"}))
    for name in HOSTILE:
        ui.find(name)
        expect(ui.title).to_have_text(name)
    ui.page.reload()
    expect(ui.title).to_have_text(HOSTILE[-1])
    link = "https://example.com/%24graph%20%26amp%3B%20%2520%23?l=1"
    expect(ui.panel.get_by_role("link").first).to_have_attribute("href", link)
    expect(ui.page.locator("img")).to_have_count(0)


def test_a_graph_with_no_files_kinds_or_cards(explore):
    ui = explore(foreign, theme="gephi", source_url=SOURCE)
    expect(ui.title).to_have_text("2 files")
    ui.find("a")
    expect(ui.listed("Uses")).to_have_text(["b"])
    expect(ui.panel.get_by_role("link")).to_have_count(0)


def test_an_empty_graph_says_so(explore):
    ui = explore(empty)
    ui.press("+", "f", "o", "c", "p", "Shift+ArrowLeft", "/", "x", "Enter")
    expect(ui.page.get_by_text("This graph has no types.")).to_be_visible()


def test_a_package_card_goes_by_the_end_of_its_path(explore):
    ui = explore(deep, color_by="package")
    expect(ui.page.locator(".face .name")).to_have_text(["promql", "tsdb"])


def test_tangles_follow_the_filters(explore):
    ui = explore()
    ui.listed("Tangles").click()
    rows = ui.panel.get_by_role("group", name="Edges on cycles").locator(".ends")
    line = ui.page.locator('#edges [class="id_m/shop.Cart id_m/shop.Item"]')
    red = line.evaluate("line => getComputedStyle(line).stroke")
    expect(rows).to_have_count(4)
    ui.click("Edges")
    ui.page.get_by_role("checkbox", name="method").uncheck()
    expect(rows).to_have_count(3)
    ui.page.reload()
    expect(rows).to_have_count(3)

    ui.page.locator(".opener").first.click()
    ui.page.get_by_role("checkbox", name="method").check()
    ui.page.get_by_role("checkbox", name="embed").uncheck()
    expect(line).to_have_css("stroke", red)
    ui.page.get_by_role("checkbox", name="field").uncheck()
    expect(ui.title).to_have_text("7 types")
    expect(ui.listed("Tangles")).to_have_count(0)
    left = ui.page.locator('#edges [class="id_m/shop.Cart id_m/shop.Order"]')
    expect(left).not_to_have_css("stroke", red)
    ui.press("Escape")
    ui.find("Cart")
    expect(ui.panel).not_to_contain_text(re.compile("cycle|Tangle"))


def test_search_takes_names_as_go_spells_them_and_puts_the_projects_own_first(explore):
    ui = explore(namesakes)
    for query in ("v1.API", "api/v1.API", "*v1.API", "API", "m/web/api/v1.API"):
        ui.find(query)
        expect(ui.title).to_have_text("api/v1.API")
        ui.press("Escape")
    for query in ("*tsdb.Head", "[]*Head", "(*Head).Appender", "tsdb.Head[T]", "&tsdb.Head{}"):
        ui.find(query)
        expect(ui.title).to_have_text("tsdb.Head")
        ui.press("Escape")
    ui.find("Head")
    ui.find("v1.API", key="p")
    expect(ui.panel).to_contain_text("No path leads from tsdb.Head to api/v1.API")
    ui.find("client/v1.API", key="p")
    expect(ui.title).to_have_text("tsdb.Head → client/v1.API")


def test_the_view_moves_to_what_a_filter_leaves(explore):
    ui = explore(tangled)
    ui.find("D7")
    ui.rest()
    ui.click("Cycles")
    for name in "ABC":
        expect(ui.circle(name)).to_be_in_viewport()
    expect(ui.page.locator("#picture")).to_have_css("opacity", "1")
    ui.page.go_back()
    expect(ui.title).to_have_text("shop.D7")


def test_back_returns_to_the_same_place_in_the_panel(explore):
    ui = explore(busy, "#node=m/tsdb.Head")
    ui.click("35 more")
    row = ui.listed("Uses").last
    row.scroll_into_view_if_needed()
    place, name = row.bounding_box(), row.text_content()
    row.click()
    expect(ui.title).to_have_text(f"chunks.{name}")
    ui.page.go_back()
    expect(ui.listed("Uses")).to_have_count(60)
    assert row.bounding_box() == place
    expect(ui.page.locator(":focus")).to_contain_text(name)


def test_a_missing_path_is_reported_while_the_panel_is_hidden(explore):
    ui = explore(fragment="#node=m/store.Store")
    notice = ui.page.locator("#notice")
    ui.press("s")
    ui.find("Cart", key="p")
    expect(notice).to_be_visible()
    expect(notice).to_contain_text("No path leads from store.Store to shop.Cart")
    ui.press("Escape")
    expect(notice).to_be_hidden()


def test_the_counts_at_the_top_of_the_panel_jump_to_their_lists(explore):
    ui = explore(busy)
    ui.find("tsdb.Head")
    expect(ui.panel.locator(".jumps button")).to_have_text(["Uses 60", "Used by 40"])
    ui.press("Tab", "Tab", "Enter", "Tab")
    expect(ui.page.locator(":focus")).to_contain_text("AnotherLongNameForAUserOfIt00")
    expect(ui.listed("Used by").nth(10)).to_be_in_viewport()


def test_lit_labels_keep_off_the_titles_of_cards(explore):
    ui = explore(busy, "#node=m/tsdb.Head&at=all", color_by="package")
    ui.page.set_viewport_size({"width": 800, "height": 500})
    titles, labels = ui.boxes("#region-titles text"), ui.boxes("#lights text:not(.main)")
    assert titles
    assert labels
    # A text's box is taller than its ink.
    inks = [(left, top + 2, right, bottom - 2) for left, top, right, bottom in labels]
    assert not [ink for ink in inks for title in titles if overlapping([ink, title])]


def test_the_search_list_covers_the_filters_in_a_narrow_window(explore):
    ui = explore()
    ui.page.set_viewport_size({"width": 390, "height": 700})
    ui.page.get_by_role("combobox").fill("o")
    covered = ui.page.locator("#suggestions").screenshot()
    ui.page.locator("#filters").evaluate("filters => filters.style.visibility = 'hidden'")
    shots = (covered, ui.page.locator("#suggestions").screenshot())
    # The corners are round, so what lies behind them shows.
    first, second = (ImageOps.crop(Image.open(BytesIO(shot)).convert("L"), 5) for shot in shots)
    assert ImageChops.difference(first, second).getextrema()[1] < 8


def test_a_long_edge_row_shows_both_names_whole(explore):
    ui = explore(busy, "#package=m/web")
    ui.panel.locator(".tie summary", has_text="chunks").click()
    names = ui.panel.locator(".ends .name")
    expect(names).to_have_count(2)
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
    names.last.scroll_into_view_if_needed()
    for name in names.all():
        expect(name).to_be_in_viewport(ratio=0.99)


def test_a_folder_with_no_edge_is_not_called_unconnected(explore):
    def folders():
        return replace(sketch("web>util strutil"), level="dir")

    ui = explore(folders)
    ui.click("Communities")
    ui.page.get_by_role("checkbox", name="No edge to a sibling").check()
    assert ui.drawn() == "strutil"
