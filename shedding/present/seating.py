"""Who plays with whom, and who has gone."""

from collections.abc import Iterator

from shedding.engine.internals import state_of
from shedding.engine.view import View
from shedding.model.cards import Seat
from shedding.model.sentences import Sentence, Stock, Value
from shedding.runtime.state import TEAMS
from shedding.words.voice import Voice

_GONE = Stock("out of the match")
_OUT = Stock("out")
_PARTNER, _PARTNERS = Stock("{player}'s partner"), Stock("with {players}", players="and")


def teams_of(view: View) -> dict[Seat, list[Seat]]:
    """The teams of several players, by their first seats. Those who have gone are left out, unless all have."""
    by_seat, found = state_of(view)[TEAMS], {}
    for first in dict.fromkeys(by_seat):
        seats = [seat for seat, team in enumerate(by_seat) if team == first]
        if len(seats) > 1:
            found[first] = [seat for seat in seats if seat not in view.players_gone] or seats
    return found


def team_name(seats: list[Seat], view: View, voice: Voice) -> str:
    reader_first = sorted(seats, key=lambda seat: seat != view.seat)
    return voice.capitalised(voice.word(Value("and", [Value("player", seat) for seat in reader_first])))


def standing_notes(view: View) -> Iterator[tuple[Seat, Sentence]]:
    gone = view.players_gone
    for team in teams_of(view).values():
        for seat in team if len(team) > 1 and team[0] not in gone else ():
            others = [Value("player", other) for other in team if other != seat]
            yield seat, _PARTNERS(players=others) if others[1:] else _PARTNER(player=others[0].value)
    yield from ((seat, _GONE()) for seat in gone)
    yield from ((seat, _OUT()) for seat in view.players_out if seat not in gone)
