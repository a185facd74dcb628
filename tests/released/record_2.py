"""Records the fixtures of the second release, from that release itself: `python -m tests.released.record_2`.

It never writes over a fixture. For a later release, copy it under a new number.
"""

import json
import lzma

import shedding
from tests.released.observing import SECOND_FIXTURES, shown
from tests.released.record import stages, trail

# Between them, these use every game and house rule that the first release lacked, and each family.
RULE_SETS = {
    "canasta": "",
    "contract-rummy": "",
    "crazy-eights": "cover-ace parry-draws false-call",
    "daifugo": "red-sevens foul-finish trick-points",
    "durak": "pass-the-attack short-first-bout swap-trump",
    "guandan": "",
    "mau-mau": "most-cards-leaves time-limit",
    "palace": "see-through seven-or-lower",
    "president": "jokers-wild spade-three complete-four wild-rank",
    "rummy-500": "first-meld-total",
    "switch": "",
    "tien-len": "five-peeks kings-pass",
    "uno-style": "partners-opposite",
}


def recordings():
    saves, views = {}, {}
    for name, uses in RULE_SETS.items():
        recipe = {"game": name, "use": uses.split()}
        views[name] = {"recipe": recipe, "views": {}}
        for stage, game in stages(shedding.load(**recipe)).items():
            if stage.startswith(("middle-of-round-2", "after-a-forfeit", "position")):
                saves[f"{name}/{stage}"] = {"save": game.save(), "shown": shown(game), "then": trail(game, 4, 6)[0]}
            if stage.startswith(("ask", "middle", "end-of-round-1")):
                for seat in dict.fromkeys([game.to_move, 1, None]):
                    views[name]["views"][f"{stage}, seat {seat}"] = game.view(seat).to_dict()
    return {"saves": saves, "views": views}


if __name__ == "__main__":
    SECOND_FIXTURES.mkdir()
    for kind, data in recordings().items():
        (SECOND_FIXTURES / f"{kind}.json.xz").write_bytes(lzma.compress(json.dumps(data).encode()))
