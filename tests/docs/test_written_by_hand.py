"""`godeps docs` deletes nothing that a person wrote."""

import pytest

from tests.support.repos import godeps_in, types
from tests.support.trees import GO_MOD, write_tree

SEQUENCE = "```mermaid\nsequenceDiagram\n  Client->>Server: mine\n```\n"
CHANGES = {
    "nothing": lambda page: None,
    "code": lambda page: (page.parent / "a.go").write_text(types("A>C")),
    "format": lambda page: edit(page, "godeps: ", "godeps: --format dot "),
    "output": lambda page: edit(page, "godeps: ", "godeps: -o t.svg "),
}


@pytest.fixture
def page(tmp_path):
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": types("A>B"), ".git/HEAD": ""})
    (tmp_path / "README.md").write_text(block())
    return tmp_path / "README.md"


def block(body="", options=""):
    return f"<!-- godeps: {options} -->\n{body}<!-- /godeps -->\n"


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def docs(page, *flags):
    return godeps_in(page.parent, "docs", *flags)


def assert_is_refused(file, message):
    before = file.read_bytes()
    for flags in [], ["--fresh"]:
        done = docs(file, *flags)
        assert (done.code, file.read_bytes()) == (2, before)
        assert message in done.err


@pytest.mark.parametrize("options", ["", "--format dot", "-o t.svg"])
@pytest.mark.parametrize(
    "body",
    [
        SEQUENCE,
        "~~~dot\ndigraph { mine }\n~~~\n",
        "```plantuml\n@startuml\nA -> B\n@enduml\n```\n",
        "```go\ntype Mine int\n```\n",
    ],
)
def test_a_fence_of_ones_own_is_refused(page, body, options):
    page.write_text(block(body, options))
    assert_is_refused(page, "README.md:1: this block holds text that godeps did not write")


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  classDef", "  Redis --> mine\n  classDef"),
        ('["A"]', '["A, which is mine"]'),
        ("\n```\n", " mine\n```\n"),
        ("%% godeps-stamp", "%% mine"),
    ],
)
def test_an_edited_fence_is_refused(page, old, new, change):
    docs(page)
    edit(page, old, new)
    CHANGES[change](page)
    assert docs(page, "--check").code == 1
    assert_is_refused(page, "README.md:1: this block's diagram is not as `godeps docs` drew it")
    if change == "nothing":
        assert "mine" in docs(page).err


@pytest.mark.parametrize("name", ["a.mmd", "a.dot", "a.puml"])
def test_an_edited_file_is_refused_until_it_is_deleted(page, name):
    page.write_text(block(options=f"-o {name}"))
    docs(page)
    edit(page.parent / name, "\n", "\nmine\n")
    assert_is_refused(page.parent / name, f"{name} is not as `godeps docs` drew it")
    (page.parent / name).unlink()
    assert [docs(page).code, docs(page, "--check").code] == [0, 0]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("text", [SEQUENCE, "How an order flows.\n", "<!-- mine -->\n"])
def test_text_beside_the_diagram_stays(page, text, change):
    docs(page)
    edit(page, "<!-- /godeps", f"{text}<!-- /godeps")
    CHANGES[change](page)
    assert [docs(page).code, docs(page, "--check").code] == [0, 0]
    assert text in page.read_text()


@pytest.mark.parametrize("options", ["", "-o t.svg"])
@pytest.mark.parametrize(
    "text", ["How an order flows.\n", "<!-- mine -->\n", "[The overview](all.html)\n"]
)
def test_what_was_there_before_the_first_drawing_stays(page, text, options):
    page.write_text(block(text, options))
    assert [docs(page).code, docs(page, "--check").code] == [0, 0]
    assert text in page.read_text()


@pytest.mark.parametrize("options", ["", "-o t.svg"])
def test_a_link_to_another_declared_diagram_is_not_taken_over(page, options):
    other = block(options="-o all.svg")
    page.write_text(other + block("![See also](all.svg)\n", options))
    assert_is_refused(page, "README.md:3: this block holds text")


def test_a_fence_keeps_its_attributes(page):
    docs(page)
    edit(page, "```mermaid", '```mermaid title="Mine"')
    CHANGES["code"](page)
    assert docs(page).code == 0
    assert '```mermaid title="Mine"\n' in page.read_text()
    CHANGES["output"](page)
    assert_is_refused(page, 'title="Mine"')


def test_an_empty_fence_is_filled(page):
    page.write_text(block("```mermaid\n```\n"))
    assert docs(page).code == 0
    assert (page.read_text().count("```"), "flowchart" in page.read_text()) == (2, True)
