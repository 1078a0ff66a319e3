"""Holds the state of checking one declaration, and the tables that choose a node's handler.

Expressions, types and statements nest in each other. So the modules beside this one do not call
each other for their parts: they register handlers here, and call back through the context.

The grammar often cannot tell a type from a value, as in `f[T](x)` and `s.fs[i](x)`. Therefore
`operand` takes any node and finds out, while `type` is for places where only a type is allowed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from godeps.golang.check.file_scope import FileScope
from godeps.golang.check.flows import Flows
from godeps.golang.check.results import USE_SIZE, Holder, Note, Unresolved
from godeps.golang.names.package_namer import Report
from godeps.golang.syntax.trees import KIND_COUNT, Node, SyntaxTree, kinds
from godeps.golang.types.lookup import FoundMember
from godeps.golang.types.model import (
    UNKNOWN,
    Basic,
    Builtin,
    Interface,
    Signature,
    Struct,
    Symbol,
    Type,
    TypeParam,
    Written,
)
from godeps.golang.types.sizes import Sizes
from godeps.golang.types.values import Value


class Constant(NamedTuple):
    type: Type
    value: Value | None


class TypeOperand:
    """An expression that denotes a type."""

    __slots__ = ("alias_params", "type")

    def __init__(self, denoted: Type, alias_params: Sequence[TypeParam] = ()) -> None:
        self.type = denoted
        self.alias_params = alias_params
        """These are the type parameters of a generic alias that has no arguments yet."""


Operand = Type | Constant | TypeOperand | Builtin
"""What an expression denotes. A plain value, which most are, is given by its type alone."""


def type_of(operand: Operand) -> Type:
    """Return the type of an operand that should be a value."""
    if isinstance(operand, Type):
        return operand
    return operand.type if isinstance(operand, Constant) else UNKNOWN


def value_of(operand: Operand) -> Value | None:
    return operand.value if isinstance(operand, Constant) else None


_BODY = Holder("body")


class Trace(NamedTuple):
    """What a recording has beyond the uses, for `traces.py`."""

    selections: list[tuple[FoundMember, int]]
    """This has each selector and each field's key, with its line."""
    unkeyed: list[Struct]
    """These are the types of the literals that give their fields without keys."""
    literals: list[Struct | Interface]
    """These are the struct and interface types that are written out."""
    builtins: list[tuple[str, int]]
    """This has the name and line of each call of a built-in function."""


SpotFinder = Callable[[bytes], list[int]]
"""This returns the positions in some code at which a wanted use may be, in ascending order."""


@dataclass
class Recording:
    """What one declaration was found to use."""

    notes: list[Note]
    trace: Trace | None = None
    find_spots: SpotFinder | None = None
    flows: Flows | None = None
    """The trace and the flows are recorded only if they are given."""
    uses: list[Any] = field(default_factory=list)
    """This has the fields of each `Use` in turn, with positions in the declaration's tree."""
    unresolved: list[Unresolved] = field(default_factory=list)


class Context:
    """Checks the parts of one declaration. Without a recording, it skips what no type rests on."""

    def __init__(
        self, file: FileScope, tree: SyntaxTree, sizes: Sizes, recording: Recording | None = None
    ) -> None:
        self.file = file
        self.tree = tree
        self.text = tree.text
        self.sizes = sizes
        self.recording = recording
        self.uses = recording.uses if recording else None
        self.trace = recording.trace if recording else None
        self.flows = recording.flows if recording else None
        self.spots = recording.find_spots(tree.code) if recording and recording.find_spots else None
        self.holder = _BODY
        self.written: list[Written] = []
        """This is filled only while nothing is recorded."""
        self.locals: dict[str, Operand] = {}
        self.block: dict[str, Operand | None] = {}
        """This has the names that the innermost block declares, each with what it hides."""
        self.results: list[Type] = []
        """These are the result types of the innermost function."""
        self.evaluates = False
        """Values of constants are worked out only while this is set, since few are needed."""
        self.iota: int | None = None
        self.key_suffix = f" {file.package.path}"
        """This makes the `member_key` of an unexported name."""
        self.type_arguments: dict[int, list[Node]] = {}
        """These wait for the name of a generic type that ends at their position."""
        self.not_data = range(0)
        """The literals at these positions need not be scanned for names again."""

    def operand(self, node: Node) -> Operand:
        return OPERANDS[node.kind_id](self, node)

    def value(self, node: Node) -> Type:
        """Check an expression, and return its type."""
        found = OPERANDS[node.kind_id](self, node)
        return found if isinstance(found, Type) else type_of(found)

    def constant(self, node: Node) -> Operand:
        """Check an expression whose value is wanted."""
        before, self.evaluates = self.evaluates, True
        found = self.operand(node)
        self.evaluates = before
        return found

    def type(self, node: Node) -> Type:
        return TYPES[node.kind_id](self, node)

    def statement(self, node: Node) -> None:
        STATEMENTS[node.kind_id](self, node)

    def name(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def declare(self, name: str, operand: Operand) -> None:
        if name not in self.block:
            self.block[name] = self.locals.get(name)
        self.locals[name] = operand

    def open_block(self) -> dict[str, Operand | None]:
        """Start a block, and return what `close_block` takes."""
        outer, self.block = self.block, {}
        return outer

    def close_block(self, outer: dict[str, Operand | None]) -> None:
        for name, hidden in self.block.items():
            if hidden is None:
                del self.locals[name]
            else:
                self.locals[name] = hidden
        self.block = outer

    def record(self, target: Symbol | None, role: int, name: Node) -> None:
        if target and (uses := self.uses) is not None:
            uses += target, role, self.holder, name.start_point[0], name.start_byte

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
        """Record nothing for a while, in order to look at some syntax for a second time."""
        before = self.recording, self.uses, self.trace, self.flows
        self.recording = self.uses = self.trace = self.flows = None
        yield
        self.recording, self.uses, self.trace, self.flows = before

    def mark(self) -> int:
        """Return a mark, by which the uses that are recorded from now on can be amended."""
        return len(self.uses or ())

    def amend_holder(self, mark: int, holder: Holder) -> None:
        if uses := self.uses:
            uses[mark + 2 :: USE_SIZE] = [holder] * ((len(uses) - mark) // USE_SIZE)

    def amend_last_role(self, mark: int, role: int) -> None:
        if self.uses and len(self.uses) > mark:
            self.uses[1 - USE_SIZE] = role

    def record_unresolved(self, name: Node) -> None:
        if self.recording:
            line, offset = self.tree.line_of(name), self.tree.offset(name.start_byte)
            self.recording.unresolved.append(Unresolved(self.name(name), line, offset))

    def assign(self, value: Type, target: Type) -> None:
        """Note that a value has to fit a type."""
        if self.flows and value is not target and not isinstance(value, Basic):
            under = target.underlying()
            is_generic = isinstance(value, Signature) and value.type_params
            if isinstance(under, (Interface, Struct)) or under is UNKNOWN or is_generic:
                self.flows.assigned.append((value, target))

    def instantiate(self, arg: Type, param: TypeParam | None) -> None:
        """Note a type argument. The parameter is None if absent code declares it."""
        if self.flows:
            self.flows.instantiated.append((arg, param))

    def reporter(self, node: Node) -> Report:
        def report(code: str, message: str) -> None:
            severity = "note" if code == "guessed" else "warning"
            notes = (self.recording or self.file).notes
            notes.append(Note(severity, code, message, self.tree.line_of(node)))

        return report


def _unknown(cx: Context, node: Node) -> Type:
    return UNKNOWN


def _expression_statement(cx: Context, node: Node) -> None:
    cx.operand(node)


OPERANDS: list[Callable[[Context, Node], Operand]] = [_unknown] * KIND_COUNT
TYPES: list[Callable[[Context, Node], Type]] = [_unknown] * KIND_COUNT
STATEMENTS: list[Callable[[Context, Node], None]] = [_expression_statement] * KIND_COUNT

_Handler = TypeVar("_Handler")


def handles(table: list[Any], *node_types: str) -> Callable[[_Handler], _Handler]:
    """Register a function in one of the tables, for nodes of these types."""

    def register(handler: _Handler) -> _Handler:
        for kind in kinds(*node_types):
            table[kind] = handler
        return handler

    return register
