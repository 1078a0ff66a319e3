"""Compare godeps with go/types on any Go tree: python -m tests.support.oracle PATH"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.support.trees import REPOSITORY

TOOLS = REPOSITORY / "tools"


class Mention(NamedTuple):
    file: str
    line: int
    source: str
    target: str
    kind: str
    member: str | None

    def __str__(self):
        place = f"{self.kind} {self.member}" if self.member else self.kind
        return f"{self.file}:{self.line}: {self.source} -> {self.target} ({place})"


@dataclass(frozen=True)
class Comparison:
    types: int
    edges: int
    sites: int
    absent_sites: int
    """Mentions that go/types cannot follow. All but the target's package is compared."""
    declined_sites: int
    """Those of them that godeps leaves out, with a diagnostic on their file."""
    go_errors: list[str]
    differences: list[str]

    def __str__(self):
        return (
            f"{self.types} types, {self.edges} edges, {self.sites} sites; "
            f"{self.absent_sites} sites of absent types, {self.declined_sites} of them declined; "
            f"{len(self.go_errors)} errors in go/types; {len(self.differences)} differences"
        )


def run_go(go, *arguments, folder=TOOLS, **environment):
    """Run the go command offline, and return what it prints."""
    offline = {"GOPROXY": "off", "GOTOOLCHAIN": "local", "GOFLAGS": "-buildvcs=false"}
    return _run([go, *arguments], folder, os.environ | offline | environment)


def build_tool(go, name, folder):
    """Build tools/<name> into folder, and return the program."""
    run_go(go, "build", "-o", folder, f"./{name}")
    return Path(folder) / name


def compare_tree(typegraph, path, *flags):
    """Run both programs on path. They spell their flags alike."""
    path = Path(path).resolve()
    return compare(read_truth(typegraph, path, *flags), read_godeps(path, *flags))


@cache
def next_release(go="go"):
    """The first release tag that the installed Go lacks. By default godeps sets them all."""
    tags = run_go(go, "list", "-f", '{{join context.ReleaseTags " "}}', "unsafe").split()
    return f"go1.{len(tags) + 1}"


def read_truth(typegraph, path, *flags):
    return json.loads(_run([typegraph, *flags, path]))


def read_godeps(path, *flags):
    """godeps' graph, with files relative to path even inside a git repository."""
    command = [sys.executable, "-m", "godeps", "graph", path, *flags, f"--tags=!{next_release()}"]
    graph = json.loads(_run([*command, "--external", "all", "--format", "json"]))
    root = next((folder for folder in (path, *path.parents) if (folder / ".git").exists()), path)
    prefix = "".join(f"{part}/" for part in path.relative_to(root).parts)
    sites = [site for edge in graph["edges"] for site in edge["sites"]]
    for item in (*graph["nodes"], *sites, *graph["diagnostics"]):
        if file := item.get("file"):
            item["file"] = file.removeprefix(prefix) if file.startswith(prefix) else f"/{file}"
    if graph["level"] == "file":  # There, ids are paths too.
        for item in (*graph["nodes"], *graph["edges"]):
            for key in item.keys() & {"id", "source", "target"}:
                item[key] = item[key].removeprefix(prefix)
    return graph


def _run(command, folder=REPOSITORY, environment=None):
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise RuntimeError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def compare(truth, graph):
    """List every way in which godeps' graph departs from typegraph's."""
    absent = set(truth["absent"])
    if graph.get("level") == "file":
        graph = _without_outside(graph)
    expected, unresolved = _mentions(truth["edges"]), _mentions(truth["unresolved"])
    found, guessed = Counter(), Counter()
    for mention, count in _mentions(graph["edges"]).items():
        package, _, name = mention.target.rpartition(".")
        if package in absent:
            guessed[mention._replace(target=name)] += count
        else:
            found[mention] += count
    undecided = _mentions(truth["undecided"])
    guessed -= undecided
    found -= undecided
    warned = {d.get("file") for d in graph["diagnostics"] if d["severity"] == "warning"}
    declined = Counter({m: n for m, n in (unresolved - guessed).items() if m.file in warned})

    return Comparison(
        types=len(truth["nodes"]),
        edges=len(truth["edges"]),
        sites=expected.total(),
        absent_sites=unresolved.total(),
        declined_sites=declined.total(),
        go_errors=truth["errors"],
        differences=[
            *_differences("type", _own_types(truth["nodes"]), _own_types(graph["nodes"])),
            *_external_differences(truth, graph),
            *_differences("site", expected, found),
            *_differences("site of an absent type", unresolved - declined, guessed),
            *_summary_differences(graph["edges"]),
            *(
                f"unread: {d.get('file')}:{d.get('line')}: {d['message']}"
                for d in graph["diagnostics"]
                if d["severity"] == "error"
            ),
        ],
    )


def _without_outside(graph):
    own = {node["id"]: node for node in graph["nodes"] if not node["external"]}
    edges = [edge for edge in graph["edges"] if edge["target"] in own]
    return graph | {"nodes": list(own.values()), "edges": edges}


def _mentions(edges):
    return Counter(
        Mention(s["file"], s["line"], edge["source"], edge["target"], s["kind"], s.get("member"))
        for edge in edges
        for s in edge["sites"]
    )


def _own_types(nodes):
    return Counter(
        f"{n['file']}:{n['line']}: {n['id']} ({n['kind']})" for n in nodes if not n.get("external")
    )


def _external_differences(truth, graph):
    expected = Counter(f"{n['id']} ({n['kind']})" for n in truth["external"])
    found = Counter(
        f"{n['id']} ({n['kind']})"
        for n in graph["nodes"]
        if n["external"] and n["package"] not in truth["absent"]
    )
    return _differences("external type", expected, found)


def _summary_differences(edges):
    """An edge's kinds and weight must follow from its sites, and its ends occur only once."""
    pairs = Counter((edge["source"], edge["target"]) for edge in edges)
    return [
        f"edge at odds with its sites: {edge['source']} -> {edge['target']}"
        for edge in edges
        if pairs[edge["source"], edge["target"]] > 1
        or not edge["sites"]
        or edge["weight"] != len(edge["sites"])
        or edge["kinds"] != sorted({site["kind"] for site in edge["sites"]})
    ]


def _differences(what, expected, found):
    return [
        *sorted(f"missing {what}: {item}" for item in (expected - found).elements()),
        *sorted(f"extra {what}: {item}" for item in (found - expected).elements()),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, usage="%(prog)s PATH [FLAG...]")
    parser.add_argument("path")
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="those of typegraph")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        typegraph = build_tool("go", "typegraph", folder)
        comparison = compare_tree(typegraph, arguments.path, *arguments.flags)
    print(*comparison.differences, comparison, sep="\n")
    return 1 if comparison.differences else 0


if __name__ == "__main__":
    sys.exit(main())
