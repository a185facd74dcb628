"""The values that compiled rules try for a parameter."""

from shedding.model.cards import NONE, Cards


def one_of_each(cards: Cards, rank_of: tuple[int, ...] | None) -> Cards:
    """The different cards; or, given their ranks, the lowest card of each rank."""
    if rank_of is None:
        return tuple(sorted(set(cards)))
    return tuple({rank_of[card]: card for card in sorted(cards, reverse=True)}.values())[::-1]


def choosable(values: tuple[int, ...], may_be_none: bool) -> tuple[int, ...]:
    return tuple([value for value in dict.fromkeys(values) if value != NONE or not may_be_none])
