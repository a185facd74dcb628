"""In every bundled game, a player can leave at any decision and the others play on."""

import random
from collections import Counter

import pytest

import shedding

SEEDS = 4
MOVES_BEFORE, MOVES_AFTER, MOVES_OF_NEXT_ROUND = (0, 3, 10, 40), 30, 6


def own_cards(game, seat):
    """Those of the zones that the seat has to itself."""
    zones = game.zones()
    own = [zone for zone in game.rules._program.flow.zones if zone.per_player and not zone.per_team]
    return {zone.name: Counter(zones[zone.key(seat)]) for zone in own}


def assert_sound(game):
    assert Counter(card for cards in game.zones().values() for card in cards) == Counter(game.rules.deck)
    assert game.to_move not in game.players_gone
    assert bool(game.legal_moves()) == (game.to_move is not None) == (game.result is None)
    assert game.result is None or game.result.reason != "stuck"
    ask = game.view(None).ask
    assert ask is None or ask.seat == game.to_move


def play_on(game, moves, chance):
    greedy = shedding.bot("greedy", chance.getrandbits(32))
    for _ in range(moves):
        if game.is_over:
            return
        is_random = chance.random() < 0.2
        game.play(chance.choice(game.legal_moves()) if is_random else greedy.choose(game.view(game.to_move)))
        assert_sound(game)


def outlook(game):
    return game.zones(), game.legal_moves(), game.totals, [game.view(seat) for seat in range(game.players)]


def leave(game, seat):
    before, told = game.copy(), len(game.events(None))
    game.leave(seat)
    assert_sound(game)
    assert seat in game.players_gone
    others = [each for each in range(game.players) if each != seat]
    if before.view(None).ask is None and before.to_move != seat and not game.is_over:
        assert game.to_move == before.to_move
    # An answer that is given for the leaver may move cards, and so may a turn that starts.
    if before.to_move != seat and not game.is_over:
        assert [own_cards(game, each) for each in others] == [own_cards(before, each) for each in others]
    elif before.view(None).ask is None and not game.is_over:
        gained = [event for event in game.events(None, told) if event.target in {f"hand[{each}]" for each in others}]
        assert all(event.seat == game.to_move for event in gained), "a penalty fell on a bystander"
    undone = game.copy()
    undone.undo()
    assert outlook(undone) == outlook(before)


def assert_it_is_stored_faithfully(game, seat):
    restored = shedding.restore(game.save())
    assert (restored.zones(), restored.to_move, restored.result) == (game.zones(), game.to_move, game.result)
    view = game.view(seat)
    assert restored.view(seat).to_dict() == view.to_dict()
    assert shedding.View.from_dict(game.rules, view.to_dict()) == view
    assert view.sample(0).view(seat).zones == view.zones


def assert_leavers_come_last(game):
    placed = {event.seat for event in game.events(None) if event.kind == "out"}
    leavers = {event.seat for event in game.events(None) if event.kind == "leave"}
    places, staying = game.result.places, set(range(game.players)) - leavers - placed
    assert all(places[seat] > places[other] for seat in leavers - placed for other in staying)
    remaining = set(range(game.players)) - set(game.players_gone)
    assert all(game.standings[seat] > game.standings[other] for seat in game.players_gone for other in remaining)


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_the_others_play_on_when_a_player_leaves(name):
    rules = shedding.load(name)
    counts = [count for count in (4, 3) if count in rules.players] or [rules.players[0]]
    for seed in range(SEEDS):
        chance = random.Random(f"{name}:{seed}")
        game = rules.new_game(counts[seed // 2 % len(counts)], seed)
        for _ in range(1 + (seed % 4 == 1)):
            play_on(game, chance.randint(0, chance.choice(MOVES_BEFORE)), chance)
            if game.is_over or game.match_over:
                break
            seats = [seat for seat in range(game.players) if seat not in game.players_gone]
            leave(game, game.to_move if seed % 2 else chance.choice(seats))
            assert_it_is_stored_faithfully(game, game.to_move)
        play_on(game, MOVES_AFTER, chance)
        if not game.is_over:
            game.forfeit(game.to_move)
        assert_leavers_come_last(game)
        if not game.match_over:
            game = game.next_round()
            assert_sound(game)
            play_on(game, MOVES_OF_NEXT_ROUND, chance)
            assert not any(game.zones()[f"hand[{seat}]"] for seat in game.players_gone if not game.is_over)
            assert_it_is_stored_faithfully(game, game.to_move)


@pytest.mark.parametrize("name", ["palace", "durak", "sevens"])
@pytest.mark.parametrize("seat", range(4))
def test_a_round_comes_to_its_own_end_whichever_seat_is_empty(name, seat):
    game = shedding.load(name).new_game(4, seed=seat, move_limit=3_000)
    greedy = shedding.bot("greedy", seat)
    while not game.is_over:
        if game.ply == 3:
            game.leave(seat)
        game.play(greedy.choose(game.view(game.to_move)))
    assert game.result.reason in ("one player left", "drawn game", "went out")
    assert game.result.places[seat] == 4
