"""Puts into words what a rule demands, and why a violation breaks it."""

from godeps.architecture.model import Rule, Selectors
from godeps.architecture.rules.groups import Group
from godeps.reports.document import Code, Phrase, joined, listed

_SELECTORS_SHOWN = 8


def statement(rule: Rule) -> Phrase:
    """Say in one sentence what a rule demands."""
    verb = "expose types of" if rule.api else "depend on" if rule.transitive else "import"
    verb = "use" if rule.names or (rule.uses and not rule.transitive) else verb
    sources, targets = _written(rule.sources), _written(rule.names or rule.listed)
    if rule.form in ("deny", "deny-names"):
        return joined(sources, f" may not {verb} ", targets)
    if rule.form == "only":
        return joined(sources, f" may {verb} only ", targets or "its own packages")
    if rule.form == "layers":
        return joined(f"Each of these layers may {verb} only later ones: ", targets)
    return joined(f"None of these may {verb} another: ", targets)


def why_forbidden(rule: Rule, user: Group, used: Group) -> Phrase:
    """Say why one of the rule's groups may not use another."""
    if rule.sources:
        return statement(rule)
    names = _group_name(rule, user), _group_name(rule, used)
    if user.layer != used.layer:
        return joined(names[0], " is a lower layer than ", names[1], ", and may not use it")
    return joined(names[0], " and ", names[1], " must be independent of each other")


def _written(selectors: Selectors) -> Phrase:
    """Write a list as in `own (except adapters)`."""
    kept, negated = (
        listed([s.text for s in selectors if s.is_negated == wanted], _SELECTORS_SHOWN)
        for wanted in (False, True)
    )
    return joined(kept, " (except ", negated, ")") if negated else kept


def _group_name(rule: Rule, group: Group) -> Phrase:
    if rule.form == "layers":
        return Code(rule.items[group.layer][group.item].text)
    filled = []
    for selector in rule.items[group.item]:
        text = selector.text
        for value in group.stars:
            text = text.replace("*", value, 1)
        filled.append(selector._replace(text=text))
    return _written(tuple(filled))
