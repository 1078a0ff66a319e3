"""Tells which node a declaration or a method belongs to."""

from collections import Counter
from collections.abc import Iterator

from godeps.golang.facts import Decl
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program


def named_decls(program: Program, package: Package, file: SourceFile) -> Iterator[tuple[str, Decl]]:
    """Yield each declaration of a file with the name of its node. A method gets its type's."""
    seen: Counter[str] = Counter()
    base_name = program.project.shown(file.path).rpartition("/")[2]
    for decl in file.facts.decls:
        if decl.receiver:
            if owner := receiver_owner(program, package, file, decl.receiver, decl.line):
                yield owner, decl
        elif decl.is_nameless:
            seen[decl.name] += 1
            ordinal = f"#{seen[decl.name]}" if seen[decl.name] > 1 else ""
            yield f"{decl.name}@{base_name}{ordinal}", decl
        else:
            yield decl.name, decl


def receiver_owner(
    program: Program, package: Package, file: SourceFile, receiver: str, line: int
) -> str | None:
    """Return the name of the type that a method belongs to, if that type is selected."""
    if owner := package.owner(receiver):
        return owner if package.types[owner][1].selected else None
    message = f"cannot resolve the receiver {receiver}: no such type in this build"
    program.log.warn("unresolved", message, file.path, line)
    return None
