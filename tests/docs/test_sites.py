"""Real builds of MkDocs and Sphinx sites."""

import re
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import markdown
import pytest
from playwright.sync_api import expect, sync_playwright

from godeps import GodepsError
from tests.support.trees import GO_MOD, write_tree

SOURCE = "package m\n\ntype Alpha struct{ b *Beta }\n\ntype Beta int\n"
NEW_FILE = {"sub/new.go": "package sub\n\ntype Gamma int\n"}
LINKED = "--source-url https://example.com/src"
MATERIAL = (
    "theme: material\nmarkdown_extensions: [admonition, pymdownx.superfences, godeps.markdown]"
)
PLAIN = "markdown_extensions: [admonition, godeps.markdown]"
PAGE = f"""---
title: Types
---
# Nodes

```godeps
--focus Alpha
{LINKED}
```

!!! note

    ```godeps --theme dark
    ```

````markdown
```godeps
--example
```
````
"""


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": SOURCE})


def python(*arguments, cwd=None):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)


def mkdocs(tree, config, page):
    write_tree(tree, {"mkdocs.yml": f"site_name: M\n{config}\n", "docs/index.md": page})
    return python("mkdocs", "build", "--strict", "-f", tree / "mkdocs.yml", cwd=tree.parent)


def sphinx(tree, *flags):
    return python("sphinx", "-W", "-q", *flags, tree / "docs", tree / "_build", cwd=tree.parent)


def convert(text):
    return markdown.markdown(text, extensions=["fenced_code", "godeps.markdown"])


def pictures(html):
    return re.findall(r"<svg [^>]*aria-label=.*?</svg>", html, re.DOTALL)


def assert_sound(html, count):
    assert len(pictures(html)) == count
    assert 'href="https://example.com/src/a.go#L3"' in html
    assert "<title>example.com/m.Alpha" in html
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("config", [PLAIN, MATERIAL], ids=["plain", "material"])
def test_mkdocs(tree, config):
    done = mkdocs(tree, config, PAGE)
    assert done.returncode == 0, done.stderr
    html = (tree / "site/index.html").read_text()
    assert_sound(html, 3)
    assert re.search(r'admonition-title">Note</p>\s*<div class="godeps"', html)
    assert "--example" in html


def test_a_flow_in_mkdocs_and_sphinx_follows_a_changed_call(tree):
    conf = 'extensions = ["godeps.sphinx"]\n'
    index = "Calls\n=====\n\n.. godeps::\n   :focus: Run\n"
    write_tree(tree, {"docs/conf.py": conf, "docs/index.rst": index})
    for name in "first", "second":
        write_tree(tree, {"b.go": f"package m\nfunc Run() {{ {name}() }}\nfunc {name}() {{}}\n"})
        assert f">{name}<" in pictures(convert("```godeps --focus Run\n```\n"))[0]
        assert sphinx(tree).returncode == 0
        assert f">{name}<" in pictures((tree / "_build/index.html").read_text())[0]


def test_class_diagrams_in_mkdocs_and_sphinx_follow_a_changed_member(tree):
    conf = 'extensions = ["godeps.sphinx"]\n'
    index = "Types\n=====\n\n.. godeps::\n   :members: all\n"
    write_tree(tree, {"docs/conf.py": conf, "docs/index.rst": index})
    for field in "first", "second":
        write_tree(tree, {"a.go": SOURCE.replace("b *Beta", f"{field} []Beta")})
        for done in sphinx(tree), mkdocs(tree, PLAIN, "```godeps --members all\n```\n"):
            assert done.returncode == 0, done.stderr
        for site in "_build", "site":
            html = (tree / site / "index.html").read_text()
            assert [f">{field} (many)<" in svg for svg in pictures(html)] == [True, True]


@pytest.mark.parametrize("options", ["", "--theme dark"])
def test_a_wide_picture_can_be_seen_at_full_size_with_no_script(tree, chromium, options):
    assert "checkbox" not in convert(f"```godeps {options}\n```")
    many = "".join(f"type LongNamedType{n} Alpha\n" for n in range(100))
    write_tree(tree, {"a.go": SOURCE + many})
    figure = convert(f"```godeps {options}\n```")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(java_script_enabled=False, viewport={"width": 700, "height": 600})
        page.set_content(f"<!doctype html>{figure}")
        label = page.locator('text[class$=".Beta"]:visible')
        assert label.bounding_box()["height"] < 10
        page.get_by_label("Full size").check()
        assert label.bounding_box()["height"] >= 12
        assert page.evaluate("document.documentElement.scrollWidth") == 700
        label.scroll_into_view_if_needed()
        expect(label).to_be_in_viewport()
        browser.close()


def test_a_bad_option_fails_a_strict_mkdocs_build_with_page_and_line(tree):
    done = mkdocs(tree, MATERIAL, PAGE + "\n```godeps\n--fokus Alpha\n```\n")
    assert done.returncode == 1
    assert "index.md:22: godeps: unknown option '--fokus'" in done.stderr


def test_a_site_shows_the_declared_components(tree):
    write_tree(tree, {**NEW_FILE, "godeps.toml": '[components]\nteams-word = ["./sub"]'})
    for option in "--level", "--color-by", "--collapse":
        assert "teams-word" in pictures(convert(f"```godeps\n{option} component\n```"))[0]


def test_a_server_sees_each_change_in_the_go_files(tree):
    fence = "```godeps\n```"
    assert "m.Beta" in convert(fence)
    write_tree(tree, {"a.go": SOURCE.replace("Beta", "Zeta")})
    assert "m.Zeta" in convert(fence)
    write_tree(tree, NEW_FILE)
    assert "sub.Gamma" in convert(fence)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Text\n```godeps\n```\nText", 2),
        ("> ~~~ godeps\n> --theme light\n> ~~~", 1),
        ("- item\n\n    ```{.godeps}\n    --theme light\n    ```", 1),
        ("Code:\n\n    ```godeps\n    ```", 0),
        ("```godeps-output\n```", 0),
    ],
)
def test_where_a_fence_counts(tree, text, count):
    assert len(pictures(convert(text))) == count


@pytest.mark.parametrize(
    ("text", "files", "message"),
    [
        ("\n```godeps\n--focus Alpha", {}, "page:2: this godeps fence is not closed"),
        ("```godeps\n-o a.svg\n```", {}, "page:1: .* --output"),
        ("```godeps\n--hide Nothing\n```", {}, "page:1: nothing is hidden"),
        ("```godeps\n```", {"b.go": "package m\ntype B struct {"}, r"page:1: b.go:2"),
    ],
)
def test_without_mkdocs_a_problem_is_raised(tree, text, files, message):
    write_tree(tree, files)
    with pytest.raises(GodepsError, match=message):
        convert(text)


@pytest.fixture
def sphinx_tree(tree):
    # Enough pages for Sphinx to read them in parallel.
    pages = {f"docs/p{n}.rst": ":orphan:\n\n.. godeps:: --theme light\n" for n in range(6)}
    index = f"""Nodes
=====

.. godeps:: --focus Alpha
   {LINKED}

.. godeps::
   :hide: Alpha Beta
   :title: Two words
   :exported:

   --theme dark
"""
    config = 'extensions = ["godeps.sphinx"]\n'
    return write_tree(tree, {"docs/conf.py": config, "docs/index.rst": index, **pages})


def test_sphinx_in_parallel_and_incrementally(sphinx_tree):
    def built(page):
        done = sphinx(sphinx_tree, "-j", "2")
        assert done.returncode == 0, done.stderr
        return (sphinx_tree / f"_build/{page}.html").read_text()

    html = built("index")
    assert_sound(html, 3)
    assert "Two words" in pictures(html)[2]
    assert "Alpha" not in pictures(html)[2]
    write_tree(sphinx_tree, NEW_FILE)
    assert "sub.Gamma" in built("p5")
    write_tree(sphinx_tree, {"a.go": SOURCE + "type Delta int\n"})
    assert "m.Delta" in built("p5")


def test_an_epub_is_xhtml_with_one_picture_for_each_diagram(sphinx_tree):
    book = ["-Dproject=b", "-Dversion=1", "-Dcopyright=c", "-d", sphinx_tree / "_doctrees"]
    done = sphinx(sphinx_tree, "-b", "epub", *book)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(sphinx_tree / "_build/b.epub") as epub:
        body = ElementTree.fromstring(epub.read("index.xhtml")).find("{*}body")
        items = ElementTree.fromstring(epub.read("content.opf")).findall(".//{*}item")
    assert len(body.findall(".//{http://www.w3.org/2000/svg}svg")) == 2
    assert body.find(".//{http://www.w3.org/1999/xhtml}style") is None
    with_svg = {item.get("href") for item in items if item.get("properties") == "svg"}
    assert with_svg == {"index.xhtml", *(f"p{n}.xhtml" for n in range(6))}


def test_a_bad_option_fails_a_strict_sphinx_build_with_page_and_line(sphinx_tree):
    write_tree(sphinx_tree, {"docs/p0.rst": ":orphan:\n\n.. godeps::\n   :focus: Alfa\n"})
    done = sphinx(sphinx_tree)
    assert done.returncode
    assert re.search(r"p0.rst:3: .*godeps: no type matches 'Alfa'", done.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="it counts forks")
@pytest.mark.parametrize("builder", ["mkdocs", "sphinx"])
def test_workers_run_inside_a_build(tree, builder):
    padding = f"// {'x' * 1_000_000}\n"
    files = {f"f{n}.go": f"package m\n{padding}type T{n} Alpha" for n in range(12)}
    hook = "import os\nos.register_at_fork(before=lambda: print('a fork', flush=True))\n"
    write_tree(tree, {**files, "godeps.toml": "jobs = 2\ncache = false", "hook.py": hook})
    if builder == "mkdocs":
        done, page = mkdocs(tree, f"{PLAIN}\nhooks: [hook.py]", "```godeps\n```"), "site"
    else:
        config = f"{hook}extensions = ['godeps.sphinx']"
        write_tree(tree, {"docs/conf.py": config, "docs/index.rst": "T\n=\n\n.. godeps::\n"})
        done, page = sphinx(tree), "_build"
    assert (done.returncode, done.stdout.count("a fork")) == (0, 2), done.stderr
    assert "example.com/m.T11" in (tree / page / "index.html").read_text()
