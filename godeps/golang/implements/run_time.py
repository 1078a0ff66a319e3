"""Knows the interfaces that the standard library looks for at run time.

No declaration names them, and the code still compiles when a type stops implementing one.
"""

from collections.abc import Iterator, Mapping

from godeps.analysis.search import reached
from godeps.golang.api.texts import full_text
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import standard_key
from godeps.golang.types.lookup import UNDECIDED, embedders, method, own_members
from godeps.golang.types.model import HAS_UNKNOWN, Pointer, Type, TypeName
from godeps.golang.types.relations import implements

_BY_METHOD = {
    "String": "fmt.Stringer",
    "GoString": "fmt.GoStringer",
    "Format": "fmt.Formatter",
    "MarshalText": "encoding.TextMarshaler",
    "UnmarshalText": "encoding.TextUnmarshaler",
    "MarshalBinary": "encoding.BinaryMarshaler",
    "UnmarshalBinary": "encoding.BinaryUnmarshaler",
    "MarshalJSON": "encoding/json.Marshaler",
    "UnmarshalJSON": "encoding/json.Unmarshaler",
    "MarshalXML": "encoding/xml.Marshaler",
    "UnmarshalXML": "encoding/xml.Unmarshaler",
    "MarshalXMLAttr": "encoding/xml.MarshalerAttr",
    "UnmarshalXMLAttr": "encoding/xml.UnmarshalerAttr",
    "GobEncode": "encoding/gob.GobEncoder",
    "GobDecode": "encoding/gob.GobDecoder",
    "Scan": "database/sql.Scanner",
    "Value": "database/sql/driver.Valuer",
    "LogValue": "log/slog.LogValuer",
    "Flush": "net/http.Flusher",
    "Hijack": "net/http.Hijacker",
}
_UNNAMED = {
    "Unwrap() error": "Error",
    "Unwrap() []error": "Error",
    "Is(error) bool": "Error",
    "As(any) bool": "Error",
    "Timeout() bool": "Error",
    "Unwrap() net/http.ResponseWriter": "WriteHeader",
    "IsBoolFlag() bool": "Set",
}
"""These interfaces have no name. Each is asked only of values that have the method beside it."""
_WANTED = [*_BY_METHOD.items(), *((text.partition("(")[0], text) for text in _UNNAMED)]
_DECODING = ("Unmarshal", "GobDecode", "Scan")
"""These are asked of pointers. The others are asked of values too, which lack pointers' methods."""

Version = tuple[CheckedProgram, TypeName]
"""This is a type in one revision."""


def lost_at_run_time(types: Mapping[str, tuple[Version, Version]]) -> Iterator[tuple[str, str]]:
    """Yield the ids of each type and such interface that it implemented, and surely does not now.

    `types` has their old and new versions. A lookup that fails walks all that a type embeds, so
    one pass first finds the types that can have the method.
    """
    outer = embedders(old[1].type() for old, _ in types.values())
    declaring: dict[str, list[Type]] = {name: [] for name, _ in _WANTED}
    for found in outer:
        for name in own_members(found).keys() & declaring.keys():
            declaring[name].append(found)
    having = {name: reached(its, outer.__getitem__) for name, its in declaring.items()}
    for key, (old, new) in types.items():
        for name, interface in _WANTED:
            if old[1].type() not in having[name]:
                continue
            for is_pointer in (True,) if name.startswith(_DECODING) else (True, False):
                had, has = (_implements(*version, is_pointer, interface) for version in (old, new))
                if had and has is False:
                    yield key, f"interface{{{interface}}}" if interface in _UNNAMED else interface
                    break


def _implements(
    checked: CheckedProgram, name: TypeName, is_pointer: bool, interface: str
) -> bool | None:
    subject = Pointer(name.type()) if is_pointer else name.type()
    if interface in _UNNAMED:
        return _has(subject, interface) if method(subject, _UNNAMED[interface]) else None
    path, _, wanted = interface.rpartition(".")
    found = checked.checker.package(standard_key(path)).objects[wanted]
    return implements(subject, found.type())


def _has(subject: Type, signature: str) -> bool | None:
    name = signature.partition("(")[0]
    if not (found := method(subject, name)):
        return False
    if found is UNDECIDED or found.type().traits & HAS_UNKNOWN:
        return None
    return full_text(found.type()).replace("interface{}", "any") == signature.replace(name, "func")
