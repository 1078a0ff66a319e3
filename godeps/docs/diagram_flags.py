"""Parse the flags with which a page configures a diagram. No shell ever sees them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from godeps.config.options import DIAGRAM_OPTIONS, RUN_OPTIONS, Option
from godeps.config.settings import GivenOptions
from godeps.errors import GodepsError, did_you_mean

_DOUBLE, _SINGLE = '"\u201c\u201d\u201e', "'\u2018\u2019"
# A quote opens only where a value starts and closes only where it ends, so that an apostrophe is
# an ordinary character. A backslash is ordinary too, since Windows paths contain them.
_WORD = re.compile(
    rf"""(?P<flag>[-\u2013\u2014][\w-]*=)?
    (?: [{_DOUBLE}](?P<double>.*?)[{_DOUBLE}](?!\S)
      | [{_SINGLE}](?P<single>.*?)[{_SINGLE}](?!\S)
      | (?P<bare>\S+) )""",
    re.VERBOSE,
)
_CONTINUATION = re.compile(r"(?<!\S)\\[ \t]*(?=[\r\n])")
# Editors turn two hyphens into a dash.
_DASH = re.compile(r"\A[\u2013\u2014]-?(?=[a-z])")

# A page may not set the options of the run, such as the number of jobs or the cache folder.
_OPTIONS = [option for option in DIAGRAM_OPTIONS if option not in RUN_OPTIONS]
FLAGS = {
    **{f"--{option.name}": option for option in _OPTIONS},
    **{f"--no-{o.name}": o for o in _OPTIONS if isinstance(o.default, bool)},
    **{f"-{option.short}": option for option in _OPTIONS if option.short},
}


def parse_flags(words: Iterable[str], root: str) -> GivenOptions:
    """Turn flags into options, whose patterns are relative to the folder `root`."""
    given: dict[Option[Any], Any] = {}
    for option, value in _assignments(words):
        if isinstance(option.default, tuple):
            given.setdefault(option, []).append(value)
        elif given.setdefault(option, value) != value:
            raise GodepsError(f"--{option.name} is given twice")
    return GivenOptions.parse(given, "--", root)


def split_words(text: str) -> list[str]:
    """Split a text of flags at white space, except inside straight or typographic quotes."""
    if re.search("[\ud800-\udfff]", text):
        raise GodepsError("the options are not valid UTF-8; save the page as UTF-8")
    words = []
    for word in _WORD.finditer(_CONTINUATION.sub("", text)):
        if (bare := word["bare"]) is None:
            quoted = word["double"] or word["single"] or ""
            words.append(_DASH.sub("--", word["flag"] or "") + quoted)
        elif bare[0] in _DOUBLE + _SINGLE:
            raise GodepsError(f"the quote that opens {bare} is not closed")
        else:
            words.append(_DASH.sub("--", word[0]))
    return words


def _assignments(words: Iterable[str]) -> Iterator[tuple[Option[Any], object]]:
    """Yield the option that each flag names, with its value."""
    rest = iter(words)
    for word in rest:
        flag, equals, attached = word.partition("=")
        if (option := FLAGS.get(flag)) is None:
            raise GodepsError(_unknown_flag_message(flag))
        if isinstance(option.default, bool):
            if equals:
                raise GodepsError(f"{flag} takes no value; its opposite is --no-{option.name}")
            yield option, flag != f"--no-{option.name}"
        elif (value := attached if equals else next(rest, None)) is None or value in FLAGS:
            raise GodepsError(f"{flag} needs a value: {flag} {option.metavar}")
        else:
            yield option, value


def _unknown_flag_message(word: str) -> str:
    spelled = f"--{word.strip('-:')}"
    if word.startswith("-") or spelled in FLAGS:
        return f"unknown option {word!r}; {did_you_mean(spelled, FLAGS)}"
    return (
        f"{word!r} follows no option; write options as flags, such as --package ./api --focus "
        "Server, repeat a flag for each value, and quote a value with spaces"
    )
