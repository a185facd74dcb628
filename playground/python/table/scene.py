"""What is on the table, as data for the page to draw."""

from collections.abc import Iterator

from shedding import Game, View
from shedding.narration.notes import variable_notes
from shedding.narration.wording import spoken, victory, who, zone_parts

from .common import Data
from .log import Log


def scene_of(game: Game, view: View, log: Log) -> Data:
    log.catch_up(game)
    rules, zones, notes = view.rules, list(_zones(view)), _notes(view)
    deck = rules._program.game.deck
    return {
        "title": rules.name,
        "about": rules.about,
        "suits": list(zip(deck.suits, deck.suit_names, strict=True)),
        "faces": {str(card): [card.rank, card.suit] for card in rules.deck},
        "round": view.round,
        "you": view.seat,
        "to_move": view.to_move,
        "asked": view.ask is not None,
        "prompts": view.prompts if view.seat in (None, view.to_move) else [],
        "scored": rules._program.game.score is not None,
        "seats": [
            {
                "seat": seat,
                "name": who(seat, view.seat),
                "zones": [zone for zone in zones if zone["owner"] == seat],
                "notes": ["out", *notes[seat]] if seat in view.players_out else notes[seat],
                "total": view.totals[seat],
                "says": log.phrases.get(seat),
            }
            for seat in range(view.players)
        ],
        "shared": [zone for zone in zones if zone["owner"] is None],
        "notes": notes[None],
        "says": log.phrases.get(None),
        "log": log.lines,
        "result": _result(game, view.seat),
    }


def _zones(view: View) -> Iterator[Data]:
    program, readings = view.rules._program, view.readings
    declared = {zone.name: zone for zone in program.game.zones}
    sources = {choice.zone for menu in (program.turn, *program.asks) for rule in menu.rules for choice in rule.choices}
    for key, cards in view.zones.items():
        name, index = zone_parts(key)
        zone, reading = declared[name], readings.get(key)
        owner = index if zone.per_player else None
        if not cards and zone.visibility == "hidden" and owner is None:
            continue  # Often it served only for the deal, and a phone has no room to spare.
        faces = reading.faces if reading else cards
        yield {
            "key": key,
            "label": f"pile {index}" if zone.piles else spoken(name),
            "owner": owner,
            "cards": [card and str(card) for card in cards],
            "stands_for": [None if face == card else str(face) for card, face in zip(cards, faces, strict=True)],
            "shaped": zone.holds is not None,
            "pile": index if zone.piles else None,
            "selectable": view.seat is not None and zone in sources and owner in (None, view.seat),
        }


def _notes(view: View) -> dict[int | None, list[str]]:
    """By seat, with None for the table: the variables that name a seat or have changed."""
    notes: dict[int | None, list[str]] = {seat: [] for seat in (None, *range(view.players))}
    for note in variable_notes(view):
        if note.names_a_seat and note.seat is None:
            notes[note.value] += [] if note.value is None else [note.name]
        elif note.changed and note.public_or_own:
            notes[note.seat].append(note.text)
    return notes


def _result(game: Game, you: int | None) -> Data | None:
    if (result := game.result) is None:
        return None
    lines = [victory(result.winners, game.players, you, "round", " and ".join)]
    if game.match_over:
        best = (min if game.rules._program.game.lowest_wins else max)(game.totals)
        leaders = [seat for seat, total in enumerate(game.totals) if total == best]
        lines.append(victory(leaders, game.players, you, "match", " and ".join))
    return {
        "headline": " ".join(lines),
        "reason": result.reason,
        "places": result.places,
        "scores": result.scores,
        "match_over": game.match_over,
    }
