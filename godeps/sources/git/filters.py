"""Applies the smudge filters, such as those of Git LFS and git-crypt, that a checkout would."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from godeps.sources.git.command import Git
from godeps.sources.git.index_format import IndexEntry

ATTRIBUTES = ".gitattributes"


def smudge_drivers(git: Git) -> set[str]:
    """Return the names of the filters for which git's config has a command."""
    keys = git.ask("config", "--name-only", "--get-regexp", r"^filter\..*\.(smudge|process)$")
    return {key.removeprefix("filter.").rpartition(".")[0] for key in (keys or "").splitlines()}


def filter_names(
    git: Git, paths: Iterable[str], attribute_files: Iterable[IndexEntry], with_disk: bool
) -> dict[str, str]:
    """Return each path's `filter` attribute, by these files, and if asked by those on disk.

    A commit is read by its own attributes, since a filter may have been added or dropped since.
    Git before 2.40 takes them from no commit, but does from an index.
    """
    with git.offline().with_scratch_index() as git:
        entries = "".join(f"{e.mode:o} {e.id}\t{e.path}\0" for e in attribute_files)
        git.run("update-index", "-z", "--index-info", given=entries)
        command = ("check-attr", "-z", "--stdin", *([] if with_disk else ["--cached"]), "filter")
        answers = git.run(*command, given="\0".join(paths)).split("\0")
    return dict(zip(answers[::3], answers[2::3], strict=False))


def smudged(git: Git, entry: IndexEntry, driver: str) -> bytes:
    """Return a file's content as the filter gives it, even if no file on disk asks for that."""
    with TemporaryDirectory() as folder:
        (attributes := Path(folder, "attributes")).write_text(f"* filter={driver}\n", "utf-8")
        command = ("cat-file", "--filters", f"--path={entry.path}", entry.id)
        text = git.run("-c", f"core.attributesFile={attributes}", *command)
    return text.encode(errors="surrogateescape")
