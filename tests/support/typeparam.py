"""Make a module of Go's test/typeparam: python -m tests.support.typeparam FOLDER"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.oracle import build_tool, read_truth, run_go
from tests.support.trees import write_tree


def write_typeparam_module(go, typegraph, folder):
    """Give each program its own packages, and keep those in which go/types finds no error."""
    tests = Path(run_go(go, "env", "GOROOT").strip(), "test", "typeparam")
    files = {"go.mod": "module example.com/m\n\ngo 1.26\n"}
    for file in sorted(tests.rglob("*.go")):
        program, *below = file.relative_to(tests).with_suffix("").parts
        if program == "mdempsky":
            program = f"{program}{below.pop(0)}"
        program = program.removesuffix(".dir")
        # Each file of a .dir folder is a package, which imports the others as "./a".
        source = file.read_text(encoding="utf-8")
        source = re.sub(r'"\./(\w+)"', rf'"example.com/m/{program}/\1"', source)
        if not file.with_suffix(".dir").exists():
            files["/".join([program, *below, "p.go"])] = source
    folder = write_tree(folder, files).resolve()
    for error in read_truth(typegraph, folder, "--edges", "body")["errors"]:
        program = error.partition(f"{folder}/")[2].partition("/")[0]
        assert program, error
        shutil.rmtree(folder / program, ignore_errors=True)
    return folder


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_typeparam_module("go", build_tool("go", "typegraph", scratch), Path(sys.argv[1]))
