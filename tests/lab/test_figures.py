import json

import pytest

import shedding

QUICK = {"seed": 1, "jobs": 1, "skill": 0}


def values(found, section):
    return {label: figure.value for label, figure in found.figures[section].items()}


def test_a_race_has_the_figures_that_its_rules_dictate(race):
    found = shedding.simulate(race, players=3, games=90, **QUICK)
    assert values(found, "starter") == {"starter": 1, "starter + 1": 0, "starter + 2": 0}
    assert sum(values(found, "seats").values()) == pytest.approx(1)
    assert all(0.15 < each < 0.55 for each in values(found, "seats").values())
    assert set(values(found, "length").values()) == {7}
    assert values(found, "lengths") == {"7": 1}
    assert values(found, "endings") == {"first out": 1}
    assert values(found, "decisions") == pytest.approx({"choices per decision": 16 / 7, "forced moves": 1 / 7})
    assert (values(found, "moves"), values(found, "rounds_with")) == ({"drop": 7}, {"drop": 1})
    assert all(each.low <= each.value <= each.high for part in found.figures.values() for each in part.values())
    assert json.loads(json.dumps(found.to_dict())) == found.to_dict()


def test_a_house_rule_comes_into_play_as_often_as_its_condition_holds(race_text, rule_file):
    use = [
        rule_file('house rule "x"\namend drop { if card.suit == H { say "Heart" } }', "hearts.shed"),
        rule_file('house rule "x"\namend drop { if table.count > 9 { say "Long" } }', "never.shed"),
    ]
    found = shedding.simulate(rule_file(race_text), use, {"size": 1}, games=200, **QUICK).figures["house_rules"]
    assert found["hearts"].low < 1 / 4 < found["hearts"].high < 0.4
    assert found["never"].value == 0 < found["never"].high


def test_a_rule_between_rounds_needs_several():
    once, twice = (shedding.simulate("ill-be-back", games=10, rounds=rounds, **QUICK) for rounds in (1, 2))
    assert (values(once, "moves")["give"], values(twice, "moves")["give"]) == (0, 0.5)


def test_skill_shows_only_where_choices_matter(race):
    luck = shedding.simulate(race, games=100, skill=100, strong="search:2", seed=1, jobs=1)
    assert all(each.low < 0.5 < each.high for each in luck.figures["skill"].values())
    found = shedding.simulate("ill-be-back", games=40, skill=30, strong="search:2", seed=1, jobs=1)
    assert found.skill_games == 30
    assert found.figures["skill"]["greedy against random"].low > 0.5


def test_bots_take_turns_in_each_seat():
    found = shedding.simulate("ill-be-back", games=60, bots=["greedy", "random"], **QUICK)
    assert found.figures["bots"]["greedy"].low > 0.7
    assert found.figures["seats"]["seat 0"].low < 0.5 < found.figures["seats"]["seat 0"].high


def test_rounds_cut_short_are_noted(race):
    found = shedding.simulate(race, games=5, move_limit=2, **QUICK)
    assert values(found, "endings") == {"move limit": 1}
    assert "5 of 5 rounds reached the limit of 2 moves" in found.notes[0]


def test_an_option_applies_to_the_second_rules(race):
    found = shedding.compare(race, race, options={"size": 5}, games=40, **QUICK)
    assert [change.text for change in found.rule_changes] == ['It sets `size` to 5 instead of 3 ("Cards each.").']
    length = found.figures["length"]["mean"]
    assert (length.first.value, length.second.value, length.difference.value, length.beyond_noise) == (5, 9, 4, True)
    assert not any(each.beyond_noise for each in found.figures["seats"].values())


def test_two_games_prove_nothing(race):
    found = shedding.compare(race, race, options={"size": 5}, games=2, **QUICK)
    assert not any(each.beyond_noise for part in found.figures.values() for each in part.values())


def test_the_same_rules_in_one_file_differ_in_nothing():
    rules = shedding.load("ill-be-back", options={"hand_size": 6})
    found = shedding.compare(rules, shedding.loads(rules._linked.text()), games=30, **QUICK)
    assert found.rule_changes == ()
    assert {each.difference.value for part in found.figures.values() for each in part.values()} == {0}


@pytest.mark.slow
def test_an_extra_shuffle_is_seldom_taken_for_an_effect():
    first = shedding.load("ill-be-back", options={"hand_size": 3})
    text = first._linked.text()
    second = shedding.loads(text.replace("deal hand_size", "shuffle stock\ndeal hand_size"))
    runs = [shedding.compare(first, second, games=50, seed=seed, skill=0, jobs=1) for seed in range(20)]
    effects = [[each for part in found.figures.values() for each in part.values()] for found in runs]
    assert all(any(each.difference.value for each in found) for found in effects)
    assert sum(any(each.beyond_noise for each in found) for found in effects) <= 3


def test_changed_parts_are_told_in_words(race, race_text):
    text = race_text.replace("2 to 4", "3 to 4").replace("6 7;", "6 7 8;") + "move wait { }\n"
    found = shedding.compare(race, shedding.loads(text), games=2, **QUICK)
    assert found.players == 3
    assert [change.text for change in found.rule_changes] == [
        "It is for 3 to 4 players instead of 2 to 4.",
        "It changes the deck.",
        "It adds the move `wait`.",
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ({"games": 0}, "`games`"),
        ({"games": 5, "skill": 6}, "`skill`"),
        ({"jobs": 0}, "`jobs`"),
        ({"bots": "clever"}, "no bot `clever`"),
        ({"bots": "search:"}, "after its colon"),
        ({"bots": ["greedy"] * 3}, "for 2 players"),
        ({"players": 9}, "2 to 4 players"),
        ({"executor": 4}, "`executor`"),
    ],
)
def test_a_wrong_call_names_its_cause(race, call, cause):
    with pytest.raises(shedding.SheddingError, match=cause):
        shedding.simulate(race, **call)


@pytest.mark.slow
def test_a_note_names_each_move_that_was_never_made(race):
    (note,) = shedding.simulate("ill-be-back", games=20, **QUICK).notes
    assert "never made the moves `draw` or `give`," in note
    assert (
        shedding.simulate("ill-be-back", games=20, rounds=2, bots="random", **QUICK | {"move_limit": 50}).notes[1:]
        == ()
    )
    (note,) = shedding.compare("ill-be-back", "ill-be-back", (), {"free_pass": False}, games=9, rounds=2, **QUICK).notes
    assert "never made the move `draw` under the first rules" in note
    assert shedding.simulate(race, games=5, **QUICK).notes == ()


def test_the_first_rounds_starter_is_apart_from_later_ones(race_text):
    # After the first round the starter has a card more, and so always loses.
    dealt = "deal size from stock to each hand"
    rules = shedding.loads(
        race_text.replace(
            dealt, f"{dealt}\nif round > 1 {{ turn to previous.loser; deal 1 from stock to previous.loser.hand }}"
        )
    )
    found = shedding.simulate(rules, games=10, rounds=3, **QUICK)
    assert values(found, "starter") == {"starter": 1, "starter + 1": 0}
    assert values(found, "later_starter") == {"starter": 0, "starter + 1": 1}
    assert "later_starter" not in shedding.simulate(rules, games=10, **QUICK).figures
