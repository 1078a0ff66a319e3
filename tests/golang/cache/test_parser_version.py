"""An edit to any code that makes facts must retire the facts in the cache on disk."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import grimp

import godeps
from tests.support.repos import types
from tests.support.trees import GO_MOD, write_tree

PACKAGE = Path(godeps.__file__).parent
PRINT_THE_FILES_THAT_DO_NOT_COUNT = """
import sys
from godeps.golang.cache.on_disk import _parser_version

version = _parser_version.__wrapped__
for path in sys.argv[1:]:
    before = version()
    with open(path, "a") as file:
        file.write("#")
    if version() == before:
        print(path)
"""


def copy_package(folder):
    shutil.copytree(PACKAGE, folder / "godeps", ignore=shutil.ignore_patterns("__pycache__"))


def parser_files():
    """The modules that parsing and serialising import at any depth, and the data beside them."""
    imports = grimp.build_graph("godeps", cache_dir=None)
    roots = "godeps.golang.scan.file", "godeps.golang.cache.by_content"
    modules = set(roots).union(*map(imports.find_upstream_modules, roots))
    files = {Path(find_spec(module).origin) for module in modules}
    beside = {path for file in files if file.parent != PACKAGE for path in file.parent.iterdir()}
    files |= {path for path in beside if path.is_file() and path.suffix != ".py"}
    return sorted(path.relative_to(PACKAGE.parent).as_posix() for path in files)


def test_the_version_covers_every_file_of_the_parser(tmp_path):
    copy_package(tmp_path)
    files = parser_files()
    assert {
        "godeps/golang/scan/grammar_workarounds.py",
        "godeps/golang/cache/serialisation.py",
    } < set(files)
    unrelated = "godeps/version.py"
    command = [sys.executable, "-c", PRINT_THE_FILES_THAT_DO_NOT_COUNT, *files, unrelated]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == [unrelated]


def test_a_changed_parser_reads_the_files_again(tmp_path):
    copy_package(tmp_path)
    tree = write_tree(tmp_path / "tree", {"go.mod": GO_MOD, "a.go": types("A>B")})
    command = [sys.executable, "-m", "godeps", "graph", tree, "--format=json", "--cache-dir=cache"]
    assert b"m.A" in subprocess.check_output(command, cwd=tmp_path)
    with (tmp_path / "godeps/golang/scan/file.py").open("a") as parser:
        parser.write("_facts = lambda *_: FileFacts('m')\n")
    assert b"m.A" not in subprocess.check_output(command, cwd=tmp_path)
