"""Describe to protobuf the few fields of TensorFlow's GraphDef that make a graph."""

from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

_Field = descriptor_pb2.FieldDescriptorProto

# Names are bytes, not strings, so that protobuf takes any escape that a file holds.
_MESSAGES = {
    "GraphDef": {"node": "repeated NodeDef", "versions": "VersionDef"},
    "VersionDef": {"producer": "int64"},
    "NodeDef": {"name": "bytes", "op": "bytes", "input": "repeated bytes", "attr": "repeated Attr"},
    "Attr": {"key": "bytes", "value": "AttrValue"},
    "AttrValue": {"s": "bytes", "i": "int64", "b": "bool", "list": "ListValue"},
    "ListValue": {"s": "repeated bytes", "i": "repeated int64"},
}
_SCALARS = {"bytes": _Field.TYPE_BYTES, "int64": _Field.TYPE_INT64, "bool": _Field.TYPE_BOOL}


@cache
def graphdef_class() -> type[Any]:
    """Build the message class at run time, so that no generated code is needed."""
    file = descriptor_pb2.FileDescriptorProto(name="graphdef.proto")
    for message_name, fields in _MESSAGES.items():
        message = file.message_type.add(name=message_name)
        for number, (name, declaration) in enumerate(fields.items(), 1):
            repeated, _, type_name = declaration.rpartition(" ")
            message.field.add(
                name=name,
                number=number,
                label=_Field.LABEL_REPEATED if repeated else _Field.LABEL_OPTIONAL,
                type=_SCALARS.get(type_name, _Field.TYPE_MESSAGE),
                type_name=None if type_name in _SCALARS else f".{type_name}",
            )
    # A pool of its own keeps clear of a real TensorFlow in the same process.
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("GraphDef"))
