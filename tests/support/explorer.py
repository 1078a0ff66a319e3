"""A small graph to explore, and the steps that tests take in the explorer."""

from dataclasses import replace

from playwright.sync_api import expect

from godeps.graph import Edge, Graph, Site
from tests.support.pictures import graph_of, node


def shop():
    homes = {"shop": "Cart Item Order Lone", "store": "Disk Memory Store"}
    nodes = {
        name: node(name, f"m/{home}", file=f"{home}/{name.lower()}.go", line=3)
        for home, names in homes.items()
        for name in names.split()
    }
    nodes["Store"] = replace(nodes["Store"], kind="interface")
    mentions = [
        ("Cart", "Item", "field", ["items", "saved", "gifts", "last"]),
        ("Cart", "Order", "method", ["Checkout"]),
        ("Item", "Order", "field", ["order"]),
        ("Order", "Cart", "field", ["cart"]),
        ("Order", "Store", "field", ["store"]),
        ("Disk", "Memory", "embed", [None]),
        ("Disk", "Store", "implements", [None]),
        ("Memory", "Store", "implements", [None]),
    ]
    edges = [
        Edge.from_sites(
            nodes[a].id,
            nodes[b].id,
            [Site(nodes[a].file, line, kind, name) for line, name in enumerate(members, 10)],
        )
        for a, b, kind, members in mentions
    ]
    return Graph(nodes=tuple(nodes.values()), edges=tuple(edges))


def service():
    """Large enough to open on the map: web uses core, core uses store, and one edge leads back."""
    handlers = [node(f"Handler{n}", "m/web") for n in range(170)]
    rules = [node(f"Rule{n}", "m/core") for n in range(90)]
    pool, conn = node("Pool", "m/store/sql/pool"), node("Conn", "m/store/sql/driver")
    file, socket = node("File", "m/store/disk"), node("Socket", "x.io/net", external=True)
    pairs = [*zip(handlers, rules, strict=False), *((rule, pool) for rule in rules)]
    pairs += [(pool, conn), (conn, socket), (handlers[0], file), (file, rules[0])]
    own = [*handlers, *rules, pool, conn, file]
    components = {found.package: found.package.split("/")[1] for found in own}
    return replace(graph_of([*own, socket], pairs), components=components)


class Explorer:
    def __init__(self, page):
        self.page = page
        self.panel = page.get_by_role("complementary")
        self.title = self.panel.get_by_role("heading", level=2)

    def rest(self):
        expect(self.page.locator("#stage")).to_have_attribute("aria-busy", "false")

    def circle(self, name):
        return self.page.locator(f'#nodes circle[class$=".{name}"]')

    def centre(self, name):
        self.rest()
        box = self.circle(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def size(self):
        self.rest()
        return self.circle("Cart").bounding_box()["width"]

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def find(self, text, key="/"):
        self.press(key)
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def listed(self, title):
        return self.panel.get_by_role("group", name=title, exact=True).locator(".thing .name")

    def drawn(self):
        names = self.page.locator("#node-labels text:visible").all_text_contents()
        return " ".join(sorted(names))

    def boxes(self, selector):
        self.rest()
        found = (part.bounding_box() for part in self.page.locator(selector).all())
        return [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in found]

    def inked(self, name):
        """The picture's own lines, heads and label of a type that leave any mark."""
        parts = self.page.locator(f'#picture [class~="id_{name}"]:not(circle)')
        return parts.evaluate_all(
            """all => all.filter(part => {
                const style = getComputedStyle(part);
                return style.display !== "none" && +style.fillOpacity + +style.strokeOpacity > 0;
            }).length"""
        )

    def box(self, name):
        named = self.page.get_by_text(name, exact=True)
        return self.page.locator("#map .label").filter(has=named)

    def on_map(self):
        self.rest()
        return self.page.locator("#map .name").all_text_contents()

    def ties(self, title):
        rows = self.panel.get_by_role("group", name=title, exact=True).locator(".tie > summary")
        return [" ".join(text.split()) for text in rows.all_inner_texts()]

    def lit(self):
        circles = self.page.locator("#lights [data-node]")
        keys = circles.evaluate_all("all => all.map(circle => circle.dataset.node)")
        return " ".join(sorted(key.rpartition(".")[2] for key in keys))
