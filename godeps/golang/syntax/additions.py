"""Tells whether an edit of a file's functions only adds statements, and so takes no use away."""

import re

from godeps.golang.scan.lexical import WORD
from godeps.golang.syntax.outline import outline, outline_digest
from godeps.golang.syntax.trees import Node

_WORD = re.compile(WORD)
_CLAUSES = ("expression_case", "type_case", "communication_case", "default_case")


def only_adds_statements(old: bytes, new: bytes) -> bool:
    """Tell whether each old statement is still there, and means what it did.

    Call it inside `deep_recursion`.
    """
    return outline_digest(old) == outline_digest(new) and all(
        _extends(was.function(with_body=True).root, now.function(with_body=True).root)
        for was, now in zip(outline(old).declared, outline(new).declared, strict=False)
        if was.keyword == "func" and old[was.start : was.end] != new[now.start : now.end]
    )


def _extends(old: Node, new: Node) -> bool:
    if old.type != new.type or old.text == new.text or not old.child_count:
        return old.type == new.type and old.text == new.text
    wanted = _parts(old)[::-1]
    hiding: set[bytes] = set()
    for part in _parts(new):
        if wanted and _extends(wanted[-1], part):
            kept = wanted.pop()
            if hiding and not hiding.isdisjoint(_words(kept)):
                return False
        elif part.type in _CLAUSES or (part.parent and part.parent.type == "statement_list"):
            hiding.update(_declared(part))
        else:
            return False
    return not wanted


def _parts(node: Node) -> list[Node]:
    """An empty block has no list of statements."""
    lists = (c.named_children if c.type == "statement_list" else [c] for c in node.children)
    return [part for parts in lists for part in parts]


def _declared(statement: Node) -> list[bytes]:
    """Return words that include each name which a statement declares for those after it."""
    if statement.type == "labeled_statement":
        return _declared(statement.named_children[-1])
    if statement.type == "short_var_declaration":
        return _words(statement.named_children[0])
    return _words(statement) if statement.type.endswith("_declaration") else []


def _words(node: Node) -> list[bytes]:
    return [word for word in _WORD.findall(node.text or b"") if word != b"_"]
