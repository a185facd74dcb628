"""Which files' conditions held during some moves, whether or not anything came of it."""

from collections.abc import Iterator
from typing import NamedTuple

from shedding.engine.internals import Recorder, Recording, Visit
from shedding.ir import typed
from shedding.ir.walking import subexpressions
from shedding.model.diagnostics import Source, Span
from shedding.runtime.program import Program
from shedding.validate.situations.lines import Parting


class Firing(NamedTuple):
    span: Span
    what: str  # held, as a clause
    was_dropped: bool = False
    permits: bool = False  # it is a hook that says yes


class Firings:
    def __init__(self, program: Program) -> None:
        self._program, self._recorder = program, Recorder(program)

    def of(self, parting: Parting) -> dict[Source, Firing]:
        """The first for each file. For a move that both sides refuse, only what would have allowed it counts."""
        line, recorder, is_refused = parting.line, self._recorder, parting.tried and not parting.effects
        moves = [(before, str(move)) for before, move in parting.moves]
        recordings = [recorder.move(*each) for each in (moves[-1:] if is_refused else moves)]
        recordings += [] if moves else [recorder.start(line.sketch.opening(self._program))]
        found: dict[Source, Firing] = {}
        for firing in (each for recording in recordings for each in self._in(recording)):
            if firing.permits or not is_refused:
                found.setdefault(firing.span.source, firing)
        return found

    def _in(self, recording: Recording) -> Iterator[Firing]:
        for visit in recording.walk():
            match node := visit.node:
                case typed.CheckedTrigger() if visit.dropped and visit.outcome:
                    yield Firing(node.span, f"`{node.span.heading.text}` applies", was_dropped=True)
                case typed.Branch(test) if visit.inner and visit.inner[0].outcome:
                    yield Firing(node.span, f"`{' '.join(test.span.text.split())}` holds")
                case typed.Requirement() if visit.finished and not visit.outcome:
                    yield Firing(node.span, f"`{node.name}` refuses the move")
                case typed.CheckedAnswer(move):
                    yield from [Firing(move.span, f"`{move.name}` is asked for")] if move.asked else []
                case typed.DefineCall(define) if visit.finished and self._changes_value(visit, define):
                    phrase = self._program.names.phrase
                    pairs = zip(visit.inner[1:], define.parameters, strict=False)
                    arguments = ", ".join(phrase(each.outcome, local.type) for each, local in pairs)
                    call = define.name.rpartition(".base_")[2] + (f"({arguments})" if arguments else "")
                    # A plain switch says yes beside every refusal, so that is no near miss.
                    permits = visit.outcome is True and not isinstance(define.value, typed.Const)
                    yield Firing(define.span, f"`{call}` is {phrase(visit.outcome, node.type)}", permits=permits)

    def _changes_value(self, call: Visit, define: typed.Definition) -> bool:
        """Whether a wrap gives other than its `base`, or a replacement gives something."""
        if not define.span.text.lower().startswith("wrap"):
            return (
                bool(call.outcome)
                and "." not in define.name.replace(".base_", "")
                and (define.parameters != () or call.outcome is True)
            )
        bases = [
            each
            for each in subexpressions(define.value)
            if each.span.text.lower().startswith("base") and isinstance(each, typed.DefineCall)
        ]
        return all(each.outcome != call.outcome for each in call.inner[-1].walk() if each.node in bases)
