import json
import shutil

import pytest

from tests.support.pictures import Picture
from tests.support.repos import Repo, godeps_in, types
from tests.support.trees import write_tree

SAME = "No change in the"


@pytest.fixture
def repo(git, tmp_path):
    files = {"a.go": types("A>B Gone>A"), "sub/s.go": types("S>T", "sub")}
    return Repo(tmp_path / "repo", files)


def changes(done):
    """The graph's lists that are not empty, in brief."""
    assert done.code == 0, done.err
    brief = {
        key: [
            item.get("id") or item.get("change") or ">".join(list(item.values())[:2])
            for item in items
        ]
        for key, items in json.loads(done.out).items()
        if items and isinstance(items, list) and key != "api"
    }
    return {
        key: " ".join(items).replace("example.com/m.", "").replace("example.com/m/", "")
        for key, items in brief.items()
    }


def diff(repo, line, cwd="."):
    return changes(repo.godeps("diff", *line.split(), "--format", "json", cwd=cwd))


def test_text(repo):
    repo.commit({"a.go": types("A>B B>A") + "type Fresh []int\n"})
    assert repo.godeps("diff", "HEAD~1", "HEAD") == (
        0,
        "HEAD~1 to HEAD\n"
        "  1 new cycle at a.go:3: a new type cycle makes a tangle of 2 types, by m.B -> m.A\n"
        "  1 breaking change at a.go:4: m.Gone removed\n"
        "  1 newly unused item at a.go:3: m.B.toA (field)\n\n"
        "Breaking changes\n  a.go:4  m.Gone removed\n    - type Gone struct\n\n"
        "Details: API: 1 removed, 1 added; 1 tangle made; 1 type added, 1 removed; "
        "1 reference added, 1\nremoved.\n\n"
        "Tangle made: 2 types in m\n  A, B\n  By adding 1 reference:\n"
        "    a.go:3  B -> A  field toA\n\n"
        "Added API\n  a.go:4  m  type Fresh []int\n\n"
        "Added references\n  a.go:3  m.B -> m.A  field toA\n\n"
        "Removed references\n  a.go:4  m.Gone -> m.A  field toA\n",
        "",
    )


@pytest.mark.parametrize("level", ["type", "decl", "file", "package", "dir", "module"])
def test_the_same_code_is_no_difference_however_it_is_given(repo, tmp_path, level):
    repo.commit({"godeps.toml": 'exclude = ["./sub/x.go"]', "sub/x.go": types("X", "sub")})
    shutil.copytree(repo.root, tmp_path / "copy", ignore=shutil.ignore_patterns(".git"))
    repo.godeps("graph", "--level", level, "-o", "../saved.json")
    for line in "HEAD .", ". HEAD", "HEAD ../copy", "../copy .", ". ../copy", "HEAD sub":
        assert diff(repo, f"{line} --level {level}") == {}
    for line in "../saved.json .", "HEAD ../saved.json", "../saved.json ../saved.json":
        assert diff(repo, line) == {}


def test_moved_lines_and_ignored_files_are_no_change(repo):
    repo.commit({".gitignore": "built.go"})
    repo.write({"a.go": None, "z.go": "\n\n" + types("Gone>A A>B"), "built.go": types("Built")})
    assert SAME in repo.godeps("diff", "HEAD", ".").out


def test_a_saved_graph_sets_the_kinds_and_outside_types_of_the_source(repo):
    body = 'package m\nimport "sync"\ntype L struct{ sync.Mutex }\nfunc (L) F() { _ = A{} }\n'
    repo.write({"l.go": body})
    repo.godeps("graph", "--edges", "declared,body", "--external", "all", "-o", "g.json")
    assert diff(repo, "g.json .") == {}
    assert diff(repo, "g.json . --exclude sub")["removed_nodes"] == "sub.S sub.T"


def test_a_subfolder_sees_itself_alone(repo):
    repo.commit({"a.go": types("A>B Gone>A Z"), "sub/s.go": types("S>T T>S", "sub")})
    wanted = {"tangles": "made", "added_edges": "sub.T>sub.S"}
    assert diff(repo, "HEAD~1 HEAD", cwd="sub") == diff(repo, "HEAD~1 ./sub/...") == wanted
    assert changes(godeps_in("/", "diff", "HEAD~1", repo.root / "sub", "--format=json")) == wanted


def test_a_folder_that_the_ref_lacks_is_all_new(repo):
    repo.write({"fresh/f.go": types("F", "fresh")})
    assert diff(repo, "HEAD fresh") == diff(repo, "HEAD . --package ./fresh") != {}
    assert diff(repo, "HEAD . --package ./fresh --package .") == {"added_nodes": "fresh.F"}


def test_a_path_wins_over_a_ref_and_says_so(repo):
    repo.git("branch", "sub")
    done = repo.godeps("diff", "sub", "./sub")
    assert SAME in done.out
    assert "write 'sub~0' for the git ref" in done.err
    repo.write({"sub/s.go": types("S>T U", "sub")})
    assert diff(repo, "sub~0 .") == {"added_nodes": "sub.U"}


@pytest.mark.parametrize(
    ("old", "new", "renamed"),
    [
        (types("Cart>B B>Cart"), types("Basket>B B>Basket"), "Cart>Basket"),
        ("type Point struct{ X, Y int }", "type Spot struct{ X, Y int }", "Point>Spot"),
        (
            "type CacheToggler interface{}",
            "type CacheEnabler interface{}",
            "CacheToggler>CacheEnabler",
        ),
        ("type Reseter interface{}", "type Resetter interface{}", "Reseter>Resetter"),
        ("type ReadSeeker interface{}", "type SizeReader interface{}", None),
        (
            "type U struct{ a Reset }\ntype Reset interface{ reset() }",
            "type U struct{ a Walk }\ntype Walk interface{ each(func() bool) }",
            None,
        ),
        (
            "type byAge []int\nfunc (byAge) Len() int\nfunc (byAge) Swap(i, j int)",
            "type files []string\nfunc (files) Len() int\nfunc (files) Swap(i, j int)",
            None,
        ),
        ("type Cat struct{ paws int }", "type Invoice struct{ total int }", None),
        ("type U struct{ f F }\ntype F func()", "type U struct{ f M }\ntype M struct{}", None),
    ],
)
def test_renames(git, tmp_path, old, new, renamed):
    old, new = (text if "package" in text else f"package m\n{text}\n" for text in (old, new))
    repo = Repo(tmp_path, {"a.go": old})
    repo.write({"a.go": new})
    found = diff(repo, "HEAD .")
    assert found == {"renamed_nodes": renamed} if renamed else "renamed_nodes" not in found


@pytest.mark.parametrize(
    ("old", "new", "renamed"),
    [
        ({"Activity": "level"}, {"Share": "expiry"}, None),
        ({"Ping": ""}, {"Share": "expiry"}, None),
        ({"Shortcut": "title filter"}, {"View": "title filter"}, "Shortcut>View"),
        (
            {"Shortcut": "title filter", "ListShortcuts": "shortcuts"},
            {"View": "title filter", "ListViews": "views"},
            "ListShortcuts>ListViews Shortcut>View",
        ),
    ],
)
def test_members_that_a_generator_gives_every_type_show_no_rename(git, tmp_path, old, new, renamed):
    def source(messages):
        others = {name: name.lower() for name in ("A", "B", "C")}
        fields = {n: f"state size unknown {own}".split() for n, own in (messages | others).items()}
        structs = (f"type {n} struct{{ {' int; '.join(its)} int }}\n" for n, its in fields.items())
        return {"a.go": f"package m\n{''.join(structs)}"}

    repo = Repo(tmp_path, source(old))
    repo.write(source(new))
    assert diff(repo, "HEAD .").get("renamed_nodes") == renamed


def test_a_namesake_in_another_package_is_not_a_move(repo):
    repo.commit({"b.go": "package m\ntype Config struct{ id int; port int; host int }\n"})
    repo.write(
        {"b.go": None, "sub/c.go": "package sub\ntype Config struct{ id int; x int; y int }\n"}
    )
    assert diff(repo, "HEAD .") == {"added_nodes": "sub.Config", "removed_nodes": "Config"}


@pytest.mark.parametrize(
    ("old", "new", "is_move"),
    [
        (
            "type multiError struct{ errs []error }\nfunc (multiError) Error() string\n"
            "func (multiError) Unwrap() error",
            "type Error struct{ error }\nfunc (Error) Unwrap() error",
            False,
        ),
        ("type Dimension [1]int", "type Dimension int8", False),
        ("type Pair [2]string", "type Pair [2]string", True),
        ("type Spot struct{ id int; at int }", "type User struct{ id int; at int }", False),
        (
            "type Spot struct{ x int; y int; z int }",
            "type Point struct{ x int; y int; z int }",
            True,
        ),
    ],
)
def test_a_move_needs_more_than_a_likeness_that_is_common(repo, old, new, is_move):
    repo.commit({"b.go": f"package m\n{old}\n"})
    repo.write({"b.go": None, "sub/c.go": f"package sub\n{new}\n"})
    assert ("renamed_nodes" in diff(repo, "HEAD .")) == is_move


def test_a_moved_package_is_renames_alone(repo):
    repo.git("mv", "sub", "lib")
    assert diff(repo, "HEAD .") == {
        "renamed_nodes": "sub.S>lib.S sub.T>lib.T",
        "moved_packages": "sub>lib",
    }
    assert diff(repo, "HEAD . --level file") == {
        "renamed_nodes": "sub/s.go>lib/s.go",
        "moved_packages": "sub>lib",
    }


@pytest.mark.parametrize("broken", ["package sub\ntype S struct {", "<<<<<<< ours\n"])
@pytest.mark.parametrize("line", ["HEAD~1 HEAD", "HEAD~2 HEAD~1", "HEAD~1 ."])
def test_unread_source_on_either_side_writes_nothing(repo, broken, line):
    repo.commit({"sub/s.go": broken})
    repo.commit({"sub/s.go": types("S", "sub")})
    done = repo.godeps("diff", *line.split(), "-o", "out.md", cwd="sub")
    assert (done.code, (repo.root / "sub/out.md").exists()) == (2, False)
    assert "sub/s.go" in done.err
    assert "HEAD~1" in done.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mian HEAD", "mian: no such folder or file, and git does not know 'mian'"),
        ("HEAD a.go", "this is a file"),
        ("HEAD HEAD --package ./nope", "no Go files"),
        ("HEAD . --package . --package ./nope", "matches nothing"),
        ("types.json packages.json", "at level package"),
        ("packages.json . --level type", "was saved at level package"),
    ],
)
def test_what_cannot_be_compared(repo, line, message):
    repo.godeps("graph", "-o", "types.json")
    repo.godeps("graph", "-o", "packages.json", "--level", "package")
    done = repo.godeps("diff", *line.split())
    assert (done.code, done.out) == (2, "")
    assert message in done.err


def test_two_folders_need_no_git(tmp_path):
    for name, text in ("old", "A>B"), ("new", "A>B B>A"):
        write_tree(tmp_path / name, {"go.mod": "module m", "a.go": types(text)})
    assert "1 tangle made" in godeps_in(tmp_path, "diff", "old", "new").out
    assert "not in a git repository" in godeps_in(tmp_path, "diff", "HEAD", "new").err


def test_markdown_fits_a_comment_and_names_stay_text(repo):
    long = "L" * 400
    repo.write({"[x](y).go": types(" ".join(f"{long}{n}>Z{n} Z{n}>{long}{n}" for n in range(99)))})
    repo.git("branch", "<b>@me")
    text = repo.godeps("diff", "<b>@me", ".", "--format", "markdown").out
    assert text.startswith("## `<b>@me` to `.`\n")
    assert text.count("[x](y)") == text.count("`[x](y).go:") > 0
    assert len(text) < 65_536


def test_the_picture_shows_the_changed_neighbourhood(repo):
    assert "<svg" in repo.godeps("diff", "HEAD", ".", "--format", "svg").out
    repo.write({"a.go": types("A>B") + "type Fresh []B\n"})
    svg = repo.godeps("diff", "HEAD", ".", "--format", "svg").out
    for source, target in ("Gone", "A"), ("Fresh", "B"), ("A", "B"):
        assert f'class="id_example.com/m.{source} id_example.com/m.{target}"' in svg
    assert "sub.S" not in svg
    assert all(f">{word}<" in svg for word in ("added", "removed"))


@pytest.mark.parametrize("here", [".", "./", "./..."])
def test_the_heading_names_the_sides_and_says_what_changed(repo, here):
    repo.write({"a.go": types("A>B B>A Gone>A")})
    heading = Picture.parse(repo.godeps("diff", "HEAD", here, "--format", "svg").out).texts(
        "heading"
    )
    assert heading == ["1 tangle made; 1 reference added", "HEAD to the work tree"]
    assert repo.godeps("diff", "HEAD", here).out.startswith("HEAD to the work tree\n")


def test_an_added_edge_shows_its_cycle_though_the_tangle_is_too_large_to_draw(repo):
    chain = " ".join(f"T{n}>T{n + 1}" for n in range(90))
    repo.commit({"a.go": types(chain)})
    repo.write({"a.go": types(f"{chain} T90>T0")})
    picture = Picture.parse(repo.godeps("diff", "HEAD", ".", "--format", "svg").out)
    assert picture.texts("node-labels") == ["T0", "T90"]
    assert "added, on a cycle" in picture.texts("legend")
