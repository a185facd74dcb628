"""A game's record takes shortcuts. Each check here holds one of them to the plain way."""

from typing import Any

from shedding import Game, View
from shedding.engine import internals
from shedding.engine.knowledge import Knowledge
from shedding.runtime.sight import redacted


def check_view_without_history(game: Game, seat: int | None) -> None:
    """It differs only in `known`, and a game that was laid out so, with no past, could give it."""
    whole, brief = game.view(seat).to_dict(), game.view(seat, history=False).to_dict()
    assert brief | {"known": None} == whole | {"known": None}
    assert (brief["known"]["stacks"], brief["known"]["cards"], "clues" in brief["known"]) == ({}, [], False)
    assert View.from_dict(game.rules, brief).to_dict() == brief


def check_knowledge(game: Game, seat: int | None) -> None:
    """Against looking at the whole table after every step."""
    program, pages = internals.program_of(game), list(internals.pages_of(game))[::-1]
    plain = Knowledge.of_view(program, redacted(program, pages[0].before, seat))
    for page in pages:
        plain.learn(page.seen_by(seat), redacted(program, page.after, seat))
    assert _contents(internals.sighting_of(game.view(seat)).knowledge(program)) == _contents(plain)


def _contents(known: Knowledge) -> tuple[Any, ...]:
    places = {card: sorted(map(sorted, copies)) for card, copies in known.whereabouts().items()}
    return places, {key: cards for key, cards in known.stacks.items() if cards}


def told(game: Game, seat: int | None) -> list[dict[str, Any]]:
    return [game.view(seat).to_dict(), *(event.to_dict() for event in game.events(seat))]


def replayed(game: Game, rules: Any = None) -> Game:
    """The same round, which nobody has watched; under other rules with the same states, if they are given."""
    twin = Game(rules or game.rules, internals.setup_of(game), internals.opening_of(game))
    for move in game.history:
        twin.play(internals.as_recorded(str(move)))
    return twin
