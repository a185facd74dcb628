"""The zones and the labelled variables of a view, as a table draws them."""

from collections import defaultdict
from collections.abc import Iterator

from shedding.engine.internals import program_of, sighting_of, state_of, with_stand_ins, words_of
from shedding.engine.view import View
from shedding.ir.types import CARDS
from shedding.model.cards import Seat
from shedding.model.sentences import Stock, Value
from shedding.present.data import SceneCard, SceneZone
from shedding.runtime.state import DIRECTION, HOLDER, STILL_IN
from shedding.words.happenings import pile_words
from shedding.words.voice import Voice

_OUT, _EMPTY = Stock("out"), Stock("empty")
_VARIABLE = Stock("{name}: {value}", name="literal", value="literal")
_WITH_SHAPE = Stock("{cards} ({shape})")
_ORDER = Stock("Order of play: {order}", order="literal")


def zones_of(view: View, voice: Voice) -> Iterator[SceneZone]:
    program, readings = program_of(view), view.readings
    state, declared = sighting_of(view).with_all_shown(program), view.rules.zones
    sources = {each.zone for move in view.rules.moves.values() for each in move.parameters if each.kind != "pile"}
    for key in view.zones:
        zone, index = program.place(key)
        owner, cards = index if zone.per_player else None, zone.cards(state, index)
        if not cards and zone.visibility == "hidden" and owner is None:
            continue  # Often it served only for the deal, and a small screen has no room to spare.
        written = program.names.typed(cards, CARDS).value
        text = voice.cards(written) if cards else voice.phrase(_EMPTY())
        if shape := readings[key].shape if key in readings and len(cards) > 1 else None:
            text = voice.phrase(_WITH_SHAPE(cards=written, shape=shape))
        label = voice.phrase(pile_words(words_of(view.rules), zone.name, index)) if zone.piles else None
        yield {
            "key": key,
            "label": label or voice.label("zone", zone.name),
            "owner": owner,
            "pile": index if zone.piles else None,
            "shaped": declared[zone.name].holds is not None,
            "shape": shape and voice.label("shape", shape),
            "selectable": view.seat is not None and zone.name in sources and owner in (None, view.seat),
            "cards": [each and _card(each, view, voice) for each in written],
            "text": text,
        }


def _card(written: str, view: View, voice: Voice) -> SceneCard:
    name, _, face = written.partition("=")
    deck = program_of(view).game.deck
    card = deck.faces[deck.texts.index(name)]
    stands_for = voice.card(face) if face else None
    return {"name": name, "label": voice.card(name), "rank": card.rank, "suit": card.suit, "stands_for": stands_for}


def notes_of(view: View, voice: Voice) -> defaultdict[Seat | None, list[str]]:
    """By seat, with None for the whole table. A variable that names a seat is noted there."""
    notes = defaultdict[Seat | None, list[str]](list, {seat: [voice.phrase(_OUT())] for seat in view.players_out})
    for seat, name, value in () if view.result else _shown_values(view):
        label = voice.label("var", name)
        if value.kind == "player" and seat is None:
            notes[value.value].append(label)
        elif value.kind == "flag":
            notes[seat].append(label)
        else:
            notes[seat].append(voice.phrase(_VARIABLE(name=label, value=voice.word(value))))
    return notes


def _shown_values(view: View) -> Iterator[tuple[Seat | None, str, Value]]:
    """A value that is no, none, empty or 0 is no news."""
    program, words = program_of(view), words_of(view.rules)
    state = with_stand_ins(program, state_of(view))
    for variable, slot in program.variables.items():
        if (line := words.checked.shown_variables.get(variable.name)) is None:
            continue
        for seat in range(view.players) if variable.per_player else [None]:
            if variable.visibility == "public" or seat == view.seat:
                value = program.names.typed(state_of(view)[slot + (seat or 0)], variable.type)
                is_news = value.value is not None if value.kind == "player" else bool(value.value)
                if is_news and words.holds(line, state, state[HOLDER] if seat is None else seat):
                    yield seat, variable.name, value


def order_of_play(view: View, voice: Voice) -> str:
    """From the reader on. Two players have no need of it."""
    state = state_of(view)
    seats = sorted(state[STILL_IN], key=lambda seat: (seat - (view.seat or 0)) * state[DIRECTION] % view.players)
    order = " → ".join(voice.word(Value("player", seat)) for seat in seats)
    return voice.phrase(_ORDER(order=order)) if len(seats) > 2 and not view.result else ""
