"""Compares what rules on symbols find with go/types: python -m tests.support.used_names PATH"""

import fnmatch
import re
import sys
import tempfile
from pathlib import Path

from godeps.architecture.rules.graph_choice import graph_for
from godeps.architecture.rules.graphs import FileKinds
from godeps.architecture.rules.violations import Violations
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.config.file import parse_config
from godeps.config.invocation import invoke
from godeps.extract import extract_with_program
from tests.support.oracle import build_tool, next_release, read_truth


def found_by(rule_text, path):
    """Return the file, line and symbol of each use that breaks the rule, other than imports."""
    project, _, settings = invoke("graph", [str(path)], {"tags": f"!{next_release()}"})
    program = extract_with_program(project, settings)[1]
    architecture = parse_config(f'[[rule]]\nname = "r"\n{rule_text}', "toml", "").architecture
    matcher = Matcher(architecture, PackageIndex.of_programs([program]))
    (rule,) = architecture.rules
    graph = graph_for(rule, matcher, program)
    top = f"{project.shown(project.top)}/"
    return {
        (site.file.removeprefix(top), site.line, name)
        for pair in Violations(rule, matcher, graph).pairs
        for name, site in graph.names(*pair, FileKinds.PRODUCTION)
    }


def differences(truth, path, globs):
    """Compare `uses` against all packages, and `deny-names` with the globs. Count the uses too."""
    kinds = {node["id"]: node["kind"] for node in (*truth["nodes"], *truth["external"])}
    files = {node["id"]: node["file"] for node in truth["nodes"]}
    uses = {
        (site["file"], site["line"], edge["target"])
        for edge in truth["edges"]
        for site in edge["sites"]
        if site["kind"] not in ("dispatch", "implements")
        if not edge["source"].startswith(edge["target"] + ".")  # A member may name its own type.
    }
    members = {name for name, kind in kinds.items() if kind in ("field", "method")}
    foreign = {
        use
        for use in uses
        if use[2] in members and Path(files.get(use[2], "/")).parent != Path(use[0]).parent
    }
    pattern = re.compile("|".join(map(fnmatch.translate, globs)))
    denied = {use for use in uses if pattern.match(use[2])}
    by_uses = found_by('from = "own"\ndeny = ["own", "std"]\nuses = true', path)
    by_names = found_by(f'from = "own"\ndeny-names = {globs!r}', path)
    # With absent packages, godeps resolves a few selections on which go/types gives up.
    unknown = {(s["file"], s["line"]) for edge in truth["unknown"] for s in edge["sites"]}
    wrong = [
        f"{kind}: {'missing' if use in expected else 'extra'} {use}"
        for kind, expected, found in (
            ("uses", foreign, {use for use in by_uses if use[2] in members}),
            ("deny-names", denied, by_names),
        )
        for use in sorted(expected ^ found)
        if use in expected or use[:2] not in unknown
    ]
    return wrong, len(foreign), len(denied)


if __name__ == "__main__":
    root, *wanted = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        answer = read_truth(build_tool("go", "typegraph", Path(scratch)), root, "--level=symbol")
    listed, *counts = differences(answer, Path(root).resolve(), wanted or ["time.Now"])
    print(*listed, "{} uses of members, {} of the names".format(*counts), sep="\n")
    sys.exit(bool(listed))
