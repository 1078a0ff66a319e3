"""Gets the graph that a command works on: from Go source, or from a saved file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from godeps.commands.saved_graphs import is_saved_graph, load_saved
from godeps.config import options
from godeps.config.invocation import Flags, invoke
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.graph import Graph
from godeps.progress_listener import Listener

if TYPE_CHECKING:
    from godeps.golang.load.program import Program
    from godeps.questions import Questions


class GraphInput:
    """A command's input. It checks the options at once, and reads the graph only on `load`."""

    def __init__(
        self,
        section: str,
        paths: Sequence[str],
        flags: Flags,
        defaults: Mapping[options.Option[Any], object] | None = None,
    ) -> None:
        saved = [path for path in paths if is_saved_graph(path)]
        if saved and paths[1:]:
            raise GodepsError(f"{saved[0]}: a saved graph must be the only PATH")
        self.saved = Path(saved[0]) if saved else None
        self._kinds = typed_kinds(flags)
        if saved:
            paths, flags = (), {**flags, options.EDGES.keyword: None}
        self.invocation = invoke(section, paths, flags, defaults)
        self.invocation.require_one_platform()
        self.settings = self.invocation.settings
        self.program: Program | None = None
        """The source that `load` read, if the graph is not a saved one."""

    def load(self, listener: Listener, *, may_stop_at_imports: bool = False) -> Graph:
        """Read the graph. The caller reports its diagnostics."""
        if self.saved:
            return load_saved(self.saved, self.settings.flags, self._kinds)

        from godeps.extract import extract_with_program

        project = self.invocation.project
        graph, self.program = extract_with_program(
            project, self.settings, listener.progress, may_stop_at_imports=may_stop_at_imports
        )
        return graph

    def questions(
        self, listener: Listener, build: "Callable[[Program, Settings], Graph] | None" = None
    ) -> "Questions":
        """Read the source, but build no graph before a question needs it."""
        from godeps.extract import Extractor
        from godeps.questions import Questions

        project, settings = self.invocation.project, self.settings
        extractor = Extractor(settings, listener.progress)
        self.program = extractor.program(project, settings, settings[options.PLATFORM][0])
        return Questions(self.program, settings, build and partial(build, self.program))


def typed_kinds(flags: Flags) -> Sequence[str]:
    """Return --edges unchecked, since a saved graph may have kinds that Go has not."""
    return cast(Sequence[str], flags.get(options.EDGES.keyword) or ())
