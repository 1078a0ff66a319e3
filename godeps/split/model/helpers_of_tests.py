"""Finds the declarations that exist only for tests, which must not shape the parts."""

import re
from collections import defaultdict
from collections.abc import Collection

from godeps.analysis.search import reached
from godeps.graph import is_test_file
from godeps.split.model.name_words import file_stem
from godeps.split.model.package import PackageModel, is_exported

_HELPER_FILE = re.compile(
    r"(^|_)(tests?|testing|test(ing)?_?(util|helper|support|data|case|lib)s?|mocks?|fakes?)(_|$)"
)


def find_test_helpers(model: PackageModel, pinned: Collection[str]) -> set[str]:
    """Return the tests, their helpers, and the unexported declarations that only they use.

    What other code uses, or is bound to, is no helper whatever its file is called. Nor is what the
    user has pinned.
    """
    tests = {name for name, node in model.decls.items() if is_test_file(node.file or "")}
    helpers = {n for n, node in model.decls.items() if _HELPER_FILE.search(file_stem(node.file))}
    helpers = (helpers | model.test_only) - tests
    if 2 * len(helpers) >= len(model.decls) - len(tests):
        helpers = set()  # Helping tests is the job of this package.
    needs = defaultdict(set)
    for edge in model.references:
        needs[edge.source].add(edge.target)
    for _, (first, *others) in (link for link in model.must_links if link.ids):
        needs[first].update(others)
        for name in others:
            needs[name].add(first)

    suspects = tests | helpers
    suspects |= {name for name in reached(suspects, needs.__getitem__) if not is_exported(name)}
    roots = {*model.decls.keys() - suspects, *pinned, *filter(None, [model.entry_point])}
    return suspects - reached(roots, needs.__getitem__) if roots else set()
