"""Playing the same moves from the same position under two rule sets, to find where they part."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from shedding.engine.internals import begun, played, program_of, resolve, rule_of
from shedding.engine.rules import Rules
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.runtime.program import Program
from shedding.runtime.records import Record
from shedding.runtime.state import ASKS, DECIDER, FUEL, NEXT, State
from shedding.validate.interruptions import interruptions, without_maker
from shedding.validate.looking import cards_of, spelling
from shedding.validate.situations.effects import Differences
from shedding.validate.situations.lines import Decision, Parting, PlayedLine, Side
from shedding.validate.situations.sketches import Sketch, changed_variables

_MOVES_DOUBTED = 3
_FEW_MOVES = 8  # spelling out more takes longer than reading the text
_STEPS_A_MOVE = 1_000


class Contrast:
    """The two rule sets have one deck. A fault under either ends a line, since `check` is there to report it."""

    def __init__(self, ours: Rules, theirs: Rules, new_cards: frozenset[int] = frozenset()) -> None:
        """Their side has the `new_cards` only so that any position suits it, and may not play them."""
        self._new_cards = new_cards
        self.ours, self.theirs = program_of(ours), program_of(theirs)
        self.differences = Differences(self.ours, self.theirs)
        self.work = 0  # roughly, the moves made
        self.fault: RulesError | None = None
        theirs_asked = {(ask.span.source.key, ask.span.start) for ask in self.theirs.game.asks}
        self._own_asks = {
            ask for ask in self.ours.game.asks if (ask.span.source.key, ask.span.start) not in theirs_asked
        }
        self.own_variables = {each.name for each in self.ours.variables} - {each.name for each in self.theirs.variables}

    def start(self, sketch: Sketch) -> PlayedLine | None:
        self.work += 3
        try:
            return PlayedLine(sketch, self._begun(self.ours, sketch), self._begun(self.theirs, sketch))
        except RulesError as error:
            self._note(error)
            return None

    def _note(self, error: RulesError) -> None:
        """A corner may be past the limits though play never is."""
        if error.diagnostics[0].code == "limit":
            self.work += limits.PLAY_STEPS // _STEPS_A_MOVE
        else:
            self.fault = self.fault or error

    def _begun(self, program: Program, sketch: Sketch) -> Side:
        log: list[Record] = []
        return self._side(*begun(program, sketch.opening(program), log), log)

    def _played(self, program: Program, side: Side, move: Move) -> Side:
        log: list[Record] = []
        return self._side(*played(program, side.state, move, False, log), log)

    def _side(self, state: State, legal: tuple[Move, ...], log: list[Record]) -> Side:
        self.work += 1 + len(legal) // 12 + (limits.LIST_STEPS - state[FUEL] if legal else 0) // _STEPS_A_MOVE
        said = tuple(record.text for record in log if record.kind == "say")
        return Side(state, legal, said, len(said))

    def is_asking(self, line: PlayedLine) -> bool:
        """Whether our side waits for an answer that theirs knows nothing of."""
        return bool(line.ours.legal) and self.ours.menu(line.ours.state).ask in self._own_asks

    def after(self, line: PlayedLine, move: Move) -> PlayedLine | None:
        """None unless both sides can make it, or ours is asking."""
        try:
            ours = self._played(self.ours, line.ours, move)
            if self.is_asking(line):
                ours = ours._replace(said=line.ours.said + ours.said)
                return evolve(line, ours=ours, steps=(*line.steps, Decision(line.ours.state, move, True)))
            if (twin := self._theirs(line, str(move))) is None:
                return None
            theirs = self._played(self.theirs, line.theirs, twin)
        except RulesError as error:
            self._note(error)
            return None
        return PlayedLine(line.sketch, ours, theirs, (*line.steps, Decision(line.ours.state, move)))

    def _theirs(self, line: PlayedLine, text: str) -> Move | None:
        move = legal_move(self.theirs, line.theirs, text)
        return None if move is None or self._is_new(move) else move

    def _is_new(self, move: Move) -> bool:
        return bool(self._new_cards) and not self._new_cards.isdisjoint(cards_of(move))

    def replayed(self, sketch: Sketch, moves: list[str]) -> PlayedLine | None:
        """None if a move is refused, or if the two sides part before the end."""
        line = self.start(sketch)
        for text in moves:
            if line is None or (not self.is_asking(line) and self.has_parted(line)):
                return None
            move = legal_move(self.ours, line.ours, text)
            line = self.after(line, move) if move else None
        return None if line is None or self.is_asking(line) else line

    def has_parted(self, line: PlayedLine) -> bool:
        """Whether the two can no longer make the same moves to the same end."""
        return any(effect[0] != "says" for effect in self.differences.outcomes(line))

    def is_pending(self, line: PlayedLine) -> bool:
        """Whether something has changed that may yet show."""
        ours, theirs = changed_variables(self.ours, line.ours.state), changed_variables(self.theirs, line.theirs.state)
        kept = {spot: value for spot, value in line.sketch.variables.items() if spot[0] in self.own_variables}
        return bool(line.ours.legal) and (
            ours != theirs | kept or line.ours.state[NEXT] != line.theirs.state[NEXT] or bool(line.ours.state[ASKS])
        )

    def partings(self, line: PlayedLine) -> Iterator[Parting]:
        """One for what has happened differently; failing that, one for each kind of move that only one side allows."""
        if effects := self.differences.happenings(line):
            yield Parting(line, effects)
        if self.has_parted(line):
            return
        doubted = [
            *self._only(line.ours, self.ours, line.theirs, self.theirs),
            *self._only(line.theirs, self.theirs, line.ours, self.ours),
            *self._only_outside_the_turn(line),
        ]
        partings = [each for move in doubted if (each := self.parting(line, str(move)))]
        yield from partings
        if not (partings or effects) and (looks := self.differences.looks(line)):
            yield Parting(line, looks)

    def parting(self, line: PlayedLine, tried: str | None) -> Parting | None:
        """None where the two agree, or where a move is tried after they have parted."""
        if tried is None:
            effects = self.differences.happenings(line) or self.differences.looks(line)
            return Parting(line, effects) if effects else None
        if self.has_parted(line):
            return None
        ours, theirs = legal_move(self.ours, line.ours, tried), self._theirs(line, tried)
        if theirs and not ours:
            return Parting(line, frozenset([("forbids", theirs.name)]), theirs)
        if theirs or not ours:
            return None
        try:
            after = self._played(self.ours, line.ours, ours)
        except RulesError as error:
            self._note(error)
            return None
        return Parting(
            line, frozenset([("allows", ours.name), *self.differences.sequel(line.ours.state, after)]), ours, after
        )

    def _only(self, side: Side, program: Program, other: Side, others: Program) -> Iterator[Move]:
        """A few of each name that the other side does not list. Where suits never matter, it lists only one of each."""
        listed = {spelling(others, move, others.any_suits) for move in other.legal if not self._is_new(move)}
        by_name: dict[str, list[Move]] = {}
        for move in side.legal:
            if spelling(program, move, others.any_suits) not in listed:
                by_name.setdefault(rule_of(move).name, []).append(move)
        for moves in by_name.values():
            yield from dict.fromkeys(
                moves[number * (len(moves) - 1) // (_MOVES_DOUBTED - 1)] for number in range(_MOVES_DOUBTED)
            )

    def _only_outside_the_turn(self, line: PlayedLine) -> Iterable[Move]:
        """One of each name that our side alone allows, unless the player to move could make it too."""
        if not (ours := interruptions(self.ours, line.ours.state)):
            return ()
        theirs = set(map(str, interruptions(self.theirs, line.theirs.state)))
        listed = {rule_of(move).name for move in line.ours.legal}
        return {move.name: move for move in ours[::-1] if move.name not in listed and str(move) not in theirs}.values()


def legal_move(program: Program, side: Side, text: str) -> Move | None:
    """The move with this text, if the side allows it."""
    listed = next((move for move in side.legal[:_FEW_MOVES] if str(move) == text), None)
    if listed or side.state[DECIDER] == NONE:
        return listed
    if without_maker(text) != text:
        return next((move for move in interruptions(program, side.state) if str(move) == text), None)
    move = resolve(program, side.state, text)
    return move if isinstance(move, Move) else None
