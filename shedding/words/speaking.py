"""Working out a game's words, from states in which every unseen card has a stand-in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from shedding.compiler.emit.fragments import never
from shedding.ir import operations, typed
from shedding.ir.typed import Expr, Local
from shedding.ir.types import CARD, CARDS
from shedding.ir.walking import applies, operands
from shedding.language.checking.scope import Declarations
from shedding.language.linking.library import is_file
from shedding.language.linking.linked import Linked
from shedding.model import limits
from shedding.model.cards import NONE, CardId, Cards, Seat
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.model.sentences import Sentence, Stock, Value
from shedding.reference.values import Frame
from shedding.runtime.caches import Memo
from shedding.runtime.program import Program
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import ASKS, DECIDER, FUEL, State
from shedding.words.checking import WAITING, checked_words
from shedding.words.evaluating import Listed, Speaker, Worked
from shedding.words.lines import CheckedWords, Saying

_MOST_PARTS = 100_000
_YOUR_TURN = Stock("It is your turn.")
_ASKED = Stock("Choose {moves}.", moves="or")


class Told(NamedTuple):
    """`sentence` is None where the rules have none."""

    sentence: Sentence | None = None
    quiet: bool = False


class GameWords:
    """The words of bundled files are read when they are first wanted, so a host that only plays never pays for them."""

    _is_compiled = True

    def __init__(self, linked: Linked, declared: Declarations, program: Program) -> None:
        self.linked, self.program, self._declared = linked, program, declared
        if any(is_file(line.span.source.key) for line in linked.words_read):
            self.checked = checked_words(linked, declared)

    @cached_property
    def checked(self) -> CheckedWords:
        return checked_words(self.linked, self._declared)

    @cached_property
    def _evaluator(self) -> Speaker:
        return Speaker(Skeleton(self.checked.game))

    def on(self, program: Program) -> "GameWords":
        """The same words, for the same rules run by the interpreter."""
        twin = copy(self)
        vars(twin).update(program=program, _is_compiled=False)
        for compiled in ("_tests", "_texts"):
            vars(twin).pop(compiled, None)
        return twin

    def question(self, state: State, legal: Sequence[Move]) -> Sentence:
        return self.own_question(state, legal) or self._plain_question(state)

    def own_question(self, state: State, legal: Sequence[Move]) -> Sentence | None:
        """The rules' question for the seat that decides, if they have one."""
        me, ask = state[DECIDER], self.program.menu(state).ask
        if ask is None:
            return self.first(self._turn_questions, Listed(state, legal), me, {WAITING: 0}).sentence
        now = state[ASKS][0]
        given = {WAITING: sum(each.site == now.site and each.seats[:1] == (me,) for each in state[ASKS])}
        carried = dict(zip(ask.carried, now.values, strict=True))
        for answer, saying in self.questions_for(ask):
            names = given | {name.name: carried[name] for name in answer.given}
            if sentence := self.first([saying], state, me, names).sentence:
                return sentence
        return None

    @cached_property
    def _turn_questions(self) -> list[Saying]:
        return [saying for move, saying in self.checked.questions if move is None]

    def questions_for(self, ask: typed.CheckedAsk) -> list[tuple[typed.CheckedAnswer, Saying]]:
        """Two house rules may ask for one move, so each one's question is for its own ask, or for the game's."""
        rules, answers = self.linked.house_rules, {answer.move: answer for answer in ask.answers}
        return [
            (answers[move], saying)
            for move, saying in self.checked.questions
            if move in answers
            and (saying.span.source == ask.span.source or not {saying.span.source, ask.span.source} <= set(rules))
        ]

    def _plain_question(self, state: State) -> Sentence:
        answers = (rule for rule in self.program.menu(state).rules if rule not in self.program.any_time)
        names = [Value("move", rule.name) for rule in answers]
        return _ASKED(moves=names) if state[ASKS] else _YOUR_TURN()

    def move(self, move: typed.CheckedMove, values: Sequence[Any], before: State) -> Told:
        """`values` has NONE for each card that the reader did not see, in a tuple even if it is alone."""
        given = self._arguments(move, values, before)
        taken = (each.local.name for each in move.parameters if each.mode == "from")
        return self._of_cards(self.checked.moves.get(move.name, ()), before, before[DECIDER], given, taken)

    def _arguments(self, move: typed.CheckedMove, values: Sequence[Any], before: State) -> dict[str, Any]:
        given = dict(zip((each.local.name for each in move.parameters if each.source), values, strict=True))
        if ask := self.program.menu(before).ask:
            carried = dict(zip(ask.carried, before[ASKS][0].values, strict=True))
            given |= {name.name: carried[name] for each in ask.answers if each.move is move for name in each.given}
        return given

    def sources(self, move: typed.CheckedMove, values: Sequence[Any], before: State, me: Seat) -> list[str | None]:
        """For each choice, the key of the place that it takes cards from."""

        def key(source: Expr | None) -> str | None:
            match source:
                case typed.ZoneCards(zone, None | typed.Me()):
                    return self.program.zones[zone.name].key(me)
                case typed.ZoneCards(zone, typed.Expression() as index) | typed.PileCards(zone, index):
                    given, state = self._arguments(move, values, before), before[:]
                    state[FUEL] = limits.LIST_STEPS
                    frame = Frame(state, me, {each.local: given[each.local.name] for each in move.parameters})
                    return self.program.zones[zone.name].key(self._evaluator.value(index, frame))
            return None

        return [key(each.source) if each.mode == "from" else None for each in move.parameters if each.source]

    def transfer(self, source: str, target: str, cards: Cards, giver: Seat, taker: Seat, before: State) -> Told:
        given = {"cards": cards, "giver": giver, "taker": taker}
        return self._of_cards(self.checked.transfers.get((source, target), ()), before, NONE, given, ["cards"])

    def _of_cards(
        self, sayings: Iterable[Saying], state: State, me: Seat, given: Mapping[str, Any], cards: Iterable[str]
    ) -> Told:
        """A line that looks into cards is passed over for a reader who has not seen them."""
        unseen = [name for name in cards if not isinstance(given[name], int) and NONE in given[name]]
        if unseen:
            sayings = [each for each in sayings if self._looked_into[each].isdisjoint(unseen)]
        return self.first(sayings, state, me, given)

    @cached_property
    def _looked_into(self) -> Memo[Saying, set[str]]:
        return Memo(lambda each: {name for name, local in each.names.items() if _looks_into(each, local)}, _MOST_PARTS)

    def settled(self, define: typed.Definition) -> dict[CardId, Any]:
        """What a define of one card gives, for each card for which that does not depend on the play."""
        found = {}
        for card in dict.fromkeys(self.program.game.deck.pack):
            with suppress(_DependsOnPlay, RulesError):
                found[card] = self._evaluator.value(define.value, Frame(_NoPlay(), NONE, {define.parameters[0]: card}))
        return found

    def holds(self, saying: Saying, state: State, me: Seat) -> bool:
        return self._first([saying], state, me, {}) is not None

    def first(self, sayings: Iterable[Saying], state: State, me: Seat, given: Mapping[str, Any]) -> Told:
        return self._first(sayings, state, me, given) or Told()

    def _first(self, sayings: Iterable[Saying], state: State, me: Seat, given: Mapping[str, Any]) -> Told | None:
        tests = self._tests
        for saying in sayings:
            test = None if saying.test is None else tests[saying]
            if test is never:
                continue
            state[FUEL] = limits.LIST_STEPS
            values = [*map(given.__getitem__, saying.names)]
            try:
                if test is None or test(state, me, *values):
                    return Told(self._texts[saying](state, me, *values) if saying.text else None, saying.quiet)
            except RulesError:
                # A stored file's rules cannot be at fault for words that a later release has written.
                if is_file(saying.span.source.key):
                    raise
        return None

    @cached_property
    def _tests(self) -> Memo[Saying, Worked]:
        return self._worked(attrgetter("test"))

    @cached_property
    def _texts(self) -> Memo[Saying, Worked]:
        return self._worked(attrgetter("text"))

    def _worked(self, part: Callable[[Saying], Expr]) -> Memo[Saying, Worked]:
        """The rulebook's lines are said once, so it would not pay to compile them."""
        speaker, once = self._evaluator, {saying for _, saying in self.checked.descriptions}

        def work(saying: Saying) -> Worked:
            way = speaker.compiled if self._is_compiled and saying not in once else speaker.interpreted
            return way(part(saying), list(saying.names.values()))

        return Memo(work, _MOST_PARTS)


class _DependsOnPlay(Exception):
    pass


class _NoPlay(list[Any]):
    """A state of which only the fuel can be read."""

    def __init__(self) -> None:
        super().__init__([limits.PLAY_STEPS] * (FUEL + 1))

    def __getitem__(self, slot: Any) -> Any:
        if slot != FUEL:
            raise _DependsOnPlay
        return super().__getitem__(slot)

    def __iter__(self) -> Iterator[Any]:
        raise _DependsOnPlay


def always_applies(saying: Saying) -> bool:
    cards = (local for local in saying.names.values() if local.type in (CARD, CARDS))
    return saying.test is None and not any(_looks_into(saying, local) for local in cards)


def _looks_into(saying: Saying, cards: Local) -> bool:
    """Whether it does more with the cards than name or count them."""

    def is_it(expr: Expr) -> bool:
        return isinstance(expr, typed.LocalValue) and expr.local is cards

    def inside(expr: Expr) -> bool:
        if any(map(is_it, applies(expr, operations.COUNT) or ())):
            return False
        return is_it(expr) or any(map(inside, operands(expr)))

    pieces = [each for each in (saying.text.pieces if saying.text else ()) if not is_it(each)]
    return any(map(inside, filter(None, [*pieces, saying.test])))
