import codecs

import pytest

from godeps import GodepsError
from godeps.config import options
from godeps.config.settings import GivenOptions, Settings
from godeps.docs.diagram_flags import parse_flags, split_words
from godeps.docs.fingerprint import fingerprint
from godeps.docs.markdown.godeps_fences import find_fences
from godeps.docs.markdown.markers import find_blocks
from godeps.docs.markdown.pages import marked_pages
from godeps.sources.project import open_project
from tests.support.graphs import graph_of

OPEN, CLOSE = "<!-- godeps: --focus A -->", "<!-- /godeps -->"
BLOCK = f"{OPEN}\n{CLOSE}\n"


def words(text, name="a.md"):
    return [split_words(block.arguments) for block in find_blocks(text, name)]


def filled(tmp_path, data):
    (tmp_path / "a.md").write_bytes(data)
    project = open_project([tmp_path])
    [page] = marked_pages(project, project.top)
    return page.with_contents(dict.fromkeys(page.blocks, "```\nnew\n```"))


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        "<!--godeps:--focus A-->\n<!--/godeps-->",
        "<!--- Godeps : --focus\u00a0A --->  \n<!-- / GODEPS --->",
        f"<!--\ngodeps:\n  --focus \\\n  A\n-->\n{CLOSE}",
        f"> <!-- godeps: --focus\n> A -->\n> {CLOSE}",
        f"1. Step\n   - {OPEN}\n     {CLOSE}",
        f"<details>\n{BLOCK}</details>",
        f"!!! note\n    {OPEN}\n    {CLOSE}\n",
        f'???+ tip "Types"\n\n    {OPEN}\n    {CLOSE}\n',
        f"A stray ` tick\n\n{BLOCK}\nand ` another",
        "{/* godeps: --focus A */}\n{/* /godeps */}\n",
        "{\n  /* godeps: --focus A */\n}\n{/* /godeps */}\n",
    ],
)
def test_markers_as_people_type_them(text):
    assert words(text) == [["--focus", "A"]]


@pytest.mark.parametrize("opening", ["<!-- godeps -->", "<!--godeps-->", "<!-- godeps:-->"])
def test_a_marker_needs_no_options(opening):
    assert words(f"{opening}\n{CLOSE}") == [[]]


@pytest.mark.parametrize(
    "text",
    [
        f"```markdown\n{BLOCK}```",
        f"````\n```\n{OPEN}\n```\n````",
        f"~~~\n{OPEN}\n",
        f"- item\n\n  ```\n  {OPEN}\n  ```",
        f"Text\n\n    {OPEN}\n",
        f"Write `{OPEN}` and ``{CLOSE}``.",
        f"| a |\n|---|\n| `{OPEN}` |",
        f"<pre>\n{OPEN}\n</pre>",
        f"\\{OPEN}",
        "<!-- godeps draws this -->",
        "<!-- golang: -race -->",
    ],
)
def test_examples_and_prose_are_no_markers(text):
    assert words(text) == []


def test_mdx_has_no_indented_code():
    text = "<Tabs>\n\n    {/* godeps: --focus A* */}\n    {/* /godeps */}\n\n</Tabs>"
    assert words(text, "a.mdx") == words(text, "a.md") == [["--focus", "A*"]]


def test_an_indented_mdx_marker_in_plain_markdown_is_an_example():
    assert words("Write this:\n\n    {/* godeps: */}\n    {/* /godeps */}\n") == []


def test_a_backslash_keeps_a_pattern_from_ending_an_mdx_comment():
    text = "{/* godeps: --exclude **\\/mocks --exclude a/*\\/b/** */}\n{/* /godeps */}"
    assert words(text) == [["--exclude", "**/mocks", "--exclude", "a/*/b/**"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"\n{OPEN}\ntext", "2: this block is not closed"),
        (f"{OPEN}\nMy prose.\n{BLOCK}", "1: this block is not closed"),
        (f"{OPEN}\nMy prose.\n```\n{CLOSE}\n```", "1: this block is not closed"),
        (f"{BLOCK}{CLOSE}", "3: this marker closes no block"),
        (f"<!-- godeps --focus A -->\n{CLOSE}", "1: a colon is missing"),
        ("<!-- godep: --focus A -->\n<!-- /godep -->", "1: unknown marker 'godep'"),
        ("<!-- go-deps: --focus A -->", "1: unknown marker 'go-deps'"),
        (f"<!-- godeps: --focus A ->\n{CLOSE}", "1: this marker does not end with -->"),
        ("<!\u2014 godeps: \u2014focus A \u2014>", "1: a marker starts with <!--"),
        (f"{OPEN}\n<!-- end godeps -->\n# Usage\n{CLOSE}", "2: this marker is mistyped"),
        (f"{OPEN}\n<!-- godeps-end -->\n{CLOSE}", "2: this marker is mistyped"),
        (f"{OPEN}\n{{/* END_GODEPS */}}\n{CLOSE}", "2: this marker is mistyped"),
        (f"{OPEN}\n<!-- \\godeps -->\n{CLOSE}", "2: this marker is mistyped"),
        ("{/* godeps: --exclude **/mocks */}\n{/* /godeps */}", r"1: .* as in \*\*\\/mocks"),
        ('{/* godeps: --title "a*/b" */}\n{/* /godeps */}', "1: .* ends an MDX comment early"),
        ("{/* godeps: */}\n", r"1: .* end it with \{/\* /godeps \*/\}"),
        ("{/_ godeps: --focus A _/}\n\n{/_ /godeps _/}", "1: a formatter took"),
        ("{/_ godeps _/}\n\n{/_ /godeps _/}", "1: a formatter took"),
        ("{/\\* godeps: --focus A \\*/}", "1: a formatter took"),
        (f"{OPEN}{CLOSE}", "1: a marker must have its line to itself"),
        (f"See {BLOCK}", "1: a marker must have its line to itself"),
        (f"{OPEN}\r<!-- /godeps: --focus A -->", "2: a closing marker takes no options"),
    ],
)
def test_a_mistake_names_its_line(text, message):
    with pytest.raises(GodepsError, match=f"^a.md:{message}"):
        find_blocks(text, "a.md")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_every_byte_outside_the_markers_stays(tmp_path, bom, encoding, newline):
    def page(body):
        text = f"{OPEN}\n{body}{CLOSE}\ncafé \f \n{OPEN}\n{body}{CLOSE}".replace("\n", newline)
        return bom + text.encode(encoding)

    assert filled(tmp_path, page("old\n")) == page("\n```\nnew\n```\n\n")


def test_a_block_stays_in_its_list_and_quote(tmp_path):
    assert filled(tmp_path, f"> - {OPEN}\n>   {CLOSE}\n".encode()).decode() == (
        f"> - {OPEN}\n>\n>   ```\n>   new\n>   ```\n>\n>   {CLOSE}\n"
    )


def test_a_block_that_would_turn_into_code_is_refused(tmp_path):
    with pytest.raises(GodepsError, match=r"a\.md:2: .* indent"):
        filled(tmp_path, f"A paragraph\n    {OPEN}\n    {CLOSE}\n".encode())


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ('--title "Two words"', "Two words"),
        ("--title='Bob's \"types\"'", 'Bob\'s "types"'),
        ("\u2014title \u201cTwo words\u201d", "Two words"),
        ("--title Bob's", "Bob's"),
        (r"--title docs\a", r"docs\a"),
        ("--title $(date);`id`", "$(date);`id`"),
        ('--title ""', ""),
    ],
)
def test_quotes(text, title):
    assert parse_flags(split_words(text), "").values == {options.TITLE: title}


def test_lists_and_switches():
    layer = parse_flags(split_words("--hide A --cycles --hide=B --no-generated"), "")
    assert layer.values == {
        options.HIDE: ("A", "B"),
        options.CYCLES: True,
        options.GENERATED: False,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('--title "Two words', "is not closed"),
        ("--focus --depth 2", "--focus needs a value"),
        ("--focus A B", "'B' follows no option"),
        ("focus=A", "did you mean '--focus'"),
        ("--depth two", "--depth: expected a whole number"),
        ("--depth 1 --depth 2", "given twice"),
        ("--cycles=false", "takes no value"),
    ],
)
def test_bad_options(text, message):
    with pytest.raises(GodepsError, match=message):
        parse_flags(split_words(text), "")


def test_the_digest_that_committed_files_hold_never_changes(tmp_path):
    graph = graph_of(tmp_path, {"a.go": "package m\ntype A struct{ b B }\ntype B int\n"})
    assert (
        fingerprint(graph, Settings(GivenOptions({options.THEME: "dark"})), "svg")
        == "09441e5649e01aee"
    )


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [("<!--", "-->", 0), ("<!-- a -->", "-->", 1), ("Write `<!--`", "-->", 1), ("<!--", "", 1)],
)
def test_a_fence_in_a_comment_is_not_run(before, after, count):
    assert len(list(find_fences([before, "```godeps", "--cycles", "```", after]))) == count
