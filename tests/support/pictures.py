"""Graphs to draw, and a reader for the pictures that come out."""

import random
import unicodedata
from dataclasses import dataclass, replace
from xml.etree import ElementTree

from godeps.graph import Edge, Graph, Node
from godeps.render import Style
from godeps.render.picture import make_picture
from godeps.render.svg import render_svg

SVG = "{http://www.w3.org/2000/svg}"
_WORDS = "Cart Item Order Store Reader Config Token Pool Event Key Session Handler ID".split()


def svg_of(graph, *, focus=(), groups=None, changes=None, subtitle=None, **style):
    graph = replace(graph, focus=tuple(focus))
    picture = make_picture(graph, Style(**style), groups=groups, changes=changes)
    return render_svg(picture, subtitle)


def node(name, package="example.com/shop", **fields):
    fields = {"kind": "struct", "package_name": package.rpartition("/")[2], **fields}
    return Node(id=f"{package}.{name}", name=name, package=package, **fields)


def graph_of(nodes, pairs=()):
    """A graph of nodes, with edges given as pairs of them."""
    ids = sorted({(source.id, target.id) for source, target in pairs})
    return Graph(
        nodes=tuple(sorted(nodes, key=lambda n: n.id)),
        edges=tuple(Edge(source=a, target=b, kinds=("field",)) for a, b in ids),
    )


def sketch(text, **special):
    """`"A>B B>C D"` as a graph. A keyword gives the fields of the node of that name."""
    chains = [word.split(">") for word in text.split()]
    nodes = {name: node(name, **special.get(name, {})) for chain in chains for name in chain}
    return graph_of(nodes.values(), [(nodes[c[0]], nodes[c[1]]) for c in chains if len(c) == 2])


def project(size, seed=0):
    """Something like a real repository: packages with hubs, a few cycles and some lone types."""
    rng = random.Random(seed)
    packages = [[] for _ in range(max(1, round(size**0.5 / 1.5)))]
    nodes, pairs = [], []
    for number in range(size):
        home = int(len(packages) * rng.random() ** 1.5)
        name = "".join(rng.sample(_WORDS, rng.randint(1, 2))) + str(number)
        kind = "interface" if rng.random() < 0.2 else "struct"
        new = node(name, f"example.com/m/p{home}", kind=kind, file=f"p{home}/a.go", line=number + 1)
        nodes.append(new)
        if rng.random() < 0.08:
            continue
        for _ in range(rng.randint(1, 3)):
            if pool := packages[home] if rng.random() < 0.85 else rng.choice(packages):
                old = pool[int(len(pool) * rng.random() ** 2)]
                pairs += [(new, old), (old, new)] if rng.random() < 0.02 else [(new, old)]
        packages[home].append(new)
    return graph_of(nodes, pairs)


def with_node(graph, new, *, uses=(), used_by=()):
    pairs = [(new.id, other.id) for other in uses] + [(other.id, new.id) for other in used_by]
    edges = [*graph.edges, *(Edge(source=a, target=b, kinds=("field",)) for a, b in set(pairs))]
    return replace(
        graph,
        nodes=tuple(sorted((*graph.nodes, new), key=lambda n: n.id)),
        edges=tuple(sorted(edges, key=lambda e: (e.source, e.target))),
    )


def without_node(graph, gone):
    return replace(
        graph,
        nodes=tuple(n for n in graph.nodes if n is not gone),
        edges=tuple(e for e in graph.edges if gone.id not in (e.source, e.target)),
    )


def star(leaves):
    return sketch(" ".join(f"Leaf{number}>Hub" for number in range(leaves)))


def dust(pairs, lone):
    words = [f"Request{n}>Reply{n}" for n in range(pairs)] + [f"Lone{n}" for n in range(lone)]
    return sketch(" ".join(words))


@dataclass
class Picture:
    root: ElementTree.Element

    @classmethod
    def parse(cls, svg):
        return cls(ElementTree.fromstring(svg.encode()))

    def group(self, name):
        """The children of a top-level group; none if it is absent."""
        return self.root.findall(f"{SVG}g[@id='{name}']/*")

    def by_class(self, name):
        return {element.get("class"): element for element in self.group(name)}

    def label_boxes(self):
        return [text_box(label) for label in self.group("node-labels")]

    def looks(self):
        """Where each circle is, and in which colours."""
        keys = ("cx", "cy", "fill", "stroke")
        return {name: tuple(map(c.get, keys)) for name, c in self.by_class("nodes").items()}

    def texts(self, name):
        return [text.text for child in self.group(name) for text in child.iter(f"{SVG}text")]


def numbers(element, *names):
    return [float(element.get(name)) for name in names]


def text_box(element):
    """The box that holds a centred text, whether its `y` is the baseline or the middle."""
    x, y, size = numbers(element, "x", "y", "font-size")
    ems = sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.6 for c in element.text)
    return x - ems * size / 2, y - size, x + ems * size / 2, y + size / 2


def circle_box(element):
    x, y, r = numbers(element, "cx", "cy", "r")
    return x - r, y - r, x + r, y + r


def overlapping(boxes):
    """The pairs of (left, top, right, bottom) boxes that share some area."""
    pairs, open_boxes = [], []
    for box in sorted(boxes, key=lambda b: b[1]):
        open_boxes = [other for other in open_boxes if other[3] > box[1]]
        pairs += [(other, box) for other in open_boxes if other[0] < box[2] and box[0] < other[2]]
        open_boxes.append(box)
    return pairs


def contains(outer, inner):
    return all(outer[i] <= inner[i] and inner[i + 2] <= outer[i + 2] for i in (0, 1))
