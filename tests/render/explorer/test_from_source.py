"""What only a page from Go source has, in Chromium: imports, members, their users, and loops."""

import pytest
from playwright.sync_api import expect

from godeps.graph import Edge, Graph
from godeps.render.explorer import packing
from tests.support.explorer import RELAY, service
from tests.support.pictures import node
from tests.support.repos import godeps_in
from tests.support.trees import write_tree

HEAD = "#node=r.io/relay/tsdb.Head"


def dispatching():
    nodes = tuple(node(name, "m/a", kind="method") for name in ("Disk.Read", "Store.Read"))
    edge = Edge(source=nodes[1].id, target=nodes[0].id, kinds=("dispatch",))
    return Graph(nodes=nodes, edges=(edge,), level="symbol")


def test_imports_order_the_boxes_even_of_packages_without_types(explore, relay):
    ui = explore(relay())
    order = ui.on_map()
    assert (order[0], order[-1]) == ("cmd", "version")
    expect(ui.panel).to_contain_text("by their imports")
    ui.box("template").click()
    assert (ui.ties("Imported by"), ui.ties("Imports")) == (["web 1"], ["version 1"])
    ui.find("engine/flags")
    expect(ui.box("flags")).to_contain_text("0 types")
    assert ui.ties("Imported by") == ["net upward 1"]
    ui.find("engine/...")
    ui.page.locator("#trail").get_by_role("button", name="engine", exact=True).click()
    expect(ui.panel.locator(".doc")).to_have_text("Moves the packets.")


def test_a_saved_graph_says_what_its_map_counts(explore):
    counts = "The map counts only references between types, since a saved graph has no imports."
    expect(explore(service).panel).to_contain_text(counts)


def test_a_view_keeps_the_boxes_that_it_is_about(explore, relay):
    ui = explore(relay("--focus", "sock.Conn"), "#view=map")
    assert ui.on_map() == ["engine", "net"]
    ui = explore(relay("--hide", "./template"), "#view=map")
    assert {*ui.on_map()} == {"cmd", "web", "engine", "net", "tsdb", "version"}


def test_boxes_go_by_their_real_paths(explore, relay):
    ui = explore(relay())
    ui.find("sock")
    expect(ui.title).to_have_text("engine/sock")
    assert sorted(ui.ties("Imports")) == ["derp 1", "net 1"]
    ui.find("net/dns/resolver")
    assert ui.ties("Imported by") == ["net/dns 1"]
    ui.find("r.io/relay/net")
    assert ui.ties("Imports") == ["net/dns/... 1"]


def test_a_package_has_one_panel_however_it_is_reached(explore, relay):
    ui = explore(relay())
    ui.find("derp")
    found, address = ui.panel.inner_text(), ui.page.url.partition("&")[0]
    ui.press("Escape")
    ui.box("derp").click()
    assert (ui.panel.inner_text(), ui.page.url.partition("&")[0]) == (found, address)
    ui = explore(relay(), "#box=engine:r.io/relay/derp")
    expect(ui.panel).to_have_text(found, use_inner_text=True)


def test_a_red_arrow_its_count_and_its_row_show_the_imports_behind_it(explore, relay):
    ui = explore(relay())
    row = "net/dns/resolver engine/flags net/dns/resolver/resolver.go:3"

    def on_line(selector):
        ui.rest()
        middle = """line => {
            const {x, y} = line.getPointAtLength(5).matrixTransform(line.getScreenCTM());
            return [x, y];
        }"""
        ui.page.mouse.click(*ui.page.locator(selector).first.evaluate(middle))

    for show in (
        lambda: on_line("#map .upward .line"),
        ui.page.locator("#map .upward rect").click,
        ui.listed("Upward imports").click,
        ui.page.go_back,
    ):
        show()
        expect(ui.title).to_have_text("net → engine")
        assert ui.rows("Imports") == [row]
        expect(ui.page.locator("#map-lights .upward")).to_have_text("1")
        ui.press("Escape")
    on_line("#map .downward .line")
    expect(ui.panel.locator(".kicker")).to_contain_text("arrow, 1 import")


def test_a_box_without_arrows_says_why(explore, relay):
    ui = explore(relay(), "#package=r.io/relay/tsdb")
    ui.press("o")
    expect(ui.page.locator("#map .why")).to_contain_text("250 references, too many to draw")
    expect(ui.panel).to_contain_text("too many to draw")
    ui.box("Chunk0").hover()
    expect(ui.page.locator("#map-lights .uses")).to_have_count(1)
    ui.find("derp")
    ui.press("o")
    expect(ui.panel).to_contain_text("Its types are joined by no references.")


def test_members_have_places_and_users(explore, relay):
    ui = explore(relay(), HEAD)
    assert ui.rows("Fields")[0].startswith("Size int 1 user tsdb/head_append")
    ui.click("Truncate")
    expect(ui.title).to_have_text("tsdb.Head.Truncate")
    ui.page.reload()
    expect(ui.title).to_have_text("tsdb.Head.Truncate")
    assert ui.rows("Called by") == ["web.Serve web/web.go:8", "web.Server.Stop web/web.go:9"]
    expect(ui.listed("Through interfaces")).to_have_text(["tsdb.Truncater.Truncate"])
    ui.click("web.Server.Stop")
    expect(ui.panel).to_contain_text("has no use of it")
    ui.press("Escape")
    expect(ui.title).to_have_text("web.Server")
    ui.find("Head.Size")
    expect(ui.listed("Written by")).to_have_text(["web.Server.Stop"])


def test_a_large_project_gets_a_compressed_page_without_users(explore, tmp_path, monkeypatch):
    monkeypatch.setattr("godeps.golang.graphs.member_uses.MOST_BYTES_CHECKED", 1000)
    monkeypatch.setattr(packing, "_MOST_PLAIN_BYTES", 1000)
    assert godeps_in(write_tree(tmp_path, RELAY), "graph", "-o", "page.html").code == 0
    assert "MergeTheLabels" not in (tmp_path / "page.html").read_text("utf-8")
    ui = explore(tmp_path / "page.html", f"{HEAD}&member=Truncate")
    expect(ui.panel).to_contain_text("too large")
    expect(ui.panel).to_contain_text("godeps show r.io/relay/tsdb.Head.Truncate")


def test_search_finds_members_and_the_names_in_go_source(explore, relay):
    ui = explore(relay())
    first = ui.page.get_by_role("option").first
    for query, found in {
        "map[string]labels.Labels": "Labels labels",
        "map[labels.Labels]*Head": "Head tsdb",
        "<-chan []*derp.Frame": "Frame derp",
        "chan Frame": "Frame derp",
        "head map[string][]l.Labels": "Labels labels",
        "func(size int, c derp.Client) error": "Client derp",
        "type Dialer struct {": "Dialer net",
        "[]*labels.Build": "Builder labels",
        "Truncate": "Truncate tsdb.Head",
        "truncater.trunc": "Truncate tsdb.Truncater",
        "server stop": "Stop web.Server",
        "s.head.Truncate(1)": "Truncate tsdb.Head",
        "func (h *Head) Truncate(mint int64) error {": "Truncate tsdb.Head",
        "(*tsdb.Truncater).Truncate": "Truncate tsdb.Truncater",
        "head": "Head tsdb",
    }.items():
        ui.page.get_by_role("combobox").fill(query)
        assert " ".join(first.inner_text().split()) == found, query


@pytest.mark.parametrize("width", [1280, 390])
def test_a_site_is_whole_and_is_listed_once(explore, relay, width):
    ui = explore(relay(), HEAD)
    ui.page.set_viewport_size({"width": width, "height": 700})
    site = ui.panel.get_by_role("group", name="Uses", exact=True).locator(".sites li")
    expect(site).to_have_count(1)
    is_whole = """row => [row, ...row.children].every(part =>
        part.scrollWidth <= part.clientWidth + 1 &&
        part.getBoundingClientRect().right < innerWidth)"""
    assert site.evaluate(is_whole)


def test_a_type_that_holds_itself_is_a_recursive_structure(explore, relay):
    ui = explore(relay(), "#without=method&view=picture")
    expect(ui.listed("Hold themselves")).to_have_text(["labels.Labels"])
    ui.click("Cycles")
    assert ui.drawn() == "Labels"
    expect(ui.page.locator("#edges .loop")).to_be_visible()
    ui.find("labels.Labels")
    assert ui.rows("Holds itself") == ["field next labels/labels.go:4"]
    ui.click("Shortest cycle")
    expect(ui.panel.locator(".chain .name")).to_have_text(["labels.Labels"] * 2)
    ui.click("Map")
    expect(ui.page.locator("#map .looped")).to_have_text(["Labels"])
    ui = explore(relay(), "#without=field&cycles=only")
    expect(ui.page.get_by_text("Nothing passes the filters.")).to_be_visible()


def test_generated_types_that_the_picture_leaves_out_are_found_on_the_map(explore, relay):
    ui = explore(relay(), "#view=picture")
    expect(ui.circle("Sample")).to_have_count(0)
    ui.find("Sample")
    expect(ui.box("Sample")).to_be_in_viewport()
    expect(ui.listed("Uses")).to_have_text(["Unit"])
    ui.press("m")
    expect(ui.page.locator("#notice")).to_contain_text("The picture leaves out Sample")
    assert 'class="id_r.io/relay/wire.Sample"' in relay("--all-generated").read_text("utf-8")


def test_no_inferred_edge_is_a_use(explore):
    ui = explore(dispatching, "#node=m/a.Store.Read")
    expect(ui.listed("Implemented by")).to_have_text(["Disk.Read"])
    expect(ui.listed("Uses")).to_have_count(0)


def test_an_alias_finds_the_type_of_the_package_that_it_resembles(explore, tmp_path):
    files = {f"{name}/a.go": f"package {name}\ntype Payload int" for name in ("audit", "wire")}
    files["a.go"] = 'package m\nimport pb "x.io/api/common/v1"\ntype Call struct{ p pb.Payload }'
    godeps_in(write_tree(tmp_path, {**files, "go.mod": "module m"}), "graph", "-o", "g.html")
    ui = explore(tmp_path / "g.html")
    for alias, name in ("auditpb", "audit"), ("wirepb", "wire"), ("commonpb", "v1"):
        ui.find(f"map[string]*{alias}.Payload")
        expect(ui.title).to_have_text(f"{name}.Payload")
