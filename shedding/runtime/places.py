"""Where a game's cards and secrets lie in the state, worked out once so that a view need not search for them."""

from collections.abc import Iterable, Mapping

from shedding.ir import typed
from shedding.model import limits
from shedding.model.cards import NONE, Cards, Seat
from shedding.runtime.caches import Memo
from shedding.runtime.state import SEATS, TEAMS, State
from shedding.runtime.zones import Zone

HOST = -1  # in place of a seat: one who sees every card
UNSEEN_CARDS: Mapping[int, Cards] = Memo(lambda count: (NONE,) * count, limits.DECK + 1)
_SEATINGS = 64


class PlaceIndex:
    def __init__(self, zones: Iterable[Zone], variables: Mapping[typed.Variable, int], most_players: int) -> None:
        self._zones, self._variables, self._most = tuple(zones), variables, most_players
        self._by_name = {zone.name: zone for zone in self._zones}
        concealed = [zone for zone in self._zones if zone.visibility != "public"]
        # What shows of these does not follow from the records of the cards that move.
        self.peeking = tuple(zone for zone in concealed if zone.visibility == "top")
        self.concealed_rows = tuple(zone for zone in concealed if zone.piles)
        self.covered = self._slots(zone for zone in concealed if not zone.piles and zone not in self.peeking)
        self.topped = self._slots(zone for zone in self.peeking if not zone.piles)
        self.singles = self.covered + self.topped
        self.rows = tuple(zone.slot for zone in self._zones if zone.piles)
        self.holding = tuple(zone for zone in self._zones if zone.holds)
        self.secrets = tuple(
            (slot + index, variable.initial)
            for variable, slot in variables.items()
            if variable.visibility != "public"
            for index in range(most_players if variable.per_player else 1)
        )
        self.own_slots: Memo[Seat | None, tuple[int, ...]] = Memo(self._own_slots, limits.PLAYERS + 2)
        self.own_zones = tuple(
            tuple((zone.key(seat), zone.slot + seat) for zone in concealed if zone.visibility == "owner")
            for seat in range(most_players)
        )
        self.by_key: Memo[str, tuple[Zone, int]] = Memo(self._found, 16 * limits.DECK)
        self._keyed: Memo[tuple[Seat, ...], tuple[tuple[str, int], ...]] = Memo(self._keys_and_slots, _SEATINGS)

    def contents(self, state: State) -> dict[str, Cards]:
        """The cards in each place, by its key."""
        keyed = self._keyed[state[TEAMS] or state[SEATS]]
        if not self.rows:
            return {key: state[slot] for key, slot in keyed}
        found = {}
        for key, slot in keyed:
            if slot in self.rows:
                for number, cards in enumerate(state[slot]):
                    found[f"{key}[{number}]"] = cards
            else:
                found[key] = state[slot]
        return found

    def _keys_and_slots(self, teams: tuple[Seat, ...]) -> tuple[tuple[str, int], ...]:
        """A row of piles is one entry, under its name."""
        found = []
        for zone in self._zones:
            if zone.piles or not zone.per_player:
                found.append((zone.name, zone.slot))
            else:
                owners = range(max(teams) + 1 if zone.per_team else len(teams))
                found += [(zone.key(index), zone.slot + index) for index in owners]
        return tuple(found)

    def _slots(self, zones: Iterable[Zone]) -> tuple[int, ...]:
        return tuple(zone.slot + index for zone in zones for index in range(self._most if zone.per_player else 1))

    def _own_slots(self, seat: Seat | None) -> tuple[int, ...]:
        """Those that the seat always sees whole, and a spectator does not."""
        if seat is None:
            return ()
        if seat == HOST:
            return self._slots(zone for zone in self._zones if zone.visibility != "public")
        holders = [(zone, zone.slot) for zone in self._zones] + list(self._variables.items())
        return tuple(slot + seat for holder, slot in holders if holder.visibility == "owner")

    def _found(self, key: str) -> tuple[Zone, int]:
        name, _, index = key.removesuffix("]").partition("[")
        return self._by_name[name], int(index or 0)
