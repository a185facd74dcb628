"""From a line to requests."""

import json
import math
from collections import Counter
from typing import Any, NamedTuple, NoReturn

from shedding.adapters.rpc.errors import BadRequest, ErrorCode
from shedding.model.text import quoted

LONGEST_LINE = 40 * 1024 * 1024  # Written as JSON text, a save of 16 MiB can double.
LARGEST_BATCH = 10_000
_MOST_DIGITS = 600  # Python may be set to refuse a number of over 640.

RequestId = str | int | float | None


class Ambiguous(dict[str, Any]):
    """An object with a key twice. It is refused later, when the reply can carry its request's id."""

    repeated: str


class Request(NamedTuple):
    method: str
    params: dict[str, Any] | list[Any]
    wants_reply: bool


def parsed(line: str | bytes) -> Any:
    """Raises BadRequest."""
    if len(line) > LONGEST_LINE:
        message = f"This line is longer than {LONGEST_LINE // 2**20} MiB, which is the limit."
        raise BadRequest(ErrorCode.INVALID_REQUEST, message)
    try:
        found = _DECODER.decode((line if isinstance(line, str) else line.decode()).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        raise _unreadable(f"is not UTF-8, at byte {error.start + 1}") from None
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise _unreadable(f"is not JSON: {cause[0].lower()}{cause[1:]} at character {error.pos + 1}") from None
    except RecursionError:
        raise _unreadable("is nested too deeply") from None
    if isinstance(found, list) and not 1 <= len(found) <= LARGEST_BATCH:
        raise BadRequest(
            ErrorCode.INVALID_REQUEST, f"A batch holds 1 to {LARGEST_BATCH:,} requests, not {len(found):,}."
        )
    return found


def id_of(data: Any) -> RequestId:
    """None if it has none that can be sent back."""
    if not isinstance(data, dict) or (isinstance(data, Ambiguous) and data.repeated == "id"):
        return None
    found = data.get("id")
    return found if type(found) in (str, int) or (type(found) is float and math.isfinite(found)) else None


def request_of(data: Any) -> Request:
    """Raises BadRequest."""
    if not isinstance(data, dict):
        fault = "A request is an object, with `jsonrpc`, `method`, `params` and `id`."
    elif isinstance(data, Ambiguous):
        fault = f"The request has {quoted(data.repeated)} twice."
    elif data.get("jsonrpc") != "2.0":
        fault = 'The request needs `"jsonrpc": "2.0"`.'
    elif not isinstance(data.get("method"), str):
        fault = "The request needs a `method`, as text."
    elif data.get("id") is not None and id_of(data) is None:
        fault = "`id` must be text, null, or a number that is not huge."
    elif not isinstance(params := data.get("params", {}), dict | list):
        fault = "`params` must be an object, or be left out."
    else:
        return Request(data["method"], params, "id" in data)
    raise BadRequest(ErrorCode.INVALID_REQUEST, fault)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        found, counts = Ambiguous(found), Counter(key for key, _ in pairs)
        found.repeated = "id" if counts["id"] > 1 else counts.most_common(1)[0][0]
    return found


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= _MOST_DIGITS else math.inf


def _constant(word: str) -> NoReturn:
    raise _unreadable(f"is not JSON, which has no `{word}`")


def _unreadable(cause: str) -> BadRequest:
    return BadRequest(ErrorCode.PARSE_ERROR, f"This line {cause}.")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant)
