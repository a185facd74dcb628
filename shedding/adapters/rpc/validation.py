"""Holding parameters to their schemas.

It knows only the keywords that `schemas.py` writes, and it needs no package, so that it also runs in a browser.
"""

import json
from collections.abc import Mapping
from typing import Any

from shedding.adapters.rpc.errors import BadRequest, ErrorCode
from shedding.adapters.rpc.parsing import Ambiguous
from shedding.adapters.rpc.schemas import JSON_TYPES, REFERENCE, JsonSchema
from shedding.model.text import listing, quoted, suggestion

_TYPES = JSON_TYPES | {list: "array", dict: "object", Ambiguous: "object"}
_SPOKEN = {
    "null": "null",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "array": "a list",
    "object": "an object",
}
_TOO_LARGE = 10**100  # A seed may have 100 digits.
_EXACT = 2**53


class Validator:
    def __init__(self, components: Mapping[str, JsonSchema]) -> None:
        self._components = components

    def parameters(self, given: dict[str, Any], schema: JsonSchema) -> dict[str, Any]:
        """As given, but with 3 for 3.0, which is all that some languages can write. Raises BadRequest."""
        try:
            return self._object(given, schema, "")
        except RecursionError:
            raise _invalid("The parameters are nested too deeply.") from None

    def _checked(self, value: Any, schema: JsonSchema, path: str) -> Any:
        if type(value) is float and value.is_integer() and abs(value) < _EXACT:
            value = int(value)
        kind = _TYPES[type(value)]
        if kind in ("integer", "number") and abs(value) >= (_TOO_LARGE if kind == "integer" else _EXACT):
            raise _invalid(f"`{path}` is too large a number.")
        choices = self._choices(schema)
        fitting = [each for each in choices if _allows(each, kind)]
        if not fitting:
            wanted = listing(dict.fromkeys(_SPOKEN[name] for each in choices for name in _types(each)))
            raise _invalid(f"`{path}` must be {wanted}, not {_shown(value, kind)}.")
        if len(fitting) > 1 and kind == "object":
            fitting.sort(key=lambda each: -len(value.keys() & each.get("properties", ())))
        failures = []
        for each in fitting:
            try:
                return self._of_its_kind(value, kind, each, path)
            except BadRequest as failure:
                failures.append(failure)
        raise failures[0]

    def _choices(self, schema: JsonSchema) -> list[JsonSchema]:
        if "anyOf" in schema:
            return [choice for each in schema["anyOf"] for choice in self._choices(each)]
        return [self._components[schema["$ref"].removeprefix(REFERENCE)] if "$ref" in schema else schema]

    def _of_its_kind(self, value: Any, kind: str, schema: JsonSchema, path: str) -> Any:
        if kind == "object":
            return self._object(value, schema, path)
        if kind == "array":
            return [self._checked(item, schema.get("items", {}), f"{path}[{at}]") for at, item in enumerate(value)]
        if kind == "string":
            _check_text(value, path)
        if "enum" in schema and value not in schema["enum"]:
            raise _invalid(f"`{path}` must be {listing(map(quoted, schema['enum']))}, not {quoted(value)}.")
        if "minimum" in schema and value < schema["minimum"]:
            raise _invalid(f"`{path}` must be at least {schema['minimum']}, not {quoted(value)}.")
        return value

    def _object(self, given: dict[str, Any], schema: JsonSchema, path: str) -> dict[str, Any]:
        members, others = schema.get("properties", {}), schema.get("additionalProperties", True)
        inside, found = f"{path}." if path else "", {}
        if isinstance(given, Ambiguous):
            raise _invalid(f"{quoted(inside + given.repeated)} is given twice.")
        for name, value in given.items():
            if name in members:
                found[name] = self._checked(value, members[name], inside + name)
            elif others is False:
                known = suggestion(name[:100], members) or f"It takes {listing(map(quoted, members), 'and', 20)}."
                owner = f"`{path}` has no member" if path else "This method has no parameter"
                raise _invalid(f"{owner} {quoted(name)}. {known if members else 'It takes none.'}")
            else:
                _check_text(name, path)
                found[name] = self._checked(value, {} if others is True else others, inside + quoted(name).strip("`"))
        for name in schema.get("required", ()):
            if name not in given:
                raise _invalid(f"`{inside}{name}` is missing.")
        return found


def _types(schema: JsonSchema) -> list[str]:
    names = schema.get("type") or list(_SPOKEN)
    return [names] if isinstance(names, str) else names


def _allows(schema: JsonSchema, kind: str) -> bool:
    names = _types(schema)
    return kind in names or (kind == "integer" and "number" in names)


def _shown(value: Any, kind: str) -> str:
    if kind == "string":
        return f"the text {quoted(value)}"
    return _SPOKEN[kind] if kind in ("array", "object") else json.dumps(value)


def _check_text(text: str, path: str) -> None:
    try:
        if not text.isascii():
            text.encode()
    except UnicodeEncodeError:
        raise _invalid(f"`{path}` holds half of a surrogate pair, which is no character.") from None


def _invalid(message: str) -> BadRequest:
    return BadRequest(ErrorCode.INVALID_PARAMS, message)
