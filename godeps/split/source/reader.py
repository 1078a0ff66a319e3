"""Builds the model of a package from a loaded program."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from godeps.analysis.cycles.costs import Usage
from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.metrics import dependencies
from godeps.analysis.views import subgraph
from godeps.golang.build.package_names import usual_names
from godeps.golang.build.selection import is_go_file
from godeps.golang.graphs.decl_graph import decl_graph
from godeps.golang.graphs.usage import count_usage
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.scopes import Scopes
from godeps.golang.types.selectors import selectors
from godeps.graph import Edge, Graph
from godeps.sources.tree import join
from godeps.split.model.package import MustLink, PackageModel
from godeps.split.source.declaration_text import DeclarationText, declaration_texts
from godeps.split.source.initialisers import initialisers
from godeps.split.source.must_links_and_members import declaration_details


def read_package_model(program: Program, package: Package) -> tuple[PackageModel, Graph]:
    """Return the package's model, and its graph at level `decl`.

    The program must have been read with bodies and signatures.
    """
    whole = decl_graph(program, "none", implements=True)
    name_of = {node.id: node.name for node in whole.nodes if node.package == package.path}
    own = subgraph(whole, name_of)
    graph = dependencies(own)
    details = declaration_details(program, package)
    scopes, texts = Scopes(program), list(declaration_texts(program, package))
    used = {name_of[edge.target] for edge in graph.edges}

    def usage_by_name(edges: Iterable[Edge]) -> dict[Pair, Usage]:
        prefix = f"{package.path}."
        by_id = (replace(e, source=prefix + e.source, target=prefix + e.target) for e in edges)
        usage = count_usage(program, "decl", by_id)
        return {(name_of[a], name_of[b]): found for (a, b), found in usage.items()}

    model = PackageModel(
        path=package.path,
        name=package.name,
        decls={node.name: node for node in graph.nodes},
        references=tuple(
            replace(e, source=name_of[e.source], target=name_of[e.target]) for e in graph.edges
        ),
        lines={name: details.lines[key] for key, name in name_of.items()},
        must_links=tuple(
            MustLink(why, tuple(name_of[key] for key in ids)) for why, ids in details.must_links
        ),
        implements=tuple(
            (name_of[e.source], name_of[e.target]) for e in own.edges if "implements" in e.kinds
        ),
        declares={name: details.declares[key] for key, name in name_of.items()},
        uses={name: details.uses[key] for key, name in name_of.items()},
        selectors=dict(selectors(scopes, package)),
        interfaces=tuple((t.name, methods) for t in texts for methods in t.interfaces()),
        initialisers=tuple(sorted(initialisers(scopes, package, texts, used))),
        identifiers={
            (t.name, t.decl.name if t.decl.receiver else None): t.identifiers() for t in texts
        },
        imports=frozenset(_import_names(program, package)),
        unplanned=tuple(_unplanned(program, package)),
        test_only=frozenset(text.name for text in texts if _takes_a_test(text)),
        count_usage=usage_by_name,
    )
    return model, graph


def _takes_a_test(text: DeclarationText) -> bool:
    """Tell whether a declaration mentions `testing.T` or the like outside its body.

    A method does not count, since one such method does not make its type a test helper.
    """
    imports = text.file.facts.imports
    qualifiers = {found.alias or "testing" for found in imports if found.path == "testing"}
    return not text.decl.receiver and any(
        qualifier in qualifiers and name in ("T", "B", "F", "M", "TB") and kind != "body"
        for qualifier, name, _, kind, _, _ in text.decl.mentions
    )


def _import_names(program: Program, package: Package) -> Iterator[str]:
    for file in package.files:
        for path, alias, *_ in file.facts.imports:
            home = program.imported(path, package).package
            yield from [alias] if alias else [home.name] if home else usual_names(path)


def _unplanned(program: Program, package: Package) -> Iterator[str]:
    planned = {file.path for file in package.files if file.selected}
    for name in sorted(filter(is_go_file, program.project.files_in(package.folder))):
        if (path := join(package.folder, name)) not in planned:
            yield program.project.shown(path)
