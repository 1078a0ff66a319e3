"""Refuses selectors that can never match, so that a typing mistake does not switch a rule off."""

import posixpath
import re
from collections.abc import Iterator

from godeps.architecture.model import KEYWORDS, Selector
from godeps.architecture.selectors import Matcher, fixed_start
from godeps.errors import GodepsError
from godeps.golang.build.selection import Pattern, is_relative, match_package
from godeps.golang.load.mod_files import resolve_folder
from godeps.golang.stdlib.packages import standard_paths
from godeps.sources.tree import ancestors, below

_IMPORT_PATH = re.compile(r"[\w.~+*-]+(?:/[\w.~+*-]+)*/?")


def check_components(matcher: Matcher) -> None:
    """Raise GodepsError for a dead selector, or for a package that two components claim alike."""
    for selectors in matcher.architecture.components.values():
        for selector in selectors:
            check_selector(matcher, selector)
    matcher.known_claims()


def check_selector(matcher: Matcher, selector: Selector) -> None:
    """Raise GodepsError unless the selector matches a package, or could match an outside one."""
    text, index = selector.text, matcher.index
    if text in KEYWORDS or text in matcher.architecture.components:
        return
    if _matches_any(matcher, text) or matcher.matches(selector, standard_paths()):
        return
    if needs_absent_submodule(matcher, selector):
        return
    fixed = fixed_start(text)
    if is_relative(text) or (fixed and index.is_own(fixed)):
        fault = "matches no package of the project"
    elif not _IMPORT_PATH.fullmatch(text) or "**" in text:
        fault = "can be no import path"
    elif fixed and index.is_standard(fixed):
        fault = "is no component, and can be no import path"
    else:
        return
    nearest = next(_suggestions(matcher, text), None)
    hint = f"; did you mean {nearest!r}?" if nearest else ""
    raise GodepsError(f"{selector.location}: {text!r} {fault}{hint}")


def needs_absent_submodule(matcher: Matcher, selector: Selector) -> bool:
    """Tell whether the selector's packages can only lie in a submodule that was never cloned."""
    text, fixed = selector.text, fixed_start(selector.text)
    if selectors := matcher.architecture.components.get(text):
        return any(needs_absent_submodule(matcher, inner) for inner in selectors)
    start = matcher.index.folder_of(fixed)
    if is_relative(text):
        start = resolve_folder(matcher.architecture.folder, fixed)
    if start is None or _matches_any(matcher, text):
        return False
    wildcards = text.removeprefix(fixed).strip("/")
    return any(
        below(start, folder) is not None
        or ((rest := below(folder, start)) is not None and _leads_into(wildcards, rest))
        for folder in matcher.index.absent_submodules
    )


def _leads_into(pattern: str, folder: str) -> bool:
    """Tell whether a pattern can match this folder or one below it."""
    before_dots, dots, _ = pattern.partition("...")
    starts = ancestors(before_dots + dots)
    return any(match_package(Pattern(start, ()), folder, folder) for start in starts)


def selector_warnings(matcher: Matcher, selector: Selector) -> Iterator[str]:
    """Warn of a selector that is valid, but seems to miss what it was written for."""
    for warning in _narrow_warning, _standard_warning, _replaced_warning:
        if message := warning(matcher, selector.text):
            yield f"{selector.location}: {message}"


def _standard_warning(matcher: Matcher, text: str) -> str | None:
    """Warn of `database/...` in a project with a folder `database`, which it does not match."""
    fixed, index = fixed_start(text), matcher.index
    if text == fixed or fixed in standard_paths() or not (fixed and index.is_standard(fixed)):
        return None
    if _matches_own(matcher, text) or not _matches_any(matcher, f"./{text}"):
        return None
    return (
        f"{text!r} matches only the standard library; "
        f"write './{text}' for the project's folder, or 'std/{text}'"
    )


def _replaced_warning(matcher: Matcher, text: str) -> str | None:
    """Warn of the original path of a fork, whose packages are known by the fork's own path."""
    forks = matcher.index.forks
    old = next((above for above in ancestors(fixed_start(text)) if above in forks), None)
    if old is None or _matches_own(matcher, text):
        return None
    new = forks[old] + text.removeprefix(old)
    return f"{text!r} does not match {forks[old]}, which replaces {old}; did you mean {new!r}?"


def _narrow_warning(matcher: Matcher, text: str) -> str | None:
    """Warn of `github.com/jackc/pgx` where the code imports only `github.com/jackc/pgx/v5`."""
    text = text.rstrip("/")
    if "." not in text.partition("/")[0] or is_relative(text) or text in matcher.index.imported:
        return None
    inner = min(
        (path for path in matcher.index.imported if path.startswith(f"{text}/")), default=""
    )
    if not inner or matcher.index.is_own(text):
        return None
    return f"{text!r} does not match {inner}; did you mean '{text}/...'?"


def _matches_any(matcher: Matcher, text: str) -> bool:
    # Matching stops `..` at the root of the tree, so there it would take `../x` for `./x`.
    path = posixpath.normpath(posixpath.join(matcher.architecture.folder, text))
    if is_relative(text) and path.partition("/")[0] == "..":
        return False
    return bool(matcher.matches(Selector(text), matcher.index.paths))


def _matches_own(matcher: Matcher, text: str) -> bool:
    return any(map(matcher.index.is_own, matcher.matches(Selector(text), matcher.index.paths)))


def _with_stars_of(pattern: str, path: str) -> str:
    """Put a `*` into the path wherever the pattern has one, so that a suggestion keeps them."""
    stars = {index for index, name in enumerate(pattern.split("/")) if name == "*"}
    return "/".join("*" if index in stars else name for index, name in enumerate(path.split("/")))


def _suggestions(matcher: Matcher, text: str) -> Iterator[str]:
    """Yield what the person may have meant, the likeliest first."""
    from difflib import get_close_matches

    home = f"/{matcher.architecture.folder}"
    plain = re.sub(r"^https?://|@.*|^\$(?:go)?", "", text.strip())
    stem = re.sub(r"/?(?:\*\*|\.\.\.?|/)$", "", plain)
    tail = "/..." if stem != plain.rstrip("/") else ""
    for repaired in stem + tail, f"{stem}/...", f"./{stem}{tail}", f"./{stem}/...":
        if repaired != text and stem and _matches_any(matcher, repaired):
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
    for path in (*namesakes, *get_close_matches(stem, sorted(known), n=1)):
        if path + tail != text:
            is_package = path in standard_paths() or _matches_any(matcher, path)
            yield path + (tail if is_package else "/...")
