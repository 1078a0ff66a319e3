"""Gives the first sentences of doc comments as `go list` and go/doc's Synopsis do."""

import re
import unicodedata
from contextlib import suppress

from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import standard_package
from godeps.golang.syntax.doc_comments import package_sentence
from godeps.graph import is_test_file

_BRACKETED = re.compile(r"\[(\*?([\w.~+/-]+))\]")


def package_synopsis(program: Program, package: Package) -> str:
    """Return the first sentence of the package's doc comment, or "". It reads files to find it.

    The first file in the order of names that has such a sentence gives it. Test files never do.
    """
    for path in sorted(file.path for file in package.files if file.selected):
        with suppress(OSError):  # Loading the program has reported an unreadable file.
            if not is_test_file(path) and (
                sentence := package_sentence(program.project.tree.read(path))
            ):
                return with_plain_links(sentence)
    return ""


def with_plain_links(sentence: str) -> str:
    """Drop the brackets of links to other packages, such as `[io.Reader]`."""

    def plain(link: re.Match[str]) -> str:
        neighbours = sentence[link.start() - 1 : link.start()] + sentence[link.end() :][:1]
        stands_apart = all(c == " " or unicodedata.category(c)[0] == "P" for c in neighbours)
        return link[1] if stands_apart and _names_a_package(link[2]) else link[0]

    return _BRACKETED.sub(plain, sentence)


def _names_a_package(target: str) -> bool:
    for _ in "type", "member":
        rest, _, name = target.rpartition(".")
        if name.isidentifier() and name[0].isupper():
            target = rest
    if "/" not in target:
        return standard_package(target) is not None
    return target.isascii() and all(e and "." not in (e[0], e[-1]) for e in target.split("/"))
