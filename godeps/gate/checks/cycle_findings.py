"""What the findings of cycles share, whether they blame cyclic edges or upward imports."""

from collections.abc import Collection, Mapping, Sequence

from godeps.analysis.cycles.tangles import Pair
from godeps.gate.finding import BuildNames, Category, FindingType, Reference
from godeps.golang.graphs.build_tangles import BuildTangle
from godeps.wording import counted, noun

CYCLE_ROWS = 12
CYCLES = Category(
    json_key="findings",
    summary=lambda findings: f"New cycles in {counted(len(findings), 'tangle')}",
    noun="cycle",
    advice="What is recursive by design can be declared under `[[check.allow]]` in `godeps.toml`.",
)


def builds_to_name(having: Sequence[BuildTangle], pairs: Collection[Pair], of: int) -> BuildNames:
    """Name the builds of the tangles that have these edges, unless all builds have them.

    `of` is the number of programs: one for each `--platform`, or one with every build.
    """
    first = having[0]
    if not first.finder.all_builds_have(first, pairs):
        return BuildNames([first.finder.search.name(first.build)])
    names = sorted({tangle.finder.search.name(tangle.build) for tangle in having})
    return BuildNames(names if len(names) < of else ())


def cycle_data(
    level: str,
    change: str,
    tangle: BuildTangle,
    builds: BuildNames,
    lists: Mapping[str, Sequence[Reference]],
) -> dict[str, object]:
    """Return a finding as JSON data. `lists` are its references by role."""
    site = lists["edges"][0].site
    return {
        "level": level,
        "change": change,
        "file": site.file,
        "line": site.line,
        **builds.as_json(),
        "members": tangle.members,
        **{role: [found.as_json() for found in lists[role]] for role in lists},
    }


def cycle_finding_type(level: str) -> FindingType:
    return FindingType(
        id=f"{level}-cycle",
        name=f"New {noun(level)} cycle",
        description=f"A reference between {noun(level)}s lies on a cycle, "
        "and has not been accepted.",
        remedy="Remove one of the references named, or accept them with `godeps baseline`.",
    )
