"""Finds the diagrams that a commit would leave out because git does not track their files."""

import os
import subprocess
from pathlib import Path

from godeps.commands.outcome import TEXT_ON_STDOUT, Outcome
from godeps.config import options
from godeps.config.invocation import given_flags
from godeps.docs.declared_diagrams import declared_diagrams
from godeps.docs.project_graphs import ProjectGraphs
from godeps.errors import GodepsError
from godeps.wording import visible


def untracked_diagrams(path: str) -> Outcome:
    """List them as findings. A page that is itself untracked is a draft, and does not count."""
    graphs = ProjectGraphs(path, given_flags(options.RUN_OPTIONS, {}))
    untracked = _untracked_files()
    root = graphs.project.root
    lines = [
        visible(f"{graphs.shown(diagram.output)}: not in the commit; add it with `git add`") + "\n"
        for diagram in declared_diagrams(graphs)
        if diagram.output and diagram.output.absolute() in untracked
        if not (diagram.marked and root / diagram.marked[0].path in untracked)
    ]
    return Outcome(TEXT_ON_STDOUT, "".join(lines), has_finding=bool(lines))


def _untracked_files() -> set[Path]:
    """Unlike `sources.git`, this keeps the hook's variables, which name the commit's own index."""
    command = ["git", "ls-files", "-z", "--others", "--exclude-standard"]
    done = subprocess.run(command, capture_output=True)
    if done.returncode:
        raise GodepsError(f"git ls-files failed: {done.stderr.decode(errors='replace').strip()}")
    return {Path(os.fsdecode(name)).absolute() for name in done.stdout.split(b"\0") if name}
