"""Turns the bytes of one Go file into its facts. This is the parser's entry point."""

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from godeps.golang.build.package_names import usual_names
from godeps.golang.build.target import Target
from godeps.golang.facts import (
    FileFacts,
    Form,
    Import,
    Problem,
    ReceiverMethods,
    Tier,
    TypeSpec,
    form_of,
    join_forms,
)
from godeps.golang.scan import declarations, fast_path
from godeps.golang.scan.grammar import parse, syntax_problem
from godeps.golang.scan.header import build_constraint, is_generated
from godeps.golang.scan.lexical import invalid_content, line_at
from godeps.golang.scan.skim import (
    Method,
    Piece,
    SkimmedDeclaration,
    header_end,
    skim,
    skim_imports,
)
from godeps.sources.text import is_utf16


class _Skimmed(NamedTuple):
    source: bytes
    header: bytes
    constraint: str | Problem
    invalid: Problem | None
    pieces: list[Piece]


def read_facts(source: bytes, tier: Tier = Tier.NAMES, target: Target | None = None) -> FileFacts:
    """Return a file's facts. What cannot be parsed becomes a problem, so this never raises.

    A file is skipped if its constraint keeps it out of the build for `target`.
    """
    return read_all_facts([source], tier, target)[0]


def read_all_facts(sources: Iterable[bytes], tier: Tier, target: Target | None) -> list[FileFacts]:
    """Do as `read_facts` does for many files. It is quicker to skim them all before parsing any."""
    skimmed = [_skimmed(source, tier, target) for source in sources]
    return [file if isinstance(file, FileFacts) else _facts(file, tier) for file in skimmed]


def _skimmed(source: bytes, tier: Tier, target: Target | None) -> _Skimmed | FileFacts:
    source = source.removeprefix(codecs.BOM_UTF8)  # Go's specification allows this one.
    header = source[: header_end(source)]
    constraint = build_constraint(header)
    if target and isinstance(constraint, str) and target.skips(constraint):
        return FileFacts(constraint=constraint, is_skipped=True)
    if (invalid := invalid_content(source)) and is_utf16(source):
        return FileFacts(problems=(Problem(1, "the file is UTF-16, and Go source is UTF-8"),))
    pieces = skim_imports(source) if tier == Tier.IMPORTS else skim(source)
    return _Skimmed(source, header, constraint, invalid, list(pieces))


def _facts(file: _Skimmed, tier: Tier) -> FileFacts:
    source, header, constraint, invalid, pieces = file
    reader = _Reader(pieces)
    problems = reader.problems
    if not reader.package and not problems:
        problems.append(Problem(line_at(source, len(header.rstrip())), "no package clause"))
    if invalid:
        problems = [invalid]  # Any other problem is only a symptom of this one.
    if isinstance(constraint, Problem):
        problems.insert(0, constraint)
        constraint = ""
    imports = reader.imports
    if tier != Tier.IMPORTS:
        imports = [i if i.alias or "." not in i.path else _with_usage(i, source) for i in imports]
    return FileFacts(
        package=reader.package,
        constraint=constraint,
        generated=is_generated(header),
        imports=tuple(imports),
        types=tuple(reader.types),
        methods=tuple(
            ReceiverMethods(receiver, line, join_forms(members))
            for receiver, (line, members) in reader.methods.items()
        ),
        problems=tuple(problems),
    )


class _Reader:
    """Gathers the basic facts from the pieces of one file."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.package = ""
        self.imports: list[Import] = []
        self.types: list[TypeSpec] = []
        self.methods: dict[str, tuple[int, list[tuple[Form, str, int]]]] = {}
        self.problems: list[Problem] = []
        for piece in pieces:
            if isinstance(piece, Method):
                self._add_method(*piece)
            elif isinstance(piece, SkimmedDeclaration):
                self._add_declaration(piece)
            elif isinstance(piece, Problem):
                self.problems.append(piece)

    def _add_declaration(self, declaration: SkimmedDeclaration) -> None:
        keyword, line, _, text = declaration
        if keyword == b"type":
            lone = fast_path.type_spec(text, line)
            specs = [lone] if lone else declarations.type_specs(self._parse(declaration), line)
            self.types += (spec for spec in specs if spec.name != "_")
        elif keyword == b"import":
            self.imports += fast_path.imports(text, line) or declarations.imports(
                self._parse(declaration), line
            )
        elif self.package or self.imports:
            self.problems.append(Problem(line, "the package clause must come first, and once"))
        else:
            self.package = fast_path.package_name(text) or declarations.package_name(
                self._parse(declaration)
            )

    def _parse(self, declaration: SkimmedDeclaration) -> Node:
        root = parse(declaration.text)
        if root.has_error or root.named_child_count != 1:
            self.problems.append(syntax_problem(root, declaration.line))
        return root

    def _add_method(self, line: int, receiver: bytes, name: bytes, signature: bytes) -> None:
        if not (found := fast_path.receiver(receiver)):
            self.problems.append(Problem(line, "the receiver of this method is not valid"))
            return
        type_name, type_parameters, _, _ = found
        member = name.decode("utf-8", "replace")
        if not type_parameters and (form := fast_path.signature_form(signature)):
            members = [(form, member, line)]
        elif isinstance(parsed := declarations.signature(signature, type_parameters), Problem):
            self.problems.append(parsed._replace(line=line + (parsed.line or 0)))
            return
        else:
            members = [(form_of([mention]), member, line + mention[5]) for mention in parsed]
        self.methods.setdefault(type_name, (line, []))[1].extend(members)


def _with_usage(found: Import, source: bytes) -> Import:
    used = any(_qualifies(name.encode(), source) for name in usual_names(found.path))
    return replace(found, used_by_usual_name=used)


def _qualifies(name: bytes, source: bytes) -> bool:
    """Tell whether the source has `name.X` anywhere."""
    offset = -1
    while (offset := source.find(name + b".", offset + 1)) > 0:
        if _QUALIFIED.match(source, offset - 1):
            return True
    return False


_QUALIFIED = re.compile(rb"[^\w./]\w+\.[^a-z\s]")
