import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shedding
from shedding import Game, IllegalMove, Refusal, Rules, View
from shedding.testing import check_match, conformance, games, invariants, move_texts

GAMES = {name: shedding.load(name) for name in shedding.variants()}
SHED = """
on deal { deal 3 from stock to each hand }
move shed(card from hand) { put card in table }
out when hand is empty
end when count(players still in) <= 1
"""


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "players"), [(name, n) for name, rules in GAMES.items() for n in rules.players])
def test_every_bundled_game_conforms(name, players):
    conformance(GAMES[name], players, examples=2)()


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=25)
@given(data=st.data())
def test_any_text_is_a_listed_move_or_is_refused(name, data):
    game = data.draw(games(GAMES[name], max_moves=10))
    for text in data.draw(st.lists(move_texts(GAMES[name]), min_size=1, max_size=5)):
        invariants.check_candidate(game, text, invariants.snapshot(game))


def test_effort_is_bounded_by_rounds_and_moves():
    game = check_match(GAMES["ill-be-back"], 4, rounds=3, max_moves=5)
    assert (game.round, game.ply, game.players) == (3, 5, 4)


def test_a_users_file_is_checked_at_every_player_count(tmp_path):
    path = tmp_path / "mine.shed"
    path.write_text('game "Mine" extends rummy\namend draw { require few: count(players) < 6 }\nremove pass')
    conformance(path, 2, examples=1, max_moves=10)()
    with pytest.raises(AssertionError, match="stuck") as caught:
        conformance(path, examples=1, max_moves=10)()
    assert "6 players, seed 0" in caught.value.__notes__[0]


def test_a_retired_seat_may_come_last(tiny):
    rules = tiny(SHED + "on shed if me == seat(0) { retire me }")
    assert check_match(rules, 3).result.places == (3, 1, 2)


def quietly_refuse(real, game, move):
    try:
        real(game, move)
    except IllegalMove:
        game.forfeit(0)
        raise


def with_places(change):
    return lambda real, game: real(game) and attrs.evolve(real(game), places=change(real(game).places))


def reseeded(real, rules, players, seed, limit, calls=[]):  # noqa: B006
    calls.append(seed)
    return real(rules, players, len(calls), limit)


FAULTS = [
    ("exactly one zone", Game, "zones", lambda real, game: {**real(game), "table": ()}),
    ("exactly one zone", Game, "zones", lambda real, game: {**real(game), "copy": real(game)["table"]}),
    ("has a legal move", Game, "legal_moves", lambda real, game: ()),
    ("listed once", Game, "legal_moves", lambda real, game: real(game) * 2),
    ("a legal move is listed", Game, "legal_moves", lambda real, game: real(game)[:1]),
    ("a listed move is legal", Game, "why_not", lambda real, game, move: Refusal("no", "No.")),
    ("why_not and play agree", Game, "why_not", lambda real, game, move: None),
    ("round-trips", View, "parse_move", lambda real, view, text: view.legal_moves[0]),
    ("a refusal changes nothing", Game, "play", quietly_refuse),
    ("copying change nothing", Game, "copy", lambda real, game: game),
    ("one game", Rules, "new_game", reseeded),
    ("permanent", View, "players_out", lambda real, view: () if view.result else real(view)),
    ("never decides", View, "players_out", lambda real, view: (0,)),
    ("follow going out", Game, "result", with_places(lambda places: places[::-1])),
    ("count from 1", Game, "result", with_places(lambda places: tuple(place + 1 for place in places))),
]


def break_engine(monkeypatch, owner, name, fault):
    real = getattr(owner, name)
    if isinstance(real, property):
        monkeypatch.setattr(owner, name, property(lambda self: fault(real.fget, self)))
    else:
        monkeypatch.setattr(owner, name, lambda *args: fault(real, *args))


@pytest.mark.parametrize(("invariant", "owner", "name", "fault"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_each_check_catches_a_faulty_engine(tiny, monkeypatch, invariant, owner, name, fault):
    probes = 1 if invariant.startswith("copying") else 4
    check_match(tiny(SHED), 3, probes=probes)
    break_engine(monkeypatch, owner, name, fault)
    with pytest.raises(AssertionError, match=invariant):
        check_match(tiny(SHED), 3, probes=probes)


def test_places_that_go_against_the_scores_are_caught(tiny, monkeypatch):
    rules = tiny(SHED + "score me.seat, highest wins")
    assert check_match(rules, 3).result.places == (3, 2, 1)
    break_engine(monkeypatch, Game, "result", with_places(lambda places: places[::-1]))
    with pytest.raises(AssertionError, match="follow the scores"):
        check_match(rules, 3)
