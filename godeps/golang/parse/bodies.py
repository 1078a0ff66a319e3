"""Turns each top-level declaration, with its body or value, into a `Decl`."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from godeps.golang.facts import (
    AS_KEY,
    AS_TYPE,
    Decl,
    Mention,
    Problem,
    join_mentions,
    split_mentions,
)
from godeps.golang.parse import declarations
from godeps.golang.parse.body_walker import BodyWalker, signature_parts
from godeps.golang.parse.grammar import parse, syntax_problem, text_of
from godeps.golang.parse.lexical import COMMENT, LITERAL
from godeps.golang.parse.skim import Function

_DIRECTIVE = re.compile(
    rb"^[ \t]*//(go:embed|go:linkname|export)[ \t]+(\S+)|%b|%b" % (LITERAL, COMMENT), re.M
)
# Names that share or repeat an expression each get all its mentions, so the total needs a limit.
_MAX_REPEATED_BYTES = 1 << 20


def read_function(function: Function) -> Iterator[Decl | Problem]:
    """Yield a function or method, after any syntax problem in it."""
    # A method is parsed as a function, since the grammar lacks generic methods.
    root = parse(b"func _" + function.rest)
    if root.has_error or root.named_child_count != 1:
        yield syntax_problem(root, function.rest_line)
    name = function.name.decode(errors="replace")
    receiver = declarations.receiver(function.receiver) if function.receiver else None
    if function.receiver and not receiver:
        return
    walker = BodyWalker(function.rest_line, receiver.type_parameters if receiver else ())
    mentions: list[Mention] = []
    body = None
    if (node := root.named_children[0]).type == "function_declaration":
        member = name if receiver else None
        mentions += walker.find(walker.declare_type_parameters(node), "constraint", member)
        mentions += walker.find(
            signature_parts(node), "method" if receiver else "signature", member
        )
        walker.declare_parameters(node)
        if receiver:
            walker.hide(receiver.variable)
            walker.declared_members.add(name)
            line = function.rest_line - function.receiver.count(b"\n") + receiver.line
            mentions.append(("", receiver.type_name, AS_TYPE, "receiver", name, line))
        if body := node.child_by_field_name("body"):
            mentions += walker.find([body], "body", member)
    lines = function.rest_line - function.line + function.rest.count(b"\n") + 1
    yield Decl(
        "func",
        name,
        function.rest_line,
        lines,
        tuple(mentions),
        *_members(walker),
        receiver=receiver.type_name if receiver else "",
        pinned_by="" if body else "bodyless",
    )


def read_types(root: Node, first_line: int) -> Iterator[Decl]:
    """Yield the types of one declaration."""
    for node in declarations.type_spec_nodes(root):
        spec = declarations.type_spec(node, first_line)
        walker = BodyWalker(first_line)
        parts = [*walker.declare_type_parameters(node), node.named_children[-1]]
        found = [] if node.has_error else walker.find(parts, "underlying")
        keys = [mention for mention in found if mention[2] == AS_KEY]
        mentions = (*split_mentions(spec.mentions), *keys)
        bare = spec._replace(mentions=join_mentions(()))
        yield Decl("type", spec.name, spec.line, _lines(node), mentions, *_members(walker), bare)


def read_values(root: Node, keyword: str, first_line: int) -> Iterator[Decl | Problem]:
    """Yield the variables or constants of one declaration."""
    is_first = True
    allowance = root.end_byte + _MAX_REPEATED_BYTES
    for spec, names, declared, values in declarations.value_specs(root):
        is_paired = len(values) == len(names)
        for index, name in enumerate(names):
            line, lines = first_line + name.start_point[0], 0 if index else _lines(spec)
            own = values[index : index + 1] if is_paired else values
            allowance -= sum(node.end_byte - node.start_byte for node in (*declared, *own))
            if allowance < 0:
                cause = "the names of this declaration repeat more than 1 MB of types and values"
                yield Problem(line, cause, "limit")
                return
            walker = BodyWalker(first_line)
            mentions = (*walker.find(declared, "type"), *walker.find(own, "value"))
            joins = not is_first if keyword == "const" else bool(index and values and not is_paired)
            members = _members(walker)
            yield Decl(
                keyword, text_of(name), line, lines, mentions, *members, joins_previous=joins
            )
            is_first = False


def name_only(keyword: str, name: bytes, line: int) -> Decl:
    """Return a declaration that records only that the name exists."""
    return Decl(keyword, name.decode(errors="replace"), line, 0, (), (), ())


def with_directives(decls: list[Decl], source: bytes) -> list[Decl]:
    """Mark the declarations that a `//go:embed`, `//go:linkname` or `//export` line is about."""
    if not any(word in source for word in (b"//go:embed", b"//go:linkname", b"//export")):
        return decls
    by_name, embedding, line, counted = {}, [], 1, 0
    for match in _DIRECTIVE.finditer(source):
        if match[1] == b"go:embed":
            line, counted = line + source.count(b"\n", counted, match.start()), match.start()
            embedding.append(line)
        elif match[1]:
            name = match[2].decode(errors="replace")
            by_name[name] = "cgo" if match[1] == b"export" else "linkname"
    embedding.reverse()
    marked = []
    for decl in decls:
        pinned_by = decl.pinned_by if decl.receiver else by_name.get(decl.name, decl.pinned_by)
        while embedding and embedding[-1] < decl.line:
            embedding.pop()
            pinned_by = "embed" if decl.keyword == "var" else pinned_by
        marked.append(decl if pinned_by == decl.pinned_by else decl._replace(pinned_by=pinned_by))
    return marked


def _members(walker: BodyWalker) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the `declared_members` and `used_members` of the declaration that was walked."""
    return _unexported(walker.declared_members), _unexported(walker.used_members)


def _unexported(names: set[str]) -> tuple[str, ...]:
    return tuple(sorted([n for n in names if n != "_" and not n[:1].isupper()])) if names else ()


def _lines(node: Node) -> int:
    return node.end_point[0] - node.start_point[0] + 1
