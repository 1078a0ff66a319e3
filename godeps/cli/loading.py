"""Get the graph that a command works on: from Go source, or from a saved file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from godeps import options
from godeps.cli.flags import Invocation, invocation
from godeps.cli.terminal import StatusLine
from godeps.errors import GodepsError
from godeps.graph import Graph
from godeps.saved import is_saved_graph, load_saved


class GraphInput:
    """Options are checked at once, and the graph is read only on `load`."""

    def __init__(self, section: str, paths: Sequence[str], flags: Mapping[str, object]) -> None:
        saved = [path for path in paths if is_saved_graph(path)]
        if saved and paths[1:]:
            raise GodepsError(f"{saved[0]}: a saved graph must be the only PATH")
        self.saved = Path(saved[0]) if saved else None
        self.run: Invocation = invocation(section, () if saved else paths, flags)
        require_one_platform(self.run)

    def load(self) -> Graph:
        """The caller reports its diagnostics."""
        if self.saved:
            return load_saved(self.saved, self.run.settings.flags)

        from godeps.extract import extract

        with StatusLine() as status:
            return extract(self.run.project, self.run.settings, status.reading)


def require_one_platform(run: Invocation) -> None:
    """Of several at the top of the config, which are there for the gate, the first is taken."""
    settings = run.settings
    if (
        settings[options.PLATFORM][1:]
        and settings.layer_with(options.PLATFORM) is not run.config.top
    ):
        raise GodepsError("a graph shows one build; give one platform")
