"""The Markdown pages of a project, read so that they can be written back byte for byte."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from godeps.config.file import CONFIG_NAME
from godeps.docs.code_spans import LINE_END
from godeps.docs.markers import Block, find_blocks
from godeps.errors import GodepsError
from godeps.sources.project import Project
from godeps.sources.text import decode_for_editing, read_file
from godeps.sources.tree import join

_SUFFIXES = (".md", ".markdown", ".mdx")
_SKIPPED = ("vendor", "node_modules", "testdata", "site-packages")
# Another repository or project, or a Python environment.
_SIGNS_OF_OTHERS = {".git", CONFIG_NAME, "pyvenv.cfg", "conda-meta"}


@dataclass(frozen=True, eq=False)
class Page:
    path: str
    shown: str
    text: str
    """The text keeps its line ends. Bytes that are not UTF-8 are kept as surrogates."""
    encode: Callable[[str], bytes]
    blocks: list[Block]

    def body(self, block: Block) -> str:
        """What stands between the markers, without the indentation of a list or quote."""
        lines = LINE_END.split(self.text[block.start : block.end])
        indent = block.indent
        return "\n".join(
            line.removeprefix(indent if line.startswith(indent) else indent.rstrip())
            for line in lines
        )

    def with_bodies(self, bodies: Mapping[Block, str]) -> bytes:
        text = self.text
        for block in sorted(bodies, key=lambda block: -block.start):
            # Blank lines keep the body out of the comments, and formatters would add them.
            lines = ["", *bodies[block].rstrip("\n").split("\n"), ""]
            indented = (block.indent + line if line else block.indent.rstrip() for line in lines)
            body = "".join(line + block.newline for line in indented)
            text = text[: block.start] + body + text[block.end :]
        self._check_blocks_survive(text)
        return self.encode(text)

    def _check_blocks_survive(self, text: str) -> None:
        """A marker that is indented under a paragraph turns into code below a blank line."""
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


def marked_pages(project: Project, root: str) -> Iterator[Page]:
    for path in _page_paths(project, root):
        on_disk = project.root / path
        # A link is either to a page that is found by itself, or to one that is not ours to write.
        if not on_disk.is_symlink():
            shown = project.shown(path)
            if page := _parse_page(read_file(on_disk, shown), path, shown):
                yield page


def _page_paths(project: Project, root: str) -> Iterator[str]:
    stack = [root]
    while stack:
        folder = stack.pop()
        try:
            folders, files = project.list(folder)
        except OSError as error:
            shown = project.shown(folder)
            raise GodepsError(f"{shown}: cannot be searched for pages: {error.strerror}") from None
        if folder == root or _SIGNS_OF_OTHERS.isdisjoint((*folders, *files)):
            yield from (join(folder, name) for name in files if name.lower().endswith(_SUFFIXES))
            stack += (join(folder, name) for name in reversed(folders) if _is_searched(name))


def _is_searched(name: str) -> bool:
    return name == ".github" or not (name.startswith(".") or name in _SKIPPED)


def _parse_page(data: bytes, path: str, shown: str) -> Page | None:
    """Return None for a page that has no markers."""
    with suppress(UnicodeDecodeError):
        text, encode = decode_for_editing(data)
        if blocks := find_blocks(text, shown):
            return Page(path, shown, text, encode, blocks)
        data = text.encode(errors="replace")
    if b"\0" in data and b"godeps" in data.replace(b"\0", b""):
        raise GodepsError(f"{shown}: holds NUL bytes; save the file as UTF-8")
    return None
