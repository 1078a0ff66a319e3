"""The components and rules that a godeps.toml declares, as plain data."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

KEYWORDS = ("own", "std", "third-party")
"""The selectors for the project's modules, the standard library, and all other packages."""


class Selector(NamedTuple):
    """A keyword, a component's name or a package pattern, as a person wrote it."""

    text: str
    """It does not include the `!` of a negated selector."""
    location: str = ""
    """The file and line that hold it, for messages."""
    is_negated: bool = False
    is_nested: bool = False
    """Whether it stands in an inner list of `layers` or `independent`."""


Selectors = tuple[Selector, ...]


Form = Literal["deny", "only", "layers", "independent", "deny-names"]
"""The keys of which a rule has exactly one."""


class Rule(NamedTuple):
    """One `[[rule]]`."""

    name: str
    location: str
    form: Form
    sources: Selectors
    """The value of `from`, which `layers` and `independent` lack."""
    items: tuple[Selectors, ...]
    """The list under the form's own key. An item that is not itself a list counts as one.

    It is empty for `deny-names`, whose list holds no selectors of packages.
    """
    reason: str | None = None
    transitive: bool = False
    api: bool = False
    except_names: Selectors = ()
    tests: bool = False
    uses: bool = False
    names: Selectors = ()
    """The value of `deny-names`."""

    @property
    def needs_types(self) -> bool:
        return self.api or self.uses or bool(self.names)

    @property
    def listed(self) -> Selectors:
        return tuple(selector for item in self.items for selector in item)


class Architecture(NamedTuple):
    """All that a config declares about the project's structure."""

    folder: str = ""
    """The folder of the tree that relative selectors start from."""
    components: Mapping[str, Selectors] = {}
    rules: tuple[Rule, ...] = ()
    commented_out: frozenset[str] = frozenset()
    """The names of the rules that are commented out. Their lines in the baseline wait for them."""
    descriptions: Mapping[str, str] = {}
    """What each component is for, on one line. Only those that the config describes are here."""
