"""What the page's table calls. Each function here takes and returns JSON data."""

import json

import shedding
from playground.python.own_text import OwnText, title_of
from shedding import Game, SaveError
from shedding.bots.search import LEVELS

from .common import YOU, Data
from .form_faults import attempted
from .loading import chosen_rules, dealt, fitting_names
from .review import Review
from .sitting import Sitting

_CHOICES = {"game": str, "text": str, "use": list, "options": dict, "players": int, "level": str, "seed": str}


class _Shown:
    sitting: Sitting
    review: Review


def form(choices: Data) -> Data:
    """What can be chosen next. `choices` names a bundled `game`, or has the `text` of a rule file."""
    rules = attempted(chosen_rules, choices)
    offered = {*choices["use"], *fitting_names(choices["game"], choices["text"], tuple(choices["use"]))}
    return {
        "games": [{"name": name, "title": title_of(name)} for name in shedding.variants()],
        "about": rules.about,
        "players": list(rules.players),
        "levels": list(LEVELS),
        "options": rules.to_dict()["options"],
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
    return _sit(game, choices | {"players": game.players})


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
    return _sit(shedding.restore(save), choices)


def select(cards: list[str]) -> Data:
    return {**_Shown.sitting.table.offers(YOU, cards)}


def play(move: str) -> Data:
    _Shown.sitting.table.play(YOU, move)
    return current()


def advance() -> Data:
    _Shown.sitting.advance()
    return current()


def hint() -> Data:
    return {**_Shown.sitting.table.hint(YOU)}


def undo() -> Data:
    _Shown.sitting.table.undo(YOU)
    return current()


def next_round() -> Data:
    return _sit(_Shown.sitting.table.game.next_round(), _Shown.sitting.choices)


def current() -> Data:
    return _Shown.sitting.scene()


def rulebook(reviewing: bool) -> str:
    return (_Shown.review if reviewing else _Shown.sitting).table.game.rules.rulebook()


def open_save(text: str) -> Data:
    _Shown.review = Review(text)
    return show_step(0)


def show_step(step: int) -> Data:
    return _Shown.review.scene(step)


def _sit(game: Game, choices: Data) -> Data:
    sitting = Sitting(game, choices)
    scene = sitting.scene()  # The rules may fail here, and then the old game stays.
    _Shown.sitting = sitting
    return scene
