"""Tells which packages other projects import, by the option `public`."""

from godeps.architecture.model import Selector
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.architecture.selectors.validation import dead_message, is_dead
from godeps.config import options
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.golang.build.selection import plain_pattern
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import is_test_file


def public_packages(program: Program, settings: Settings, is_old: bool = False) -> set[str]:
    """Return the import paths of the selected packages whose API other projects use.

    A selector that names none of the project's packages is an error, since a typing mistake would
    make an API look private. An old revision may lack packages, so `is_old` lets it pass.
    """
    paths = {package.path for package in program.packages if _is_library(package)}
    internal = set(filter(_is_internal, paths))
    if not settings.is_given(options.PUBLIC):
        return paths - internal
    if not (selectors := _selectors(settings)):
        return set()
    architecture = settings.architecture(program.project.top)
    matcher = Matcher(architecture, PackageIndex.of_programs([program]), refuses_ties=not is_old)
    chosen: set[str] = set()
    for selector in selectors:
        if not is_old:
            _refuse_if_foreign(matcher, selector)
        found = matcher.matches(selector, paths).keys()
        if selector.is_negated:
            chosen -= found
        else:
            # Go lets a module import `internal` packages whose path starts as its own does.
            chosen |= found if _is_internal(selector.text) else found - internal
    return chosen


def _is_library(package: Package) -> bool:
    return package.name != "main" and not all(is_test_file(file.path) for file in package.files)


def _is_internal(path: str) -> bool:
    return "/internal/" in f"/{path}/"


def _selectors(settings: Settings) -> list[Selector]:
    prefix = settings.given_with(options.PUBLIC).prefixes.get(options.PUBLIC)
    location = f"{prefix}public" if prefix else "--public"
    selectors = [
        Selector(plain_pattern(text.removeprefix("!").strip()), location, text.startswith("!"))
        for text in filter(None, map(str.strip, settings[options.PUBLIC]))
    ]
    # What is taken away first is taken from the default.
    return [Selector("own"), *selectors] if selectors and selectors[0].is_negated else selectors


def _refuse_if_foreign(matcher: Matcher, selector: Selector) -> None:
    if is_dead(matcher, selector):
        raise GodepsError(dead_message(matcher, selector))
    if not any(map(matcher.index.is_own, matcher.matches(selector, matcher.index.paths))):
        raise GodepsError(
            f"{selector.location}: {selector.text!r} matches no package of the project"
        )
