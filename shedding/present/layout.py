"""The zones and the labelled variables of a view, as a table draws them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from shedding.engine.internals import program_of, sighting_of, state_of, with_stand_ins, words_of
from shedding.engine.view import View
from shedding.ir import typed
from shedding.ir.types import CARDS
from shedding.model import limits
from shedding.model.cards import CardId, Seat
from shedding.model.sentences import Stock, Value
from shedding.present.data import SceneCard, SceneZone
from shedding.present.seating import standing_notes, teams_of
from shedding.runtime.state import DIRECTION, FUEL, HOLDER, STILL_IN, TEAMS
from shedding.words.happenings import pile_words
from shedding.words.pack import named
from shedding.words.voice import Voice

_EMPTY, _WILD_NOW = Stock("empty"), Stock("wild: {cards}", cards="and")
_VARIABLE = Stock("{name}: {value}", name="literal", value="literal")
_WITH_SHAPE = Stock("{cards} ({shape})")
_ORDER = Stock("Order of play: {order}", order="literal")


def zones_of(view: View, voice: Voice) -> Iterator[SceneZone]:
    program, readings = program_of(view), view.readings
    state, declared = sighting_of(view).with_all_shown(program), view.rules.zones
    (own, anyones), teams, wild = _sources(program.game), teams_of(view), wild_now(view)
    for key in view.zones:
        zone, index = program.place(key)
        owner, cards = index if zone.per_player else None, zone.cards(state, index)
        if zone.owners is not None:
            owner = state[zone.owners][index]
        is_own = view.seat is not None and owner in (None, state[TEAMS][view.seat] if zone.per_team else view.seat)
        if not cards and ((zone.visibility == "hidden" and owner is None) or zone.owners is not None):
            continue  # Often it served only for the deal, and a small screen has no room to spare.
        written = program.names.typed(cards, CARDS).value
        text = voice.cards(written) if cards else voice.phrase(_EMPTY())
        shape = readings[key].shape if key in readings and len(cards) > 1 else None
        if shape and zone.piles and voice.label("shape", shape) == voice.label("zone", zone.name):
            shape = None  # The pile's label says as much.
        if shape:
            text = voice.phrase(_WITH_SHAPE(cards=written, shape=shape))
        label = voice.phrase(pile_words(words_of(view.rules), zone.name, index)) if zone.piles else None
        yield {
            "key": key,
            "label": label or voice.label("zone", zone.name),
            "owner": owner,
            "team": zone.per_team and owner in teams,
            "pile": index if zone.piles else None,
            "shaped": declared[zone.name].holds is not None,
            "shape": shape and voice.label("shape", shape),
            "selectable": (is_own and zone.name in own) or (view.seat is not None and zone.name in anyones),
            "cards": [each and _card(each, wild, view, voice) for each in written],
            "text": text,
        }


def _sources(game: typed.CheckedGame) -> tuple[set[str], set[str]]:
    """The zones that moves take cards from: the mover's own or the table's; and those where it may be anyone's."""
    own, anyones = set[str](), set[str]()
    for source in (each.source for move in game.moves for each in move.parameters if each.mode == "from"):
        match source:
            case typed.ZoneCards(zone, None | typed.Me()):
                own.add(zone.name)
            case typed.ZoneCards(zone, typed.Apply(_, (typed.Me(),))) if zone.per_team:
                own.add(zone.name)
            case typed.ZoneCards(zone) | typed.PileCards(zone):
                anyones.add(zone.name)
    return own, anyones


def wild_now(view: View) -> frozenset[CardId]:
    """Once the round is over, the rules may be looking to the next."""
    program = program_of(view)
    if program.wilds is None or view.result:
        return program.game.deck.wild
    state = with_stand_ins(program, state_of(view))
    state[FUEL] = limits.LIST_STEPS
    return program.deck_now(state).wild


def _card(written: str, wild: frozenset[CardId], view: View, voice: Voice) -> SceneCard:
    name, _, face = written.partition("=")
    deck = program_of(view).game.deck
    number = deck.texts.index(name)
    return {
        "name": name,
        "label": voice.card(name),
        "rank": deck.faces[number].rank,
        "suit": deck.faces[number].suit,
        "stands_for": voice.card(face) if face else None,
        "wild": number in wild,
    }


class Notes(NamedTuple):
    seats: defaultdict[Seat | None, list[str]]  # with None for the whole table
    teams: defaultdict[Seat | None, list[str]]  # by first seat


def notes_of(view: View, voice: Voice) -> Notes:
    """A variable that names a seat is noted there."""
    found, teams, deck = Notes(defaultdict(list), defaultdict(list)), teams_of(view), program_of(view).game.deck
    for player, note in standing_notes(view):
        found.seats[player].append(voice.phrase(note))
    for seat, variable, value in () if view.result else _shown_values(view):
        label = voice.label("var", variable.name)
        notes = found.teams if variable.per_team and seat in teams else found.seats
        if value.kind == "player" and seat is None:
            notes[value.value].append(label)
        elif value.kind == "flag":
            notes[seat].append(label)
        else:
            notes[seat].append(voice.phrase(_VARIABLE(name=label, value=voice.word(value))))
    if (wild := wild_now(view)) != deck.wild:
        found.seats[None].append(voice.phrase(_WILD_NOW(cards=named(deck, sorted(wild)))))
    return found


def _shown_values(view: View) -> Iterator[tuple[Seat | None, typed.Variable, Value]]:
    """A value that is no, none, empty or 0 is no news."""
    program, words = program_of(view), words_of(view.rules)
    state = with_stand_ins(program, state_of(view))
    for variable, slot in program.variables.items():
        if (line := words.checked.shown_variables.get(variable.name)) is None:
            continue
        owners = dict.fromkeys(state[TEAMS]) if variable.per_team else range(view.players)
        for seat in owners if variable.per_player else [None]:
            if variable.visibility == "public" or seat == view.seat:
                value = program.names.typed(state_of(view)[slot + (seat or 0)], variable.type)
                is_news = value.value is not None if value.kind == "player" else bool(value.value)
                if is_news and words.holds(line, state, state[HOLDER] if seat is None else seat):
                    yield seat, variable, value


def order_of_play(view: View, voice: Voice) -> str:
    """From the reader on. Two players have no need of it."""
    state = state_of(view)
    seats = sorted(state[STILL_IN], key=lambda seat: (seat - (view.seat or 0)) * state[DIRECTION] % view.players)
    order = " → ".join(voice.word(Value("player", seat)) for seat in seats)
    return voice.phrase(_ORDER(order=order)) if len(seats) > 2 and not view.result else ""
