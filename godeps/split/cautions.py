"""What the plan leaves to its reader: what would build and still be wrong, or was not seen."""

from collections.abc import Iterator, Mapping, Sequence

from godeps.graph import is_test_file
from godeps.split.plan import LARGEST_SHARE, Caution, Part
from godeps.split.subject import Subject

_TIES = {
    "bodyless": "Functions without a body need their assembly files or linknames moved with them",
    "cgo": "The users of cgo need their C preambles and files moved with them",
    "embed": "These variables need the files that they embed moved with them",
    "linkname": "A //go:linkname elsewhere may name these by the old import path",
}


def find_cautions(
    subject: Subject, parts: Sequence[Part], part_of: Mapping[str, str], wanted: int | None
) -> Iterator[Caution]:
    if wanted and len(parts) != wanted:
        message = f"Knots, bonds and pins led to {len(parts)} in place of {wanted} parts"
        yield Caution("parts", message, ())
    others = [file for file in subject.unplanned if not is_test_file(file)]
    found = [
        Caution(
            "too-large",
            f"No plan was found that keeps this part within {LARGEST_SHARE:.0%} of the declarations",
            tuple(p.name for p in parts if len(p.members) > LARGEST_SHARE * len(subject.decls)),
        ),
        Caution(
            "init",
            "These use another part's variables, but run only in programs that import their own "
            "part; import it for its effect where needed",
            tuple(_distant_initialisers(subject, part_of)),
        ),
        *(Caution(why, _TIES[why], names) for why, names in subject.bonds if why in _TIES),
        Caution(
            "other-files",
            "These files are outside this build or selection. They are not placed, and their "
            "references may close a cycle; see --platform, --tags, --exclude and --generated",
            tuple(others),
        ),
        Caution(
            "tests",
            "Test files are not placed; --tests places those inside the package",
            tuple(filter(is_test_file, subject.unplanned)),
        ),
    ]
    yield from (caution for caution in found if caution.names)


def _distant_initialisers(subject: Subject, part_of: Mapping[str, str]) -> list[str]:
    return sorted(
        {
            edge.source
            for edge in subject.references
            if edge.source.startswith("init@")
            and subject.decls[edge.target].kind == "var"
            and part_of[edge.target] != part_of[edge.source] != "main"
        }
    )
