"""Tells what the work tree has and the merge base lacks, so that a finding can point at it."""

from collections import Counter
from collections.abc import Mapping

from godeps.analysis.cycles.tangles import Pair
from godeps.gate.snapshot import LevelGraphs
from godeps.graph import Site
from godeps.sources.project import Project


class Additions:
    """The nodes, edges and lines that are new at one level. A rename adds nothing."""

    def __init__(self, base: LevelGraphs, now: LevelGraphs, old_names: Mapping[str, str]) -> None:
        self._base = base
        self._old_names = old_names
        self._projects = [side.programs[0].project for side in (base, now)]
        self._new_lines: dict[str, set[int]] = {}

    def has_node(self, node_id: str) -> bool:
        return not self._base.node(self._old_names.get(node_id, node_id))

    def has_edge(self, pair: Pair, platform: str) -> bool:
        source, target = (self._old_names.get(end, end) for end in pair)
        return (source, target) not in self._base.pairs_by_platform.get(platform, ())

    def has_site(self, site: Site) -> bool:
        """Tell whether the file holds this line's text more often than it did."""
        if site.file not in self._new_lines:
            before, after = (_lines(project, site.file) for project in self._projects)
            more = Counter(after) - Counter(before)
            self._new_lines[site.file] = {n for n, line in enumerate(after, 1) if line in more}
        return site.line in self._new_lines[site.file]


def _lines(project: Project, shown: str) -> list[bytes]:
    try:
        content = project.read_shown(shown)
    except OSError:
        return []
    return [b" ".join(line.split()) for line in content.split(b"\n")]
