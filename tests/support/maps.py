"""Graphs of components, and a reader of the maps that are drawn of them."""

import random
import re
from itertools import pairwise
from xml.etree.ElementTree import fromstring

from godeps.graph import Edge, Graph, Node
from godeps.layout.geometry import Box


def imports(text):
    """A graph of components from "a>b b>c:3 d", where 3 is a weight."""
    edges = re.findall(r"(\S+)>([^\s:]+):?(\d*)", text)
    names = sorted(set(re.findall(r"[^\s>]+", re.sub(r":\d+", "", text))))
    return Graph(
        nodes=tuple(
            Node(id=name, name=name, package=f"m/{name}", package_name="", kind="component")
            for name in names
        ),
        edges=tuple(
            Edge(source=a, target=b, kinds=("import",), weight=int(weight or 1))
            for a, b, weight in sorted(edges)
        ),
        level="component",
    )


def random_imports(seed, count):
    """Most imports point one way, as in real code."""
    draw = random.Random(seed)
    names = [f"part{n}" + "x" * draw.randrange(10) for n in range(count)]
    words = [
        f"{a}>{b}:{draw.randint(1, 12)}"
        for i, a in enumerate(names)
        for j, b in enumerate(names)
        if i != j and draw.random() < (3 if i < j else 1) / count
    ]
    return imports(" ".join(names + words))


class DrawnMap:
    """What an SVG shows, read without godeps' own readers."""

    def __init__(self, svg):
        self.root = fromstring(svg)
        self.width = float(self.root.get("viewBox").split()[2])
        self.boxes = {r.get("data-node")[3:]: box_of(r) for r in self.elements("boxes", "rect")}
        self.edges = {
            tuple(name[3:] for name in path.get("class").split()): path
            for path in self.elements("edges", "path")
        }

    def elements(self, group, tag):
        return self.root.findall(f"{{*}}g[@id='{group}']//{{*}}{tag}")

    def texts(self, group):
        return [text.text for text in self.elements(group, "text")]

    def edges_with(self, attribute):
        return {pair for pair, path in self.edges.items() if attribute in path.attrib}

    def crossed_boxes(self):
        """Yield each shown edge with a box that it enters, but for a mark in its source's box."""
        for pair in self.edges.keys() - self.edges_with("display"):
            found = re.findall(r"([\d.-]+),([\d.-]+)", self.edges[pair].get("d"))
            points = [(float(x), float(y)) for x, y in found]
            parts = [Box(*map(min, a, b), *map(max, a, b)) for a, b in pairwise(points)]
            if not all(map(self.boxes[pair[0]].holds, parts)):
                yield from (
                    (pair, n) for n, box in self.boxes.items() if any(map(box.overlaps, parts))
                )


def box_of(rect):
    x, y, width, height = (float(rect.get(key)) for key in ("x", "y", "width", "height"))
    return Box(x, y, x + width, y + height)
