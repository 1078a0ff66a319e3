"""Gives the first sentences of doc comments as `go list` and go/doc's Synopsis do."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import standard_package
from godeps.golang.syntax.doc_comments import package_sentence
from godeps.graph import is_test_file
from godeps.wording import path_tail

_BRACKETED = re.compile(r"\[(\*?([\w.~+/-]+))\]")
_SUBJECT = re.compile(r"[Pp]ackage ([\w./-]*\w)")
# Go ends a sentence at the full stop of an abbreviation too.
_CUT_SHORT = re.compile(r"(?: \([^()]{0,200}|,? (?:e\.g|i\.e))\.$")
_NOTE = re.compile(
    r"^(?:\W|(?:TODO|FIXME|XXX|NOTE|BUG|SPDX)\b|[\w-]+:\S|\S+\.go\b|[!-~]+$|source: )"
    r"|(?i:\bthis (?:source )?file\b|\bdo not edit\b|^code generated\b|\bcopyright\b"
    r"|^(?:licensed|(?:forked|copied|adapted|taken|ported) from|fork of)\b"
    r"|\b(?:mit|bsd\S*|apache|public) license\b)"
)


def package_synopsis(program: Program, package: Package) -> str:
    """Return the first sentence of the package's doc comment, or "". It reads files to find it.

    The first file in the order of names that has such a sentence gives it. Test files never do.
    """
    return next((sentence for _, sentence in _sentences(program, package)), "")


def package_summary(program: Program, package: Package) -> str:
    """Return the sentence that says what the package is for, or "".

    Unlike `go list`, this passes over notes about one file, and comments that were copied from
    another package. A sentence must name the package, as Go's convention asks, or else stand in
    its main file.
    """
    names = {package.name.lower(), path_tail(package.path).partition("/")[0].lower()}
    main_files = {f"{name}.go" for name in (*names, "doc", "docs", "package")}
    is_only_file = sum(not is_test_file(file.path) for file in package.files) == 1
    fallback = ""
    for file, whole in _sentences(program, package):
        sentence = _CUT_SHORT.sub(".", whole)
        if subject := _SUBJECT.match(sentence):
            if subject[1].lower().rpartition("/")[2] in names:
                return sentence
        elif (is_only_file or file in main_files) and not _NOTE.search(sentence):
            fallback = fallback or sentence
    return fallback


def _sentences(program: Program, package: Package) -> Iterator[tuple[str, str]]:
    """Yield the name of each file that has a package comment, and its first sentence."""
    for path in sorted(file.path for file in package.files if file.selected):
        with suppress(OSError):  # Loading the program has reported an unreadable file.
            if not is_test_file(path) and (
                sentence := package_sentence(program.project.tree.read(path))
            ):
                yield path.rpartition("/")[2], with_plain_links(sentence)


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
