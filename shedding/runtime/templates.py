"""Where suits never matter: the readings of a hand by rank alone, looked up from its count of each rank.

A template is a reading made of the pack's lowest suits. It is given the hand's own suits only if it is played.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from attrs import evolve

from shedding.model.cards import Deck
from shedding.model.diagnostics import Span
from shedding.runtime.caches import Memo
from shedding.runtime.finders import Readings
from shedding.runtime.forms import Form, Sum, Union, find, sums_in
from shedding.runtime.readings import Reading, reading
from shedding.runtime.search import Part, Search
from shedding.runtime.state import Cards

_RANKS_PER_CHUNK = 4
_MOST_RANKS, _MOST_ALIKE, _MOST_LOOSE = 20, 8, 5
_CAPACITY = 100_000
_Needs = list[tuple[int, Reading]]  # each template, after the count of each rank that it takes


def can_use_templates(forms: list[Form], deck: Deck) -> bool:
    """Templates are searched for in the whole pack, so there must not be too many."""
    counts = Counter(deck.rank_of[card] for card in deck.pack)
    if deck.wild or len(counts) > _MOST_RANKS or max(counts.values()) > _MOST_ALIKE:
        return False
    unions = [form for form in forms if isinstance(form, Union)]
    if any(u.first_only or u.condition or not all(isinstance(member, Sum) for member in u.members) for u in unions):
        return False
    sums = [each for form in forms for each in sums_in(form)]
    return all(len(each.parts) <= 2 and sum(map(_freedom, each.parts)) <= _MOST_LOOSE + 1 for each in sums)


def _freedom(part: Part) -> int:
    """How many ranks it picks freely."""
    return part.most if part.loose else 1 if part.consecutive else part.lengths[-1]


class _Body:
    """One way to fill a sum's first part. Its completions are found when a hand first holds it."""

    __slots__ = ("cards", "completions", "form", "rival")

    def __init__(self, form: Sum, cards: Cards, rival: int) -> None:
        self.form, self.cards, self.rival = form, cards, rival
        self.completions: _Needs | None = None


class Templates:
    def __init__(self, forms: list[Form], deck: Deck, span: Span) -> None:
        self._deck, self._span = deck, span
        self._width = _MOST_ALIKE.bit_length() + 1
        self._ones = sum(1 << self._width * rank for rank in range(len(deck.ranks)))
        self._guards = self._ones << self._width - 1
        self._unit = [1 << self._width * rank for rank in deck.rank_of[:-1]].__getitem__
        # Each step is a bias and a mask, which reduce the counts to what it depends on, and a table of its findings.
        self._steps: list[tuple[int, int, Memo[int, tuple[Any, ...]], bool]] = []
        for form in forms:
            for index, each in enumerate(sums_in(form)):
                self._add_steps(each, index, len(each.parts) > 1 or isinstance(form, Union))
        self._by_counts: Memo[int, Readings] = Memo(self._find, _CAPACITY, len)

    def within(self, cards: Cards) -> Readings:
        return self._by_counts[sum(map(self._unit, cards))]

    def _counts(self, cards: Iterable[int]) -> int:
        return sum(map(self._unit, cards))

    def _add_steps(self, form: Sum, rival: int, as_bodies: bool) -> None:
        first, deck = form.parts[0], self._deck
        ranks = sorted(set(first.track))
        one_rank = not first.loose and not first.consecutive and first.lengths[-1] == 1
        one_width = not first.loose and len(first.widths) == 1 and first.widths[0] <= _MOST_ALIKE
        size = _RANKS_PER_CHUNK if one_rank and not one_width else len(ranks)
        for chunk in (ranks[start : start + size] for start in range(0, len(ranks), max(1, size))):
            units = sum(1 << self._width * rank for rank in chunk)
            bias = self._guards - self._ones * first.widths[0] if one_width else 0
            mask = units << self._width - 1 if one_width else units * ((1 << self._width - 1) - 1)
            pool = tuple(card for card in deck.pack if deck.rank_of[card] in chunk)
            self._steps.append((bias, mask, self._table(form, rival, pool, as_bodies, one_width), as_bodies))

    def _table(
        self, form: Sum, rival: int, pool: Cards, as_bodies: bool, one_width: bool
    ) -> Memo[int, tuple[Reading | _Body, ...]]:
        known: list[tuple[int, Reading | _Body]] = []
        bias = self._guards - self._ones * form.parts[0].widths[0]

        def fitting(key: int) -> tuple[Reading | _Body, ...]:
            if not known:
                search = Search(self._deck, pool, True, self._span)
                found: list[tuple[Cards, Reading | _Body]] = (
                    [(cards, _Body(form, cards, rival)) for ((cards, _, _),) in search.sums(form.parts[:1], None)]
                    if as_bodies
                    else [(each, each) for each in find(form, search, None)]
                )
                needs = [self._counts(cards) for cards, _ in found]
                known[:] = [
                    ((n + bias) & self._guards if one_width else n, e) for n, (_, e) in zip(needs, found, strict=True)
                ]
            if one_width:
                return tuple([each for need, each in known if need & key == need])
            guards = self._guards
            return tuple([each for need, each in known if ((key | guards) - need) & guards == guards])

        return Memo(fitting, _CAPACITY, len)

    def _find(self, counts: int) -> Readings:
        found: tuple[Any, ...] = ()
        bodies: tuple[Any, ...] = ()
        for bias, mask, table, as_bodies in self._steps:
            if hit := table[(counts + bias) & mask]:
                if bodies and not (as_bodies and hit[0].form.shape == bodies[0].form.shape):
                    found, bodies = found + self._completed(bodies, counts), ()
                if as_bodies:
                    bodies += hit
                else:
                    found += hit
        return found + self._completed(bodies, counts) if bodies else found

    def _completed(self, bodies: tuple[_Body, ...], counts: int) -> Readings:
        guards = self._guards
        held = counts | guards
        if len(bodies) == 1:
            return tuple([each for need, each in self._completions(bodies[0]) if (held - need) & guards == guards])
        # The same cards may fit twice. As in a plain search, the earlier member of a union wins, then the higher key.
        best: dict[int, tuple[int, Reading]] = {}
        for body in bodies:
            for need, each in self._completions(body):
                if (held - need) & guards == guards:
                    rival, other = best.setdefault(need, (body.rival, each))
                    if rival == body.rival and each.rank > other.rank:
                        best[need] = rival, each
        return tuple([each for _, each in best.values()])

    def _completions(self, body: _Body) -> _Needs:
        if body.completions is None:
            rank_of, (first, *others) = self._deck.rank_of, body.form.parts
            ranks = tuple(dict.fromkeys(rank_of[card] for card in body.cards))
            width = len(body.cards) if first.loose else len(body.cards) // len(ranks)
            length = 1 if first.loose else len(ranks)
            only = evolve(first, track=ranks, lengths=range(length, length + 1), widths=range(width, width + 1))
            pool = body.cards + tuple(card for card in self._deck.pack if rank_of[card] not in ranks)
            found = find(evolve(body.form, parts=(only, *others)), Search(self._deck, pool, True, self._span), None)
            body.completions = [(self._counts(each), each) for each in found]
        return body.completions


def suited(template: Reading, hand: Cards, deck: Deck) -> Reading:
    """The template, made of the lowest suits that the sorted hand has."""
    try:
        runs = template.runs
    except AttributeError:
        runs = template.runs = [
            (deck.card(r), len(list(same))) for r, same in groupby(template, deck.rank_of.__getitem__)
        ]
    cards: Cards = ()
    for lowest, count in runs:
        start = bisect_left(hand, lowest)
        cards += hand[start : start + count]
    return reading(cards, cards, template.shape, template.rank)
