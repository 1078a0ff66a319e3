"""Small hand-built packages and graphs of blocks for the tests of the planner."""

from dataclasses import replace

from godeps.graph import Edge, Node, Site
from godeps.split.model.package import PackageModel
from godeps.split.partition.blocks import Blocks, Limits, Load

LIMITS = Limits(
    min_parts=1,
    max_parts=15,
    max_decls=99,
    min_size=4,
    min_decls=1,
    volume=1,
)


def package(files, references=""):
    """From the names in each file, and references written as `a>b`."""
    home = {name: file for file, names in files.items() for name in names.split()}
    model = model_of(list(home), {tuple(pair.split(">")) for pair in references.split()})
    decls = {name: replace(node, file=f"{home[name]}.go") for name, node in model.decls.items()}
    return replace(model, decls=decls, lines=dict.fromkeys(home, 10))


def blocks_of(model, names):
    blocks = Blocks.unconnected([Load(1, 1, 1)] * len(names))
    for edge in model.references:
        source, target = names.index(edge.source), names.index(edge.target)
        blocks.needs[source].add(target)
        blocks.needed_by[target].add(source)
        blocks.links[source][target] = blocks.links[target][source] = 1
    return blocks


def groups(names, group_of):
    return {
        " ".join(name for name, group in zip(names, group_of, strict=True) if group == wanted)
        for wanted in group_of
    }


def model_of(names, pairs, must_links=(), per_file=12):
    decls = {
        name: Node(
            id=f"m.{name}",
            name=name,
            package="m",
            package_name="shop",
            kind="struct" if position % 3 else "function",
            file=f"f{position // per_file}.go",
            line=position,
        )
        for position, name in enumerate(names)
    }
    references = [Edge.from_sites(a, b, [Site("f.go", 1, "body", None)]) for a, b in sorted(pairs)]
    return PackageModel(
        path="m",
        name="shop",
        decls=decls,
        references=tuple(references),
        lines={name: 1 + len(name) for name in names},
        must_links=tuple(must_links),
    )
