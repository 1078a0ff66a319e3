"""What the fuzzer runs: each parser may refuse its input, but only in the way that it promises."""

import struct
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import godeps
from godeps.architecture.rules.groups import groups_of
from godeps.architecture.rules.validation import check_rule
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.architecture.selectors.validation import check_components
from godeps.baseline.format import parse_baseline, render_baseline
from godeps.config.file import parse_config
from godeps.docs.diagram_flags import parse_flags, split_words
from godeps.docs.markdown.markers import find_blocks
from godeps.docs.reformatting import differ_only_in_form, scripts_can_run
from godeps.golang.build.gomod import parse_mod_file
from godeps.golang.build.target import Target
from godeps.golang.check.checker import Checker
from godeps.golang.check.files import check_file
from godeps.golang.check.results import deserialise, serialise
from godeps.golang.check.sources import FileSource, Link, PackageSource, Sources
from godeps.golang.facts import Import, Problem, Tier
from godeps.golang.names.package_namer import PackageNamer
from godeps.golang.scan.file import read_facts
from godeps.golang.scan.header import build_constraint
from godeps.golang.syntax.descriptions import describe
from godeps.golang.syntax.doc_comments import package_sentence
from godeps.golang.types.formatting import format_type, format_value, relative_to
from godeps.golang.types.lookup import UNDECIDED, members, method
from godeps.golang.types.model import Const, deep_recursion
from godeps.golang.types.relations import comparable, implements
from godeps.readers import read_graph
from godeps.sources.git.index_format import parse_index
from godeps.sources.text import decode_text
from godeps.sources.tree import Excerpt
from tests.exactness.test_symbols import BODIES, TYPES
from tests.golang.scan.test_fast_path import without_fast_paths
from tests.support.pictures import sketch
from tests.support.trees import CASES


class FuzzTarget(NamedTuple):
    check: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]
    words: str


def go_source(data):
    facts = read_facts(data)
    assert facts.problems or facts == without_fast_paths(data)
    assert facts.package or facts.problems
    assert all(1 <= mention[-1] <= data.count(b"\n") + 1 for mention in facts.mentions())
    assert facts.problems or file_header(read_facts(data, Tier.IMPORTS)) == file_header(facts)
    for found in describe(data, only_types=False).declarations:
        assert all("\n" not in member.type for member in found.members or ())


def file_header(facts):
    """Whether an import is used by its usual name shows only below the imports."""
    imports = [(found.path, found.alias, found.line) for found in facts.imports]
    return facts.package, facts.constraint, imports


def go_details(data):
    """These readers get only files in which the skim found nothing wrong."""
    assert "\n" not in package_sentence(data)
    if read_facts(data).problems:
        return
    for found in describe(data, only_types=True).declarations:
        assert "\n" not in found.doc


def go_checker(data):
    """Check a package that has some imports, with and without bodies, and use all of its types."""
    imports = [("iter", "std:iter", "iter"), ("unsafe", "std:unsafe", "unsafe")]
    imports += [("far.example/away", "absent:far.example/away", "")]
    links = tuple(Link(Import(path, None, 1), key, name) for path, key, name in imports)
    package = PackageSource("m", "m", "m", False, True, (FileSource("a.go", links),))
    sources = Sources(Excerpt({"a.go": data}), {"m": package}, PackageNamer(), Target.of())
    with deep_recursion():
        checker = Checker(sources)
        file = checker.files("m")["a.go"]
        checked = check_file(checker, file)
        assert deserialise(serialise(checked)) == checked
        for declared in checked.declarations:
            assert all(0 <= use.offset < len(data) for use in checked.uses(declared))
        types = [found.type() for _, found in file.declarations]
        for found, other in pairwise(types[:50]):
            assert format_type(found.underlying(), relative_to(None))
            for key, selection in members(found).items():
                has = method(found, key)
                assert not has or has is UNDECIDED or has.member is selection.member
            assert {comparable(found), implements(found, other)} <= {True, False, None}
        for _, found in file.declarations:
            assert not isinstance(found, Const) or format_value(found.value())


def config(data):
    """A config is refused with its file's name, or else each of its rules can be applied."""
    index = PackageIndex({"m/a": "a", "m/a/x": "a/x", "m/b": "b"}, {"fmt", "x.org/db"}, {"m": ""})
    try:
        architecture = parse_config(decode_text(data, "c.toml"), "c.toml", "").architecture
        matcher = Matcher(architecture, index)
        check_components(matcher)
        for rule in architecture.rules:
            check_rule(matcher, rule)
    except godeps.GodepsError as error:
        message = str(error)
    else:
        assert all(groups_of(rule, matcher, index.paths).sources for rule in architecture.rules)
        return
    assert message.startswith("c.toml")


def git_index(data):
    with suppress(ValueError):
        parsed = parse_index(data, 20, lambda _: index_files()[0])
        assert len(parsed.special) <= len(parsed.names) <= len(data)


def reformatted(data):
    text = data.decode(errors="replace")
    assert scripts_can_run(text) in (True, False)
    for format in "html", "json":
        assert differ_only_in_form(text, text + "\n", format) in (True, False)


def go_mod(data):
    parsed = parse_mod_file(data)
    assert parsed.module != ""
    assert all(1 <= problem.line <= data.count(b"\n") + 1 for problem in parsed.problems)


def constraints(data):
    """What the header's reader lets through, a target can evaluate."""
    if (constraint := build_constraint(data)) and not isinstance(constraint, Problem):
        assert Target.of().satisfies(constraint) in (True, False)


def baseline(data):
    try:
        parsed = parse_baseline(decode_text(data, "b"), "b")
    except godeps.GodepsError:
        return
    text = render_baseline(parsed)
    again = parse_baseline(decode_text(text.encode(), "b"), "b")
    assert again[:3] == parsed[:3]
    # Sorting may bring an entry under another heading, but it loses no comment.
    assert {e: c.lines for e, c in again.entries.items()} == {
        e: c.lines for e, c in parsed.entries.items()
    }
    assert sorted(free.lines for free in again.free) == sorted(free.lines for free in parsed.free)
    assert (again.notes, render_baseline(again)) == (parsed.notes, text)


def markers(data):
    text = data.decode(errors="surrogateescape")
    with suppress(godeps.GodepsError):
        end = 0
        for block in find_blocks(text, "page.md"):
            assert end <= block.start <= block.end <= len(text)
            end = block.end
            parse_flags(split_words(block.arguments), "")


def saved_graph(data):
    try:
        graph = read_graph(data, "saved")
    except godeps.GodepsError:
        return
    ids = [node.id for node in graph.nodes]
    assert ids == sorted(set(ids))
    assert all(e.source != e.target and {e.source, e.target} <= set(ids) for e in graph.edges)


def go_files():
    sections = (part for case in CASES for part in case.read_bytes().split(b"\n-- "))
    return [part.partition(b"\n")[2] for part in sections if b".go --\n" in part]


def checked_go_files():
    bodies = [f"{TYPES}func _() {{ {body} }}".encode() for body in BODIES.values()]
    return [*bodies, *go_files()]


def index_files():
    """An index of each version, with one file whose skip-worktree bit is set where it can be."""

    def index(version, flags, name, extension=b""):
        entry = struct.pack(">24xI32x", 0o100644) + flags + name
        padding = b"\0" * (1 if version == 4 else 8 - len(entry) % 8)
        return struct.pack(">4sII", b"DIRC", version, 1) + entry + padding + extension + b"\0" * 20

    skipped = b"\x40\x04\x40\x00"
    link = (
        b"\1" * 20 + struct.pack(">IIQI", 0, 1, 0, 0) + struct.pack(">IIQQI", 1, 2, 1 << 33, 1, 0)
    )
    return [
        index(2, b"\0\4", b"a.go"),
        index(3, skipped, b"a.go"),
        index(4, skipped, b"\0a.go"),
        index(3, skipped, b"", struct.pack(">4sI", b"link", len(link)) + link),
    ]


def saved_as(format):
    return lambda: [godeps.render_graph(sketch("A>B B>A B>C"), format).encode()]


TARGETS = {
    "go": FuzzTarget(
        go_source,
        go_files,
        "package import type func var const struct interface map chan new nil /* */ // ... <- ` \\",
    ),
    "go-details": FuzzTarget(
        go_details, go_files, "type func var const struct interface range := . & * // /* */ [ ] `"
    ),
    "go-checker": FuzzTarget(
        go_checker,
        checked_go_files,
        "func type var const struct{ interface{ map[ chan <- [T any] ~ | ... := range switch "
        ".(type) case iota nil new( make( len( append( unsafe.Sizeof( away.T iter.Seq[ << 0x1p3 1i",
    ),
    "config": FuzzTarget(
        config,
        lambda: [
            b'[components]\na = ["./a/...", "!./a/x"]\ndb = "x.org/db/..."\n'
            b'[[rule]]\nname = "r"\nfrom = ["own"]\ndeny = ["db"]\nexcept-names = ["m/b.T"]\n'
            b'[[rule]]\nname = "l"\nlayers = [["a", "m/b"], "./*/x"]\n'
        ],
        '[[rule]] [components] [check] only independent api = true std third-party ... * ! ./ " {',
    ),
    "git-index": FuzzTarget(git_index, index_files, "DIRC link sdir TREE"),
    "reformatted": FuzzTarget(
        reformatted,
        lambda: [b'<meta content="a"><style>b{}</style><script>c</script>', b'{"a": [1]}'],
        "<script> </script> <![ <!-- --> sha256- Content-Security-Policy &#x",
    ),
    "gomod": FuzzTarget(
        go_mod,
        lambda: [b'module "m"\nrequire (\n a v1 // b\n)\nreplace a v1 => ./a\nuse ./x\nignore y\n'],
        "module require replace use ignore => // <<<<<<<",
    ),
    "constraints": FuzzTarget(
        constraints,
        lambda: [b"//go:build a && !(b || c)\n", b"// +build a,!b c\n// +build d\n\n"],
        "//go:build +build && || /* */",
    ),
    "baseline": FuzzTarget(
        baseline,
        lambda: [
            b"godeps baseline 1\n# a\nlevels type\nedges declared\nbuild a/b tags=c tests\n\n"
            b"# b\ntype m.A -> m.B%20  # c\nrule r m -> x.org/db\n"
        ],
        "-> rule levels edges build tags= declared package %25 =======",
    ),
    "markers": FuzzTarget(
        markers,
        lambda: [b"# A\r\n> <!-- godeps: --focus 'A b' -->\r\n> <!-- /godeps -->\n```\n`a`\n```\n"],
        "<!-- --> godeps: /godeps ``` ~~~ {/* */} --depth --output",
    ),
    "json": FuzzTarget(saved_graph, saved_as("json"), "null true [] {} -1 1e999 \\ud800"),
    "svg": FuzzTarget(saved_graph, saved_as("svg"), "<!DOCTYPE <!ENTITY &amp; id_ %20 <a> </a>"),
    "graphdef": FuzzTarget(saved_graph, saved_as("graphdef"), "node input: name: attr ^ :1 \\777"),
}
