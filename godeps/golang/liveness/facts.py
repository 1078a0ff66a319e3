"""Names the facts that implications are about. Each is one word, so that a list is one string.

The plainest fact is that a declaration is live. It is written `PACKAGE.Name` or
`PACKAGE.Type.Member`, where PACKAGE is a short hash, and alone says that the package is linked.
"""

import base64
import hashlib
from collections import defaultdict
from functools import cache

from godeps.golang.types.model import Object, Symbol

PRODUCTION = "production"
TESTS = "tests"
"""These two are where the search starts."""
REFLECTS_ON_METHODS = "reflects"
UNNAMED_INTERFACE = "interface:"
"""With a hash of their methods' names, this stands for interfaces with no package-level name."""

# One of these before a type says what happens to its values. In the first four, each implies the
# one above it.
BOXED = "B:"
"""They are in some interface."""
GIVEN = "G:"
"""The standard library has them in an interface."""
INSPECTED = "I:"
EXPOSED = "E:"

OFFERED = "O:"
"""They are in an interface of another project. That implies `GIVEN`."""
ASSERTED = "S:"
"""Values are asked whether they have this interface."""
WHOLE = "W:"
"""All fields of this struct have their place."""
LAID_OUT = "L:"
"""So have those of all types that it leads to."""
VARIANT = "V:"
"""It takes the place of another type in some build."""
API = "A:"
"""Other projects can use it. This goes before any declaration, or a package."""
KEPT = "K:"
"""It is live with all that belongs to it. This goes before a type, or a file's hash."""

EMPTY = "0:"
"""Before a method, this says that its body is empty."""
SHARED = "#"
"""Before a hash, this stands for a list of facts that many declarations imply."""

# One of these goes before the name of a member, whichever type has it.
ASSERTED_NAME = "a:"
UNKNOWN_NAME = "u:"
SELECTED_NAME = "s:"
REQUIRED_NAME = "r:"
"""A live method of an interface has this name."""
COMMENTED_NAME = "c:"
"""This goes before the name of a type instead."""

# The search itself understands these.
MAYBE = "?"
"""The rest may hold."""
BY_NAME = "="
"""The declaration is live, and something that a rename would not reach needs its name."""
ONCE = "&"
"""In `&a&b`, b holds once a does."""


def once(condition: str, fact: str) -> str:
    return f"{ONCE}{condition}{ONCE}{fact}"


@cache
def short_hash(text: str) -> str:
    """Return eight characters for a package's key or a file's path."""
    digest = hashlib.sha1(text.encode(errors="surrogatepass"), usedforsecurity=False).digest()
    return base64.b64encode(digest[:6]).decode()


def fact_of(symbol: Symbol) -> str:
    """Return the fact that a symbol is live."""
    package, name, member = symbol
    return f"{short_hash(package)}.{name}.{member}" if member else f"{short_hash(package)}.{name}"


def member_name(name: str, package: str) -> str:
    """Unexported names of different packages differ. `package` is a key."""
    return name if name[:1].isupper() else f"{name}@{short_hash(package)}"


def name_of(member: Object) -> str:
    return member_name(member.name, member.package.key if member.package else "")


class Implications(defaultdict[str, list[str]]):
    """Has for each fact those that follow from it."""

    def __init__(self) -> None:
        super().__init__(list)

    def joined(self) -> dict[str, str]:
        return {fact: " ".join(dict.fromkeys(rest)) for fact, rest in self.items() if rest}
