"""JSON Schemas, from type annotations.

A `TypedDict` becomes a component under its own name, less any final "Data". In `Annotated`, a text is a description.
"""

from collections.abc import Mapping, Sequence
from inspect import cleandoc
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

JsonSchema = dict[str, Any]
REFERENCE = "#/components/schemas/"
JSON_TYPES = {NoneType: "null", bool: "boolean", int: "integer", float: "number", str: "string"}


class Minimum(NamedTuple):
    value: int


class Components:
    def __init__(self) -> None:
        self.schemas: dict[str, JsonSchema] = {}
        self._classes: dict[str, type] = {}

    def schema(self, kind: Any) -> JsonSchema:
        origin, inner = get_origin(kind), get_args(kind)
        if kind is Any:
            return {}
        if origin is Annotated:
            return self._annotated(*inner)
        if origin is Literal:
            return {"type": JSON_TYPES[type(inner[0])], "enum": list(inner)}
        if origin in (Union, UnionType):
            return _either([self.schema(each) for each in inner])
        if origin in (list, Sequence):
            return {"type": "array", "items": self.schema(inner[0])}
        if origin in (dict, Mapping) and inner[0] is str:
            return {"type": "object", "additionalProperties": self.schema(inner[1]) or True}
        if is_typeddict(kind):
            return self._component(kind)
        if kind not in JSON_TYPES:
            raise TypeError(f"{kind!r} has no JSON Schema.")
        return {"type": JSON_TYPES[kind]}

    def members(self, kind: Any) -> JsonSchema:
        """A `TypedDict`'s own schema, in place of a reference to it."""
        hints = {name: _unwrapped(each) for name, each in get_type_hints(kind, include_extras=True).items()}
        return record(
            {name: self.schema(each) for name, each in hints.items()},
            [name for name in hints if name in kind.__required_keys__],
        )

    def _annotated(self, kind: Any, *notes: object) -> JsonSchema:
        schema = self.schema(kind)
        for note in notes:
            schema |= {"minimum": note.value} if isinstance(note, Minimum) else {"description": note}
        return schema

    def _component(self, kind: type) -> JsonSchema:
        name = kind.__name__.removesuffix("Data")
        if name not in self._classes:
            self._classes[name] = kind  # First, since it may hold itself.
            about = {"description": cleandoc(kind.__doc__)} if kind.__doc__ else {}
            self.schemas[name] = {"title": name, **about, **self.members(kind)}
        elif self._classes[name] is not kind:
            raise TypeError(f"Two schemas are called {name}.")
        return {"$ref": REFERENCE + name}


def record(members: dict[str, JsonSchema], required: list[str]) -> JsonSchema:
    return {"type": "object", "properties": members, "required": required, "additionalProperties": False}


def _unwrapped(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) in (Required, NotRequired) else kind


def _either(choices: list[JsonSchema]) -> JsonSchema:
    if all(each.keys() == {"type"} for each in choices):
        return {"type": [each["type"] for each in choices]}
    return {"anyOf": choices}
