"""Describes the changes of an API. `golang/api/diff/` finds them."""

from typing import Literal, NamedTuple


class ApiEntry(NamedTuple):
    """A declaration or a member that importers can use."""

    text: str
    """Its declaration as Go text, on one line and without a body."""
    file: str | None = None
    line: int | None = None
    generated: bool = False
    declared_by: str = ""
    """For a member, the id of the type that declares it, which may be an embedded one."""
    through: str = ""
    """For a promoted member, the name of the embedded field that it comes through."""


class ApiChange(NamedTuple):
    """One entry that came, went or changed. The members of a whole type are not listed too."""

    id: str
    """That of a package clause is the import path with `.package`."""
    member: str | None
    old: ApiEntry | None
    new: ApiEntry | None
    old_text: str
    new_text: str
    """The texts differ even where the source's do not, as when an import has changed."""
    is_compatible: bool
    """Whether all code that uses the package still compiles."""
    is_public: bool = True
    """Whether other projects import the package."""
    build: str = ""
    """It names a build that has the change, unless the usual one does."""

    @classmethod
    def between(
        cls, node_id: str, member: str | None, old: ApiEntry | None, new: ApiEntry | None
    ) -> "ApiChange":
        """Only an addition is taken to be compatible."""
        texts = old.text if old else "", new.text if new else ""
        return cls(node_id, member, old, new, *texts, is_compatible=not old)

    @property
    def package(self) -> str:
        return self.id.rpartition(".")[0]

    @property
    def is_clause(self) -> bool:
        """Tell whether it is about a package's name or import path, and no declaration."""
        return self.id.endswith(".package")

    @property
    def is_breaking(self) -> bool:
        """Tell whether code outside the project could stop compiling."""
        return self.is_public and not self.is_compatible

    @property
    def change(self) -> Literal["added", "removed", "changed"]:
        return "added" if not self.old else "removed" if not self.new else "changed"

    @property
    def entry(self) -> ApiEntry:
        """Return the entry as it is now, or as it last was."""
        found = self.new or self.old
        assert found
        return found
