"""All that the interpreter worked out for one move, as a tree."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from attrs import Factory, define

from shedding.engine.notation import resolve
from shedding.engine.rounds import Opening, unlisted_start, working_copy
from shedding.ir import typed
from shedding.model.cards import Seat
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import RulesError
from shedding.model.moves import Refusal
from shedding.reference.interpreter import interpreted
from shedding.reference.values import Evaluator, Frame
from shedding.reference.watching import Watched, Watcher
from shedding.runtime.program import Program
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import State


@define(eq=False)
class Visit:
    node: Watched
    me: Seat
    inner: list["Visit"] = Factory(list)
    outcome: Any = None  # for a dropped trigger, whether its condition held
    finished: bool = False
    dropped: bool = False
    unknown: bool = False  # it depends on what the reader cannot see

    def walk(self) -> Iterator["Visit"]:
        waiting = [self]
        while waiting:
            yield (visit := waiting.pop())
            waiting += reversed(visit.inner)


@define
class Recording:
    visits: list[Visit] = Factory(list)
    refusal: Refusal | None = None
    fault: Diagnostic | None = None
    stopped_at: Visit | None = None  # the first step whose course the reader cannot know

    def walk(self) -> Iterator[Visit]:
        return (each for visit in self.visits for each in visit.walk())


class Stop(Exception):
    pass


def guard_of(trigger: typed.CheckedTrigger) -> typed.Branch | None:
    """The `if` in a trigger's first line."""
    first = trigger.body[0] if trigger.body else None
    return first if isinstance(first, typed.Branch) and first.span == trigger.span else None


class Recorder(Watcher):
    def __init__(self, compiled: Program) -> None:
        self.program, self._unwatched = interpreted(compiled, self), Evaluator(Skeleton(compiled.game))
        self._recording, self._open = Recording(), list[Visit]()

    def move(self, state: State, text: str) -> Recording:
        def run() -> None:
            found = resolve(self.program, state, text)
            if isinstance(found, Refusal):
                self._recording.refusal = found
            else:
                found._rule.play(working_copy(state), found._values)

        return self._recorded(run)

    def start(self, opening: Opening) -> Recording:
        return self._recorded(lambda: unlisted_start(self.program, opening))

    def listing(self, state: State, seat: Seat) -> Recording:
        return self._recorded(lambda: self.program.menu(state).listing(working_copy(state), seat))

    def _recorded(self, run: Callable[[], object]) -> Recording:
        recording = self._recording = Recording()
        self._open = []
        try:
            with suppress(Stop):
                run()
        except RulesError as error:
            recording.fault = error.diagnostics[0]
        return recording

    def entered(self, node: Watched, frame: Frame) -> None:
        self._open.append(self._noted(Visit(node, frame.me)))

    def left(self, node: Watched, frame: Frame, outcome: Any) -> None:
        visit = self._open.pop()
        visit.outcome, visit.finished = outcome, True

    def dropped(self, triggers: Sequence[typed.CheckedTrigger], frame: Frame) -> None:
        for trigger in triggers:
            self._noted(Visit(trigger, frame.me, [], self._would_run(trigger, frame), True, dropped=True))

    def _would_run(self, trigger: typed.CheckedTrigger, frame: Frame) -> bool:
        guard = guard_of(trigger)
        with suppress(RulesError):
            return not guard or bool(self._unwatched.value(guard.test, frame._replace(state=working_copy(frame.state))))
        return False

    def _noted(self, visit: Visit) -> Visit:
        (self._open[-1].inner if self._open else self._recording.visits).append(visit)
        return visit
