"""Compare godeps with go/types on any Go tree: python -m tests.support.oracle PATH"""

import argparse
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.support.trees import REPOSITORY

TOOLS = REPOSITORY / "tools"
USE_KINDS = ("call", "read", "write")


class Mention(NamedTuple):
    file: str
    line: int
    source: str
    target: str
    kind: str
    member: str | None

    @property
    def name(self):
        return self.target.rpartition(".")[2]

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
    member_sites: int
    """The sites that use a field or method."""
    unknown_sites: int
    """Selections and keys that go/types cannot resolve."""
    beyond: list[Mention]
    """What godeps makes of those. Nothing checks it."""
    go_errors: list[str]
    differences: list[str]

    def __str__(self):
        members = (
            f"{self.member_sites} uses of members, {self.unknown_sites} more that go/types cannot "
            f"resolve, {len(self.beyond)} of them resolved by godeps; "
        )
        return (
            f"{self.types} types, {self.edges} edges, {self.sites} sites; "
            f"{members if self.member_sites else ''}"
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
    absent, level = set(truth["absent"]), graph.get("level")
    if level == "file":
        graph = _without_outside(graph)
    expected = _mentions(truth["edges"], level)
    unresolved = _without_roles(_mentions(truth["unresolved"], level), level)
    found, guessed = Counter(), Counter()
    for mention, count in _mentions(graph["edges"], level).items():
        is_member = level != "symbol" and mention.kind in USE_KINDS
        if mention.target.rpartition(".")[0] in absent and not is_member:
            guessed[mention._replace(target=mention.name)] += count
        elif mention.kind != "dispatch" or not truth["skips_dispatch"]:
            found[mention] += count
    undecided, unknown = _mentions(truth["undecided"], level), _mentions(truth["unknown"], level)
    guessed = _without_roles(guessed, level) - _without_roles(undecided, level)
    beyond = _beyond_go_types(found - expected, unknown, level)
    found -= (undecided - expected if level == "symbol" else undecided) + Counter(beyond)
    warned = {d.get("file") for d in graph["diagnostics"] if d["severity"] == "warning"}
    declined = Counter({m: n for m, n in (unresolved - guessed).items() if m.file in warned})

    return Comparison(
        types=len(truth["nodes"]),
        edges=len(truth["edges"]),
        sites=expected.total(),
        absent_sites=unresolved.total(),
        declined_sites=declined.total(),
        member_sites=_member_sites(truth, expected, level),
        unknown_sites=unknown.total(),
        beyond=beyond,
        go_errors=truth["errors"],
        differences=[
            *_differences("type", _own_types(truth["nodes"]), _own_types(graph["nodes"])),
            *_external_differences(truth, graph, {mention.target for mention in found}),
            *_site_differences(expected, found),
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


def _mentions(edges, level):
    """A symbol's site needs no member, and a dispatch edge has no place in the source."""
    return Counter(
        Mention(
            *(("", 0) if s["kind"] == "dispatch" else (s["file"], s["line"])),
            *(edge["source"], edge["target"], s["kind"]),
            None if level == "symbol" else s.get("member"),
        )
        for edge in edges
        for s in edge["sites"]
    )


def _without_roles(mentions, level):
    """Nothing tells whether a name of an absent package is a type, and so which kind it has."""
    if level != "symbol":
        return mentions
    return Counter(mention._replace(kind="named") for mention in mentions.elements())


def _member_sites(truth, expected, level):
    nodes = (*truth["nodes"], *truth["external"])
    members = {node["id"] for node in nodes if node["kind"] in ("field", "method")}
    return sum(
        count
        for mention, count in expected.items()
        if mention.kind in USE_KINDS and (level != "symbol" or mention.target in members)
    )


def _beyond_go_types(extra, unknown, level):
    """Return the extra uses that stand where go/types could not resolve a selection."""

    def place(mention):
        return mention.file, mention.line, mention.name if level == "symbol" else None

    open_places, beyond = Counter(map(place, unknown.elements())), []
    for mention in extra.elements():
        if mention.kind in USE_KINDS and open_places[place(mention)] > 0:
            open_places[place(mention)] -= 1
            beyond.append(mention)
    return beyond


def _site_differences(expected, found):
    """A missing and an extra site of one name on one line were resolved differently."""
    extra = defaultdict(list)
    for mention in (found - expected).elements():
        extra[mention.file, mention.line, mention.name].append(mention)
    differences = []
    for mention in (expected - found).elements():
        if mention.file and (rivals := extra[mention.file, mention.line, mention.name]):
            rival = rivals.pop()
            instead = f"{rival.source} -> {rival.target} ({rival.kind})"
            differences.append(
                f"different {_class_of(mention)}: {mention}, but godeps has {instead}"
            )
        else:
            differences.append(f"missing {_class_of(mention)}: {mention}")
    differences += (f"extra {_class_of(m)}: {m}" for rest in extra.values() for m in rest)
    return sorted(differences)


def _class_of(mention):
    if mention.kind == "dispatch":
        return "dispatch"
    return "use" if mention.kind in USE_KINDS else "site"


def _own_types(nodes):
    return Counter(
        f"{n['file']}:{n['line']}: {n['id']} ({n['kind']})" for n in nodes if not n.get("external")
    )


def _external_differences(truth, graph, targets):
    """An outside node that only uncompared sites lead to is not compared either."""
    uncompared = {edge["target"] for edge in graph["edges"]} - targets
    uncompared -= {node["id"] for node in truth["external"]}
    expected = Counter(f"{n['id']} ({n['kind']})" for n in truth["external"])
    found = Counter(
        f"{n['id']} ({n['kind']})"
        for n in graph["nodes"]
        if n["external"] and n["package"] not in truth["absent"] and n["id"] not in uncompared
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


def _kept_truth(path, flags, folder):
    """Run typegraph, unless folder has its answer for this path, these flags and this tool."""
    sources = [file.read_text(encoding="utf-8") for file in sorted(TOOLS.glob("typegraph/*.go"))]
    key = hashlib.sha256(repr([str(path), flags, sources]).encode()).hexdigest()[:16]
    kept = folder / f"{path.name}-{key}.json"
    if not kept.exists():
        folder.mkdir(parents=True, exist_ok=True)
        answer = _run([build_tool("go", "typegraph", folder), *flags, path])
        kept.write_text(answer, encoding="utf-8")
    return json.loads(kept.read_bytes())


def _print_samples(differences, samples):
    classes = defaultdict(list)
    for difference in differences:
        classes[difference.partition(":")[0]].append(difference)
    for name, found in classes.items():
        chosen = random.Random(0).sample(found, min(samples or len(found), len(found)))
        print(f"{len(found)} of the class {name!r}", *sorted(chosen), sep="\n  ")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other flags go to both programs.", allow_abbrev=False
    )
    parser.add_argument("path", type=Path)
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="reuse go/types' answer, for an unchanged PATH"
    )
    parser.add_argument("--samples", type=int, default=20, help="to print of each class; 0 is all")
    parser.add_argument("--beyond", action="store_true", help="print what only godeps resolves")
    arguments, flags = parser.parse_known_args()
    path = arguments.path.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        truth = _kept_truth(path, flags, (arguments.keep or Path(scratch)).resolve())
    comparison = compare(truth, read_godeps(path, *flags))
    beyond = [f"beyond go/types: {mention}" for mention in comparison.beyond if arguments.beyond]
    _print_samples(comparison.differences + beyond, arguments.samples)
    print(comparison)
    return 1 if comparison.differences else 0


if __name__ == "__main__":
    sys.exit(main())
