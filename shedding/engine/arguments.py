"""Reading the words of a move as its arguments."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from shedding.engine import refusals as says
from shedding.engine.card_words import suit_of
from shedding.engine.refusals import as_typed, broken_requirement
from shedding.language.syntax.literals import is_number
from shedding.model.cards import NONE, Cards
from shedding.model.moves import Move, Refusal
from shedding.model.readings import Reading, less
from shedding.model.sentences import Sentence, Value
from shedding.model.text import listing, printable, quoted
from shedding.runtime.program import Choice, MoveRule, Program, Values
from shedding.runtime.shapes import Shape
from shedding.runtime.state import DECIDER, State
from shedding.words.happenings import THE_ZONE


class _Refused(Exception):
    def __init__(self, code: str, message: str) -> None:
        self.refusal = Refusal(code, message)


class Fit(NamedTuple):
    move: Move
    exact: bool  # the text names this very reading, rather than leaving it to be worked out


class ArgumentReader:
    def __init__(self, program: Program, state: State, rule: MoveRule) -> None:
        self._program, self._deck, self._state, self._rule = program, program.game.deck, state, rule
        self._taken: dict[object, Cards] = {}

    def outcome(self, words: list[str]) -> list[Fit] | Refusal:
        candidates: list[tuple[Values, bool]] = [((), True)]
        try:
            for each in self._divided(words):
                candidates = self._extended(candidates, *each)
        except _Refused as refused:
            return refused.refusal
        fits, refusals = [], []
        for values, exact in candidates:
            if refusal := broken_requirement(self._rule, self._state, values):
                refusals.append(
                    (exact, [each.name for each in self._rule.requirements].index(refusal.rule or ""), refusal)
                )
            else:
                fits.append(Fit(self._rule.moves[values], exact))
        return [fit for fit in fits if fit.exact] or fits or max(refusals, key=lambda each: each[:2])[2]

    def _extended(
        self, candidates: list[tuple[Values, bool]], choice: Choice, words: list[str], shape: str | None
    ) -> list[tuple[Values, bool]]:
        """Each way to read the words so far, with one more choice. Its values may depend on the earlier ones."""
        taken, found, refusal = self._taken, [], None
        for earlier, exact in candidates:
            after, self._taken = self._taken, dict(taken)
            try:
                values = self._values(choice, words, shape, earlier)
                found += [((*earlier, value), exact and is_exact) for value, is_exact in values]
            except _Refused as refused:
                refusal, self._taken = refusal or refused, after
        if refusal and not found:
            raise refusal
        return found

    def _divided(self, words: list[str]) -> Iterable[tuple[Choice, list[str], str | None]]:
        choices, shape = self._rule.choices, None
        grouped = any(choice.shape for choice in choices)
        lowered = [word.lower() for word in words]
        for at in range(1, len(words) - 1) if grouped else ():
            if lowered[at] == "as" and self._follows_as(lowered[at + 1]):
                words, shape = words[:at] + words[at + 2 :], lowered[at + 1]
                break
        spare = len(words) - len(choices)
        if spare < 0 or (spare and not grouped):
            raise _Refused("bad-arguments", says.USAGE(literal=self._rule.usage))
        for choice in choices:
            length = 1 + spare if choice.shape else 1
            yield choice, words[:length], shape
            words = words[length:]

    def _follows_as(self, word: str) -> bool:
        """`as` is also how a card may be spelt, so then it takes a shape's name to make it the keyword."""
        names = self._program.names.words("shape")
        return self._deck.find_card("as") is None or any(word in (name, name.rpartition(".")[2]) for name in names)

    def _values(self, choice: Choice, words: list[str], shape: str | None, earlier: Values) -> list[tuple[Any, bool]]:
        among = choice.among(self._state, self._state[DECIDER], *earlier)
        if choice.zone is None:
            return [(self._plain_value(choice, words[0], among), True)]
        named = [self._card(word, choice, among) for word in words]
        cards = self._held([card for card, _ in named], among, choice)
        if choice.shape is None:
            return [(cards[0], True)]
        if choice.sizes and len(cards) not in (sizes := choice.sizes(self._state, self._state[DECIDER], *earlier)):
            counts = as_typed(map(str, sizes if len(sizes) < 4 else [f"{sizes[0]} to {sizes[-1]}"]))
            raise _Refused("wrong-shape", says.WRONG_NUMBER(choices=counts or as_typed(["0"]), number=len(cards)))
        meanings = [(card, face) for card, (_, face) in zip(cards, named, strict=True) if face is not None]
        stated = sorted(pair for pair in meanings if pair[0] != pair[1])

        def is_exact(reading: Reading) -> bool:
            return sorted(pair for pair in zip(reading, reading.faces, strict=True) if pair[0] != pair[1]) == stated

        found = choice.shape.readings(self._state, cards)
        wild = self._program.deck_now(self._state).wild.intersection(cards)
        if stated and not any(map(is_exact, found)) and len({self._deck.rank_of[card] for card in wild}) < len(wild):
            found += tuple(filter(is_exact, choice.shape.every_reading(self._state, cards)))
        readings = [each for each in found if self._means(each, meanings)]
        names = self._program.names.words("shape")
        if shape is not None:
            readings = [each for each in readings if shape in (names[each.shape], names[each.shape].rpartition(".")[2])]
        if not readings:
            raise _Refused("wrong-shape", self._wrong_shape(choice.shape, words, named, shape))
        return [(each, is_exact(each)) for each in readings]

    def _wrong_shape(
        self, shape: Shape, words: list[str], named: list[tuple[int, int | None]], stated: str | None
    ) -> Sentence:
        """`stated` is the name that followed `as`."""
        names, texts = self._program.names.words("shape"), self._deck.texts
        leaves = [names[leaf] for leaf in sorted(shape.leaves)]
        read = says.WRONG_SHAPE(
            cards=[texts[card] + ("" if face is None else f"={texts[face]}") for card, face in named],
            shapes=as_typed([quoted(stated)]) if stated else [Value("shape", name) for name in leaves],
        )
        english = quoted(stated) if stated else listing(name.replace("_", " ") for name in leaves)
        return Sentence(f"{printable(' '.join(words).upper())[:200]} is no {english}.", read.id, read.args)

    def _plain_value(self, choice: Choice, word: str, among: Values) -> int:
        find = self._deck.finder(choice.kind)
        if find:
            value = find(word)
        elif choice.words:
            value = choice.words.index(word.lower()) if word.lower() in choice.words else None
        else:
            value = int(word) if is_number(word) else None
        if value is None:
            raise _Refused(
                "bad-arguments", says.NOT_OF_THE_KIND(typed=quoted(word), kind=choice.kind, literal=self._rule.usage)
            )
        allowed = choice.plain_values(among)
        if value not in allowed:
            texts = as_typed(choice.words[each] if choice.words else str(each) for each in allowed)
            raise _Refused(
                "not-a-choice", (says.MUST_BE if allowed else says.NO_CHOICE)(name=choice.name, choices=texts)
            )
        return value

    def _card(self, word: str, choice: Choice, among: Cards) -> tuple[int, int | None]:
        deck = self._deck
        own, equals, meaning = word.partition("=")
        card, face = deck.find_face(own), deck.find_face(meaning) if equals else None
        if card is None or (equals and face is None):
            message = says.NOT_A_CARD(typed=quoted(word))
            if card is None and (example := self._example(own, among)):
                message = says.ONE_AFTER_ANOTHER(first=message, second=says.WRITTEN_LIKE(literal=example))
            raise _Refused("bad-arguments", message)
        if equals and choice.shape is None:
            raise _Refused("bad-arguments", says.NO_STANDING_FOR(literal=self._rule.name))
        if self._is_bare_rank(card) and not self._program.any_suits:
            rank = deck.texts[card]
            held = as_typed(deck.texts[each] for each in sorted(set(among)) if deck.rank_of[each] == deck.rank_of[card])
            advice = says.WRITE_THE_SUIT if held else says.NO_SUCH_RANK
            raise _Refused("bad-arguments", advice(held=held, rank=rank, place=_where(choice)))
        return card, face

    def _example(self, word: str, among: Cards) -> str:
        """The held card that is most like the word, to show the notation with."""
        deck, suit = self._deck, suit_of(word.rpartition(" ")[2], self._deck)

        def likeness(card: int) -> tuple[bool, bool]:
            return word.upper().startswith(deck.faces[card].rank), deck.suit_of[card] == suit

        held = sorted(set(among) - {NONE})
        return deck.texts[max(held, key=likeness)] if held else ""

    def _is_bare_rank(self, card: int) -> bool:
        deck = self._deck
        return bool(deck.suits) and deck.suit_of[card] == NONE and deck.rank_of[card] < len(deck.ordinary_ranks)

    def _held(self, named: list[int], among: Cards, choice: Choice) -> Cards:
        """The named cards, with a held card in place of each bare rank."""
        assert choice.zone is not None
        deck = self._deck
        left = list(less(tuple(sorted(among)), self._taken.get(place := pool_key(choice, among), ())))
        found = dict.fromkeys(range(len(named)), NONE)
        for index, card in sorted(enumerate(named), key=lambda each: self._is_bare_rank(each[1])):
            bare = self._is_bare_rank(card)
            alike = [each for each in left if each == card or (bare and deck.rank_of[each] == deck.rank_of[card])]
            if not alike:
                had = sum(each == card or (bare and deck.rank_of[each] == deck.rank_of[card]) for each in among)
                lacking = says.NOT_HELD[min(had, 2)]
                raise _Refused("not-held", lacking(number=had, card=deck.texts[card], place=_where(choice)))
            left.remove(alike[0])
            found[index] = alike[0]
        self._taken[place] = self._taken.get(place, ()) + tuple(found.values())
        return tuple(found.values())

    def _means(self, reading: Reading, meanings: list[tuple[int, int]]) -> bool:
        """Whether the wild cards stand for what the text says. A suit is ignored where either leaves it out."""
        deck = self._deck
        pairs = Counter(zip(reading, reading.faces, strict=True))
        for card, face in meanings:
            bare = deck.card(deck.rank_of[face])
            close = [
                p for p in +pairs if p[0] == card and deck.rank_of[p[1]] == deck.rank_of[face] and bare in (face, p[1])
            ]
            match = [(card, face)] if pairs[card, face] > 0 else close
            if not match:
                return False
            pairs[match[0]] -= 1
        return True


def _where(choice: Choice) -> Sentence:
    assert choice.zone is not None
    place = (says.YOUR_ZONE if choice.zone.per_player else THE_ZONE)(zone=choice.zone.name)
    return Sentence(f"{place.partition(' ')[0]} {choice.zone.name.replace('_', ' ')}", place.id, place.args)


def pool_key(choice: Choice, among: Cards) -> object:
    """Two players' parts of one zone are told apart by their cards, which are the state's own tuples."""
    return choice.zone, id(among)
