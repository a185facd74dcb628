"""However and whenever a game is looked at, a seat is told the same."""

import copy
from itertools import islice

import pytest

import shedding
from shedding.engine import internals
from tests.engine.test_promises import any_seat, over_every_game
from tests.generated.watching import check_knowledge, check_view_without_history, replayed, told


@pytest.mark.sweep
@over_every_game(1)
def test_a_view_without_history_lacks_only_what_the_past_proves(steps, chance):
    for game in islice(steps, 0, 60, 6):
        check_view_without_history(game, any_seat(game, chance))


@pytest.mark.sweep
@over_every_game(1)
def test_knowledge_is_what_looking_after_every_step_gives(steps, chance):
    for game in islice(steps, 5, 90, 12):
        check_knowledge(game, any_seat(game, chance))


@pytest.mark.sweep
@over_every_game(1)
def test_a_game_that_is_watched_as_it_goes_tells_what_the_interpreter_tells_afterwards(steps, chance):
    seat, sent = None, []
    for game in islice(steps, 20):
        if game.round > 1:
            return
        seat = game.to_move if game.ply == 0 else seat
        sent += [event.to_dict() for event in game.events(seat, len(sent))]
        if game.ply == 19 or game.is_over:
            plain = told(replayed(game, internals.on_the_interpreter(game.rules)), seat)
            assert _apart_from_moves([game.view(seat).to_dict(), *sent]) == _apart_from_moves(plain)
            assert told(replayed(game), seat) == [game.view(seat).to_dict(), *sent]


def _apart_from_moves(data):
    """The interpreter lists a move for each choice of suits, and in its own order."""
    if isinstance(data, list):
        return list(map(_apart_from_moves, data))
    left = {key: value for key, value in data.items() if key not in ("legal_moves", "any_time_moves", "default_move")}
    return left | {"changes": _apart_from_moves(data["changes"])} if "changes" in data else left


def test_a_view_without_history_forgets_a_card_that_was_taken_in_the_open():
    game = shedding.load("gin-rummy").new_game(seed=1)
    taker, card = game.to_move, str(game.zones()["discards"][-1])
    game.play(next(move for move in game.legal_moves() if card in map(str, _hand_after(game, move))))
    assert game.view(1 - taker).to_dict()["known"]["cards"] == [{"zones": [f"hand[{taker}]"], "cards": [card]}]
    brief = game.view(1 - taker, history=False)
    assert brief.to_dict()["known"]["cards"] == []
    assert not all(card in map(str, brief.sample(seed).zones()[f"hand[{taker}]"]) for seed in range(10))


def _hand_after(game, move):
    seat, twin = game.to_move, game.copy()
    twin.play(move)
    return twin.zones()[f"hand[{seat}]"]


def _spoil(data):
    if isinstance(data, dict | list):
        for each in list(data.values() if isinstance(data, dict) else data):
            _spoil(each)
        data.clear()


@pytest.mark.parametrize("name", ["crazy-eights", "gin-rummy", "cheat"])
def test_data_that_a_host_changes_is_changed_for_nobody_else(name):
    game = shedding.load(name).new_game(seed=2)
    for _ in range(6):
        game.play(game.legal_moves()[0])
        for seat in (None, *range(game.players)):
            given = told(game, seat)
            assert copy.deepcopy(given) == told(replayed(game), seat)
            _spoil(given)


FUSE = """game "Fuse" extends crazy-eights
set draw_limit = 9
var fuse = 4
on draw { fuse = fuse - 1 + 0 / fuse }
"""


def drawn(game, moves, look):
    for _ in range(moves):
        game.play(max(game.legal_moves(), key=lambda move: move.name == "draw"))
        look(game)
    return game


def whole(game):
    return game.zones(), game.ply, game.history, game.legal_moves(), game.view(0).to_dict()


@pytest.mark.parametrize("moves", [0, 1, 2, 4])
@pytest.mark.parametrize("failure", [shedding.RulesError, KeyboardInterrupt])
def test_a_move_that_fails_amid_unwatched_ones_changes_nothing(moves, failure, monkeypatch):
    rules = shedding.loads(FUSE.replace("= 4", f"= {moves}"))
    game, copied = (drawn(rules.new_game(seed=1), moves, look) for look in (id, shedding.Game.copy))
    draw = next(move for move in game.legal_moves() if move.name == "draw")
    if failure is KeyboardInterrupt:
        real = draw._rule.play

        def interrupted(state, _):
            monkeypatch.setattr(draw._rule, "play", real)
            state.clear()
            raise KeyboardInterrupt

        monkeypatch.setattr(draw._rule, "play", interrupted)
    with pytest.raises(failure):
        game.play(draw)
    assert whole(game) == whole(copied)


@pytest.mark.sweep
@over_every_game(1)
def test_unwatched_moves_are_undone_copied_and_stored_like_any(steps, chance):
    start = next(steps)
    game, kept = internals.restarted(start), [internals.restarted(start)]
    while not game.is_over and game.ply < 12:
        move = chance.choice(game.legal_moves())
        game.play(move)
        kept.append(kept[-1].copy())
        kept[-1].play(str(move))
    assert game.save() == kept[-1].save()
    look = chance.choice([shedding.Game.copy, shedding.Game.records, internals.state_of, id])
    look(game)
    for earlier in reversed(kept[:-1]):
        game.undo()
        assert (game.zones(), game.history, game.legal_moves()) == (earlier.zones(), *whole(earlier)[2:4])


def test_a_copy_and_a_state_that_was_handed_out_outlast_later_moves():
    game = drawn(shedding.load("crazy-eights").new_game(seed=1), 3, id)
    twin = game.copy()
    expected = twin.zones()
    state = internals.state_of(drawn(game, 2, id))
    contents = list(state)
    drawn(game, 2, id)
    assert (twin.zones(), state) == (expected, contents)
