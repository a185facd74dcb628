"""Notes on the variables in a view."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from shedding.engine.values import exported
from shedding.engine.view import View
from shedding.ir.types import Type
from shedding.narration.wording import spoken, suit_name, who, word


@frozen
class Note:
    """One value of a variable. `seat` is None where the variable is the whole table's."""

    seat: int | None
    name: str
    value: Any
    text: str
    names_a_seat: bool
    changed: bool
    public_or_own: bool


def variable_notes(view: View) -> Iterator[Note]:
    """There are none once the round is over."""
    program, values = view.rules._program, view.variables
    for variable in program.variables:
        if variable.name not in values or view.result:
            continue
        first, name = exported(variable.initial, variable.type, program.names), spoken(variable.name)
        by_seat = dict(enumerate(values[variable.name])) if variable.per_player else {None: values[variable.name]}
        for seat, value in by_seat.items():
            yield Note(
                seat,
                name,
                value,
                text=name if value is True else f"{name}: {_value(value, variable.type, view)}",
                names_a_seat=variable.type.kind == "player",
                changed=value != first,
                public_or_own=variable.visibility == "public" or seat == view.seat,
            )


def _value(value: Any, kind: Type, view: View) -> str:
    if kind.item is not None:
        return " ".join(_value(item, kind.item, view) for item in value or ()) or "none"
    if value is None:
        return "none"
    if kind.kind == "player":
        return who(value, view.seat).lower()
    return suit_name(view.rules, value) if kind.kind == "suit" else word(value)
