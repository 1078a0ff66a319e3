"""All that goes into one picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph
from godeps.layout.hints import LayoutHints
from godeps.layout.scene import Scene


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    graph: Graph
    groups: Sequence[Community]
    grouping: str
    """What a group is: `community`, `package` or `group`."""
    hints: LayoutHints
    scene: Scene
    title: str | None
    subtitle: str | None
    source_url: str | None
    root_attributes: str
