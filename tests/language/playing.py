"""Seeded play, for telling whether two sets of rules are the same game."""

import random

import shedding


def course(rules, like=None, moves=40, rounds=2):
    """All that a player sees in a seeded match, keeping to the zones, variables and options that `like` has."""
    shown = (like or rules).new_game(seed=1).view(0).to_dict()
    chance, game = random.Random(1), rules.new_game(seed=1, move_limit=moves)
    seen = [{name: rules.options[name].value for name in (like or rules).options}]
    for _ in range(rounds):
        while not game.is_over:
            view = game.view(game.to_move).to_dict()
            seen += [{key: view[part][key] for key in shown[part]} for part in ("zones", "variables")]
            seen.append((game.to_move, view["legal_moves"], view["prompts"]))
            game.play(chance.choice(view["legal_moves"]))
        said = [event.text for event in game.events(None) if event.kind == "say"]
        seen.append((game.result.places, game.result.scores, game.result.reason, said))
        if game.match_over:
            break
        game = game.next_round()
    return seen


def flattened(rules):
    """The rules as `shedding show` prints them."""
    return shedding.loads(rules._linked.text())


def assert_plays_like(rules, expected, **how):
    assert course(rules, expected, **how) == course(expected, **how)
    assert course(flattened(rules), expected, **how) == course(expected, **how)
