"""Lists a command's flags in its help under the job that they do."""

import click

_OWN = "Options"
_GROUPS = {
    _OWN: "",
    "What the graph holds": "level edges external api members",
    "Which part to show": "focus depth direction hide exported cycles collapse",
    "How to draw it": "theme title source-url color-by layout all-edges all-generated",
    "What is accepted": "against baseline accept-new allow-generated warn strict",
    "Output": "output format top",
    "Which source is read": "package exclude platform tags tests generated",
    "Speed": "jobs cache cache-dir",
}
_GROUP_OF = {f"--{name}": title for title, names in _GROUPS.items() for name in names.split()}


class GroupedCommand(click.Command):
    """A flag that is in no group is particular to its command, and is listed first."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {title: [] for title in _GROUPS}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                titles = (_GROUP_OF[flag] for flag in parameter.opts if flag in _GROUP_OF)
                rows[next(titles, _OWN)].append(row)
        for title in filter(rows.get, rows):
            with formatter.section(title):
                formatter.write_dl(rows[title], col_max=24)
