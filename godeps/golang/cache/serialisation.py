"""Converts facts to and from JSON, in which workers return them and the disk cache keeps them."""

import json
from functools import partial

from godeps.golang.facts import FileFacts, Import, Problem, ReceiverMethods, TypeSpec

_load = json.JSONDecoder().raw_decode
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
# These take a list, and half the time of the class.
_import, _type_spec, _methods, _problem = (
    partial(tuple.__new__, record) for record in (Import, TypeSpec, ReceiverMethods, Problem)
)


def serialise(facts: FileFacts) -> bytes:
    return _encode(facts).encode()


def deserialise(data: bytes) -> FileFacts | None:
    """Return the facts, or None if the data is clearly malformed. Fields are not validated."""
    try:
        *header, imports, types, methods, problems, is_skipped = _load(data.decode())[0]
        for spec in types:
            base, terms = spec[4], spec[6]
            spec[4] = base and tuple(base)
            spec[6] = tuple(tuple(map(tuple, term)) for term in terms) if terms else ()
        return tuple.__new__(
            FileFacts,
            (
                *header,
                tuple(map(_import, imports)),
                tuple(map(_type_spec, types)),
                tuple(map(_methods, methods)),
                tuple(map(_problem, problems)),
                is_skipped,
            ),
        )
    except (ValueError, TypeError, LookupError, RecursionError):
        return None
