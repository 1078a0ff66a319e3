"""Lays out values in memory as the gc compiler does, for the constants of package unsafe."""

from typing import NamedTuple

from godeps.golang.types.model import (
    UNKNOWN,
    Array,
    Basic,
    Interface,
    Named,
    Slice,
    Struct,
    Type,
    TypeName,
    TypeParam,
)

_32_BIT = frozenset(
    "386 amd64p32 arm armbe mips mipsle mips64p32 mips64p32le ppc riscv s390 sparc".split()
)
_ALIGNED_TO_8 = {("sync/atomic", "align64"), ("internal/runtime/atomic", "align64")}
_MAX_NESTED_INSTANCES = 8


class Layout(NamedTuple):
    size: int
    alignment: int
    offsets: tuple[int, ...] = ()
    """A struct has one for each field."""


class Sizes:
    """The layouts of one platform."""

    def __init__(self, platform: str) -> None:
        self.word = 4 if platform.partition("/")[2] in _32_BIT else 8
        self._known: dict[Type, Layout | None] = {}
        self._nesting: dict[TypeName, int] = {}

    def layout(self, found: Type) -> Layout | None:
        """Return None if the layout is not known, or not constant."""
        if found not in self._known:
            self._known[found] = None  # A type that contains itself has none.
            self._known[found] = self._named(found) if isinstance(found, Named) else self._of(found)
        return self._known[found]

    def _named(self, named: Named) -> Layout | None:
        name = named.name
        if name.package and (name.package.path, name.name) in _ALIGNED_TO_8:
            return Layout(0, 8)
        if (depth := self._nesting.get(name, 0)) > _MAX_NESTED_INSTANCES:
            return None
        self._nesting[name] = depth + 1
        found = self.layout(named.underlying())
        self._nesting[name] = depth
        return found

    def _of(self, found: Type) -> Layout | None:
        word = self.word
        match found:
            case Basic() if found.category != "string":
                size = (found.default or found).size or word
                return Layout(size, min(size // 2 if found.category == "complex" else size, word))
            case Basic() | Interface():
                return Layout(2 * word, word)
            case Slice():
                return Layout(3 * word, word)
            case Array():
                if found.length is None or not (element := self.layout(found.element)):
                    return None
                size = element.size * found.length
                return Layout(size, element.alignment) if size.bit_length() < 64 else None
            case Struct():
                return self._struct(found) if found.is_complete else None
        return None if found is UNKNOWN or isinstance(found, TypeParam) else Layout(word, word)

    def _struct(self, struct: Struct) -> Layout | None:
        end, alignment, offsets = 0, 1, []
        for field in struct.fields:
            if not (layout := self.layout(field.known_type)):
                return None
            offsets.append(end + -end % layout.alignment)
            end, alignment = offsets[-1] + layout.size, max(alignment, layout.alignment)
        if end and end == offsets[-1]:
            end += 1  # A pointer to an empty last field must not point past the struct.
        return Layout(end + -end % alignment, alignment, tuple(offsets))
