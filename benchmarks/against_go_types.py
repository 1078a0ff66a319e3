"""Time godeps beside native tools, in turn, and print a Markdown table. Linux only."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from measuring import GODEPS, Cost, compile_once, measure

TOOLS = Path(__file__).parents[1] / "tools"
RULES = Path(__file__).with_name("go_src_rules.toml")


class Peer(NamedTuple):
    name: str
    command: tuple[str, ...]
    start_up: tuple[str, ...] = ()
    """The time of this command is taken off the peer's, since it is no part of the work."""


class Row(NamedTuple):
    name: str
    command: tuple[str, ...]
    peer: Peer
    aim: float
    prepare: Callable[[], object] | None = None
    """This is called once, before anything is timed."""
    edit: Callable[[], object] | None = None
    """This is called before each run."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aws", nargs="?", default="", help="a copy of github.com/aws/aws-sdk-go")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--rows", nargs="+", metavar="ROW", help="the rows to run (default: all)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        rows = _rows(arguments.aws, scratch)
        chosen = arguments.rows or list(rows)
        if unknown := [key for key in chosen if key not in rows]:
            parser.error(f"no row {unknown[0]!r}; choose from {', '.join(rows)}")
        if any(key.startswith("aws") for key in chosen) and not os.path.isdir(arguments.aws):
            sys.exit(f"{arguments.aws!r} is no folder; set AWS_SDK_GO to a copy of aws-sdk-go")
        if any(key.startswith("show") for key in chosen) and not shutil.which("gopls"):
            sys.exit("gopls is not on the PATH; conda-forge has it")
        build = ["go", "build", "-o", f"{scratch}/typegraph", "./typegraph"]
        subprocess.run(build, cwd=TOOLS, check=True)
        Path(scratch, "empty").mkdir()
        Path(scratch, "empty", "go.mod").write_text("module empty\n")
        compile_once(scratch)
        _compare([rows[key] for key in chosen], arguments.rounds, Path(scratch, "fresh"))


def _rows(aws: str, scratch: str) -> dict[str, Row]:
    """Return the rows by key. The folder `fresh` in `scratch` is empty as each command starts."""
    go = subprocess.check_output(["go", "env", "GOROOT"], text=True).strip() + "/src"

    def go_types(tree: str, name: str = "go/types", *flags: str) -> Peer:
        # The program first asks the go command for the build tags, which an empty module times.
        native = f"{scratch}/typegraph"
        return Peer(name, (native, *flags, tree), (native, f"{scratch}/empty"))

    def go_list(folder: str) -> Peer:
        listing = ("go", "-C", go, "list", "-e", "-f", "{{.Imports}}", "std", "cmd")
        return Peer("`go list`", ("env", f"GOCACHE={scratch}/{folder}", *listing))

    def show(name: str, file: str, declaration: str, state: str) -> Row:
        """gopls takes the place of the name. Only its own index is ever cold, not Go's cache."""
        text = Path(go, file).read_text(encoding="utf-8")
        before = text[: text.index(declaration) + declaration.index(name.rpartition(".")[2])]
        place = f"{go}/{file}:#{len(before.encode())}"
        index = f"{scratch}/{'gopls' if state == 'warm' else 'fresh'}"
        caches = f"GOPLSCACHE={index}", f"GOCACHE={scratch}/go-cache", "GOPROXY=off"
        peer = Peer("`gopls references`", ("env", "-C", go, *caches, "gopls", "references", place))
        command = (*GODEPS, "show", name, go, *(warm if state == "warm" else cold))
        return Row(f"`show {name}`, {state}", command, peer, 0.15, partial(measure, [*command]))

    rare = (
        "http.Transport.CloseIdleConnections",
        "net/http/transport.go",
        "*Transport) CloseIdleConnections",
    )
    common = "http.Header.Clone", "net/http/header.go", "(h Header) Clone()"

    def graph(tree: str, level: str, format: str, flags: tuple[str, ...]) -> tuple[str, ...]:
        return (*GODEPS, "graph", tree, "--level", level, "-o", f"{scratch}/out.{format}", *flags)

    @cache
    def copy_with_and_without_rules() -> None:
        """A config must lie in the tree, so both sides of that comparison are copies."""
        for tree in f"{scratch}/with-rules", f"{scratch}/without":
            shutil.copytree(go, tree, ignore=shutil.ignore_patterns("testdata"))
            if tree.endswith("rules"):
                shutil.copy(RULES, f"{tree}/godeps.toml")
            measure([*GODEPS, "baseline", tree, *warm])

    def with_rules(state: str, flags: tuple[str, ...]) -> Row:
        name = f"`check` on Go's `src` with twenty rules, {state}"
        peer = Peer("`check` without rules", (*GODEPS, "check", f"{scratch}/without", *flags))
        command = (*GODEPS, "check", f"{scratch}/with-rules", *flags)
        return Row(name, command, peer, 1.1, copy_with_and_without_rules)

    def unused(state: str, flags: tuple[str, ...], peer: Peer, aim: float) -> Row:
        command = (*GODEPS, "unused", f"{go}/cmd", *flags)
        return Row(
            f"`unused` on Go's `src/cmd`, {state}", command, peer, aim, partial(measure, [*command])
        )

    def after_edit(row: Row, folder: str, what: str, line: str, place: str) -> Row:
        """Each run follows one more line in a file that most of the go command imports."""
        tree, numbers = Path(scratch, f"{row.name} after {what}".replace("/", " ")), count()
        command = tuple(str(tree) if part == folder else part for part in row.command)
        file = tree / os.path.relpath(f"{go}/cmd/go/internal/base/base.go", folder)

        def prepare() -> None:
            shutil.copytree(folder, tree)
            measure([*command])

        def edit() -> None:
            text = file.read_text(encoding="utf-8")
            edited = text.replace(place, f"{line % next(numbers)}\n{place}", 1)
            file.write_text(edited, encoding="utf-8")

        name = row.name.replace("warm", f"after {what}")
        return row._replace(name=name, command=command, prepare=prepare, edit=edit)

    def staticcheck(folder: str) -> Peer:
        caches = (
            f"STATICCHECK_CACHE={scratch}/{folder}",
            f"GOCACHE={scratch}/{folder}/go",
            "GOPROXY=off",
        )
        check = "staticcheck", "-checks", "U1000", "-fail", "", "./..."
        return Peer("`staticcheck -checks U1000`", ("env", "-C", f"{go}/cmd", *caches, *check))

    cmd_with_bodies = go_types(f"{go}/cmd", "go/types with bodies", "-level", "decl")
    cold, warm = ("--no-cache",), ("--cache-dir", scratch)
    accept = partial(measure, [*GODEPS, "baseline", go, "--baseline", f"{scratch}/accepted", *warm])
    check = (*GODEPS, "check", go, "--baseline", f"{scratch}/accepted")
    record = (*GODEPS, "baseline", aws, "--baseline", f"{scratch}/fresh/accepted", *cold)
    packages, symbols = graph(go, "package", "json", warm), graph(go, "symbol", "json", warm)
    unused_warm = unused("warm", warm, cmd_with_bodies, 0.5)
    in_a_body = "an edit in a body", "_ = %d", "\tos.Exit(exitStatus)"
    new_function = "a new function", "func Added%d() {}", "func Exit() {"
    return {
        "check": Row("`check` on Go's `src`, no cache", (*check, *cold), go_types(go), 0.5, accept),
        "check-warm": Row(
            "`check` on Go's `src`, warm", (*check, *warm), go_types(go), 0.15, accept
        ),
        "svg": Row(
            "SVG of Go's `src`, no cache", graph(go, "type", "svg", cold), go_types(go), 0.8
        ),
        "package": Row(
            "Packages of Go's `src` as JSON, no cache",
            graph(go, "package", "json", cold),
            go_list("fresh"),
            0.7,
        ),
        "package-warm": Row(
            "Packages of Go's `src` as JSON, warm",
            packages,
            go_list("go-cache"),
            0.7,
            partial(measure, [*packages]),
        ),
        "decl": Row(
            "Declarations of Go's `src` as JSON, no cache",
            graph(go, "decl", "json", cold),
            go_types(go, "go/types with bodies", "-level", "decl"),
            2.0,
        ),
        "symbol": Row(
            "Symbols of Go's `src` as JSON, no cache",
            graph(go, "symbol", "json", cold),
            go_types(go, "go/types with bodies", "-level", "decl"),
            3.0,
        ),
        "symbol-warm": Row(
            "Symbols of Go's `src` as JSON, warm",
            symbols,
            go_types(go, "go/types with bodies", "-level", "decl"),
            1.0,
            partial(measure, [*symbols]),
        ),
        "show-rare": show(*rare, "no cache"),
        "show-rare-warm": show(*rare, "warm"),
        "show": show(*common, "no cache"),
        "show-warm": show(*common, "warm"),
        "show-body": after_edit(show(*common, "warm"), go, *in_a_body),
        "unused": unused("no cache", cold, cmd_with_bodies, 2.5),
        "unused-warm": unused_warm,
        "unused-body": after_edit(unused_warm, f"{go}/cmd", *in_a_body),
        "unused-declaration": after_edit(unused_warm, f"{go}/cmd", *new_function),
        "staticcheck": unused("no cache", cold, staticcheck("fresh"), 0.5),
        "staticcheck-warm": unused("warm", warm, staticcheck("staticcheck"), 1),
        "rules": with_rules("no cache", cold),
        "rules-warm": with_rules("warm", warm),
        "aws-baseline": Row("`baseline` on aws-sdk-go, no cache", record, go_types(aws), 0.8),
        "aws-show": Row(
            "`show aws.String` on aws-sdk-go, no cache",
            (*GODEPS, "show", "aws.String", aws, *cold),
            go_types(aws),
            2,
        ),
        "aws-svg": Row(
            "SVG of aws-sdk-go, no cache", graph(aws, "type", "svg", cold), go_types(aws), 1.5
        ),
    }


def _compare(rows: list[Row], rounds: int, fresh: Path) -> None:
    """Run each peer and then its rows, round after round, so that both meet the same machine."""

    def run(command: tuple[str, ...]) -> Cost:
        shutil.rmtree(fresh, ignore_errors=True)
        fresh.mkdir()
        for edit in (row.edit for row in rows if row.command == command and row.edit):
            edit()
        return measure(list(command))

    print("| Work | godeps | Peer | Its cost | Ratio | Aim |\n|---|--:|---|--:|--:|--:|")
    for peer in dict.fromkeys(row.peer for row in rows):
        own = [row for row in rows if row.peer == peer]
        for prepare in filter(None, dict.fromkeys(row.prepare for row in own)):
            prepare()
        run(peer.command)  # This fills the peer's cache, if it has one, and the system's.
        commands = [*filter(None, [peer.start_up, peer.command]), *(row.command for row in own)]
        runs = [[run(command) for command in commands] for _ in range(rounds)]
        costs = dict(zip(commands, map(_typical, zip(*runs, strict=True)), strict=True))
        theirs = costs[peer.command]
        if peer.start_up:
            theirs = theirs._replace(seconds=theirs.seconds - costs[peer.start_up].seconds)
        for row in own:
            ours = costs[row.command]
            ratio = f"{ours.seconds / theirs.seconds:.2f}"
            cells = [row.name, _shown(ours), peer.name, _shown(theirs), ratio, str(row.aim)]
            print(f"| {' | '.join(cells)} |", flush=True)


def _typical(costs: tuple[Cost, ...]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def _shown(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s, {cost.megabytes:,.0f} MB"


if __name__ == "__main__":
    main()
