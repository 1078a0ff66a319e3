"""Knows the interfaces that the standard library looks for at run time.

No declaration names them, and the code still compiles when a type stops implementing one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from godeps.analysis.search import reached
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import standard_key
from godeps.golang.types.lookup import embedders, own_members
from godeps.golang.types.model import Pointer, TypeName
from godeps.golang.types.relations import implements

_BY_METHOD = {
    "String": "fmt.Stringer",
    "Format": "fmt.Formatter",
    "MarshalText": "encoding.TextMarshaler",
    "UnmarshalText": "encoding.TextUnmarshaler",
    "MarshalBinary": "encoding.BinaryMarshaler",
    "UnmarshalBinary": "encoding.BinaryUnmarshaler",
    "MarshalJSON": "encoding/json.Marshaler",
    "UnmarshalJSON": "encoding/json.Unmarshaler",
    "MarshalXML": "encoding/xml.Marshaler",
    "UnmarshalXML": "encoding/xml.Unmarshaler",
    "GobEncode": "encoding/gob.GobEncoder",
    "GobDecode": "encoding/gob.GobDecoder",
    "Scan": "database/sql.Scanner",
    "Value": "database/sql/driver.Valuer",
    "LogValue": "log/slog.LogValuer",
    "Flush": "net/http.Flusher",
    "Hijack": "net/http.Hijacker",
}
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
    declaring = defaultdict(list)
    for found in outer:
        for method in own_members(found).keys() & _BY_METHOD.keys():
            declaring[method].append(found)
    having = {method: reached(declaring[method], outer.__getitem__) for method in _BY_METHOD}
    for key, (old, new) in types.items():
        for method, interface in _BY_METHOD.items():
            if old[1].type() not in having[method]:
                continue
            for is_pointer in (True,) if method.startswith(_DECODING) else (True, False):
                had, has = (_implements(*version, is_pointer, interface) for version in (old, new))
                if had and has is False:
                    yield key, interface
                    break


def _implements(
    checked: CheckedProgram, name: TypeName, is_pointer: bool, interface: str
) -> bool | None:
    path, _, wanted = interface.rpartition(".")
    found = checked.checker.package(standard_key(path)).objects[wanted]
    return implements(Pointer(name.type()) if is_pointer else name.type(), found.type())
