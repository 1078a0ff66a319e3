"""The exact type graph of a Go repository, with no Go toolchain.

The names in `__all__` are the public API; the submodules are private, but for the
extensions `godeps.markdown` and `godeps.sphinx`.
"""

from godeps.api import extract_graph, load_graph, render_graph, view_graph
from godeps.errors import GodepsError
from godeps.graph import Diagnostic, Edge, Graph, Member, Node, Site
from godeps.version import __version__ as __version__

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
