"""Finds the dead selectors, which can never match, and what the person may have meant."""

import posixpath
import re
from collections.abc import Iterator

from godeps.architecture.model import KEYWORDS, Selector
from godeps.architecture.selectors.matcher import Matcher, fixed_start
from godeps.golang.build.selection import Pattern, is_relative, match_package
from godeps.golang.load.mod_files import resolve_folder
from godeps.golang.stdlib.packages import standard_paths
from godeps.sources.tree import ancestors, below

_IMPORT_PATH = re.compile(r"(?!.*[^.]\.{1,2}(?:/|$))[\w.~+*-]+(?:/[\w.~+*-]+)*")
"""As in Go, no element ends with a dot, unless that is the wildcard."""


def check_components(matcher: Matcher) -> list[str]:
    """Return a warning for each dead selector. Raise GodepsError if two components tie."""
    matcher.known_claims()
    return dead_component_selectors(matcher)


def dead_component_selectors(matcher: Matcher) -> list[str]:
    """Return a message for each dead selector under `[components]`."""
    selectors = (s for listed in matcher.architecture.components.values() for s in listed)
    return [dead_message(matcher, s) for s in selectors if is_dead(matcher, s)]


def is_dead(matcher: Matcher, selector: Selector) -> bool:
    """Tell whether the selector matches no package, and could match no outside one."""
    return _fault(matcher, selector) is not None


def dead_message(matcher: Matcher, selector: Selector) -> str:
    """Say where a dead selector stands, what is wrong with it, and what may have been meant."""
    nearest = next(_suggestions(matcher, selector.text), None)
    hint = f"; did you mean {nearest!r}?" if nearest else ""
    return f"{selector.location}: {selector.text!r} {_fault(matcher, selector)}{hint}"


def project_folder(matcher: Matcher, selector: Selector) -> str | None:
    """Return the folder at which a pattern starts, or None if it points out of the project."""
    fixed = fixed_start(selector.text)
    if is_relative(selector.text):
        return resolve_folder(matcher.architecture.folder, fixed)
    return matcher.index.folder_of(fixed)


def _fault(matcher: Matcher, selector: Selector) -> str | None:
    text, index = selector.text, matcher.index
    if text in KEYWORDS or text in matcher.architecture.components:
        return None
    if matches_any(matcher, text) or matcher.matches(selector, standard_paths()):
        return None
    if needs_absent_submodule(matcher, selector):
        return None
    fixed = fixed_start(text)
    if is_relative(text) or (fixed and index.is_own(fixed)):
        return "matches no package of the project"
    if not _IMPORT_PATH.fullmatch(text):
        return "can be no import path"
    if fixed and index.is_standard(fixed):
        return "is no component, and can be no import path"
    return None


def needs_absent_submodule(matcher: Matcher, selector: Selector) -> bool:
    """Tell whether the selector's packages can only lie in a submodule that was never cloned."""
    text, fixed = selector.text, fixed_start(selector.text)
    if selectors := matcher.architecture.components.get(text):
        return any(needs_absent_submodule(matcher, inner) for inner in selectors)
    start = project_folder(matcher, selector)
    if start is None or matches_any(matcher, text):
        return False
    wildcards = text.removeprefix(fixed).strip("/")
    return any(
        below(start, folder) is not None
        or ((rest := below(folder, start)) is not None and _leads_into(wildcards, rest))
        for folder in matcher.index.absent_submodules
    )


def _leads_into(pattern: str, folder: str) -> bool:
    """Tell whether a pattern can match this folder or one below it."""
    before_dots, dots, _ = pattern.replace("**", "...").partition("...")
    starts = ancestors(before_dots + dots)
    return any(match_package(Pattern(start, ()), folder, folder) for start in starts)


def matches_any(matcher: Matcher, text: str) -> bool:
    """Tell whether a selector matches a package that the project has or imports."""
    # Matching stops `..` at the root of the tree, so there it would take `../x` for `./x`.
    path = posixpath.normpath(posixpath.join(matcher.architecture.folder, text))
    if is_relative(text) and path.partition("/")[0] == "..":
        return False
    return bool(matcher.matches(Selector(text), matcher.index.paths))


def _with_stars_of(pattern: str, path: str) -> str:
    """Put a `*` into the path wherever the pattern has one, so that a suggestion keeps them."""
    stars = {index for index, name in enumerate(pattern.split("/")) if name == "*"}
    return "/".join("*" if index in stars else name for index, name in enumerate(path.split("/")))


def _is_close(one: str, other: str) -> bool:
    """A long shared folder does not make two paths alike."""
    from difflib import get_close_matches

    start = posixpath.commonprefix([f"{one}/", f"{other}/"]).rfind("/") + 1
    return bool(get_close_matches(one[start:], [other[start:]]))


def _suggestions(matcher: Matcher, text: str) -> Iterator[str]:
    """Yield what the person may have meant, the likeliest first."""
    from difflib import get_close_matches

    home = f"/{matcher.architecture.folder}"
    plain = re.sub(r"^https?://|@.*|^\$(?:go)?", "", text.strip())
    stem = re.sub(r"/?(?:\.\.\.?|/)$", "", plain)
    tail = "/..." if stem != plain.rstrip("/") else ""
    for repaired in stem + tail, f"{stem}/...", f"./{stem}{tail}", f"./{stem}/...":
        if repaired != text and stem and matches_any(matcher, repaired):
            yield repaired
    own = {
        posixpath.join(".", posixpath.relpath(f"/{above}", home)).removesuffix("/.")
        for folder in matcher.index.folders.values()
        for above in ancestors(folder)
    }
    words = [*matcher.architecture.components, *KEYWORDS]
    if is_relative(stem):
        known = sorted({_with_stars_of(stem, path) for path in own})
    else:
        known = [*standard_paths(), *matcher.index.paths, *own]
        yield from get_close_matches(stem, words, n=1, cutoff=0.75)
    name = stem.rpartition("/")[2]
    namesakes = sorted(
        (path for path in known if path.endswith(f"/{name}")),
        key=lambda path: ("internal" in path and not is_relative(path), len(path), path),
    )
    close = (path for path in get_close_matches(stem, sorted(known)) if _is_close(path, stem))
    for path in (*namesakes, *close):
        if path + tail != text:
            is_package = path in standard_paths() or matches_any(matcher, path)
            yield path + (tail if is_package else "/...")
