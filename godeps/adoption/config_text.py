"""Writes the text of a first godeps.toml."""

import json
import re
from collections.abc import Iterator, Sequence

from godeps.adoption.rule_suggestions import Suggestion
from godeps.architecture.components.inference import InferredComponent
from godeps.wording import counted

_WIDTH = 98


def config_text(
    exclude: Sequence[str],
    components: Sequence[InferredComponent],
    rules: Sequence[Suggestion],
    map_file: str,
    map_level: str,
    public: Sequence[str] | None,
    for_baseline: bool = False,
) -> str:
    """Declare the components, the gate and a map. The rules are commented out.

    With `for_baseline`, they are not, so that the baseline gets their exceptions, and its upward
    imports agree with their layers.

    A project of one package has no components, so its folders are checked.
    """
    lines = [*_assignment("exclude", exclude), ""] if exclude else []
    if public is not None:
        lines += [
            "# This looks like an application. List here any package that other projects import.",
            *_assignment("public", public),
            "",
        ]
    if components:
        lines += [
            "# The main parts, as the folders suggest. Rename or regroup them as you like.",
            "[components]",
            *(line for found in components for line in _assignment(found.name, found.selectors)),
            "",
        ]
    parts, level = ("components", "component") if components else ("folders", "dir")
    lines += [
        "# `godeps check` fails on a new cycle at these levels. The baseline has the old ones.",
        f"# Among {parts}, it fails on each new import that points up, against their order.",
        "[check]",
        f'level = ["type", "package", "{level}", "module"]',
        "",
        "# `godeps docs` redraws this map, and `godeps docs --check` fails if it is out of date.",
        "[[diagram]]",
        f"output = {_string(map_file)}",
        f"level = {_string(map_level)}",
    ]
    if rules:
        lines += [
            "",
            "# These rules hold today, or nearly. Uncomment those that should always hold.",
        ]
    for rule in rules:
        sign = "" if for_baseline else "# "
        lines += ["", *(sign + line for line in rule_lines(rule))]
    return "\n".join(lines) + "\n"


def rule_lines(rule: Suggestion) -> Iterator[str]:
    """Write one `[[rule]]` section."""
    yield from ("[[rule]]", f"name = {_string(rule.name)}")
    for key, items in rule.lists.items():
        yield from _assignment(key, items)
    if rule.uses:
        yield "uses = true"
    yield f"reason = {_string(rule.reason)}"
    if rule.exceptions:
        count = counted(rule.exceptions, "exception")
        yield f"# It has {count} today, which the baseline already accepts."


def _assignment(key: str, items: Sequence[str]) -> list[str]:
    key = key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _string(key)
    if len(line := f"{key} = [{', '.join(map(_string, items))}]") <= _WIDTH:
        return [line]
    lines: list[str] = []
    for item in (f"{_string(item)}," for item in items):
        if lines and len(lines[-1]) + len(item) < _WIDTH:
            lines[-1] += f" {item}"
        else:
            lines.append(f"  {item}")
    return [f"{key} = [", *lines, "]"]


def _string(text: str) -> str:
    """JSON's escapes are valid in TOML, which also wants one for DEL."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
