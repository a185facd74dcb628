"""Where suits never matter: the readings of a hand by rank alone, looked up from its count of each rank.

A template is a reading made of the pack's lowest suits. It is given the hand's own suits only if it is played.

Counts are one integer, with a field for each rank and the lowest rank last. In a single pack a field has four bits, of
which the top one is a guard. Three 2s and one 3 are 0b0001_0011, and the guards of those ranks are 0b1000_1000.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import Any

from attrs import evolve

from shedding.ir.typed import ShapePart
from shedding.model import limits
from shedding.model.cards import Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.readings import Reading, reading
from shedding.runtime.fast.holdings import Holdings, fits_holdings
from shedding.runtime.forms import Form, Sum, Union, find, is_group, leaves, sums_in
from shedding.runtime.search import Search

_MOST_RANKS, _MOST_ALIKE, _MOST_LOOSE = 20, 8, 5
WIDTHS = (2, 3, _MOST_ALIKE)  # A hand is classed by the first of these that no rank exceeds, and skips wider shapes.
Needs = list[tuple[int, Reading]]  # each template, after the count of each rank that it takes
_Hand = tuple[Cards | None, bytes, int, int]  # some cards, their holdings, their counts, and an index of WIDTHS


def can_use_templates(forms: list[Form], deck: Deck, merges_shapes: bool) -> bool:
    """Templates are searched for in the whole pack, so there must not be too many."""
    counts = Counter(deck.rank_of[card] for card in deck.pack)
    if not fits_holdings(deck) or len(counts) > _MOST_RANKS or max(counts.values()) > _MOST_ALIKE:
        return False
    unions = [form for form in forms if isinstance(form, Union)]
    if any(u.first_only or u.condition or not all(isinstance(member, Sum) for member in u.members) for u in unions):
        return False
    if not merges_shapes and any(len(leaves(union)) > 1 for union in unions):
        return False  # A step keeps one reading of the same cards, so it must be of one shape.
    sums = [each for form in forms for each in sums_in(form)]
    return all(len(each.parts) <= 2 and sum(map(_freedom, each.parts)) <= _MOST_LOOSE + 1 for each in sums)


def _freedom(part: ShapePart) -> int:
    """How many ranks it picks freely."""
    return part.most if part.loose else 1 if part.consecutive else part.lengths[-1]


class Body:
    """One way to fill a sum's first part. Its completions are found when a hand first holds it."""

    __slots__ = ("cards", "completions", "form", "rival")

    def __init__(self, form: Sum, cards: Cards, rival: int) -> None:
        self.form, self.cards, self.rival = form, cards, rival
        self.completions: Needs | None = None


class Step:
    """Part of a shape. Adding `bias` to a hand's counts and keeping `mask` leaves just what this part depends on."""

    def __init__(self, owner: "Templates", sums: list[Sum], ranks: list[int], width: int | None) -> None:
        self._owner, self._sums, self._ranks, self.width = owner, sums, ranks, width
        self.shape = sums[0].shape
        self.has_bodies = len(sums) > 1 or len(sums[0].parts) > 1
        self.may_repeat = len(sums) > 1 or _may_repeat(sums[0])
        # For pairs of 2s and 3s the bias is 0b0110_0110, which carries a count of two or more into its guard:
        # 0b0001_0011 + 0b0110_0110 is 0b0111_1001, and the mask leaves 0b0000_1000. With no one width, the mask
        # is 0b0111_0111, and leaves the counts themselves.
        units = sum(1 << (owner.bits * rank) for rank in ranks)
        guards = units << (owner.bits - 1)
        self.bias, self.mask = (guards - units * width, guards) if width else (0, guards - units)

    @cached_property
    def entries(self) -> list[tuple[int, Any]]:
        """Each template or body of the whole pack, after what it needs of a key."""
        owner, found = self._owner, list[tuple[Cards, Any]]()
        pool = tuple(card for card in owner.deck.pack if owner.deck.rank_of[card] in self._ranks)
        for rival, form in enumerate(self._sums):
            search = Search(owner.deck, pool, True, owner.span)
            if self.has_bodies:
                found += [(cards, Body(form, cards, rival)) for ((cards, _, _),) in search.sums(form.parts[:1], None)]
            else:
                found += [(each, each) for each in find(form, search, None)]
        return [((owner.counts(cards) + self.bias) & self.mask, each) for cards, each in found]

    def fitting(self, entries: Iterable[tuple[int, Any]], key: int) -> tuple[Any, ...]:
        if self.width:
            # Both have a guard for each rank with enough cards: the key 0b1000_1000 meets the need 0b0000_1000.
            return tuple([each for need, each in entries if need & key == need])
        # A count that is too low borrows its guard. Three 2s and one 3, less two 3s: 0b1001_1011 - 0b0010_0000 is
        # 0b0111_1011.
        guards = self._owner.guards
        return tuple([each for need, each in entries if ((key | guards) - need) & guards == guards])


def _may_repeat(form: Sum) -> bool:
    """Whether the same cards could fill the sum around two different bodies."""
    first, last = form.parts[0], form.parts[-1]
    most_of_a_rank = last.most if last.loose else last.widths[-1]
    return first.loose or most_of_a_rank >= first.widths[0]


class Templates:
    """It has no steps for groups of one rank, which are few enough to be tabulated with their suits."""

    def __init__(self, forms: list[Form], deck: Deck, span: Span) -> None:
        self.deck, self.span = deck, span
        self.bits = max(Counter(deck.rank_of[card] for card in deck.pack).values()).bit_length() + 1
        self.guards = sum(1 << (self.bits * rank) for rank in range(len(deck.ranks))) << (self.bits - 1)
        self._units = [1 << (self.bits * rank) for rank in deck.rank_of[:-1]]
        self.steps = [step for form in forms if not is_group(form) and (step := self._step(sums_in(form)))]
        self.holdings = holdings = Holdings(deck)
        # One sum gives both a hand's holdings and, above them, its counts. With 7 bytes of holdings, 2H adds
        # 4 to the first byte and 1 << 56 to the counts.
        self._shift = 8 * holdings.size
        self._both = [low + (high << self._shift) for low, high in zip(holdings.units, self._units, strict=True)]
        self._bytes = holdings.size + self.guards.bit_length() // 8 + 1
        # Adding 7 - 2 to each field carries a count above two into its guard: 0b0001_0011 + 0b0101_0101 is 0b0110_1000.
        most = (1 << (self.bits - 1)) - 1
        self._over = [(self.guards >> (self.bits - 1)) * max(0, most - width) for width in WIDTHS[:2]]
        self.recent: list[_Hand] = [(None, b"", 0, 0)] * limits.PLAYERS  # by seat, as for holdings

    def counts(self, cards: Iterable[int]) -> int:
        return sum(map(self._units.__getitem__, cards))

    def look_at(self, cards: Cards, seat: int) -> _Hand:
        units, both, guards = self._both, 0, self.guards
        for card in cards:
            both += units[card]
        counts, (over_two, over_three) = both >> self._shift, self._over
        width = 0 if not (counts + over_two) & guards else 2 if (counts + over_three) & guards else 1
        held = both.to_bytes(self._bytes, "little")
        hand = self.recent[seat] = (cards, held, counts, width)
        return hand

    def _step(self, sums: list[Sum]) -> Step | None:
        firsts = [form.parts[0] for form in sums]
        ranks = sorted({rank for part in firsts for rank in part.track})
        widths = {None if part.loose or len(part.widths) > 1 else part.widths[0] for part in firsts}
        width = widths.pop() if len(widths) == 1 else None
        width = width if width and width < 1 << (self.bits - 1) else None
        return Step(self, sums, ranks, width) if ranks else None

    def distinct(self, bodies: tuple[Body, ...], counts: int) -> list[Reading]:
        """The same cards may fit twice. As in a plain search, a union's earlier member wins, then the higher key."""
        guards, held = self.guards, counts | self.guards
        best: dict[int, tuple[int, Reading]] = {}
        for body in bodies:
            for need, each in self.completions(body):
                if (held - need) & guards == guards:  # No guard is borrowed, as in `Step.fitting`.
                    rival, other = best.setdefault(need, (body.rival, each))
                    if rival == body.rival and each.rank > other.rank:
                        best[need] = rival, each
        return [each for _, each in best.values()]

    def completions(self, body: Body) -> Needs:
        if body.completions is None:
            rank_of, (first, *others) = self.deck.rank_of, body.form.parts
            ranks = tuple(dict.fromkeys(rank_of[card] for card in body.cards))
            length = 1 if first.loose else len(ranks)
            width = len(body.cards) // length
            only = evolve(first, track=ranks, lengths=range(length, length + 1), widths=range(width, width + 1))
            pool = body.cards + tuple(card for card in self.deck.pack if rank_of[card] not in ranks)
            found = find(evolve(body.form, parts=(only, *others)), Search(self.deck, pool, True, self.span), None)
            body.completions = [(self.counts(each), each) for each in found]
        return body.completions


def suited(template: Reading, hand: Cards, deck: Deck) -> Reading:
    """The template, made of the lowest suits that the sorted hand has."""
    try:
        runs = template.runs
    except AttributeError:
        ranks = groupby(template, deck.rank_of.__getitem__)
        runs = template.runs = [(deck.card(rank), len(list(same))) for rank, same in ranks]
    cards: Cards = ()
    for lowest, count in runs:
        start = bisect_left(hand, lowest)
        cards += hand[start : start + count]
    return reading(cards, cards, template.shape, template.rank)
