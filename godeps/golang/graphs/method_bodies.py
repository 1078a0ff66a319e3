"""Finds the sites of `body` edges: the types that the bodies of methods name."""

from collections.abc import Iterator

from godeps.golang.graphs.ownership import named_decls
from godeps.golang.types.objects import TypeName
from godeps.golang.types.references import References
from godeps.golang.types.scopes import Scopes
from godeps.graph import Site


def body_sites(scopes: Scopes) -> Iterator[tuple[str, TypeName, Site]]:
    """Yield (id of a type, a type that one of its methods names in its body, site)."""
    program, references = scopes.program, References(scopes, types_only=True)
    for package, file in program.selected_files():
        shown = program.project.shown(file.path)
        for owner, decl in named_decls(program, package, file):
            if decl.receiver:
                in_body = (mention for mention in decl.mentions if mention[3] == "body")
                for (*_, line), target in references.types(package, file, in_body):
                    yield f"{package.path}.{owner}", target, Site(shown, line, "body", decl.name)
    references.report_undecided()
