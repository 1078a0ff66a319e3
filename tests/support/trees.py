"""Go trees for tests: the fixture, txtar cases, and files written on the spot."""

import re
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
FIXTURE = REPOSITORY / "fixtures" / "go_src"
CASES = sorted((REPOSITORY / "tests" / "cases").glob("*.txtar"))
GO_MOD = "module example.com/m\n\ngo 1.26\n"


def write_tree(root, files):
    """Write {path: text or bytes} below root, byte for byte, and return root."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def unpack_case(case, root):
    """Write a case's files below root, and return the lines of its `want` section."""
    _, *parts = re.split(rb"^-- (.+) --\n", case.read_bytes(), flags=re.M)
    files = {
        name.decode(): text.removesuffix(b"\n\\ no newline\n")
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }
    want = set(files.pop("want").decode().splitlines())
    write_tree(root, files)
    return want
