"""Get the graph that a command works on: from Go source, or from a saved file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from godeps.cli.flags import Invocation, invocation
from godeps.cli.terminal import StatusLine
from godeps.commands.saved_graphs import is_saved_graph, load_saved
from godeps.config import options
from godeps.config.settings import Layer, Settings
from godeps.errors import GodepsError
from godeps.graph import Graph


class GraphInput:
    """Options are checked at once, and the graph is read only on `load`."""

    def __init__(
        self,
        section: str,
        paths: Sequence[str],
        flags: Mapping[str, object],
        defaults: Mapping[options.Option[Any], object] | None = None,
    ) -> None:
        """`defaults` are the command's own, and give way to the flags and the config."""
        saved = [path for path in paths if is_saved_graph(path)]
        if saved and paths[1:]:
            raise GodepsError(f"{saved[0]}: a saved graph must be the only PATH")
        self.saved = Path(saved[0]) if saved else None
        self._kinds = typed_kinds(flags)
        if saved:
            paths, flags = (), {**flags, options.EDGES.keyword: None}
        project, config, settings = invocation(section, paths, flags)
        layers = settings.flags, *config.layers(section), Layer(defaults or {})
        self.run = Invocation(project, config, Settings(*layers))
        require_one_platform(self.run)

    def load(self) -> Graph:
        """The caller reports its diagnostics."""
        if self.saved:
            return load_saved(self.saved, self.run.settings.flags, self._kinds)

        from godeps.extract import extract

        with StatusLine() as status:
            return extract(self.run.project, self.run.settings, status.reading)


def typed_kinds(flags: Mapping[str, object]) -> Sequence[str]:
    """--edges before it is checked, which for a saved graph is against that graph's own kinds."""
    return cast(Sequence[str], flags.get(options.EDGES.keyword) or ())


def require_one_platform(run: Invocation) -> None:
    """Of several at the top of the config, which are there for the gate, the first is taken."""
    settings = run.settings
    if (
        settings[options.PLATFORM][1:]
        and settings.layer_with(options.PLATFORM) is not run.config.top
    ):
        raise GodepsError("a graph shows one build; give one platform")
