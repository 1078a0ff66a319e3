"""Short ways to make a graph from Go source, and to state what it holds."""

import os
import subprocess
import sys
import warnings

import godeps
from tests.support.trees import GO_MOD, write_tree


def graph_of(root, files, **options):
    """The graph of module example.com/m, unless the files bring their own go.mod."""
    write_tree(root, {"go.mod": GO_MOD, **files})
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the graph lacks")  # Tests look at its diagnostics.
        return godeps.extract_graph(root, **{"external": "all", **options})


def short(node_id):
    return node_id.replace("example.com/m.", "").replace("example.com/m/", "")


def own(graph):
    return {short(node.id) for node in graph.nodes if not node.external}


def outside(graph):
    return {short(node.id) for node in graph.nodes if node.external}


def edges(graph):
    return {f"{short(edge.source)} -> {short(edge.target)}" for edge in graph.edges}


def codes(graph):
    return [found.code for found in graph.diagnostics]


def run(*arguments, cwd, env=None, **options):
    """Run the command line as a user does."""
    return subprocess.run(
        [sys.executable, "-m", "godeps", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "GODEPS_DEBUG": "1", **(env or {})},
        encoding="utf-8",
        check=False,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )
