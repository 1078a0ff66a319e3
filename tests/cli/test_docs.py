import json
import re
import shutil
import textwrap
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import godeps
from godeps.cli import dispatch
from godeps.config import formats
from tests.support.graphs import run, short
from tests.support.repos import godeps_in
from tests.support.trees import FIXTURE, GO_MOD, write_tree

SOURCE = "package m\n\ntype A struct{ b *B }\n\ntype B []C\n\ntype C int\n"
CLOSE = "<!-- /godeps -->\n"
FILES = ["a.svg", "a.png", "a.json", "a.mmd", "a.dot", "a.graphml", "a.pbtxt", "a.html", "a.gexf"]


@pytest.fixture
def tree(tmp_path, monkeypatch):
    root = write_tree(tmp_path / "repo", {"go.mod": GO_MOD, "a.go": SOURCE, ".git/HEAD": ""})
    monkeypatch.chdir(root)
    return root


def block(options="", body=""):
    return f"<!-- godeps: {options} -->\n{body}{CLOSE}"


def declare(tree, *outputs, more=""):
    tables = (f'[[diagram]]\noutput = "{output}"\n{more}\n' for output in outputs)
    write_tree(tree, {"godeps.toml": "".join(tables)})


def invoke(*flags):
    line = ["docs", *flags]
    return CliRunner().invoke(dispatch.godeps, line, standalone_mode=False, catch_exceptions=False)


def stale():
    done = invoke("--check")
    assert done.return_value == int(bool(done.stdout))
    return dict(line.split(": out of date: ") for line in done.stdout.splitlines())


def snapshot(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_ino) for path in files}


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_the_whole_round_from_a_subfolder(tree):
    write_tree(tree, {"README.md": block("--focus A"), "docs/page.md": block("-o img/t.svg")})
    declare(tree, "docs/types.svg")
    before = snapshot(tree)
    done = run("docs", "--check", cwd=tree / "docs")
    assert (done.returncode, snapshot(tree)) == (1, before)
    assert "docs/types.svg: out of date: it has not been drawn yet" in done.stdout
    assert run("docs", cwd=tree / "docs").returncode == 0
    assert "```mermaid\n" in (tree / "README.md").read_text()
    assert "\n\n![Type graph](img/t.svg)\n\n" in (tree / "docs/page.md").read_text()
    assert len(godeps.load_graph(tree / "docs/img/t.svg").nodes) == 3
    done = run("docs", "--check", "docs", cwd=tree)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "Up to date: 3 diagrams\n")


def test_with_nothing_declared_it_says_how(tree):
    assert "[[diagram]]" in invoke().stderr


def test_a_comment_or_a_moved_line_changes_no_diagram(tree):
    declare(tree, *FILES, more='source-url = "https://example.com/src"')
    write_tree(tree, {"README.md": block()})
    invoke()
    assert not re.search(r"a\.go(:|#L)\d", (tree / "a.svg").read_text())
    moved = "package m\n\n// C counts.\ntype C int\ntype B []C\n\n\n\ntype A struct{ b *B }\n"
    write_tree(tree, {"a.go": moved})
    before = snapshot(tree)
    assert stale() == {}
    invoke()
    invoke("--fresh")
    assert snapshot(tree) == before


def test_stamped_files_are_still_valid(tree):
    from PIL import Image

    declare(tree, *FILES)
    invoke()
    saved = json.loads((tree / "a.json").read_text())
    assert saved["godeps-stamp"]
    assert [site["line"] for edge in saved["edges"] for site in edge["sites"]] == [None, None]
    assert ElementTree.parse(tree / "a.graphml").getroot().tag.endswith("graphml")
    assert len(godeps.load_graph(tree / "a.json").edges) == 2
    with Image.open(tree / "a.png") as image:
        assert "godeps-stamp" in image.text


def test_a_new_type_makes_every_format_stale(tree):
    declare(tree, *FILES)
    write_tree(tree, {"README.md": block(), "dot.md": block("--format dot")})
    invoke()
    write_tree(tree, {"d.go": "package m\ntype D struct{ a A }\n"})
    reasons = stale()
    assert set(reasons) == {*FILES, "README.md:1", "dot.md:1"}
    assert reasons["a.svg"] == "it lacks m.D"
    invoke()
    assert stale() == {}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("a.go", "type C int", "type C struct{}"),
        ("a.go", "b *B", "*B"),
        ("a.go", "package m", "package other"),
        ("a.go", "type B []C", "type B []int"),
        ("godeps.toml", '.svg"', '.svg"\ntheme = "dark"'),
    ],
)
def test_kinds_edges_and_options_count(tree, file, old, new):
    declare(tree, "a.svg")
    invoke()
    edit(tree / file, old, new)
    assert list(stale()) == ["a.svg"]


def test_one_more_mention_shows_only_where_mentions_do(tree):
    declare(tree, "a.svg", "a.mmd", "a.json")
    invoke()
    edit(tree / "a.go", "b *B", "b *B; other B")
    assert list(stale()) == ["a.json"]


def test_another_drawing_of_the_same_graph_is_up_to_date_until_fresh(tree):
    declare(tree, "a.svg")
    invoke()
    drawn = (tree / "a.svg").read_text()
    edit(tree / "a.svg", "#ffffff", "#fffff0")
    edit(tree / "a.svg", ' cx="', ' cx="1')
    before = snapshot(tree)
    invoke()
    assert (stale(), snapshot(tree)) == ({}, before)
    invoke("--fresh")
    assert (tree / "a.svg").read_text() == drawn


def test_other_communities_do_not_make_an_overview_stale(tree, monkeypatch):
    declare(tree, "a.svg", "a.mmd", more='collapse = "community"')
    invoke()
    monkeypatch.setattr("godeps.analysis.views.find_communities", lambda graph: [])
    assert stale() == {}
    write_tree(tree, {"d.go": "package m\ntype D struct{ a A }\n"})
    assert set(stale()) == {"a.svg", "a.mmd"}


@pytest.mark.parametrize(
    ("file", "lines"),
    [
        ("a.svg", r".*id_example.com/m\.C\b.*\n"),
        ("a.svg", r'<path class="id_example.com/m\.A .*\n'),
        ("a.svg", r"<text class=.*\n"),
        ("a.svg", r"<polyline class=.*\n"),
        ("a.mmd", r".*--> C_.*\n"),
        ("a.json", r'.*"id": "example.com/m\.A".*\n'),
        ("a.dot", r".*->.*\n"),
        ("README.md", r".*--> C_.*\n"),
    ],
)
def test_what_was_removed_by_hand_comes_back(tree, file, lines):
    declare(tree, "a.svg", "a.mmd", "a.json", "a.dot")
    write_tree(tree, {"README.md": block()})
    invoke()
    drawn = (tree / file).read_text()
    (tree / file).write_text(re.sub(lines, "", drawn))
    assert list(stale().values()) == ["it was changed after it was drawn"]
    invoke()
    assert re.search(lines, (tree / file).read_text())


def reserialised_xml(text):
    return ElementTree.canonicalize(text, with_comments=True, strip_text=True)


@pytest.mark.parametrize(
    ("file", "formatter"),
    [
        ("a.json", lambda text: json.dumps(json.loads(text), sort_keys=True, indent=4)),
        ("a.html", lambda text: re.sub(r"(?m)^(<meta [^>]*)>$", r"    \1 />", text)),
        ("a.svg", reserialised_xml),
        ("a.gexf", reserialised_xml),
        ("a.graphml", reserialised_xml),
        ("a.pbtxt", lambda text: text.replace(" {", ": {")),
    ],
)
def test_a_formatted_diagram_is_up_to_date_until_a_name_is_edited(tree, file, formatter):
    declare(tree, file)
    invoke()
    drawn = (tree / file).read_text()
    (tree / file).write_text(formatter(drawn))
    assert (tree / file).read_text().split() != drawn.split()
    assert stale() == {}
    edit(tree / file, "example.com/m.C", "example.com/m.D")
    assert list(stale()) == [file]
    invoke("--fresh")
    assert (tree / file).read_text() == drawn


def test_a_page_whose_scripts_were_indented_is_drawn_again(tree):
    declare(tree, "a.html")
    invoke()
    assert "<!-- prettier-ignore -->\n<html" in (tree / "a.html").read_text()
    edit(tree / "a.html", "<script>", "<script>\n  ")
    assert "browsers refuse" in stale()["a.html"]
    invoke()
    assert stale() == {}


@pytest.mark.parametrize("around", ["Title\n{}", "{}Footer\n"])
@pytest.mark.parametrize("file", ["a.svg", "a.json", "a.pbtxt", "a.graphml"])
def test_text_around_a_declared_diagram_would_break_its_viewers(tree, file, around):
    declare(tree, file)
    invoke()
    drawn = (tree / file).read_text()
    (tree / file).write_text(around.format(drawn))
    assert list(stale()) == [file]
    invoke()
    assert (tree / file).read_text() == drawn


def test_a_checkout_with_crlf_is_up_to_date(tree):
    texts = [name for name in FILES if name != "a.png"]
    declare(tree, *texts)
    write_tree(tree, {"README.md": block()})
    invoke()
    for name in [*texts, "README.md", "a.go", "godeps.toml"]:
        (tree / name).write_bytes((tree / name).read_bytes().replace(b"\n", b"\r\n"))
    assert stale() == {}


@pytest.mark.parametrize("file", ["a.svg", "README.md"])
def test_a_merge_conflict_is_drawn_again_with_a_warning(tree, file):
    declare(tree, "a.svg")
    write_tree(tree, {"README.md": block()})
    invoke()
    drawn = (tree / file).read_text()
    conflict = r"<<<<<<< HEAD\n\g<0>=======\n\g<0>>>>>>>> topic\n"
    (tree / file).write_text(re.sub(r".*godeps-stamp.*\n", conflict, drawn))
    assert list(stale().values()) == ["it holds a merge conflict"]
    assert re.search(f"warning: {file}.*merge conflict", invoke().stderr)
    assert (tree / file).read_text() == drawn


def test_the_other_types_keep_their_places(tree):
    def circles():
        found = ElementTree.parse(tree / "a.svg").iterfind("*[@id='nodes']/{*}circle")
        return {(c.get("class"), c.get("cx"), c.get("cy"), c.get("fill")) for c in found}

    shutil.copytree(FIXTURE, tree / "parcels")
    declare(tree, "a.svg")
    invoke()
    before = circles()
    write_tree(tree, {"parcels/parcel/new.go": "package parcel\ntype New struct{ p Parcel }\n"})
    invoke()
    assert len(circles()) == len(before) + 1
    assert len(before & circles()) >= 0.95 * len(before)


def test_a_reworded_image_keeps_its_words_when_its_file_is_another(tree):
    image = '<img src="t.svg" width="400" alt="Our types">\n'
    write_tree(tree, {"README.md": f"<!-- godeps: -o t.svg -->\n{image}{CLOSE}"})
    invoke()
    assert image in (tree / "README.md").read_text()
    edit(tree / "README.md", "-o t.svg", "-o 'my (new).svg' --title 'A [b]'")
    invoke()
    assert image.replace("t.svg", "my%20%28new%29.svg") in (tree / "README.md").read_text()
    edit(tree / "README.md", "(new).svg", "(new).html")
    invoke()
    assert "\n" r"[A \[b\]](my%20%28new%29.html)" in (tree / "README.md").read_text()
    assert 'alt="Our types"' in (tree / "README.md").read_text()
    assert stale() == {}


def test_diagrams_inherit_the_top_of_the_config_but_not_graph(tree):
    config = 'exclude = ["d.go"]\n[graph]\nhide = ["A"]\n'
    files = {"d.go": "package m\ntype D int\n", "sub/s.go": "package s\ntype S int\n"}
    write_tree(tree, {"godeps.toml": config, "sub/x.md": block("--package . -o t.json"), **files})
    invoke()
    assert [short(node.id) for node in godeps.load_graph("sub/t.json").nodes] == ["A", "B", "C"]


def test_outside_git_the_module_is_the_project(tree):
    shutil.rmtree(tree / ".git")
    write_tree(tree, {"docs/x.md": block("-o ../t.svg")})
    invoke("docs")
    assert (tree / "t.svg").exists()
    write_tree(tree, {"docs/x.md": block("-o ../../t.svg")})
    with pytest.raises(godeps.GodepsError, match="outside the project"):
        invoke("docs")


def test_which_pages_are_found(tree):
    found = [".github/a.md", "B.MD", "docs/_index.md", "docs/c.markdown"]
    skipped = ["vendor/a.md", "x/node_modules/a.md", "testdata/a.md", ".venv/a.md", "a.txt"]
    others = {
        "module/.git": "",
        "own/godeps.toml": "",
        "venv/pyvenv.cfg": "",
        "venv/lib/a.md": CLOSE,
        "../outside.md": block(),
    }
    write_tree(tree, dict.fromkeys([*found, *skipped, "module/a.md", "own/a.md"], block()) | others)
    (tree / "link.md").symlink_to("../outside.md")
    assert set(stale()) == {f"{name}:1" for name in found}


def test_each_file_is_parsed_once(tree, monkeypatch):
    from godeps.golang.scan import file as reader

    parsed, read = [], reader.read_all_facts
    monkeypatch.setattr(reader, "read_all_facts", lambda *a: parsed.extend(a[0]) or read(*a))
    write_tree(tree, {"a.md": block() + block("--edges body,field") + block("--level package")})
    invoke("--no-cache")
    assert len(parsed) == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"z.md": "\n" + block("--focus Nothing")}, "z.md:2: no type matches 'Nothing'"),
        ({"z.md": block("--fokus A")}, "z.md:1: unknown option '--fokus'; did you mean '--focus'"),
        ({"z.md": "\n<!-- godeps: -->\n"}, "z.md:2: this block is not closed"),
        ({"z.md": block("--package . --package ./no")}, "z.md:1: the package pattern './no'"),
        ({"z.md": block("--format svg")}, "z.md:1: a page cannot hold svg"),
        ({"z.md": block("--platform linux/arm,darwin/arm64")}, "z.md:1: a diagram shows one"),
        ({"z.md": block("-o x/../A.svg")}, "z.md:1: godeps.toml:1 has the same output"),
        ({"z.md": block("-o a.svg/b.svg")}, "z.md:1: a.svg is a file"),
        ({"z.md": block("-o d.svg"), "d.svg/x": ""}, "z.md:1: 'd.svg' is not a regular file"),
        ({"godeps.toml": "\n[[diagram]]\nfocus = 'A'\n"}, "godeps.toml:2: a diagram needs a file"),
        ({"z.go": "package m\n\ntype Z struct {\n"}, r"z.go:\d"),
        ({"z.md": block("-o ../out.svg")}, "z.md:1: .* outside the project"),
        ({"z.md": block("-o up/out.svg")}, "z.md:1: .* outside the project"),
        ({"z.md": block("-o .git/x.svg")}, "z.md:1: .* outside the project"),
        ({"z.md": block("-o a.go --format svg")}, "z.md:1: 'a.go' is not a diagram's file"),
        ({"z.md": block("-o source.svg")}, "z.md:1: 'a.go' is not a diagram's file"),
        ({"z.md": block("-o godeps.toml --format dot")}, "z.md:1: .* not a diagram's file"),
        ({"z.md": block("-o p.json"), "p.json": '{"name": "x"}'}, "z.md:1: p.json was not drawn"),
        ({"a.svg": "<svg><circle/></svg>"}, "godeps.toml:1: a.svg was not drawn"),
        ({"z.md": block("-o m.pbtxt"), "m.pbtxt": 'node { name: "a" }'}, "m.pbtxt was not drawn"),
        ({"z.md": block("-o i.html"), "i.html": '<html><svg data-level="type">'}, "was not drawn"),
        ({"z.md": block(body="# Usage\n")}, "z.md:1: this block holds text"),
        ({"z.md": block("-o t.svg", "One.\n\nTwo.\n")}, "z.md:1: this block holds text"),
        ({"z.md": block("-o t.svg", "![Us](l.png)\n"), "l.png": "x"}, "this block holds text"),
        ({"godeps.toml": '[[diagram]]\noutput = "docs\\types.svg"'}, "output: .* paths with /"),
        ({"godeps.toml": 'exclude = ["api\\next"]'}, "exclude: .* paths with /"),
        ({"z.md": block("--cache-dir ../cache")}, "z.md:1: unknown option '--cache-dir'"),
    ],
)
def test_after_any_error_nothing_is_written(tree, files, message):
    declare(tree, "a.svg")
    write_tree(tree, {"README.md": block(), **files})
    (tree / "up").symlink_to("..")
    (tree / "source.svg").symlink_to("a.go")
    before = snapshot(tree.parent)
    done = CliRunner().invoke(dispatch.godeps, ["docs"])
    assert isinstance(done.exception, godeps.GodepsError)
    assert re.search(message, f"{done.stderr}{done.exception}")
    assert snapshot(tree.parent) == before


@pytest.mark.parametrize("share", [0, 0.6, 1])
def test_what_godeps_graph_wrote_is_drawn_again_even_if_cut_short(tree, share):
    graph = godeps.extract_graph(tree)
    for name in FILES:
        drawn = godeps.render_graph(graph, formats.format_of(name, formats.GRAPH))
        content = drawn if isinstance(drawn, bytes) else drawn.encode()
        (tree / name).write_bytes(content[: int(share * len(content))])
    declare(tree, *FILES)
    invoke()
    assert stale() == {}


@pytest.mark.parametrize(
    ("output", "link"),
    [
        ("img/a.svg", "![x](img/a.svg#gh-light-mode-only)"),
        ("img/a.svg", '![x](./img/a.svg?raw=true "Types")'),
        ("'é (1).svg'", "![x](<é (1).svg>)"),
        ("é.svg", "![x](%c3%a9.svg)"),
        ("static/c.svg", "![x](/static/c.svg)"),
        ("static/c.svg", '{{< figure src="/c.svg" >}}'),
        ("a.svg", "<source srcset='a.svg 2x'>"),
        ("a.svg", "![x][Types]"),
    ],
)
def test_any_valid_link_leaves_its_block_alone(tree, output, link):
    page = block(f"-o {output}", f"{link}\n*Bob's caption*\n") + "\n[types]: a.svg\n"
    write_tree(tree, {"README.md": page})
    invoke()
    assert ((tree / "README.md").read_text(), stale()) == (page, {})


@pytest.mark.parametrize("indent", ["", "    "])
def test_words_beside_a_diagram_stay(tree, indent):
    page = tree / "README.md"
    page.write_text("!!! note\n" + textwrap.indent(block(body="TODO\n"), indent))
    invoke()
    assert f"{indent}TODO\n\n{indent}```mermaid" in page.read_text()
    edit(page, f"{indent}TODO\n\n", "")
    above, below = (textwrap.indent(t, indent) for t in ("## Types\n\n", "\nOne  \ntwo\n"))
    edit(page, f"{indent}```mermaid", f"{above}{indent}```mermaid")
    edit(page, "```\n", f"```\n{below}")
    assert stale() == {}
    for options, diagram in [("--hide C", "```mermaid"), ("-o t.svg", "![Type"), ("", "```mer")]:
        page.write_text(re.sub("godeps: .*-->", f"godeps: {options} -->", page.read_text()))
        invoke()
        text = page.read_text()
        assert f"{above}{indent}{diagram}" in text
        assert f"\n{below}\n{indent}{CLOSE}" in text
        assert (text.count("```mermaid") + text.count("!["), stale()) == (1, {})


def test_no_source_is_read_through_a_link_that_leaves_the_repository(tree):
    write_tree(tree, {"README.md": block(), "d.txt": "package m\ntype D int\n"})
    (tree / "d.go").symlink_to("d.txt")
    invoke()
    (tree.parent / "e.go").write_text("package m\ntype Secret int\n")
    (tree / "e.go").symlink_to("../e.go")
    done = godeps_in(tree, "docs")
    assert re.search(r"e\.go.*leaves the project", done.err)
    assert "Secret" not in (tree / "README.md").read_text()


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ("--cycles", "this diagram is empty"),
        ("--depth 2", "--depth does nothing without --focus"),
        ("--hide Nope", "nothing is hidden"),
        ("-o a.png --format svg", "a.png holds svg"),
    ],
)
def test_options_that_do_nothing_useful_are_warned_of(tree, options, warning):
    write_tree(tree, {"README.md": block(options)})
    assert f"warning: README.md:1: {warning}" in invoke().stderr


def test_an_overview_that_is_drawn_again_counts_its_members_anew(tree):
    declare(tree, "a.svg", more='collapse = "package"')
    invoke()
    write_tree(tree, {"d.go": "package m\ntype D int\n"})
    invoke()
    assert ">m (4)<" in (tree / "a.svg").read_text()
