"""Find a project's Markdown pages, and edit their blocks without changing any other byte."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from godeps.config.file import CONFIG_NAME
from godeps.docs.markdown.code_spans import LINE_END
from godeps.docs.markdown.markers import MarkedBlock, find_blocks
from godeps.errors import GodepsError
from godeps.sources.foreign import ForeignFiles, is_installed
from godeps.sources.project import Project
from godeps.sources.text import decode_for_editing, read_file
from godeps.sources.tree import PAGE_SUFFIXES, join

_SKIPPED = ("vendor", "testdata")
# A folder that holds one of these is another repository or project.
_OTHER_PROJECT_FILES = {".git", CONFIG_NAME}


@dataclass(frozen=True, eq=False)
class MarkdownPage:
    """A page with marked blocks. `path` is its path in the tree, and messages call it `shown`."""

    path: str
    shown: str
    text: str
    """The text keeps its line ends. Bytes that are not UTF-8 are kept as surrogates."""
    encode: Callable[[str], bytes]
    blocks: list[MarkedBlock]

    def content(self, block: MarkedBlock) -> str:
        """Return the text between the markers, without the indentation of a list or quote."""
        lines = LINE_END.split(self.text[block.start : block.end])
        indent = block.indent
        return "\n".join(
            line.removeprefix(indent if line.startswith(indent) else indent.rstrip())
            for line in lines
        )

    def with_contents(self, contents: Mapping[MarkedBlock, str]) -> bytes:
        """Return the bytes of the page with new text in the given blocks."""
        text = self.text
        for block in sorted(contents, key=lambda block: -block.start):
            # Blank lines keep the content out of the comments, and formatters would add them.
            lines = ["", *contents[block].rstrip("\n").split("\n"), ""]
            indented = (block.indent + line if line else block.indent.rstrip() for line in lines)
            content = "".join(line + block.newline for line in indented)
            text = text[: block.start] + content + text[block.end :]
        self._check_blocks_survive(text)
        return self.encode(text)

    def _check_blocks_survive(self, text: str) -> None:
        """Refuse an edit after which Markdown would read a marker as code.

        That happens to a deeply indented marker once there is a blank line above it.
        """
        try:
            kept = [block.arguments for block in find_blocks(text, self.shown)]
        except GodepsError:
            kept = []
        if kept != [block.arguments for block in self.blocks]:
            deepest = max(self.blocks, key=lambda block: len(block.indent.expandtabs()))
            raise GodepsError(
                f"{self.shown}:{deepest.line}: Markdown would take this block for code; "
                "indent its markers less"
            )


def marked_pages(project: Project, root: str) -> Iterator[MarkdownPage]:
    """Yield the pages below the folder `root` that have a marked block."""
    for path in _page_paths(project, root):
        # A link's target is either found under its own name, or lies outside the project.
        if not (project.root / path).is_symlink():
            content = read_if_present(project, path) or b""
            if page := _parse_page(content, path, project.shown(path)):
                yield page


def read_if_present(project: Project, path: str) -> bytes | None:
    """Return a page or a diagram, even one that a sparse checkout keeps off the disk."""
    on_disk, shown = project.root / path, project.shown(path)
    if not project.tree.is_from_git(path):
        return read_file(on_disk, shown) if os.path.exists(on_disk) else None
    try:
        return project.tree.read(path)
    except OSError as error:
        raise GodepsError(f"{shown}: cannot be read: {error.strerror}") from None


def _page_paths(project: Project, root: str) -> Iterator[str]:
    foreign = ForeignFiles(project, [root, *project.folders])
    stack = [root]
    while stack:
        folder = stack.pop()
        try:
            folders, files = project.list(folder)
        except OSError as error:
            if not foreign.may_hold_own_files(folder):
                continue
            shown = project.shown(folder)
            raise GodepsError(f"{shown}: cannot be searched for pages: {error.strerror}") from None
        is_other_project = not _OTHER_PROJECT_FILES.isdisjoint((*folders, *files))
        if folder == root or not (is_other_project or is_installed(project, folder)):
            paths = (join(folder, name) for name in files if name.lower().endswith(PAGE_SUFFIXES))
            yield from (path for path in paths if path not in foreign)
            stack += (join(folder, name) for name in reversed(folders) if _is_searched(name))


def _is_searched(name: str) -> bool:
    return name == ".github" or not (name.startswith(".") or name in _SKIPPED)


def _parse_page(data: bytes, path: str, shown: str) -> MarkdownPage | None:
    """Return None for a page that has no markers."""
    with suppress(UnicodeDecodeError):
        text, encode = decode_for_editing(data)
        if blocks := find_blocks(text, shown):
            return MarkdownPage(path, shown, text, encode, blocks)
        data = text.encode(errors="replace")
    if b"\0" in data and b"godeps" in data.replace(b"\0", b""):
        raise GodepsError(f"{shown}: holds NUL bytes; save the file as UTF-8")
    return None
