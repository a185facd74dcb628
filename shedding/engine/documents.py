"""Reading JSON that may come from a stranger."""

import json
from typing import Any, TypeVar

from shedding.model.text import quoted

_Value = TypeVar("_Value")
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


class Damaged(ValueError):
    """Says what is wrong and where. The caller turns it into its own kind of error."""


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Damaged(f"the key {quoted(key)} appears twice")
        found[key] = value
    return found


def _whole(text: str) -> float | int:
    """Some programs write 3 back as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def parsed(text: str | bytes) -> Any:
    try:
        text = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole)
    except Damaged:
        raise
    except json.JSONDecodeError as error:
        raise Damaged(f"it is not JSON: {error.msg.lower()} at line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError:
        raise Damaged("its encoding is not UTF-8 or UTF-16") from None
    except (RecursionError, ValueError):
        raise Damaged("it is nested too deeply, or holds too long a number") from None


def typed(value: object, kind: type[_Value], where: str) -> _Value:
    if type(value) is not kind:
        raise Damaged(f"{where} must be {_KINDS[kind]}")
    return value


def member(data: dict[str, Any], key: str, kind: type[_Value], inside: str = "") -> _Value:
    if key not in data:
        raise Damaged(f"`{inside}{key}` is missing")
    return typed(data[key], kind, f"`{inside}{key}`")


def optional(data: dict[str, Any], key: str, kind: type[_Value], inside: str = "") -> _Value | None:
    """A member that must be there, but may be null."""
    return None if data.get(key, 0) is None else member(data, key, kind, inside)


def items(data: dict[str, Any], key: str, kind: type[_Value], inside: str = "") -> list[_Value]:
    found = member(data, key, list, inside)
    for index, each in enumerate(found):
        if type(each) is not kind:
            typed(each, kind, f"`{inside}{key}[{index}]`")
    return found


def texts_by_name(data: dict[str, Any], key: str, inside: str = "") -> dict[str, str]:
    return {
        name: typed(text, str, f"{quoted(name)} in `{inside}{key}`")
        for name, text in member(data, key, dict, inside).items()
    }
