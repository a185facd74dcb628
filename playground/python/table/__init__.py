"""What the page's table calls. Each function here takes and returns JSON data."""

import json

from attrs import asdict

import shedding
from playground.python.own_text import OwnText, title_of
from shedding import Game, Move, SaveError, SheddingError
from shedding.bots.search import LEVELS

from .common import YOU, Data
from .form_faults import attempted
from .loading import chosen_rules, dealt, fitting_names
from .offers import button_for, card_sources, offer_for
from .review import Review
from .sitting import Table

_CHOICES = {"game": str, "text": str, "use": list, "options": dict, "players": int, "level": str, "seed": str}
_table = Table()


def form(choices: Data) -> Data:
    """What can be chosen next. `choices` names a bundled `game`, or has the `text` of a rule file."""
    rules = attempted(chosen_rules, choices)
    offered = {*choices["use"], *fitting_names(choices["game"], choices["text"], tuple(choices["use"]))}
    return {
        "games": [{"name": name, "title": title_of(name)} for name in shedding.variants()],
        "about": rules.about,
        "players": list(rules.players),
        "levels": list(LEVELS),
        "options": [asdict(option) for option in rules.options.values()],
        "house_rules": [{"name": name, "about": title_of(name)} for name in sorted(offered)],
    }


def rule_file(choices: Data) -> str:
    """The choices as a file to edit."""
    attempted(chosen_rules, choices)
    game = choices["game"]
    text = choices["text"] or f'game "My {title_of(game)}" extends {game}'
    return OwnText(text).changed(choices["use"], choices["options"])


def start(choices: Data) -> Data:
    game = attempted(dealt, choices)
    return _table.sit(game, choices | {"players": game.players})


def resume(stored: str) -> Data:
    """Carry on from the `stored` of an earlier scene."""
    try:
        data = json.loads(stored)
        choices, save = data["choices"], data["save"]
        sound = all(type(choices[key]) is kind for key, kind in _CHOICES.items()) and choices["level"] in LEVELS
    except (ValueError, KeyError, TypeError, RecursionError):
        sound = False
    if not sound:
        raise SaveError("It is damaged.")
    chosen_rules(choices)
    return _table.sit(shedding.restore(save), choices)


def select(cards: list[str]) -> Data:
    return offer_for(_table.game, _table.game.view(YOU), cards)


def play(move: str) -> Data:
    _table.game.play(move, seat=YOU)
    return _table.scene()


def advance() -> Data:
    """One move by the machine, if it is to move."""
    game = _table.game
    if game.to_move not in (YOU, None):
        game.play(_best_move(game, _table.choices["level"]))
    return _table.scene()


def hint() -> Data:
    if _table.game.to_move != YOU:
        raise SheddingError("It is not your move.")
    move = _best_move(_table.game, "normal")
    return button_for(move, _table.game.rules) | {"cards": [[key, str(card)] for key, card in card_sources(move)]}


def undo() -> Data:
    """Take back your last move, and the machine's moves since."""
    game = _table.game.copy()
    game.undo()
    while game.to_move != YOU:
        game.undo()
    return _table.sit(game, _table.choices)


def next_round() -> Data:
    return _table.sit(_table.game.next_round(), _table.choices)


def current() -> Data:
    return _table.scene()


def open_save(text: str) -> Data:
    _table.review = Review(text)
    return _table.review.scene(0)


def show_step(step: int) -> Data:
    return _table.review.scene(step)


def _best_move(game: Game, level: str) -> Move:
    # Seeded by the place in the match, so that a reload or an undo meets the same answer.
    seed = f"{game._setup.seed}:{game.round}:{game.ply}"
    return shedding.bot("search", seed, level=level).choose(game.view(game.to_move))
