"""Finds and reads godeps.toml, and refuses keys and values that it does not know."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from godeps.architecture.model import Architecture
from godeps.config.options import DIAGRAM_OPTIONS, SECTIONS, TOP_OPTIONS, Option
from godeps.config.settings import GivenOptions, Settings
from godeps.config.toml_lines import Lines
from godeps.errors import GodepsError, did_you_mean
from godeps.sources.conflict_markers import MARKERS, UNRESOLVED
from godeps.sources.project import Project
from godeps.sources.text import decode_text
from godeps.sources.tree import join

CONFIG_NAME = "godeps.toml"
_OTHER_TABLES = ("diagram", "components", "rule")
_COMMENTED_RULE = re.compile(r"""#[ \t]*\[\[rule\]\]\s*#[ \t]*name[ \t]*=[ \t]*["']([^\s"']+)""")
_COMMON_MISTAKES = [
    ("[\u2018\u2019\u201c\u201d]", "use straight quotes"),
    ("[\u00a0\u2007\u200b\u202f]", "the line holds a no-break or invisible space"),
    (r"\\", "write paths with /"),
    (f"^{MARKERS[0]}", UNRESOLVED),
    ("^```", "remove the code fence"),
]


class Config(NamedTuple):
    """The content of a godeps.toml, or nothing if the project has none."""

    folder: str | None = None
    top: GivenOptions = GivenOptions({})
    sections: Mapping[str, GivenOptions] = {}
    diagrams: tuple[tuple[GivenOptions, str], ...] = ()
    """The options of each `[[diagram]]`, with its file and line for messages."""
    architecture: Architecture = Architecture()

    def settings(
        self,
        *given: GivenOptions,
        section: str = "",
        defaults: Mapping[Option[Any], object] | None = None,
    ) -> Settings:
        """Look up options in `given`, then in the section, then at the top, then in `defaults`."""
        own = self.sections.get(section, GivenOptions({})), self.top, GivenOptions(defaults or {})
        architecture = None if self.folder is None else self.architecture
        return Settings(*given, *own, architecture=architecture)

    def moved_to(self, folder: str) -> "Config":
        """Return this config as if it lay in another folder, where its patterns then start."""
        return self._replace(
            folder=folder,
            top=self.top._replace(config_folder=folder),
            sections={name: s._replace(config_folder=folder) for name, s in self.sections.items()},
            architecture=self.architecture._replace(folder=folder),
        )


def load_config(project: Project) -> Config:
    """Read the nearest godeps.toml, from the PATHs up to the root of the repository."""
    if (folder := project.find_upward(CONFIG_NAME)) is None:
        return Config()
    return read_config(project, folder)


def read_config(project: Project, folder: str) -> Config:
    """Read the godeps.toml in a folder of the tree."""
    path = join(folder, CONFIG_NAME)
    shown = project.shown(path)
    try:
        text = decode_text(project.tree.read(path), shown)
    except OSError as error:
        raise GodepsError(f"{shown}: cannot be read: {error.strerror}") from None
    return parse_config(text, shown, folder)


def parse_config(text: str, shown: str, folder: str) -> Config:
    """Read the text of a config that lies in this folder of the tree."""
    document = _parse_toml(text, shown)
    lines = Lines.of(text, shown)
    sections = {}
    for name, known in SECTIONS.items():
        table = document.pop(name, {})
        if not isinstance(table, dict):
            raise GodepsError(f"{shown}: write {name} as a section: [{name}]")
        its_lines = lines.tables(name, 1)[0] if table else lines
        sections[name] = _options(table, known, its_lines, f"[{name}] ", folder)
    tables = document.pop("diagram", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise GodepsError(f"{shown}: write each diagram as a section of its own: [[diagram]]")
    parts = lines.tables("diagram", len(tables))
    locations = [part.location for part in parts]
    if len(set(locations)) < len(locations):  # An array of inline tables has no headings.
        locations = [f"{shown}: diagram {number + 1}" for number in range(len(tables))]
    diagrams = tuple(
        (_options(table, DIAGRAM_OPTIONS, part, "[[diagram]] ", folder), location)
        for table, part, location in zip(tables, parts, locations, strict=True)
    )
    architecture = Architecture(folder)
    if "components" in document or "rule" in document:
        from godeps.config.architecture import parse_architecture

        declared = document.pop("components", {}), document.pop("rule", [])
        architecture = parse_architecture(*declared, lines, folder)
    architecture = architecture._replace(commented_out=frozenset(_COMMENTED_RULE.findall(text)))
    top = _options(document, TOP_OPTIONS, lines, "", folder, [*SECTIONS, *_OTHER_TABLES])
    return Config(folder, top, sections, diagrams, architecture)


def _parse_toml(text: str, shown: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except RecursionError:
        raise GodepsError(f"{shown}: not valid TOML: it nests too deeply") from None
    except ValueError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else ""
        hint = next((f"; {cure}" for sign, cure in _COMMON_MISTAKES if re.search(sign, line)), "")
        where = f"{shown}:{number[1]}" if number else shown
        raise GodepsError(f"{where}: not valid TOML: {error}{hint}") from None


def _options(
    table: Mapping[str, object],
    known: Sequence[Option[Any]],
    lines: Lines,
    heading: str,
    folder: str,
    sections: Sequence[str] = (),
) -> GivenOptions:
    """Read a table of options. A key is a flag's name, in which `_` may stand for `-`."""
    by_name = {option.name: option for option in known}
    values: dict[Option[Any], object] = {}
    prefixes = {}
    for key, value in table.items():
        name, prefix = key.replace("_", "-"), f"{lines.key(key).location}: {heading}"
        option = by_name.get(name.removeprefix("no-"))
        if option is None or (name != option.name and not isinstance(option.default, bool)):
            hint = _key_hint(name, [*by_name, *sections])
            raise GodepsError(f"{prefix}unknown key {key!r}; {hint}")
        if option in values:
            raise GodepsError(f"{prefix}{option.name} is set twice")
        value = not value if name != option.name and isinstance(value, bool) else value
        values.update(GivenOptions.parse({option: value}, prefix).values)
        prefixes[option] = prefix
    return GivenOptions(values, folder, prefixes=prefixes)


def _key_hint(name: str, known: Sequence[str]) -> str:
    sections = [
        f"[{title}]" for title, held in SECTIONS.items() if any(o.name == name for o in held)
    ]
    return f"it belongs under {' or '.join(sections)}" if sections else did_you_mean(name, known)
