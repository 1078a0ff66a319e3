"""Adds members, Go text and doc sentences to the nodes of declarations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from godeps.golang.facts import Problem
from godeps.golang.graphs.package_docs import with_plain_links
from godeps.golang.load.answers import Answers
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.syntax.descriptions import Description, describe
from godeps.graph import Graph, Member, Node
from godeps.sources.tree import Files

_FILES_WORTH_A_WORKER = 100
_FILES_PER_TASK = 32
_VALUE_KINDS = ("function", "var", "const")

_Described = dict[str, tuple[Description, tuple[Member, ...] | None]]


def with_members(graph: Graph, program: Program) -> Graph:
    """Describe each own node of a graph of types or declarations, with all its members.

    Only the packages of those nodes are read, so a part of a graph costs less.
    """
    own = [node for node in graph.nodes if not node.external]
    paths = {node.package for node in own}
    only_types = not any(node.kind in _VALUE_KINDS for node in own)
    packages = descriptions(program, [p for p in program.packages if p.path in paths], only_types)
    found = {n.id: packages[n.package][n.name] for n in own if n.name in packages[n.package]}
    asked = [n for n in own if n.id in found and _is_left_to_infer(n, found[n.id][0])]
    inferred = _inferred(program, asked)

    def described(node: Node) -> Node:
        written, members = found[node.id]
        text, value = written.type, inferred.get(node.id, written.value)
        if node.id in inferred and not written.uses_iota:
            text, value = inferred[node.id], ""
        return replace(
            node,
            members=members,
            doc=with_plain_links(written.doc),
            type_parameters=written.type_parameters,
            definition=f"{text} = {value}".strip() if value else text,
        )

    nodes = tuple(described(node) if node.id in found else node for node in graph.nodes)
    return replace(graph, nodes=nodes, diagnostics=program.log.diagnostics())


def descriptions(
    program: Program, packages: Iterable[Package], only_types: bool = False
) -> dict[str, _Described]:
    """Return each declaration with its members, by the path of its package and then by name."""
    questions = {package: ([package], ["descriptions", only_types]) for package in packages}
    answers = Answers(program, questions)
    missing = {p: [f.path for f in p.files if f.selected] for p in questions.keys() - answers.known}
    files = _describe_all(program, sorted(path for p in missing for path in missing[p]), only_types)
    answers.add({p: {path: files[path] for path in missing[p] if path in files} for p in missing})
    return {p.path: _joined(program, p, answers.known[p]) for p in questions}


def _describe_all(program: Program, paths: list[str], only_types: bool) -> dict[str, Any]:
    tree, work, found = program.project.tree, partial(_describe_files, only_types), {}
    batches = (paths[at : at + _FILES_PER_TASK] for at in range(0, len(paths), _FILES_PER_TASK))
    tasks: Iterator[tuple[Files, list[str]]] = ((tree.excerpt(some), some) for some in batches)
    if (count := min(len(paths) // _FILES_WORTH_A_WORKER, program.jobs)) > 1:
        from godeps.sources.workers import run_in_workers

        with closing(run_in_workers(work, tasks, count)) as results:
            found = {path: file for result in results for path, file in result.items()}
    return found | {path: file for task in tasks for path, file in work(task).items()}


def _describe_files(only_types: bool, task: tuple[Files, list[str]]) -> dict[str, Any]:
    files, paths = task
    found = {}
    for path in paths:
        with suppress(OSError):  # Loading the program has reported an unreadable file.
            found[path] = describe(files.read(path), only_types)
    return found


def _joined(program: Program, package: Package, files: dict[str, Any]) -> _Described:
    """Give each type its methods. Each of `files` is a `FileDescription`, or that as JSON data."""
    declared: dict[str, tuple[Description, str]] = {}
    methods: dict[str | None, list[Member]] = defaultdict(list)
    for path, (declarations, its_methods, problems) in files.items():
        shown = program.project.shown(path)
        for fields in declarations:
            declared.setdefault(fields[0], (Description(*fields), shown))
        for receiver, method in its_methods:
            methods[package.owner(receiver)].append(_member(method, shown))
        for problem in problems:
            program.log.unread(path, Problem(*problem))
    return {
        name: (found, None if own is None else (*(_member(m, shown) for m in own), *methods[name]))
        for name, (found, shown) in declared.items()
        for own in [found.members]
    }


def _member(written: Sequence[Any], file: str) -> Member:
    name, kind, text, exported, line = written
    return Member(name=name, kind=kind, type=text, exported=exported, file=file, line=line)


def _is_left_to_infer(node: Node, written: Description) -> bool:
    """A bare `iota` tells nothing, and `var v = f()` tells little."""
    return written.uses_iota or (node.kind == "var" and not written.type)


def _inferred(program: Program, nodes: list[Node]) -> dict[str, str]:
    """Return by id the value of each constant and the type of each variable, where known."""
    if not nodes:
        return {}
    from godeps.golang.check.node_objects import object_of
    from godeps.golang.check.runs import CheckedProgram
    from godeps.golang.types.formatting import format_type, format_value, relative_to
    from godeps.golang.types.model import HAS_UNKNOWN, Const, Var

    checked = CheckedProgram(program)

    def texts() -> Iterator[tuple[str, str]]:
        for node in nodes:
            found = object_of(checked, node)
            if isinstance(found, Const) and found.value() is not None:
                yield node.id, format_value(found.value())
            elif isinstance(found, Var) and not found.type().traits & HAS_UNKNOWN:
                yield node.id, format_type(found.type(), relative_to(found.package))

    return checked.kept(["inferred", *(node.id for node in nodes)], lambda: dict(texts()))
