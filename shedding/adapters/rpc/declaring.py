"""A method is a function. Its signature and docstring give its dispatch, its validation and its published description.

    @method(ErrorCode.REFUSED)
    def signal(hall: Hall, table: TableId, name: Annotated[str, "The move's name."]) -> TableStatus:
        '''Make one of the rules' host moves.'''

Two parameters are the server's to fill in: `hall`, and `progress`, which is a function if the request asks, or None.
`**keywords: Unpack[SomeTypedDict]` stands for that dict's members.
"""

from collections.abc import Callable
from inspect import Parameter, getdoc, signature
from typing import Any, NamedTuple, get_args, get_type_hints

from shedding.adapters.rpc.errors import ErrorCode
from shedding.adapters.rpc.schemas import Components, JsonSchema, record

_PROGRESS = {"type": "boolean", "default": False, "description": "Send `progress` notifications before the reply."}
_OF_ANY_GAME = (ErrorCode.FAULTY_RULES, ErrorCode.UNKNOWN_TABLE, ErrorCode.WRONG_CALL)


class Method(NamedTuple):
    name: str
    function: Callable[..., Any]
    errors: tuple[ErrorCode, ...]


def method(*errors: ErrorCode, name: str | None = None) -> Callable[[Callable[..., Any]], Method]:
    """`errors` need not name those that any call with a `table` or a `game` may meet."""
    return lambda function: Method(name or function.__name__, function, errors)


class Endpoint:
    """A method with its schemas worked out."""

    def __init__(self, declared: Method, components: Components) -> None:
        self.name, self.function = declared.name, declared.function
        self.summary, _, self.description = (getdoc(self.function) or "").partition("\n\n")
        hints, given = get_type_hints(self.function, include_extras=True), signature(self.function).parameters
        self.takes_hall, self.takes_progress = "hall" in given, "progress" in given
        self.result = components.schema(hints["return"])
        self.errors = sorted({*declared.errors, *(_OF_ANY_GAME if given.keys() & {"table", "game"} else ())})
        members: dict[str, JsonSchema] = {}
        required: list[str] = []
        for name, each in given.items():
            if each.kind == Parameter.VAR_KEYWORD:
                group = components.members(get_args(hints[name])[0])
                members |= group["properties"]
                required += group["required"]
            elif name == "progress":
                members[name] = _PROGRESS
            elif name != "hall":
                members[name] = components.schema(hints[name]) | _default(each.default)
                required += [name] if each.default is Parameter.empty else []
        self.parameters = record(members, required)


def _default(value: object) -> JsonSchema:
    return {"default": value} if isinstance(value, int | str) else {}
