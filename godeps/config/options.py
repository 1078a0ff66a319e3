"""Defines each option once, for flags, godeps.toml, marked pages and the Python API alike."""

from typing import Any

from godeps.config import formats
from godeps.config.values import (
    ListOption,
    allow_entries,
    at_least,
    edge_kinds,
    import_path,
    link_base,
    one_of,
    switch,
    text,
    texts,
    words,
)
from godeps.config.values import Option as Option
from godeps.golang.build.target import DEFAULT_PLATFORM, check_platform, check_tag
from godeps.graph import DECLARED_KINDS, EDGE_KINDS, LEVELS

Options = tuple[Option[Any], ...]

THEMES = ("light", "dark", "gephi")
GRAPHVIZ_ENGINES = ("dot", "neato", "fdp", "sfdp", "circo", "twopi")
LAYOUTS = ("board", "layers", *GRAPHVIZ_ENGINES)
"""The built-in layouts, then the engines of Graphviz."""


def _choice(name: str, choices: tuple[str, ...], help: str) -> Option[str]:
    """The first choice is the default."""
    return Option(name, one_of(choices), choices[0], "|".join(choices), help)


def _format_option(names: tuple[str, ...]) -> Option[str | None]:
    help = f"One of {', '.join(names)}. Default: by FILE's extension. Without -o, use stdout."
    return Option("format", one_of(names), None, "FORMAT", help, choices=names)


PACKAGE = ListOption(
    "package", texts, (), "PATTERN",
    "Keep only these packages: '.', './internal/...' or 'example.com/m/...'. Repeatable.",
)  # fmt: skip
EXCLUDE = ListOption(
    "exclude", texts, (), "GLOB",
    "Drop files and folders: 'mocks', '*.pb.go' or 'api/**/v1'. Repeatable.",
)  # fmt: skip
PLATFORM = ListOption(
    "platform", words(check_platform, least=1), (DEFAULT_PLATFORM,), "OS/ARCH",
    f"Read only this build. Default: {DEFAULT_PLATFORM}; every build for the gate and diff.",
)  # fmt: skip
TAGS = ListOption("tags", words(check_tag), (), "TAG,...", "Set build tags; '!cgo' turns cgo off.")
TESTS = Option("tests", switch, False, "", "Read _test.go files too. Default: no.")
GENERATED = Option(
    "generated", switch, True, "", "Read files with Go's generated-code header. Default: yes."
)
IMPORT_PREFIX = Option[str | None]("import-prefix", import_path, None, "", help="")
PUBLIC = ListOption(
    "public", texts, (), "SELECTOR",
    "The packages that other projects import; '' for none. Default: all that Go lets them. "
    "Repeatable.",
)  # fmt: skip
JOBS = Option[int | None](
    "jobs", at_least(1), None, "N", "Use at most N processes. Default: one for each core.", "j"
)
CACHE = Option("cache", switch, True, "", "Keep what was parsed for the next run. Default: yes.")
CACHE_DIR = Option[str | None](
    "cache-dir", text, None, "DIR", "Default: godeps in the user's cache folder."
)
EDGES = ListOption(
    "edges", edge_kinds, DECLARED_KINDS, "KIND,...",
    f"Follow {', '.join(EDGE_KINDS)}. Default: declared, the first six; "
    "for symbols, all but implements. calls is call,dispatch.",
)  # fmt: skip
LEVEL = Option("level", one_of(LEVELS), "type", "|".join(LEVELS), "The nodes. Default: type.")
EXTERNAL = Option(
    "external", one_of(("none", "modules", "all")), "modules", "none|modules|all",
    "Show types from outside the selection. Default: modules, all but the standard library's.",
)  # fmt: skip
API = Option("api", switch, False, "", "Keep only what importers can see.")
MEMBERS = _choice(
    "members",
    ("none", "exported", "all"),
    "Add fields and methods; a picture becomes a class diagram. Default: none.",
)
OUTPUT = Option[str | None]("output", text, None, "FILE", "Write here; '-' is stdout.", short="o")
GRAPH_FORMAT = _format_option(formats.GRAPH)
THEME = Option("theme", one_of(THEMES), "light", "|".join(THEMES), "Default: light.")
TITLE = Option[str | None](
    "title", text, None, "TEXT", "The picture's heading. Default: the packages' common path."
)
SOURCE_URL = Option[str | None](
    "source-url", link_base, None, "URL",
    "Link each type to its source: a base URL, or a template with {file} and {line}.",
)  # fmt: skip

AGAINST = Option[str | None](
    "against", text, None, "REF", "Accept what the merge base of HEAD and this git ref has."
)
BASELINE = Option[str | None](
    "baseline", text, None, "FILE", "Default: godeps.baseline, beside the config or at PATH."
)
GATE_LEVELS = tuple(level for level in LEVELS if level not in ("decl", "symbol"))
CHECK_LEVELS = ListOption(
    "level", words(one_of(GATE_LEVELS), least=1), ("type", "package", "module"), "LEVEL,...",
    f"Look for cycles at these of {', '.join(GATE_LEVELS)}. Default: type,package,module.",
)  # fmt: skip
CHECK_FORMAT = _format_option(formats.CHECK)
STRICT = Option("strict", switch, False, "", "Also fail on baseline entries that are not needed.")
UNUSED = Option("unused", switch, False, "", "Also judge code that is newly unused. Default: no.")
ALLOW_GENERATED = Option(
    "allow-generated", switch, True, "", "Accept tangles wholly in generated files. Default: yes."
)
WARN = ListOption(
    "warn",
    texts,  # The gate splits them, since a rule's name may hold a comma.
    (),
    "NAME,...",
    "Report these levels and rules as warnings, without failing.",
)
ALLOW = Option[tuple[tuple[str, ...], ...]]("allow", allow_entries, (), "", help="")

FOCUS = ListOption(
    "focus", texts, (), "NAME",
    "Show only this and its neighbours: 'shop.Cart', a glob, a package or a component. Repeatable.",
)  # fmt: skip
DEPTH = Option("depth", at_least(0), 1, "N", "Go this many steps from the focus. Default: 1.")
DIRECTION = _choice(
    "direction", ("both", "out", "in"), "Show what the focus uses (out), or what uses it (in)."
)
HIDE = ListOption("hide", texts, (), "NAME", "Leave out what matches, as for --focus. Repeatable.")
EXPORTED = Option("exported", switch, False, "", "Show only exported names.")
CYCLES = Option("cycles", switch, False, "", "Show only what lies on a cycle.")
_GROUPINGS = ("community", "package", "component")
COLLAPSE = _choice("collapse", ("none", *_GROUPINGS), "Show one node for each group.")
COLOR_BY = _choice("color-by", _GROUPINGS, "What regions and colours stand for.")
LAYOUT = Option[str | None](
    "layout", one_of(LAYOUTS), None, "NAME",
    "board, layers (a map; the default from package level up, if it fits), or an engine of "
    f"Graphviz: {', '.join(GRAPHVIZ_ENGINES)}.",
)  # fmt: skip
ALL_EDGES = Option("all-edges", switch, False, "", "On a map, draw implied edges too.")
ALL_GENERATED = Option(
    "all-generated", switch, False, "", "Also draw the generated types that no written type names."
)

ALL = Option("all", switch, False, "", "List every direct reference from FROM to TO.")
WHY_FORMAT = _format_option(formats.WHY)
TOP = Option("top", at_least(1), 10, "N", "List this many in each part of the text. Default: 10.")
SHOW_TOP = Option(
    "top", at_least(1), 6, "N", "List this many in each part of the text. Default: 6."
)
UNUSED_TOP = Option(
    "top", at_least(1), 20, "N", "List this many of what can be deleted. Default: 20."
)
SHOW_LEVEL = _choice(
    "level",
    ("type", "decl", "symbol"),
    "With decl, a member's uses are its type's. Default: by NAME.",
)
REPORT_FORMAT = _format_option(formats.REPORT)
DRAWN_REPORT_FORMAT = _format_option(formats.REPORT_OR_PICTURE)

_RISKS = ("breaking", "tags", "lost", "upward")
FAIL_ON = ListOption(
    "fail-on", words(one_of(_RISKS)), (), "KIND,...",
    f"Exit with 1 on a change of these kinds: {', '.join(_RISKS)}.",
)  # fmt: skip
DIFF_UNUSED = Option(
    "unused", switch, True, "", "List newly unused code. Default: yes, up to 20 MB of source."
)

PARTS = Option[int | None]("parts", at_least(2), None, "N", "Aim at this many parts.")
TOGETHER = ListOption("together", texts, (), "A,B,...", "Keep these in one part. Repeatable.")
APART = ListOption("apart", texts, (), "A,B,...", "Keep these in different parts. Repeatable.")

RUN_OPTIONS: Options = (JOBS, CACHE, CACHE_DIR)
"""These never change a result."""

BUILD_OPTIONS: Options = (EXCLUDE, PLATFORM, TAGS, TESTS, GENERATED, *RUN_OPTIONS)
SOURCE_OPTIONS: Options = (PACKAGE, *BUILD_OPTIONS)
"""These may stand at the top of godeps.toml, and in its sections."""
TOP_OPTIONS: Options = (IMPORT_PREFIX, PUBLIC, *SOURCE_OPTIONS)
"""All commands must name packages alike, so the import prefix may stand only at the top."""

EXTRACTION_OPTIONS: Options = (LEVEL, EDGES, EXTERNAL, *SOURCE_OPTIONS)
GRAPH_OPTIONS: Options = (API, MEMBERS, *EXTRACTION_OPTIONS)
"""These decide the graph that a diagram takes a view of."""
VIEW_OPTIONS: Options = (FOCUS, DEPTH, DIRECTION, HIDE, EXPORTED, CYCLES, COLLAPSE)
STYLE_OPTIONS: Options = (THEME, TITLE, SOURCE_URL)
DIAGRAM_OPTIONS: Options = (
    OUTPUT, GRAPH_FORMAT, *VIEW_OPTIONS, *STYLE_OPTIONS, COLOR_BY, LAYOUT, ALL_EDGES,
    ALL_GENERATED, *GRAPH_OPTIONS,
)  # fmt: skip
BASELINE_OPTIONS: Options = (
    BASELINE,
    CHECK_LEVELS,
    UNUSED,
    PUBLIC,
    WARN,
    EDGES,
    ALLOW_GENERATED,
    *SOURCE_OPTIONS,
)

INIT_OPTIONS: Options = (OUTPUT, EXCLUDE, *RUN_OPTIONS)

SECTIONS: dict[str, Options] = {
    "graph": DIAGRAM_OPTIONS,
    "check": (AGAINST, STRICT, OUTPUT, CHECK_FORMAT, ALLOW, *BASELINE_OPTIONS),
    "show": (SHOW_TOP, OUTPUT, WHY_FORMAT, SHOW_LEVEL, EDGES, PUBLIC, *SOURCE_OPTIONS),
    "why": (ALL, API, OUTPUT, WHY_FORMAT, *EXTRACTION_OPTIONS),
    "report": (TOP, OUTPUT, REPORT_FORMAT, *EXTRACTION_OPTIONS),
    "unused": (PUBLIC, UNUSED_TOP, OUTPUT, REPORT_FORMAT, PACKAGE, EXCLUDE, *RUN_OPTIONS),
    "diff": (
        FAIL_ON,
        DIFF_UNUSED,
        PUBLIC,
        OUTPUT,
        DRAWN_REPORT_FORMAT,
        *STYLE_OPTIONS,
        *EXTRACTION_OPTIONS,
    ),
    "split": (PARTS, TOGETHER, APART, OUTPUT, DRAWN_REPORT_FORMAT, *STYLE_OPTIONS, *BUILD_OPTIONS),
}
