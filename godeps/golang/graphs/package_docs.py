"""Gives the first sentences of doc comments as `go list` and go/doc's Synopsis do."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import standard_package
from godeps.golang.syntax.doc_comments import package_sentence
from godeps.graph import is_test_file
from godeps.wording import path_tail

_BRACKETED = re.compile(r"\[(\*?([\w.~+/-]+))\]")
_SUBJECT = re.compile(r"[Pp]ackage ([\w./-]*\w)")
# Go ends a sentence at the full stop of an abbreviation too.
_CUT_SHORT = re.compile(r"(?: \([^()]{0,200}|,? (?:e\.g|i\.e))\.$")
_THIS_FILE = re.compile(r"(?i:\bthis (?:source )?file\b)")
_NOTE = re.compile(
    r"^(?:\W|(?:TODO|FIXME|XXX|NOTE|BUG|SPDX)\b|[\w-]+:\S|\S+\.go\b|[!-~]+$|source: )"
    rf"|{_THIS_FILE.pattern}|(?i:\bdo not edit\b|^code generated\b|\bcopyright\b"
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
    another package. A sentence must stand in the package's main file, or else name the package, as
    Go's convention asks, in a written file. A generator's sentence, such as mockgen's, describes
    only its own output, and so do the sentences of files that disagree.
    """
    names = {package.name.lower(), path_tail(package.path).partition("/")[0].lower()}
    main_files = {f"{name}.go" for name in (*names, "doc", "docs", "package")}
    is_only_file = sum(not is_test_file(file.path) for file in package.files) == 1
    fallback, elsewhere = "", set()
    for file, whole in _sentences(program, package):
        sentence = _CUT_SHORT.sub(".", whole)
        is_main = is_only_file or file.path.rpartition("/")[2] in main_files
        if not (subject := _SUBJECT.match(sentence)):
            if is_main and not _NOTE.search(sentence):
                fallback = fallback or sentence
        elif subject[1].lower().rpartition("/")[2] in names:
            if is_main:
                return sentence
            if not (file.facts.generated or _THIS_FILE.search(sentence)):
                elsewhere.add(sentence)
    return elsewhere.pop() if len(elsewhere) == 1 else fallback


def _sentences(program: Program, package: Package) -> Iterator[tuple[SourceFile, str]]:
    """Yield each file that has a package comment, and its first sentence."""
    for file in sorted(package.files, key=lambda file: file.path):
        if file.selected and not is_test_file(file.path):
            with suppress(OSError):  # Loading the program has reported an unreadable file.
                if sentence := package_sentence(program.project.tree.read(file.path)):
                    yield file, with_plain_links(sentence)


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
