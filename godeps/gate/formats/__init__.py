"""The gate's output formats. Each is a module here, whose `render` takes the result."""

from importlib import import_module

from godeps.gate.result import CheckResult, summary


def render_result(result: CheckResult, format: str) -> str:
    """Write the result in one of the formats that `config/formats.py` lists for `check`."""
    if format == "text" and not result.has_details:  # Most runs need not load the layout of text.
        return f"{summary(result)}.\n"
    return str(import_module(f"{__name__}.{format}").render(result))
