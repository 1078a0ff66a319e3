"""Defines what a declaration asks of types without naming their members."""

from godeps.golang.types.model import Type, TypeParam


class Flows:
    """Where the values of one declaration go. Each list may repeat itself."""

    def __init__(self) -> None:
        self.assigned: list[tuple[Type, Type]] = []
        """A value has to fit an interface, another struct or an unknown type, or is generic."""
        self.passed: list[tuple[int, list[Type]]] = []
        """A function of unknown type gets these values. They start at this place in the tree."""
        self.asserted: list[tuple[Type, Type]] = []
        """A value of an interface is asked whether it has a type."""
        self.instantiated: list[tuple[Type, TypeParam | None]] = []
        """A type is the argument for a parameter, which is None if absent code declares it."""
        self.converted: list[tuple[Type, Type]] = []
        """A value is converted in so many words."""
        self.whole: list[Type] = []
        """These are compared, are the keys of a map, or have a literal without keys."""
        self.laid_out: list[Type] = []
        """These are measured by package unsafe, or have a table without keys at any depth."""
