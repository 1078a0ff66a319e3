"""Says in which builds a finding holds."""

from godeps.golang.build.every_build import ALL
from godeps.golang.load.build_search import BuildName


class BuildNames(tuple[BuildName, ...]):
    """The builds that a finding names. There are none if all that were checked have it."""

    __slots__ = ()

    def phrase(self) -> str:
        """Return the words that end a finding's title."""
        if any(build.platform == ALL for build in self):
            return " if one build has it all (there are too many tags to tell)"
        return f" on {', '.join(map(str, self))}" if self else ""

    def as_json(self) -> dict[str, object]:
        tags = [tag for build in self for tag in build.tags]
        platforms = [build.platform for build in self if build.platform != ALL]
        return {"platforms": platforms, **({"tags": tags} if tags else {})}
