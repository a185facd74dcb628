"""The words that mean something without being declared: the language's own, the deck's, and the choices."""

from collections.abc import Collection

from shedding.ir import operations as ops
from shedding.ir.types import FLAG, NUMBER, PLAYER
from shedding.language.syntax import special_words, tree
from shedding.model.cards import Deck, spelling


def is_name(word: str) -> bool:
    return word in ops.NAMES or word in special_words.SPECIAL_NAMES


def is_function(word: str) -> bool:
    return word in ops.FUNCTIONS or word in special_words.SPECIAL_FUNCTIONS


def is_state(word: str) -> bool:
    return word in ops.STATES


def is_attribute(word: str) -> bool:
    return word in ops.ATTRIBUTES or word == "cards"


def is_attribute_of_players(word: str) -> bool:
    return any(form.takes == (PLAYER,) for form in ops.ATTRIBUTES.get(word, ()))


def is_number_or_flag(name: str) -> bool:
    return name in ("yes", "no") or any(each.gives in (NUMBER, FLAG) for each in ops.NAMES.get(name, ()))


class Literals:
    """The ranks, suits, cards and choice words of one game, which has yet to be checked."""

    def __init__(self, parts: Collection[tree.Part]) -> None:
        self._choices = {word for part in parts for word in tree.choice_words(part)}
        lines = [line for part in parts if isinstance(part, tree.DeckDeclaration) for line in part.lines]

        def listed(*words: str) -> set[str]:
            return {spelling(item.text) for line in lines if line.word in words for item in line.items}

        # Two cheap decks know the other spellings, such as T for 10 and hearts for H.
        self._ranks = Deck(listed("ranks", "unsuited"), {}, ())
        suits = Deck((), dict.fromkeys(listed("suits"), ""), ())
        self._suits = {*suits.suits, *map(spelling, suits.suit_names)}
        self._suit_lengths = set(map(len, suits.suits))

    def is_choice(self, word: str) -> bool:
        return word in self._choices

    def is_on_a_card(self, word: str) -> bool:
        word = spelling(word)
        ranks = [word, *(word[:-length] for length in self._suit_lengths if word[-length:] in self._suits)]
        return word in self._suits or any(self._ranks.find_rank(rank) is not None for rank in ranks)
