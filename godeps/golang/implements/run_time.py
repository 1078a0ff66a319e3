"""Knows the interfaces that the standard library looks for at run time.

No declaration names them, and the code still compiles when a type stops implementing one.
"""

from collections.abc import Iterator

from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import standard_key
from godeps.golang.types.lookup import lookup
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

Version = tuple[CheckedProgram, TypeName]
"""This is a type in one revision."""


def lost_at_run_time(old: Version, new: Version) -> Iterator[str]:
    """Yield the id of each such interface that a type implemented, and surely does not now."""
    for method, interface in _BY_METHOD.items():
        had = lookup(old[1].type(), method) and _implements(*old, interface)
        if had and _implements(*new, interface) is False:
            yield interface


def _implements(checked: CheckedProgram, name: TypeName, interface: str) -> bool | None:
    path, _, wanted = interface.rpartition(".")
    found = checked.checker.package(standard_key(path)).objects[wanted]
    return implements(Pointer(name.type()), found.type())
