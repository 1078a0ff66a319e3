"""The exact type graph of a Go repository, with no Go toolchain.

The names in `__all__` are the public API; the submodules are private, but for the
extensions `godeps.markdown` and `godeps.sphinx`.
"""

from godeps.version import __version__ as __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from godeps.api import extract_graph, load_graph, render_graph, view_graph
    from godeps.errors import GodepsError
    from godeps.graph import Diagnostic, Edge, Graph, Member, Node, Site
else:
    # The command line imports this package before it can catch Ctrl-C, and needs none of the API.
    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module 'godeps' has no attribute {name!r}")
        modules = (import_module(f"godeps.{home}") for home in ("errors", "graph", "api"))
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return [*globals(), *__all__]


__all__ = [
    "Diagnostic",
    "Edge",
    "GodepsError",
    "Graph",
    "Member",
    "Node",
    "Site",
    "extract_graph",
    "load_graph",
    "render_graph",
    "view_graph",
]
