"""A sentence for each event of a step, from what one seat saw of it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from shedding.ir.types import CARDS
from shedding.model.cards import NONE, Cards, Seat
from shedding.model.events import EventWords
from shedding.model.readings import less
from shedding.model.sentences import UNSEEN_CARD, Sentence, Stock, Value, as_sentence
from shedding.runtime.program import MoveRule
from shedding.runtime.records import NOT_EVENTS, Record
from shedding.runtime.state import DECIDER, TEAMS, State
from shedding.words.speaking import GameWords

THE_ZONE = Stock("the {zone}")
_OWNED_ZONE = Stock("{player}'s {zone}")
_SHARED_ZONE = Stock("the {zone} of {players}", players="players")
_NAMED_PILE = Stock("{zone} {number}")
_PILE = Stock("pile {number}")
_DECLINES = Stock("{player} {declines|decline}.")
_CHOOSES = Stock('{player} {chooses|choose} "{move}".')
_CHOOSES_WITH = Stock('{player} {chooses|choose} "{move}": {choices}.', choices="players")  # A choice may be one.
_TAKES = Stock("{player} {takes|take} {cards} from {source}.")
_GIVES = Stock("{giver} {gives|give} {cards} to {taker}.", giver="player", taker="player")
_GOES = Stock("{cards} {goes|go} from {source} to {target}.")
_IS_DEALT = Stock("{player} {is|are} dealt {cards}.")
_SAYS = Stock('{player} {says|say}, "{phrase}"')
_HAS_CHOSEN = Stock("{player} {has|have} chosen.")
_HOST_CALLS = Stock('The host calls "{move}".')
_SHOWN_TO = Stock("{players} {is|are} shown {cards}.", players="players")
_SHOWN_THERE = Stock("{players} {is|are} shown {cards}, in {place}.", players="players")
_SOME_SHOWN_TO = Stock("{players} {is|are} shown some cards.", players="players")
PRIVATE_SHOWINGS = (_SHOWN_TO.template, _SHOWN_THERE.template)
_PLAYS_ALONE = Stock("{player} now {plays|play} alone.")
_NEW_TOTAL = Stock("{player} now {has|have} a total of {number}.")
_OTHERS = {
    "deal": Stock("The cards are dealt."),
    "position": Stock("Play starts from a given position."),
    "cut": Stock("{player} {cuts|cut} {cards}."),
    "shuffle": Stock("The cards in {place} are shuffled."),
    "reveal": Stock("{cards} {is|are} shown."),
    "team": Stock("{players} are now a team.", players="and"),
    "leave": Stock("{player} {leaves|leave} the match."),
    "eliminated": Stock("{player} {is|are} out of the match."),
    "out": Stock("{player} {is|are} out."),
    "skip": Stock("{player} {misses|miss} a turn."),
    "reverse": Stock("The direction of play is reversed."),
    "end": Stock("The round is over: {reason}."),
}


class SeenMove(NamedTuple):
    """`values` has NONE for each card that went unseen, in a tuple even if it is alone.

    It is None where the whole choice went unseen.
    """

    rule: MoveRule
    values: tuple[Any, ...] | None


def _players(seats: Iterable[Seat]) -> list[Value]:
    return [Value("player", seat) for seat in seats]


def _place_words(words: GameWords, key: str, state: State) -> Sentence:
    zone, index = words.program.place(key)
    if zone.per_player and zone.per_team and state[TEAMS].count(index) > 1:
        partners = (seat for seat, team in enumerate(state[TEAMS]) if team == index)
        return _SHARED_ZONE(zone=zone.name, players=_players(partners))
    if zone.per_player:
        return _OWNED_ZONE(player=index, zone=zone.name)
    return pile_words(words, zone.name, index) if zone.piles else THE_ZONE(zone=zone.name)


def pile_words(words: GameWords, zone: str, number: int) -> Sentence:
    return (_NAMED_PILE if ("zone", zone) in words.checked.labels else _PILE)(zone=zone, number=number)


def _choice_values(words: GameWords, move: SeenMove, state: State) -> list[Value]:
    """What the player chose. A pile is known by its cards."""
    program, found = words.program, []
    for choice, value in zip(move.rule.choices, move.values or (), strict=False):
        kind = choice.type
        if kind.kind == "pile":
            value, kind = program.zones[kind.words[0]].cards(state, value), CARDS
        found.append(UNSEEN_CARD if isinstance(value, tuple) and kind != CARDS else program.names.typed(value, kind))
    return found


def step_words(words: GameWords, before: State, move: SeenMove | None, records: Sequence[Record]) -> list[EventWords]:
    step, early = _StepTeller(words, before), list[Sentence]()
    found = [step.of_move(move)] if move else []
    for record in records:
        if record.kind == "tell" and found:
            found[-1] = found[-1]._replace(remarks=(*found[-1].remarks, as_sentence(record.text)))
        elif record.kind == "tell":
            early.append(as_sentence(record.text))
        elif record.kind not in NOT_EVENTS:
            found.append(step.of_record(record))
    found[0] = found[0]._replace(remarks=(*early, *found[0].remarks))
    is_untold = all(each.quiet and not each.remarks for each in found)
    if step.has_own_sentence and is_untold and not any(record.target for record in records):
        found[0] = found[0]._replace(quiet=False)  # The cards that it moves were to tell it, but there were none.
    return found


class _StepTeller:
    def __init__(self, words: GameWords, before: State) -> None:
        self._words, self._program, self._before = words, words.program, before
        self._told: dict[str, Cards] = {}  # by the place that they lie in: the cards that the move's sentence names
        self.has_own_sentence = False
        self._pack: str | None = None  # the zone that a deal has begun from

    def of_move(self, move: SeenMove) -> EventWords:
        rule, player = move.rule, self._before[DECIDER]
        if rule.checked is None:
            return EventWords(_DECLINES(player=player), quiet=True)
        if move.values is None:
            return EventWords(_HAS_CHOSEN(player=player))
        sentence, quiet = self._words.move(rule.checked, move.values, self._before)
        if sentence is None:
            chosen = _choice_values(self._words, move, self._before)
            return EventWords(
                (_CHOOSES_WITH if chosen else _CHOOSES)(player=player, move=rule.name, choices=chosen), quiet
            )
        self.has_own_sentence = True
        for key, value in zip(
            self._words.sources(rule.checked, move.values, self._before, player), move.values, strict=True
        ):
            if key and not quiet:
                self._told[key] = (*self._told.get(key, ()), *(value if isinstance(value, tuple) else (value,)))
        return EventWords(sentence, quiet)

    def of_record(self, record: Record) -> EventWords:
        player = None if record.seat == NONE else record.seat
        if record.source and record.target:
            return self._transfer(record.source, record.target, record.cards)
        if record.kind == "say":
            phrase = as_sentence(record.text)
            return EventWords(phrase if player is None else _SAYS(player=player, phrase=phrase), record.quiet)
        if record.kind == "total":
            return EventWords(_NEW_TOTAL(player=player, number=int(record.text)))
        if record.kind == "signal":
            return self._signal(record.text)
        place, seats = record.source and self._place(record.source), _players(record.seats or ())
        if record.kind == "reveal" and record.seats is not None:
            shown = _SOME_SHOWN_TO if not record.cards else _SHOWN_THERE if place else _SHOWN_TO
            return EventWords(shown(cards=self._texts(record.cards), players=seats, place=place), quiet=not seats)
        if record.kind == "team" and len(seats) == 1:
            return EventWords(
                _PLAYS_ALONE(player=player), quiet=self._before[TEAMS].count(self._before[TEAMS][record.seat]) < 2
            )
        self._pack = record.source if record.kind == "deal" else self._pack
        sentence = _OTHERS[record.kind](
            player=player, cards=self._texts(record.cards), place=place, reason=record.text, players=seats
        )
        return EventWords(sentence, record.kind == "end" or (record.kind == "shuffle" and record.source == self._pack))

    def _signal(self, name: str) -> EventWords:
        move = next(rule.checked for rule in self._program.signals if rule.name == name)
        assert move is not None
        sentence, quiet = self._words.move(move, (), self._before)
        return EventWords(sentence or _HOST_CALLS(move=name), quiet)

    def _transfer(self, source: str, target: str, cards: Cards) -> EventWords:
        (origin, giver), (home, taker) = self._owned(source), self._owned(target)
        texts, is_dealt = self._texts(cards), self._pack in (source, target)
        is_told = not less(cards, self._told.get(source, ()))
        if is_told:
            self._told[source] = less(self._told.get(source, ()), cards)
        if is_dealt and taker != NONE:
            return EventWords(_IS_DEALT(player=taker, cards=texts), quiet=True)
        sentence, quiet = self._words.transfer(origin, home, cards, giver, taker, self._before)
        is_a_teams = self._program.zones[origin].per_team or self._program.zones[home].per_team
        if sentence is None and taker not in (NONE, giver) and not is_a_teams:
            stock = _TAKES if giver == NONE else _GIVES
            sentence = stock(player=taker, giver=giver, taker=taker, cards=texts, source=self._place(source))
        elif sentence is None:
            sentence = _GOES(cards=texts, source=self._place(source), target=self._place(target))
        return EventWords(sentence, quiet or is_told or is_dealt or source == target)

    def _place(self, key: str) -> Sentence:
        return _place_words(self._words, key, self._before)

    def _owned(self, key: str) -> tuple[str, Seat]:
        """A team's zone counts as the mover's, if they are of that team."""
        (zone, index), mover = self._program.place(key), self._before[DECIDER]
        if zone.per_team and mover != NONE and self._before[TEAMS][mover] == index:
            index = mover
        return zone.name, index if zone.per_player else NONE

    def _texts(self, cards: Cards) -> tuple[str | None, ...]:
        return tuple(None if card == NONE else self._program.game.deck.texts[card] for card in cards)
