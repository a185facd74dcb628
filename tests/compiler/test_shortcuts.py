"""Every shortcut that the compiler takes must play exactly as the reference interpreter does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shedding
from tests.generated.agreement import check_agreement

_MOVES = 120
# With a house rule, the games that are dearest to interpret get shorter rounds.
_FEWER_MOVES = dict.fromkeys(["tien-len", "daifugo", "guandan", "switch", "rummy-500", "contract-rummy", "canasta"], 25)
# The interpreter takes half a second over each decision of a full hand.
_SHORT_GUANDAN = 'game "Short" extends guandan\nreplace on deal { deal 9 from stock to each hand }'


def _loaded(name, use=()):
    return shedding.loads(_SHORT_GUANDAN, use=use) if name == "guandan" else shedding.load(name, use=use)


@pytest.mark.slow
@pytest.mark.parametrize("name", shedding.variants())
def test_bundled_games_play_as_on_the_interpreter(name):
    rules = _loaded(name)

    @settings(max_examples=6)
    @given(st.sampled_from(rules.players), st.integers(0, 10**6))
    def holds(players, seed):
        assert check_agreement(rules, players, seed, _MOVES) > 1

    holds()


@pytest.mark.slow
@pytest.mark.parametrize("rule", shedding.house_rules())
def test_bundled_house_rules_play_as_on_the_interpreter(rule):
    fitted = 0
    for name in shedding.variants():
        try:
            rules = _loaded(name, [rule])
        except shedding.RulesError:
            continue
        fitted += 1
        players = max(rules.players[0], min(rules.players[-1], 3))
        assert check_agreement(rules, players, fitted, _FEWER_MOVES.get(name, _MOVES)) > 1
    assert fitted


def test_a_fault_in_a_phrase_stops_the_move_even_when_no_events_are_read():
    rules = shedding.loads('game "x" extends ill-be-back\non pass { say "{6 / active.count}" }')
    game = rules.new_game(seed=1)
    with pytest.raises(shedding.RulesError, match="divides by zero"):
        game.play("pass")
    assert game.ply == 0


@pytest.mark.parametrize("game", ["ill-be-back", "dou-dizhu"])
@pytest.mark.parametrize(
    "rule",
    [
        "amend open { require odd: 6 / (4 - cards.count) > 0 }",
        "define share(n: number) = 6 mod (4 - n)\namend open { require odd: share(cards.count) == 0 }",
        "shape odd = all: 3 to 4 of a rank where 6 / (4 - all.count) > 0\namend shape combination or odd",
        "shape odd = all: 3 to 4 in sequence, one suit where 6 / (4 - all.count) > 0\namend shape combination or odd",
    ],
    ids=["requirement", "definition", "group", "sequence"],
)
def test_a_rule_is_not_faulted_for_cards_that_nobody_holds(game, rule):
    rules = shedding.loads(f'game "x" extends {game}\n{rule}')
    others = {"hand[1]": "9C", "hand[2]": "10C"}
    listed = rules.position(3, {"hand[0]": "5C 5D"} | others).legal_moves()
    assert {len(move.cards) for move in listed if move.name == "open"} == {1, 2}
    with pytest.raises(shedding.RulesError, match="divides by zero"):
        rules.position(3, {"hand[0]": "5C 5D 5H 5S 6C 7C 8C"} | others)


@pytest.mark.slow
@pytest.mark.parametrize("copies", [1, 2, 3])
@pytest.mark.parametrize("suits", ["C", "C D H", "C D H S", "C D H S R Y G"])
@pytest.mark.parametrize(
    "rule",
    [
        "",
        "amend beat { require suited: C in cards.suits or cards.count > 1 }",
        "shape chain = 3 to 4 in sequence\nshape house = 3 of a rank + 2 of a rank\n"
        "amend shape combination or chain or house",
    ],
    ids=["groups", "suits matter", "several ranks"],
)
def test_packs_of_any_make_play_as_on_the_interpreter(copies, suits, rule):
    deck = f"replace deck {{ ranks 3 4 5 6 7 8 9 10 J Q K A 2; suits {suits}; copies {copies}; unsuited X }}"
    size = 4 + 2 * len(suits.split())
    quick = shedding.loads(f'game "x" extends ill-be-back\n{deck}\n{rule}', options={"hand_size": size})
    assert check_agreement(quick, 2, copies, _MOVES) > 1


def test_a_refill_that_is_switched_off_deals_as_on_the_interpreter(tiny):
    rules = tiny(
        "zone side: public, refilled from table when no\nmove m { deal 1 from stock to side; deal 9 from side to side }"
    )
    assert check_agreement(rules, 2, 1, 3) > 1


def test_cards_are_listed_as_each_shape_of_a_union_whose_members_overlap(tmp_path):
    rule = tmp_path / "any.shed"
    rule.write_text(
        'house rule "x"\namend shape combination or 1 to 2 of a rank\namend shape combination or 1 to 3 cards'
    )
    game = shedding.load("ill-be-back", rule).position(2, {"hand[0]": "8C", "hand[1]": "9C"})
    assert sorted(map(str, game.legal_moves())) == ["open 8C as combination", "open 8C as group", "pass"]


def test_the_zone_of_nobody_is_not_refilled(tiny):
    rules = tiny(
        "zone side: per player, public, refilled from stock.top\nmove m { deal 1 from previous.loser.side to side }"
    )
    game = rules.new_game(2, 1)
    before = game.zones()
    game.play("m")
    assert game.zones() == before
    assert check_agreement(rules, 2, 1, 3) > 1
