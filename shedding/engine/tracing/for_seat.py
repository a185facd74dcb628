"""A trace that is fit to show at a table."""

from shedding.engine.objects import View
from shedding.engine.tracing import traced
from shedding.model.moves import Move
from shedding.model.traces import Trace


def trace_as_seen(view: View, move: Move | str) -> Trace:
    """Like `Game.trace`, from nothing but the view of the seat that decides."""
    return traced(view._program, view.sample(0)._state, move, view.seat)
