"""Finds the command that a line names, and turns each way that it can fail into a message."""

import os
from importlib import import_module
from typing import cast

import click

from godeps.cli.terminal import Terminal
from godeps.errors import GodepsError, did_you_mean
from godeps.unread_source import UnreadSourceError
from godeps.version import __version__

_COMMANDS = {
    "init": "Write a first config, baseline and map.",
    "graph": "Draw or export the graph.",
    "check": "Fail on a new cycle or a newly broken rule.",
    "baseline": "Record what `check` accepts.",
    "docs": "Refresh the diagrams that are declared.",
    "show": "Tell about one type, function, package or component.",
    "why": "Show how one thing depends on another.",
    "report": "Describe the design: its parts, tangles and hubs.",
    "unused": "List the code that nothing live uses.",
    "diff": "Tell a reviewer what a change does.",
    "split": "Plan the division of a package.",
}
_COULD_NOT_TELL = 2


class _Commands(click.Group):
    """Each command is a module here, imported only when it is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            raise click.UsageError(
                f"no command {cmd_name!r}; {did_you_mean(cmd_name, _COMMANDS)}", ctx
            )
        return cast(click.Command, getattr(import_module(f"godeps.cli.{cmd_name}"), cmd_name))


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="godeps %(version)s")
def godeps() -> None:
    """Map and guard the architecture of a Go repository, with no Go toolchain.

    \b
    Examples:
      godeps init                          write a config, a baseline and a map
      godeps graph                         draw this repository as godeps.svg
      godeps check --against origin/main   fail if this branch adds a cycle or breaks a rule

    Exit codes: 0 fine, 1 a finding, 2 could not tell.
    """


def dispatch(arguments: list[str], command: click.Command) -> int:
    """Run one command line, and return its exit code."""
    terminal = Terminal()
    try:
        # In standalone mode, click would answer Ctrl-C with 1, which is the code of a finding.
        return int(command.main(arguments, "godeps", standalone_mode=False, obj=terminal) or 0)
    except click.ClickException as error:
        terminal.usage_error(error)
    except click.Abort:
        raise KeyboardInterrupt from None
    except UnreadSourceError as error:
        terminal.unread(error.unread)
    except GodepsError as error:
        terminal.message(str(error), "error")
    except MemoryError:
        terminal.message("out of memory; select less with --package or --exclude", "error")
    except Exception as error:
        if os.environ.get("GODEPS_DEBUG"):
            raise
        terminal.message(f"a bug in godeps: {error!r}; set GODEPS_DEBUG=1 to see where", "error")
    finally:
        terminal.clear_status()
    return _COULD_NOT_TELL
