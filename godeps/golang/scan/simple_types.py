"""Finds the names in types and signatures that are simple and are written as gofmt would.

The patterns accept only what the parser would. For anything else a function returns None.
"""

import re
from functools import lru_cache

from godeps.golang.scan.lexical import KEYWORDS, any_number_of, optional

NAME = rb"(?!(?:%b)\b)[A-Za-z_]\w*+(?![\x80-\xff])" % KEYWORDS.encode()
_NAMED = rb"(%b%b)" % (NAME, optional(rb"\.[A-Z]\w*+"))
_CONSTRUCTORS = any_number_of(rb"\*", rb"\[(?:[1-9]\d*+|)\]", b"chan ", b"chan<- ", b"<-chan ")
_TYPE = re.compile(
    rb"%b%b(?:%b%b|interface\{\}|struct\{\})"
    % (
        _CONSTRUCTORS,
        optional(rb"map\[\*?%b\]%b" % (_NAMED, _CONSTRUCTORS)),
        _NAMED,
        optional(rb"\[\*?%b\]" % _NAMED),
    )
)
_SIGNATURE = re.compile(rb"\(([^()]*+)\)(?: \(([^()]++)\)| ([^()]++)|)")
PARAMETER_NAMES = re.compile(rb", %b%b " % (NAME, any_number_of(b", " + NAME)))
_LONGEST_SIGNATURE = 1000
"""The search for the names of parameters is quadratic in a list that has none."""

Names = tuple[str, ...]
"""Each name is as it is written, such as `T` or `pkg.T`, in the order of the source."""


@lru_cache(maxsize=1 << 14)
def names_in_type(text: bytes) -> Names | None:
    if match := _TYPE.fullmatch(text):
        return tuple(map(bytes.decode, filter(None, match.groups())))
    return names_in_signature(text[len(b"func") :]) if text.startswith(b"func(") else None


def names_in_signature(text: bytes) -> Names | None:
    if len(text) > _LONGEST_SIGNATURE or not (match := _SIGNATURE.fullmatch(text)):
        return None
    parameters, results, result = match.groups(b"")
    first = _names_in_list(parameters)
    second = names_in_type(result) if result else _names_in_list(results)
    return None if first is None or second is None else first + second


@lru_cache(maxsize=1 << 14)
def _names_in_list(text: bytes) -> Names | None:
    """Go names all the parameters of a list, or none."""
    before_a_name, *types = PARAMETER_NAMES.split(b", " + text)
    found: list[str] = []
    for written in text.split(b", ") if before_a_name and text else types:
        if (names := names_in_type(written.removeprefix(b"..."))) is None:
            return None
        found += names
    return tuple(found)
