"""Zones, and the only ways in which cards move.

A place is a zone and an index: a seat, a pile, or 0. In a row of piles, NONE is the whole row to take from
and a new pile to put in; where the piles have owners, `row_of(seat)` is the same for one owner.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from attrs import Factory, define, field

from shedding.ir.typed import Visibility
from shedding.model.cards import NONE, Cards, Deck
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.readings import Reading, joined, less, separate_groups, shape_of, without
from shedding.runtime.chance import Chance, shuffled
from shedding.runtime.records import EVERYONE, Record, new_record, note
from shedding.runtime.shapes import Shape
from shedding.runtime.state import CHANCE, HOLDER, LOG, SEATS, SHOWN, STILL_IN, TEAMS, TURN_TO, State, spend


@define(eq=False)
class Zone:
    name: str
    slot: int
    deck: Deck
    visibility: Visibility
    per_player: bool
    piles: bool
    ordered: bool  # kept in the deck's order rather than as a stack
    holds: Shape | None = None
    refill: Callable[[State, int], None] | None = None
    shown_when: Callable[[State, int], bool] | None = None
    per_team: bool = False
    owners: int | None = None  # the slot that has each pile's owner
    drops_reading: bool = False  # as `OldBehaviour.LOST_READINGS` has it
    neighbours: "tuple[Zone, ...]" = field(default=(), repr=False)  # every zone of the game
    plain: bool = Factory(lambda self: not self.piles and self.holds is None, takes_self=True)

    def indexes(self, state: State) -> range:
        if self.per_team and not self.piles:
            return range(max(state[TEAMS]) + 1)
        return range(len(state[self.slot]) if self.piles else len(state[SEATS]) if self.per_player else 1)

    def key(self, index: int) -> str:
        return f"{self.name}[{index}]" if self.piles or self.per_player else self.name

    def cards(self, state: State, index: int) -> Cards:
        held: Cards = pile(state[self.slot], index) if self.piles else state[self.slot + index]
        return held

    def is_row(self, index: int) -> bool:
        return self.piles and (index == NONE or (index < NONE and self.owners is not None))

    def is_shown(self, state: State, index: int) -> bool:
        """Whether its condition makes it public for now."""
        return self.slot + (index if self.per_player else 0) in state[SHOWN]

    def seen_by(self, state: State, index: int, on_top: bool) -> int:
        """The mask of seats that see a card here between moves."""
        return EVERYONE if self.is_shown(state, index) else self.always_seen_by(index, on_top)

    def always_seen_by(self, index: int, on_top: bool) -> int:
        """The same while cards are moving, when a condition shows nothing for sure."""
        if self.visibility == "public" or (on_top and self.visibility == "top"):
            return EVERYONE
        return 1 << index if self.visibility == "owner" else 0

    def store(self, state: State, index: int, cards: Cards, shape: int = NONE) -> None:
        if self.holds is not None:
            cards = self.holds.kept(state, cards, shape)
        else:
            cards = tuple(sorted(cards) if self.ordered else cards)
        if self.piles:
            row = state[self.slot]
            row = (*row[:index], cards, *row[index + 1 :])
            state[self.slot] = row if any(row) else ()
            if self.owners is not None:
                state[self.owners] = state[self.owners][: len(state[self.slot])]
        else:
            state[self.slot + index] = cards


def pile(row: tuple[Cards, ...], index: int) -> Cards:
    return row[index] if 0 <= index < len(row) else ()


def flattened(row: tuple[Cards, ...]) -> Cards:
    return tuple([card for cards in row for card in cards])


def row_of(seat: int) -> int:
    """The index of one owner's piles. It is its own inverse, and leaves NONE as it is."""
    return -2 - seat


def owned(owners: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple([number for number, owner in enumerate(owners) if owner == seat])


def owned_cards(row: tuple[Cards, ...], owners: tuple[int, ...], seat: int) -> Cards:
    return flattened(tuple([cards for cards, owner in zip(row, owners, strict=False) if owner == seat]))


def not_there(state: State, cards: Cards, source: Zone, origin: int, span: Span) -> RulesError:
    # The cards and their holder go unnamed: they may be secret, and a host may show this message.
    homes = (
        zone
        for zone in sorted(source.neighbours, key=lambda zone: zone.visibility != "public")
        if any(not less(tuple(cards), zone.cards(state, index)) for index in zone.indexes(state))
    )
    if (home := next(homes, None)) is None:
        where, help = "They are not all in one place.", "Move them before they are parted, or one at a time."
    else:
        whose = "one of the piles of " if home.piles else ""
        whose = f"{'another' if home is source else 'a'} player's " if home.per_player else whose
        where = f"They are in {whose}`{home.name}`."
        help = f"Take them from there, as in `put CARDS from {home.name}{'[...]' if whose else ''} in ZONE`."
    key = source.name if source.is_row(origin) else source.key(origin)
    return rules_error("rule-fault", f"The cards to be moved are not in `{key}`. {where}", span, help)


def put(
    state: State,
    cards: Cards,
    source: Zone,
    origin: int,
    target: Zone,
    index: int,
    span: Span,
    from_top: bool = False,
    under: bool = False,
) -> int:
    """Returns the index at which they have landed."""
    if not cards:
        return index
    if target.piles and isinstance(cards, Reading) and cards.sizes and target.is_row(index):
        for group in separate_groups(cards):
            put(state, group, source, origin, target, index, span)
        return index
    if source.piles and source.is_row(origin):
        return _put_from_row(state, cards, source, origin, target, index, span, under)
    if index == NONE and (not target.piles or target.owners is not None):
        raise rules_error("rule-fault", f"There is no player whose `{target.name}` could take the cards.", span)
    held = source.cards(state, origin)
    on_top = from_top and not source.holds and held[-len(cards) :] == cards[:]
    left = held[: -len(cards)] if on_top else without(held, cards)
    if len(left) != len(held) - len(cards):
        raise not_there(state, cards, source, origin, span)
    if source.drops_reading and cards is held:
        cards = tuple(cards)
    source.store(state, origin, left, shape_of(held))
    if target.piles and not 0 <= index < len(state[target.slot]):
        if target.owners is not None:  # A pile that has gone with its row has no owner left.
            state[target.owners] += (row_of(index) if index < NONE else state[HOLDER],)
        index = len(state[target.slot])
    there = target.cards(state, index)
    whole = cards if not there else joined(cards, there) if under else joined(there, cards)
    target.store(state, index, whole, shape_of(there))
    if state[LOG] is not None:
        # Cards from the top keep their order. Others must not show where they stood in a stack.
        was_top, is_top = from_top and cards[-1] == held[-1], not (under and there)
        seen_by: tuple[int, ...] = (source.always_seen_by(origin, was_top) | target.always_seen_by(index, is_top),)
        if len(cards) > 1:
            lower = source.always_seen_by(origin, False) | target.always_seen_by(index, False)
            seen_by = (lower,) * (len(cards) - 1) + seen_by
        seat = index if target.per_player else origin if source.per_player else NONE
        keys = source.key(origin), target.key(index)
        state[LOG].append(new_record(("cards", seat, "", *keys, tuple(cards), seen_by, from_top, under, False, None)))
    return index


def _put_from_row(
    state: State, cards: Cards, source: Zone, row: int, target: Zone, index: int, span: Span, under: bool
) -> int:
    for origin in source.indexes(state) if source.owners is None else owned(state[source.owners], row_of(row)):
        held = source.cards(state, origin)
        here = tuple(without(held, without(held, cards)))
        cards = without(cards, here)
        index = put(state, here, source, origin, target, index, span, under=under)
    if cards:
        raise not_there(state, cards, source, row, span)
    return index


def deal(state: State, count: int, source: Zone, origin: int, target: Zone, index: int, span: Span) -> int:
    """Move up to `count` cards from the top, refilling once if need be. Returns how many were lacking."""
    for last_try in (source.refill is None, True):
        held = source.cards(state, origin)
        cards = held if count >= len(held) else held[len(held) - max(count, 0) :]  # Only a whole zone has a reading.
        index = put(state, cards, source, origin, target, index, span, from_top=True)
        count -= len(cards)
        if count <= 0 or last_try or source.refill is None:
            break
        source.refill(state, origin)
    return count


def dealing_order(state: State) -> tuple[int, ...]:
    """The seats still in, starting with the seat whose turn comes next."""
    seats: tuple[int, ...] = state[STILL_IN]
    later = bisect_left(seats, state[HOLDER] if state[TURN_TO] == NONE else state[TURN_TO])
    return seats[later:] + seats[:later]


def deal_round(
    state: State, count: int | None, source: Zone, origin: int, target: Zone, span: Span, dealer: Callable[..., int]
) -> None:
    """Deal `count` cards each, or all of them. `dealer` is `deal`, or does the same."""
    seats, there = dealing_order(state), len(source.cards(state, origin))
    for place, seat in enumerate(seats):
        share = len(range(place, there, len(seats))) if count is None else count
        if dealer(state, share, source, origin, target, seat, span) > 0:
            message = (
                f"Dealing {share} cards each to {len(seats)} players needs {share * len(seats)} cards, "
                f"but `{source.key(origin)}` has {there}."
            )
            raise rules_error("deal-too-large", message, span, "Deal fewer cards, seat fewer players, or add a pack.")


def shuffle(state: State, zone: Zone, index: int) -> None:
    cards = zone.cards(state, index)
    if cards:
        zone.store(state, index, shuffled(state, cards))
        if state[LOG] is not None:
            note(state, "shuffle", NONE, source=zone.key(index))


def rotate(state: State, zone: Zone, seats: tuple[int, ...]) -> None:
    """Hand each listed seat's cards to the next in the list, all at once, so that no other seat sees them."""
    seats = tuple(dict.fromkeys(seat for seat in seats if seat != NONE))
    held = [zone.cards(state, seat) for seat in seats]
    for giver, taker, cards in zip(seats, seats[1:] + seats[:1], held, strict=True):
        state[zone.slot + taker] = cards
        if state[LOG] is not None and cards and giver != taker:
            seen_by = tuple(
                zone.always_seen_by(giver, place == len(cards)) | zone.always_seen_by(taker, place == len(cards))
                for place in range(1, len(cards) + 1)
            )
            state[LOG].append(
                Record("rotate", taker, "", zone.key(giver), zone.key(taker), tuple(cards), seen_by, True)
            )
    note(state, "rotated", NONE)


def cut(state: State, zone: Zone, index: int, span: Span) -> int:
    cards = zone.cards(state, index)
    if len(cards) < len(state[STILL_IN]) or len({zone.deck.rank_of[card] for card in cards}) < 2:
        message = f"A cut needs a card for each player, and two different ranks, in `{zone.key(index)}`."
        raise rules_error("rule-fault", message, span, "Cut before you deal.")
    chance: Chance = state[CHANCE]
    winner = chance.cut_winner(state, cards, span, partial(_draw_for_highest, zone, index, span))
    shuffle(state, zone, index)
    return winner


def _draw_for_highest(zone: Zone, index: int, span: Span, state: State) -> int:
    """Each seat still in shows a card, and those tied for the highest rank show another until one is left."""
    seats: list[int] = list(state[STILL_IN])
    cards, rank_of = zone.cards(state, index), zone.deck.rank_of
    left = list(cards)
    while len(seats) > 1:
        spend(state, len(cards), span)
        if len(left) < len(seats):
            left = list(shuffled(state, cards))
        drawn = {seat: left.pop() for seat in seats}
        for seat, card in drawn.items():
            note(state, "cut", seat, cards=(card,), source=zone.key(index))
        highest = max(rank_of[card] for card in drawn.values())
        seats = [seat for seat in seats if rank_of[drawn[seat]] == highest]
    return seats[0] if seats else NONE


def reveal(state: State, seat: int, cards: Cards, zone: Zone | None, index: int, to: tuple[int, ...] | None) -> None:
    """Show cards to these seats or everyone, with the place that they lie in if they do lie there."""
    if state[LOG] is not None and (cards or to is not None):
        held = zone.cards(state, index) if zone else ()
        there = zone is not None and len(without(held, cards)) == len(held) - len(cards)
        note(state, "reveal", seat, cards=tuple(sorted(cards)), source=zone.key(index) if zone and there else None)
        if to is not None:
            state[LOG][-1] = state[LOG][-1]._replace(seats=tuple(each for each in state[SEATS] if each in to))
