"""Damaged rules, saves, view data and move text raise only our own errors, which are safe to print."""

import json
import random
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shedding

SOURCE = (Path(__file__).parent.parent / "fixtures/format-1.shed").read_text(encoding="utf-8")
TOKENS = re.findall(r'"[^"\n]*"|\w+|\s+|.', SOURCE)
ODD = ["", "\x1b[2J", "\0", "\ud800", "\u202e", "²", "٣", "İ", "9" * 5000, "-1", "=", "as", "{", '"', "none"]
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\ud800-\udfff]")
SCALARS = [None, True, -1, 0, 1, 2, 3, 2**63, 10**400, 1.5, float("nan"), "2C", "BJ", "hand[1]", "melds[9]", *ODD]
JSON = st.recursive(
    st.sampled_from(SCALARS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(ODD), inner, max_size=2),
    max_leaves=3,
)
EDITS = st.lists(st.tuples(st.integers(0, 2**32), JSON), min_size=1, max_size=2)


@contextmanager
def only(error):
    try:
        yield
    except error as raised:
        assert len(str(raised).split()) > 2
        assert not CONTROL.search(str(raised))


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda game: shedding.bot("greedy").choose(game), "game.view"),
        (lambda game: game.rules.new_game("2"), "the str `2`"),
        (lambda game: game.view(0).moves_with(None), "not a card"),
        (lambda game: shedding.load("rummy", options=["ace"]), "names to values"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, told):
    with pytest.raises(shedding.SheddingError, match=told):
        call(shedding.load("rummy", use=None).new_game(seed=1))


@cache
def games():
    """Decisions from the start, middle and end of rounds, in asks and with melds on the table."""
    own = shedding.loads(SOURCE)
    start = own.position(
        2, {"hand[0]": "7C 8C 2D", "hand[1]": "4H 4S", "pile": "5C"}, variables={"gifts": [1, 2]}, seed=1
    )
    start.play("play 7C")
    found = [start]
    for rules in (own, shedding.load("rummy", use=["jokers-wild"]), shedding.load("cheat"), shedding.load("palace")):
        game, bot = rules.new_game(seed=1, move_limit=24), shedding.bot("greedy", 1)
        while not game.is_over:
            game.play(bot.choose(game.view(game.to_move)))
            if game.ply % 8 == 1 or game.is_over:
                found.append(game.copy())
    return found


def edited(data, edits):
    """Each edit walks to some member, then replaces, removes, repeats or renames it."""
    for seed, value in edits:
        chance, holder = random.Random(seed), data
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.85):
                break
            holder = holder[key]
        match chance.randrange(6), holder:
            case 0, _:
                del holder[key]
            case 1, list():
                holder.append(holder[key])
            case 1, dict():
                holder[chance.choice(ODD)] = holder.pop(key)
            case _:
                holder[key] = json.loads(json.dumps(value))
    return data


@pytest.mark.slow
@settings(max_examples=150)
@given(st.integers(0, 2**32), st.sampled_from(ODD) | st.text(max_size=5))
def test_damaged_rules_load_and_play_or_raise_a_rules_error(seed, odd):
    assert games()  # the file is sound before it is damaged
    chance, tokens = random.Random(seed), list(TOKENS)
    at = chance.choice([index for index, token in enumerate(tokens) if token.strip()])
    alike = [token for token in tokens if token[0].isalpha() == tokens[at][0].isalpha() and token.strip()]
    tokens[at] = chance.choice([odd, tokens[at][:1] + odd + tokens[at][1:], *chance.sample(alike, 4)])
    with only(shedding.RulesError):
        game = shedding.loads("".join(tokens)).new_game(seed=1, move_limit=15)
        while not game.is_over:
            game.play(chance.choice(game.legal_moves()))
        assert not CONTROL.search(" ".join([game.rules.name, game.rules.about, *(e.text for e in game.events(0))]))


@pytest.mark.slow
@settings(max_examples=300)
@given(st.integers(0, 4), EDITS)
def test_a_damaged_save_is_refused_or_gives_the_same_cards(index, edits):
    game = games()[index]
    with only(shedding.SaveError):
        restored = shedding.restore(json.dumps(edited(json.loads(game.save()), edits)))
        assert restored.zones() == game.zones()
        assert shedding.restore(restored.save()).view(0) == restored.view(0)


@pytest.mark.slow
@given(st.text() | st.binary() | JSON.map(json.dumps) | JSON)
def test_noise_is_neither_a_save_nor_a_view(noise):
    with pytest.raises(shedding.SaveError):
        shedding.restore(noise)
    with pytest.raises(shedding.SaveError):
        shedding.View.from_dict(games()[0].rules, noise)


@pytest.mark.slow
@settings(max_examples=600)
@given(st.integers(0, 99), st.integers(0, 1), EDITS)
def test_damaged_view_data_is_refused_or_gives_a_view_that_works(index, seat, edits):
    game = games()[index % len(games())]
    with only(shedding.SaveError):
        view = shedding.View.from_dict(game.rules, edited(game.view(seat).to_dict(), edits))
        sample = view.sample(seed=1)
        assert sample.view(view.seat).zones == view.zones
        for move in sample.legal_moves()[:3]:
            # Well-formed data can hold a value that play never reaches, such as `nobody`, on which a rule then fails.
            with only(shedding.RulesError):
                sample.copy().play(move)


@pytest.mark.slow
@settings(max_examples=500)
@given(
    st.integers(0, 2**32), st.lists(st.sampled_from([*ODD, "BJ=", "5", "AS", "run"]) | st.text(max_size=3), max_size=2)
)
def test_move_text_is_played_or_refused_with_nothing_changed(seed, odd):
    chance = random.Random(seed)
    game = chance.choice([game for game in games() if not game.is_over]).copy()
    words, before = str(chance.choice(game.legal_moves())).split()[chance.randrange(2) :], game.save()
    for word in odd:
        at = chance.randint(0, len(words))
        words[at : at + chance.randrange(2)] = [word]
    text, ply = chance.choice(" ,=").join(words), game.ply
    refusal = game.why_not(text)
    with only(shedding.IllegalMove):
        game.play(text)
    assert game.save() == before if refusal else game.ply == ply + 1
