"""The shipped table of the standard library agrees with the installed Go."""

import re

from tests.support.oracle import run_go
from tests.support.trees import REPOSITORY


def read_table(text):
    """Return the (major, minor, patch) in the header, and the set of packages and types."""
    header, *lines = text.splitlines()
    version = re.search(r"go(\d+)\.(\d+)\.?(\d*)", header).groups()
    entries = set()
    for path, name, *types in map(str.split, lines):
        entries |= {(path, f"package {name}"), *((path, entry) for entry in types)}
    return tuple(int(part or 0) for part in version), entries


def test_table_agrees_with_the_installed_go(go):
    shipped_text = (REPOSITORY / "godeps" / "golang" / "stdlib/packages.txt").read_text(
        encoding="utf-8"
    )
    installed_text = run_go(go, "run", "./stdtable")
    shipped_version, shipped = read_table(shipped_text)
    installed_version, installed = read_table(installed_text)

    # Go's compatibility promise: a later release only adds.
    if shipped_version < installed_version:
        assert shipped - installed == set()
    elif shipped_version > installed_version:
        assert installed - shipped == set()
    else:
        assert shipped_text.splitlines() == installed_text.splitlines()


def test_declarations_agree_with_the_installed_go(go):
    path = REPOSITORY / "godeps" / "golang" / "stdlib/declarations.txt"
    shipped = path.read_text(encoding="utf-8").splitlines()
    installed = run_go(go, "run", "./stdtable", "-declarations").splitlines()
    if shipped[0] == installed[0]:
        assert shipped == installed
    else:  # Between releases, hidden types come and go.
        assert len(set(shipped) & set(installed)) > len(shipped) / 2
