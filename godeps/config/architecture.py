"""Reads `[components]` and `[[rule]]` from godeps.toml, and refuses what they cannot mean."""

import re
from collections.abc import Callable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar, get_args

from godeps.architecture.model import KEYWORDS, Architecture, Form, Rule, Selector, Selectors
from godeps.config.toml_lines import Lines
from godeps.config.values import switch, text
from godeps.errors import GodepsError, did_you_mean
from godeps.golang.build.selection import check_pattern, plain_pattern

_T = TypeVar("_T")

_FORMS: tuple[Form, ...] = get_args(Form)
_KEYS = ("name", "reason", "from", *_FORMS, "transitive", "api", "uses", "except-names", "tests")
_WORDS_OF_OTHER_TOOLS = {
    "forbid": "deny-names",
    "msg": "reason",
    "allow": "only",
    "may-depend-on": "only",
    "to": "deny",
    "desc": "reason",
}
_CLASHES = (
    ("api", "uses", "an API shows types and uses nothing"),
    ("api", "deny-names", "an API shows types and uses nothing"),
    ("transitive", "deny-names", "only a package's own code uses a name"),
)
_COMPONENT_KEYS = ("packages", "description")
_FEW_SELECTORS = 10


def parse_architecture(
    components: object, rules: object, lines: Lines, folder: str
) -> Architecture:
    """Check the form of both sections. Whether their selectors match is known only later."""
    if not isinstance(components, dict):
        raise GodepsError(f"{lines.key('components').location}: write the section as [components]")
    if not isinstance(rules, list) or not all(isinstance(rule, dict) for rule in rules):
        location = lines.key("rule").location
        raise GodepsError(f"{location}: write each rule as a section of its own: [[rule]]")
    parsed: dict[str, Rule] = {}
    for table, its_lines in zip(rules, lines.tables("rule", len(rules)), strict=True):
        rule = _rule(table, its_lines)
        if (first := parsed.setdefault(rule.name, rule)) is not rule:
            raise GodepsError(
                f"{rule.location}: the rule at {first.location} is also named {rule.name!r}"
            )
    declared, descriptions = _components(components, lines)
    return Architecture(folder, declared, tuple(parsed.values()), descriptions=descriptions)


def _components(
    table: Mapping[str, object], file: Lines
) -> tuple[dict[str, Selectors], dict[str, str]]:
    """Return the selectors and the descriptions of the components."""
    components, descriptions = {}, {}
    lines = file.tables("components", 1)[0]
    for name, value in table.items():
        here = lines.key(name)
        if name in KEYWORDS or not name.isprintable() or re.search(r"^[.!\s]|^$|\*|\.\.\.", name):
            raise GodepsError(f"{here.location}: {name!r} reads as a selector; choose another name")
        if isinstance(value, dict):
            here = file.section(f"components.{name}") or here
            components[name], description = _described(name, value, here)
            if description:
                descriptions[name] = description
        else:
            components[name] = _selectors(value, name, here)
    uses = {name: [s.text for s in components[name] if s.text in table] for name in components}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        name = error.args[1][0]
        raise GodepsError(
            f"{lines.key(name).location}: the component {name!r} is defined by itself; "
            f"a folder is written './{name}/...', and a standard package 'std/{name}'"
        ) from None
    return components, descriptions


def _described(name: str, table: Mapping[str, object], lines: Lines) -> tuple[Selectors, str]:
    """Read a component that is written as a table."""
    for key in table:
        if key not in _COMPONENT_KEYS:
            hint = did_you_mean("packages" if key in ("in", "paths") else key, _COMPONENT_KEYS)
            raise GodepsError(f"{lines.key(key).location}: {name}: unknown key {key!r}; {hint}")
    if "packages" not in table:
        raise GodepsError(
            f"{lines.location}: the component {name!r} needs its packages, "
            'such as packages = ["./server/..."]'
        )
    try:
        description = " ".join(text(table.get("description", "")).split())
        if re.search(r"[\0-\x1f\x7f-\x9f]", description):
            raise GodepsError(f"{description!r} holds a control character")
    except GodepsError as error:
        location = lines.key("description").location
        raise GodepsError(f"{location}: {name}: description: {error}") from None
    return _selectors(table["packages"], name, lines.key("packages")), description


def _rule(table: Mapping[str, object], lines: Lines) -> Rule:
    values = {}
    for written, value in table.items():
        key, here = written.replace("_", "-"), lines.key(written)
        if key not in _KEYS:
            hint = did_you_mean(_WORDS_OF_OTHER_TOOLS.get(key, key), _KEYS)
            raise GodepsError(f"{here.location}: [[rule]] unknown key {written!r}; {hint}")
        if key in values:
            raise GodepsError(f"{here.location}: [[rule]] {key} is set twice")
        values[key] = value, key, here

    def get(key: str, parse: Callable[[Any], _T], default: _T) -> _T:
        try:
            return parse(values[key][0]) if key in values else default
        except GodepsError as error:
            raise GodepsError(f"{values[key][2].location}: [[rule]] {key}: {error}") from None

    name = get("name", _rule_name, "")
    forms = [form for form in _FORMS if form in values]
    if not name:
        raise GodepsError(f'{lines.location}: this rule needs a name, such as name = "pure-domain"')
    if len(forms) != 1:
        has = f"has {' and '.join(forms)}, but can have only" if forms else "needs"
        raise GodepsError(f"{lines.location}: the rule {name!r} {has} one of {', '.join(_FORMS)}")
    (form,) = forms
    is_from_form = form in ("deny", "only", "deny-names")
    if is_from_form != ("from" in values):
        needs = 'needs its packages, such as from = ["own"]' if is_from_form else "takes no `from`"
        raise GodepsError(f"{lines.location}: the rule {name!r} has `{form}`, which {needs}")
    sources = _selectors(*values["from"]) if is_from_form else ()
    for key, other, why in _CLASHES:
        if get(key, switch, False) and other in values and values[other][0]:
            raise GodepsError(
                f"{values[key][2].location}: the rule {name!r} cannot have both `{key}` and "
                f"`{other}`, since {why}"
            )
    items: tuple[Selectors, ...] = ()
    names: Selectors = ()
    if form == "deny-names":
        names = _selectors(*values[form])
    elif is_from_form:
        items = (_selectors(*values[form], may_be_empty=form == "only"),)
    else:
        items = _items(*values[form])
    excepted = values.get("except-names")
    return Rule(
        name=name,
        location=lines.location,
        form=form,
        sources=sources,
        items=items,
        reason=get("reason", text, None),
        transitive=get("transitive", switch, False),
        api=get("api", switch, False),
        except_names=_selectors(*excepted, may_be_empty=True) if excepted else (),
        tests=get("tests", switch, False),
        uses=get("uses", switch, False) and not names,
        names=names,
    )


def _rule_name(value: object) -> str:
    if not (name := text(value)).isprintable() or re.search(r"\s", name):
        raise GodepsError(f"{name!r} must hold no white space")
    return name


def _items(value: object, key: str, lines: Lines) -> tuple[Selectors, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(
        tuple(
            selector._replace(is_nested=isinstance(item, list))
            for selector in _selectors(item, key, lines, may_negate_first=True)
        )
        for item in items
    )


def _selectors(
    value: object,
    key: str,
    lines: Lines,
    may_be_empty: bool = False,
    may_negate_first: bool = False,
) -> Selectors:
    """A single selector may stand without brackets."""
    selectors, are_names = [], key in ("except-names", "deny-names")
    example = 'a name such as "time.Now"' if are_names else 'a selector such as "./api/..."'
    items = value if isinstance(value, list) else [value]
    locations = lines.locations_of_strings() if len(items) > _FEW_SELECTORS else {}
    for item in items:
        if not isinstance(item, str) or not (plain := item.strip().removeprefix("!").strip()):
            raise GodepsError(f"{lines.location}: {key}: expected {example}, not {item!r}")
        location = locations.get(item) or lines.string(item).location
        try:
            check_pattern(plain)
        except GodepsError as error:
            raise GodepsError(f"{location}: {key}: {error}") from None
        pattern = plain if are_names else plain_pattern(plain)
        selectors.append(Selector(pattern, location, item.strip().startswith("!")))
    if not selectors and not may_be_empty:
        raise GodepsError(f"{lines.location}: {key}: the list is empty")
    if selectors and selectors[0].is_negated and not may_negate_first:
        raise GodepsError(
            f"{selectors[0].location}: {key}: '!' takes away from what the list has so far, "
            "so put something before it" + ("" if are_names else ', such as "own"')
        )
    return tuple(selectors)
