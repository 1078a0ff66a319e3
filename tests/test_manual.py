"""The manual's examples run and print what it shows, and its links lead somewhere.

Each page has its own copy of the fixture. The `godeps` lines of `sh` blocks must succeed.
The `console` blocks run in order and must print what they show, where a line `...` stands for any
lines. A block with `title="FILE"` is saved as that file for the blocks below it.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from godeps.config.file import load_config
from godeps.sources.project import open_project
from tests.conftest import find_tool
from tests.support.repos import Repo
from tests.support.trees import FIXTURE, REPOSITORY, write_tree

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
FENCE = re.compile(r'^(`{3,})(\w*)(?: title="([^"]+)")?\n(.*?)^\1$', re.S | re.M)


def blocks(page, language):
    return [text for _, found, _, text in FENCE.findall(page.read_text()) if found == language]


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [line for line in lines if line.startswith("godeps ")]


def courier(folder):
    """Copy the fixture into a repository of its own, as the README tells the reader to."""
    repo = Repo(shutil.copytree(FIXTURE, folder / "courier"))
    repo.git("init", "--initial-branch=main")
    repo.commit()
    return repo


def shell(repo, script):
    """Run the script with this godeps and this Python, and join stderr to stdout."""
    names = 'python() { "$PYTHON" "$@"; }; godeps() { python -m godeps "$@"; }'
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", f"{names}\n{script}"],
        cwd=repo.root,
        env={**os.environ, "PYTHON": sys.executable},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def sessions(page, repo):
    """Yield each `console` block as the page shows it, and as it really runs."""
    for _, language, file, text in FENCE.findall(page.read_text()):
        if file:
            repo.write({file: text})
        elif language == "console":
            typed = re.findall(r"^\$ (.*)", text, re.M)
            yield text, "".join(f"$ {line}\n{shell(repo, line).stdout}" for line in typed)


def abridges(shown, real):
    lines = shown.splitlines(keepends=True)
    pattern = "".join(r"(?:.*\n)+?" if line == "...\n" else re.escape(line) for line in lines)
    return re.fullmatch(pattern, real) is not None


@pytest.mark.parametrize("page", [*filter(commands, PAGES)], ids=lambda page: page.stem)
def test_the_commands_work_on_the_fixture(page, tmp_path, git):
    repo = courier(tmp_path)
    if not any(line.startswith("godeps init") for line in commands(page)):
        repo.commit({"godeps.toml": '[[diagram]]\noutput = "types.mmd"'})
    for ref in "remotes/origin/main", "tags/v1.2.0", "tags/v1.3.0":
        repo.git("update-ref", f"refs/{ref}", "HEAD")
    if any("| dot" in line for line in commands(page)):
        find_tool("dot")
    done = shell(repo, "\n".join(["set -ex", *commands(page)]))
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.stem
)
def test_the_worked_examples_print_what_is_shown(page, tmp_path, git):
    for shown, real in sessions(page, courier(tmp_path)):
        assert shown.startswith("$ ")
        assert abridges(shown, real), f"It now prints:\n{real}"


@pytest.mark.parametrize(
    ("shown", "expected"),
    [("a\n...\nd\n", True), ("a\nb\n", False), ("a\n...\nx\n", False), ("a...\nd\n", False)],
)
def test_only_a_line_of_dots_abridges(shown, expected):
    assert abridges(shown, "a\nb\nc\nd\n") == expected


def test_the_configs_are_valid(tmp_path):
    examples = [text for page in PAGES for text in blocks(page, "toml") if "[project" not in text]
    assert examples
    for example in examples:
        assert load_config(open_project([write_tree(tmp_path, {"godeps.toml": example})])).folder


def prose(page):
    return FENCE.sub("", page.read_text())


def anchors(page):
    """Return the fragments that GitHub makes of the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page)))


@pages
def test_the_links(page):
    assert page.read_text().startswith("# ")
    for file, fragment in links(page):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not fragment or fragment in anchors(target), f"{file}#{fragment}"


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert set(others) <= {REPOSITORY / file for file, _ in links(readme)}
