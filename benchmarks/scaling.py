"""How much more each command costs on ten times the input. Prints a Markdown table."""

import random
import tempfile
from pathlib import Path

from measuring import GODEPS, Cost, compile_once, measure

PACKAGES = 40
TYPES_EACH = 50
COMMANDS = {
    "graph": "graph {tree} -o {out}/graph.svg",
    "graph, as JSON": "graph {tree} -o {out}/graph.json",
    "baseline": "baseline {tree}",
    "check": "check {tree}",
    "docs": "docs {tree}",
    "why": "why last.T0 p0.T0 {tree}",
    "report": "report {tree}",
    "diff": "diff {tree} {edited}",
    "split": "split ./large {tree}",
}


def package(name: str, types: int, imported: str | None, rng: random.Random) -> str:
    """Types mostly name those just before them, and now and then close a cycle."""
    lines = [f"package {name}"]
    if imported:
        lines += [f'import below "example.com/m/{imported}"', "func (T0) Below(below.T0) {}"]
    for number in range(types):
        near = [min(types - 1, max(0, number - rng.randint(-1, 30))) for _ in range(3)]
        lines.append(f"type T{number} struct {{\n\ta *T{near[0]}\n\tb []T{near[1]}\n}}")
        lines.append(f"func (T{number}) M(*T{near[2]}) {{\n\tprintln({number})\n}}")
    return "\n".join(lines) + "\n"


def write_tree(root: Path, scale: int, edited: bool) -> None:
    rng = random.Random(0)
    names = [f"p{number}" for number in range(PACKAGES * scale)] + ["last"]
    files = {"go.mod": "module example.com/m\n", "godeps.toml": '[[diagram]]\noutput = "d.svg"\n'}
    for number, name in enumerate(names):
        text = package(name, TYPES_EACH, rng.choice(names[:number] or [None]), rng)
        files[f"{name}/a.go"] = text.replace("T7", "U7") if edited and number % 5 == 0 else text
    files["large/a.go"] = package("large", 200 * scale, None, rng)
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)


def costs(scratch: Path, scale: int) -> list[Cost]:
    places = {name: scratch / f"{name}-{scale}" for name in ("tree", "edited", "out")}
    write_tree(places["tree"], scale, edited=False)
    write_tree(places["edited"], scale, edited=True)
    flags = ["--no-cache", "--jobs", "1"]
    commands = ([word.format(**places) for word in line.split()] for line in COMMANDS.values())
    return [measure([*GODEPS, *command, *flags]) for command in commands]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        compile_once(scratch)
        small, large = (costs(Path(scratch), scale) for scale in (1, 10))
    print("| Command | Small | Ten times that | Time | Memory |\n|---|--:|--:|--:|--:|")
    for name, one, ten in zip(COMMANDS, small, large, strict=True):
        growth = f"{ten.seconds / one.seconds:.1f} × | {ten.megabytes / one.megabytes:.1f} ×"
        print(f"| {name} | {one.seconds:.2f} s | {ten.seconds:.2f} s | {growth} |")


if __name__ == "__main__":
    main()
