"""Finds the comments that keep declarations: rules 5 and 6."""

import codecs
import re
from typing import NamedTuple

from godeps.golang.liveness.facts import BY_NAME, COMMENTED_NAME
from godeps.golang.liveness.known_code import TAGS_OF_RUNNERS
from godeps.golang.scan.lexical import COMMENT, LITERAL
from godeps.golang.scan.skim import header_end

_LITERAL_OR_COMMENT = re.compile(b"%b|(%b)" % (LITERAL, COMMENT))
_NEXT_CODE = re.compile(rb"(?:\s++|%b)*+" % COMMENT)
_KEEP = re.compile(r"//\s*godeps:keep\b")
_ABOVE_EXPORT = re.compile(r"//(?:export|go:wasmexport)\s")
_LINK = re.compile(r"//go:(?:linkname|cgo_(?:export|import)_\w+)\s+(\w+)\S*(?:\s+(\S+))?")
_NAMES_TYPES = re.compile(r"//go:generate\s|//\s*@(?:Param|Success|Failure|Response)\s")
_OF_LINTERS = "go|godeps|nolint|lint|revive|gocyclo|gocognit|exhaustive|exhaustruct|gosec|coverage"
_FOR_A_GENERATOR = re.compile(
    rf"//(?!(?:{_OF_LINTERS}):)[a-z0-9]+:[a-z]|// ?(?:swagger:|\+[a-z]\w+:)"
)
_SIGN = re.compile(
    rb"//(?:(?!go:build|go:no|nolint)[a-z0-9]++:[a-z]|export|\s*+(?:godeps:|swagger:|[@+]))"
)
"""Most files have no such comment."""
_BUILD_LINE = re.compile(rb"^//(?:go:build| \+build) .*", re.MULTILINE)
_RUNNER = re.compile(rf"(?<![!\w])(?:{'|'.join(TAGS_OF_RUNNERS)})\b".encode())


class Directives(NamedTuple):
    """What the comments of one file say."""

    kept_lines: set[int]
    """The declarations on these lines are marked with `//godeps:keep`."""
    exported_lines: set[int]
    embedding_lines: set[int]
    doubted_lines: set[int]
    """These have a mark for some generator, such as `//encore:api` or `// +kubebuilder:object`."""
    local_names: list[str]
    targets: list[str]
    """These are the linker's names, such as `net/http.(*Server).close`."""
    words: list[str]
    """These may be the names of types."""

    def named(self, package: str) -> list[str]:
        """Return the facts for the local names and the words. `package` is a fact too."""
        local = (f"{BY_NAME}{package}.{name}" for name in self.local_names)
        return [*local, *(COMMENTED_NAME + word for word in self.words)]


def may_have_directives(content: bytes) -> bool:
    return bool(_SIGN.search(content))


def directives_of(content: bytes) -> Directives:
    found = Directives(set(), set(), set(), set(), [], [], [])
    if not may_have_directives(content):
        return found
    content, line, counted, code = content.removeprefix(codecs.BOM_UTF8), 1, 0, 0
    for match in _LITERAL_OR_COMMENT.finditer(content):
        if not match[1]:
            continue
        text, start = match[1].decode(errors="replace"), match.start()
        if link := _LINK.match(text):
            found.local_names.append(link[1])
            found.targets.extend(filter(None, [link[2]]))
        elif _NAMES_TYPES.match(text):
            found.words.extend(re.findall(r"\w+", text))
        elif (lines := _lines_for(text, found)) is not None:
            follows_code = content[content.rfind(b"\n", 0, start) + 1 : start].strip()
            if start >= code:
                below = _NEXT_CODE.match(content, start)
                code = below.end() if below and not follows_code else start
            line, counted = line + content.count(b"\n", counted, code), code
            lines.add(line)
    return found


def _lines_for(comment: str, found: Directives) -> set[int] | None:
    if _KEEP.match(comment):
        return found.kept_lines
    if _ABOVE_EXPORT.match(comment):
        return found.exported_lines
    if comment.startswith("//go:embed"):
        return found.embedding_lines
    return found.doubted_lines if _FOR_A_GENERATOR.match(comment) else None


def build_lines(content: bytes) -> bytes:
    content = content.removeprefix(codecs.BOM_UTF8)
    return b"\n".join(_BUILD_LINE.findall(content, 0, header_end(content)))


def is_for_a_runner(build_lines: bytes) -> bool:
    return bool(_RUNNER.search(build_lines))
