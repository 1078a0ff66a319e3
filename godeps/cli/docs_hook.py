"""The pre-commit hook `godeps-docs`.

pre-commit stops a commit when a hook changes a tracked file, but it does not notice a new file. So
this runs `godeps docs`, and then fails if git does not track a diagram.
"""

import click

from godeps.cli import main
from godeps.cli.docs import docs
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands.untracked_diagrams import untracked_diagrams


@click.command(params=docs.params)
@pass_terminal
def docs_hook(terminal: Terminal, /, path: str, **_: object) -> int:
    """Run `godeps docs`, and fail if the commit would lack a diagram's file."""
    code: int = click.get_current_context().forward(docs)
    return code or terminal.deliver(untracked_diagrams(path))


if __name__ == "__main__":
    main(docs_hook)
