"""Writes the declarations and members of an API as Go text, as the source has them."""

import re

from godeps.golang.api.packages import has_source, id_of
from godeps.golang.check.checker import Checker
from godeps.golang.scan.grammar import unparenthesized
from godeps.golang.syntax.outline import Declared
from godeps.golang.syntax.printer import go_text
from godeps.golang.syntax.trees import Node, SyntaxTree
from godeps.golang.types.formatting import format_type, format_value, relative_to
from godeps.golang.types.lookup import FoundMember
from godeps.golang.types.model import (
    HAS_UNKNOWN,
    UNKNOWN,
    Const,
    Field,
    Interface,
    Named,
    Object,
    PackageScope,
    Type,
    TypeName,
    deep_recursion,
)
from godeps.golang.types.relations import kind_of, walk
from godeps.golang.types.type_sets import type_set

_LITERALS = ("composite_literal", "func_literal")
_LONGEST_VALUE = 200
_WORD = re.compile(r""""(?:\\.|[^"\\])*"|`[^`]*`|\w+""")


class Texts:
    """The texts of one program. Each is on one line, and has no body."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._by_package: dict[str, dict[int, Declared]] = {}

    def declared(self, found: Object) -> Declared | None:
        """Return the syntax of a package-level object or a declared method."""
        if not found.package:
            return None
        if (key := found.package.key) not in self._by_package:
            files = self._checker.files(key).values()
            self._by_package[key] = {id(o): d for file in files for d, o in file.declarations}
        return self._by_package[key].get(id(found))

    def value(self, found: Object) -> Node | None:
        """Return the expression that a variable or constant gets its value from."""
        declared = self.declared(found)
        spec = declared.spec() if declared and declared.keyword in ("var", "const") else None
        return next(iter(spec.own_values()), None) if spec else None

    def of_declaration(self, found: Object) -> str:
        declared = self.declared(found)
        assert declared
        head = f"{declared.keyword} {found.name}"
        if declared.keyword == "func":
            return head + _signature(declared)
        if not (spec := declared.spec()) or spec.node.has_error:
            return head
        if isinstance(found, TypeName):
            assert spec.type
            return head + _type_params(spec.node) + _right_side(found, spec.type)
        head += f" {go_text(spec.type)}" if spec.type else ""
        if not (value := self.value(found)) or (spec.type and not isinstance(found, Const)):
            return head
        if isinstance(found, Const):
            text = _WORD.sub(lambda w: str(spec.iota) if w[0] == "iota" else w[0], go_text(value))
            return f"{head} = {text}"
        is_long = value.end_byte - value.start_byte > _LONGEST_VALUE
        inner = value.named_children[0] if value.type == "unary_expression" else value
        if (is_long or inner.type in _LITERALS) and not found.type().traits & HAS_UNKNOWN:
            return f"{head} {format_type(found.type(), relative_to(found.package))}"
        return f"{head} = {'…' if is_long else go_text(value)}"

    def of_member(self, selection: FoundMember, owner: str, is_abstract: bool) -> str:
        member = selection.member
        written = self.of_member_type(member)
        if isinstance(member, Field):
            return written if member.is_embedded else f"{member.name} {written}"
        receiver = "" if is_abstract else f"func ({'*' * selection.needs_pointer}{owner}) "
        return receiver + member.name + written

    def of_member_type(self, member: Object) -> str:
        """Return a field's type, or a method's signature without `func`."""
        if not (has_source(member) and member.package and member.place):
            text = format_type(member.type(), relative_to(None), with_names=False)
            return text if isinstance(member, Field) else text.removeprefix("func")
        if declared := self.declared(member):
            return _signature(declared)
        place = member.place
        content = self._checker.files(member.package.key)[place.file].scope.content
        if not isinstance(member, Field):
            after_name = content[place.offset + len(member.name.encode()) : place.end]
            return _of_function(SyntaxTree(after_name, 0, 0, b"func _"))
        tree = SyntaxTree(content[place.start : place.end] + b"\n}", 0, 0, b"type _ struct{")
        if tree.root.has_error:
            return "?"
        field = tree.root
        while field.type != "field_declaration":
            field = field.named_children[-1]
        star = "*" * (field.children[0].type == "*")
        return star + go_text(field.children_by_field_name("type")[0])


def _signature(function: Declared) -> str:
    return _of_function(function.function(with_body=False))


def _of_function(tree: SyntaxTree) -> str:
    if tree.problem():
        return "(?)"
    node = tree.root.named_children[0]
    return _type_params(node) + go_text(node).removeprefix("func")


def _type_params(declaration: Node) -> str:
    listed = declaration.child_by_field_name("type_parameters")
    return go_text(listed) if listed else ""


def _right_side(name: TypeName, written: Node) -> str:
    """A struct's and an interface's members are entries of their own, so they are left out."""
    found = name.type()
    if unparenthesized(written).type not in ("struct_type", "interface_type"):
        text = go_text(written)
    elif isinstance(under := found.underlying(), Interface):
        terms = [part for part in under.embedded if not _has_only_methods(part)]
        listed = "; ".join([format_type(term, relative_to(name.package)) for term in terms])
        text = f"interface{{ {listed} }}" if terms else "interface"
    else:
        text = kind_of(found)
    remark = " // has unexported methods" * is_sealed(found)
    return f"{' = ' if name.is_alias else ' '}{text}{remark}"


def _has_only_methods(element: Type) -> bool:
    allowed = type_set(element)
    return allowed.terms is None and not allowed.is_comparable


def is_sealed(found: Type) -> bool:
    """Tell whether it is an interface that other packages cannot write the methods of."""
    is_interface = isinstance(found.underlying(), Interface)
    return is_interface and not all(m.is_exported for m in type_set(found).methods.values())


def _by_path(package: PackageScope) -> str:
    return package.path


def full_text(found: Type) -> str:
    """Return a type with the import paths of its names, and without those of its parameters."""
    return format_type(found, _by_path, with_names=False)


@deep_recursion()
def meaning(found: Object) -> str:
    """Return what a declaration comes to: its type, or what it is defined as, or its value."""
    found.complete()
    shown = found.definition or UNKNOWN if isinstance(found, TypeName) else found.type()
    text = format_type(shown, relative_to(found.package), with_names=False)
    return f"{text} {format_value(found.value())}" if isinstance(found, Const) else text


def told_apart(text: str, old: Type, new: Type) -> tuple[str, str]:
    """Append what the names resolve to, for two versions that are written alike."""
    a, b = (
        {id_of(part.name) for part in walk(side) if isinstance(part, Named) and part.name.package}
        for side in (old, new)
    )
    if a - b and b - a:
        return f"{text} // {', '.join(sorted(a - b))}", f"{text} // {', '.join(sorted(b - a))}"
    return f"{text} // {full_text(old)}", f"{text} // {full_text(new)}"
