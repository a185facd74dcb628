"""A move in the page's words, for its buttons."""

from collections.abc import Iterator

from shedding import Rules
from shedding.narration.events import words_by_choice
from shedding.narration.wording import spoken, suit_name
from shedding.runtime.program import MoveRule


def spelt_arguments(rule: MoveRule, words: list[str], card_count: int, rules: Rules) -> Iterator[str]:
    """The words of a move, with its suits, piles and seats spelt out."""
    for choice, chosen in words_by_choice(rule, words, card_count):
        own = " ".join(chosen)
        if choice is None:
            yield from map(spoken, chosen)
        elif choice.kind == "suit":
            yield suit_name(rules, own)
        else:
            yield {"pile": "on pile ", "player": "seat "}.get(choice.kind, "") + own
