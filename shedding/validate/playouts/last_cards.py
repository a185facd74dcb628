"""Triggers that a last card escapes, although they would have changed who goes out, or the result."""

from collections.abc import Iterator, Sequence
from random import Random

from shedding.engine.internals import begun, linked_of, on_the_interpreter, program_of, rule_of, values_of, working_copy
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.reference.statements import Performer
from shedding.reference.values import Evaluator, Frame
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import ASKS, DECIDER, RAISED, RESULT, STILL_IN, State
from shedding.validate.choosing import picked, spread
from shedding.validate.looking import cards_of
from shedding.validate.properties import Arrival
from shedding.validate.situations.corners import Corners
from shedding.validate.situations.sketches import Sketch

_POSITIONS, _MOVES_A_POSITION = 80, 3


def missed_last_cards(rules: Rules, arrivals: Sequence[Arrival]) -> Iterator[Diagnostic]:
    program, own = program_of(rules), linked_of(rules).own_files
    waiting = {each.span for move in program.game.moves for each in move.triggers if each.span.source in own}
    rehearsal = _Rehearsal(rules)
    for state, move in _last_moves(rules, arrivals) if waiting else ():
        checked = rule_of(move).checked
        for trigger in (each for each in checked.triggers if each.span in waiting) if checked else ():
            if change := rehearsal.change(state, move, trigger):
                waiting.remove(trigger.span)
                yield _escape(trigger, move, change)
        if not waiting:
            return


def _escape(trigger: typed.CheckedTrigger, move: Move, change: str) -> Diagnostic:
    message = (
        "A last card escapes this trigger, since players go out and the round ends before triggers run. "
        f"When the last move is `{move}`, running it first {change}."
    )
    help = (
        f"To cover a last card, act in `amend {move.name} {{ ... }}`, or refuse the move with `require`. "
        'If it should escape, add `intended misses-last-card "Why."`.'
    )
    subjects = (trigger.name.rpartition(".")[2],)
    return diagnose("misses-last-card", message, trigger.span.heading, help, "warning", subjects=subjects)


def _last_moves(rules: Rules, arrivals: Sequence[Arrival]) -> Iterator[tuple[State, Move]]:
    """Those that ended rounds in play; then moves from play, or of special cards, made with nothing else in hand."""
    program, chance = program_of(rules), Random(0)
    turns = [
        (each.before, each.move, each.state)
        for each in arrivals
        if each.before and each.move and not each.before[ASKS] and rule_of(each.move).by is None
    ]
    yield from (
        (before, move) for before, move, after in spread([each for each in turns if each[2][RESULT]], _POSITIONS)
    )
    has_stock = any(program.flow.zones[0].cards(before, 0) for before, _, _ in turns[:50])
    corners = Corners(program, linked_of(rules).own_files, has_stock)
    for number, (before, move, _) in enumerate(spread([each for each in turns if cards_of(each[1])], 2 * _POSITIONS)):
        sketch, cards = Sketch.of(program, before), cards_of(move)
        if number % 2 and corners.keys:
            cards = sorted(picked(corners.keys, chance), key=lambda _: chance.random())[
                : picked((1, len(cards), 4), chance)
            ]
        sketch = corners.left_with(sketch, sketch.to_move, cards)
        if number % 4 > 1:
            sketch = corners.empty_stock(sketch, chance)
        try:
            state, legal = begun(program, sketch.opening(program))
        except RulesError:
            continue
        whole = [each for each in legal if len(cards_of(each)) == len(cards) and not state[ASKS]]
        yield from ((state, each) for each in whole[:_MOVES_A_POSITION])


class _Rehearsal:
    """Makes a move with one of its triggers brought forward, to before the round settles."""

    def __init__(self, rules: Rules) -> None:
        self._program = program = program_of(on_the_interpreter(rules))
        self._performer = Performer(Evaluator(Skeleton(program.game)), [menu.ask for menu in program.asks if menu.ask])
        self._performer.program = program

    def change(self, state: State, move: Move, trigger: typed.CheckedTrigger) -> str:
        me = state[DECIDER]
        try:
            plain = self._made(state, move, ())
            if me in plain[STILL_IN] and not plain[RESULT]:
                return ""
            early = self._made(state, move, trigger.body)
        except RulesError:
            return ""
        if me in early[STILL_IN] and me not in plain[STILL_IN]:
            return "would keep its player from going out"
        if plain[RESULT] and not early[RESULT]:
            return "would keep the round going"
        if plain[RESULT] and (plain[RESULT].scores, plain[RESULT].places) != (
            early[RESULT].scores,
            early[RESULT].places,
        ):
            return f"would give the scores {list(early[RESULT].scores)}, not {list(plain[RESULT].scores)}"
        return ""

    def _made(self, before: State, move: Move, trigger: typed.Body) -> State:
        checked, flow, state = rule_of(move).checked, self._program.flow, working_copy(before)
        assert checked is not None
        chosen = (each.local for each in checked.parameters if each.source)
        frame = Frame(state, before[DECIDER], dict(zip(chosen, values_of(move), strict=True)))
        self._performer.run(checked.body, frame)
        state[RAISED] = ()
        self._performer.run(trigger, frame)
        raised, state[RAISED] = state[RAISED], ()
        # What must happen, does: each question is declined if it may be, and otherwise gets its first answer.
        for waiting in raised:
            ask = flow.asks[waiting.site]
            if not waiting.seats or (ask.holds and not ask.holds(state, waiting)):
                continue
            if ask.afterwards and ask.may_decline:
                ask.afterwards(state, waiting)
            elif not ask.offer:
                state[ASKS], state[DECIDER] = (waiting,), waiting.seats[0]
                while answers := self._program.menu(state).listing(state, state[DECIDER]):
                    is_last = not ask.at_once or len(state[ASKS][0].seats) == 1
                    rule_of(answers[0]).play(state, values_of(answers[0]))
                    if is_last or not state[ASKS]:
                        return state
                state[ASKS] = ()
        if flow.settle(state):
            flow.advance(state)
        return state
