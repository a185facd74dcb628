import pytest

import shedding
from tests.language.support import GAME, errors, failures


@pytest.fixture
def table(tmp_path):
    """Write a game that extends GAME and uses the house rules a, b, ..., and give its path."""

    def write(*house_rules, own=""):
        (tmp_path / "small.shed").write_text(GAME)
        lines = ['game "Ours" extends "small.shed"', own]
        for name, text in zip("abc", house_rules, strict=False):
            (tmp_path / f"{name}.shed").write_text(f'house rule "Sample."\n{text}')
            lines.append(f'use "{name}.shed"')
        (tmp_path / "ours.shed").write_text("\n".join(lines))
        return tmp_path / "ours.shed"

    return write


def digit(value):
    return f"on pass {{ n = n * 10 + {value} }}"


CHANGES = [
    (["set size = 5"], "expect size == 5"),
    (["replace option size = 7"], "expect size == 7"),
    (["replace var n = 4"], "expect n == 4"),
    (["replace define bonus = 4"], "expect bonus == 4"),
    (["replace shape pair = 2 of a suit"], "expect hand[1] is pair"),
    (["replace action bump { n += 5 }"], "play pass; expect n == 5"),
    (["replace move pass { n = 8 }"], "play pass; expect n == 8"),
    (["replace require lay.low: card.rank > 2"], "refuse lay 2C by low; allow lay KH"),
    (["replace on deal { deal 1 from stock to each hand }"], "deal; expect hand[0].count == 1"),
    (["replace out when hand.count == 3"], "play lay 2C; expect seat(0) is out"),
    (["replace end when n == 1"], "play pass; expect over"),
    (["replace points others = 2"], "expect points(hand) == 8"),
    (["wrap bonus = base + 1", "wrap bonus = base * 10"], "expect bonus == 20"),
    (["wrap double(y) = base(y + 1) + base"], "expect double(3) == 14"),
    (["wrap bump { n = 3; base; n = n * 2 }"], "play pass; expect n == 8"),
    (["wrap lay { base; n = table.count }"], "refuse lay KH by low; play lay 2C; expect n == 3"),
    (["wrap lay.low = base or card.suit == H"], "allow lay KH"),
    (["wrap ending = base or n == 1"], "play pass; expect over"),
    (["wrap on_deal { base; n = 2 }"], "deal; expect n == 2 and hand[0].count == 3"),
    (["wrap bonus = base + 1", "replace action bump { n = bonus }"], "play pass; expect n == 2"),
    (["amend play { require five: card.rank == 5; bump }"], "refuse lay 2C by five; play lay 5C; expect n == 1"),
    (["amend move { n += 10 }"], "play pass; expect n == 11"),
    (["amend bump { n += 2 }"], "play pass; expect n == 3"),
    (["amend shape pair or 2 of a suit"], "expect hand[1] is pair and [5C, 5D] is pair"),
    (["amend shape pair where cards.rank != 5"], "expect [5C, 5D] is not pair and [6C, 6D] is pair"),
    (["amend deck { copies 2 }"], "expect stock.count == 105 - 10"),
    (["amend points K = 0"], "expect points(hand) == 12"),
    (["amend zone hand: public\namend pass { n = points(next player.hand) }"], "play pass; expect n == 7"),
    (["remove lay.low"], "allow lay KH"),
    (["remove pass"], 'expect "pass" not in legal and "lay 2C" in legal'),
    (["remove on_deal\non deal { deal 2 from stock to each hand }"], "deal; expect hand[0].count == 2"),
    (["remove bonus\nremove pair\nremove mark\nremove ending\nend when n == 1"], "play pass; expect over"),
    (["needs nothing or bump\nif game has lay.low { set size = 4 } else { set size = 5 }"], "expect size == 4"),
    (["if game has nothing { wrap nothing = base } else { set size = 5 }"], "expect size == 5"),
    ([digit(2), digit(3)], "play pass; expect n == 123"),
    (["var x = 1\non pass { x += 1 }", "var x = 5\non pass { x += 1 }"], "play pass; expect a.x == 2 and b.x == 6"),
    (["var x = 1, per player\non pass { next player.x = 4 }"], "play pass; expect a.x[1] == 4"),
    (["option rank: rank = 5\non play if card.rank == rank { bump }"], "play lay 5C; expect n == 1"),
    (["move knock { n = 7 }\non knock { bump }\ndefine ok = can(knock)"], "play knock; expect n == 8 and a.ok"),
    (["asked move pick { n = 7 }\non pass { ask me to pick }"], "play pass; play pick; expect n == 7"),
    (["move knock { require never: no }\nwrap knock.never = not base"], "allow knock"),
    (["define x = 1\nwrap x = base + 1"], "expect a.x == 2"),
    (["var x = 3\non pass { n = x + sum(x for x in [1, 2]) }"], "play pass; expect n == 6"),
    (["var x = 3\non pass { n = x; let x = 4; n += x }"], "play pass; expect n == 7"),
    (
        ["var card = 3\non play { n = a.card }", "zone z: public\non play { put card in z }"],
        "play lay 5C; expect n == 3",
    ),
    (["wrap lay { let card = 1; base; n = card }"], "play lay 5C; expect table.top == 5C and n == 1"),
    (
        ["replace move pass { let n = 5; mark = n }", "wrap pass { base; mark += n + 1 }"],
        "play pass; expect mark[0] == 6",
    ),
    (["var x = 1", "var x = 5\non pass { n = a.x * 10 + x }"], "play pass; expect n == 15"),
    (["var x = 1, per player", "var x = 5\non pass { n = me.a.x * 10 + x }"], "play pass; expect n == 15"),
    (["var winner = 1\ndefine last_winner = previous.winner"], "expect a.last_winner == nobody"),
    (["var rank = 3\non play if card.rank == 5 { n = rank }"], "play lay 5C; expect n == 3"),
    (["var bonus = 3\nwrap bonus = base + bonus"], "expect bonus == 4"),
    (["move knock { n = 1 }\namend knock { bump }"], "play knock; expect n == 2"),
    ([digit(2), 'use "a.shed"'], "play pass; expect n == 12"),
    (['use "b.shed"\n' + digit(2), 'use "a.shed"'], "play pass; expect n == 12"),
    (["set size = 5", "set size = 5"], "expect size == 5"),
    (["set size = 5", "set size = 05"], "expect size == 5"),
]


@pytest.mark.sweep
@pytest.mark.parametrize(("house_rules", "steps"), CHANGES)
def test_a_change_takes_effect_and_survives_flattening(table, house_rules, steps):
    rules = shedding.load(table(*house_rules))
    flat = rules._linked.text()
    assert failures(flat, steps) == []
    assert played(shedding.loads(flat)) == played(rules)


def played(rules):
    game, seen = rules.new_game(3, seed=1), []
    while len(seen) < 10 and (moves := game.legal_moves()):
        seen.append([str(move) for move in moves])
        game.play(moves[len(seen) % len(moves)])
    return seen


@pytest.mark.sweep
@pytest.mark.parametrize("name", shedding.variants())
def test_a_bundled_game_survives_flattening(name):
    rules = shedding.load(name)
    flat = shedding.loads(rules._linked.text())
    games = [each.new_game(seed=1) for each in (rules, flat)]
    for step in range(20):
        first, second = ([str(move) for move in game.legal_moves()] for game in games)
        assert first == second
        for game in games if first else ():
            game.play(first[step % len(first)])


def test_a_files_own_triggers_run_after_its_house_rules(table):
    flat = shedding.load(table(digit(2), digit(3), own=digit(4)))._linked.text()
    assert failures(flat, "play pass; expect n == 1234") == []


def test_a_games_own_setting_settles_a_dispute(table):
    assert shedding.load(table("set size = 4", "set size = 5", own="set size = 6")).options["size"].value == 6


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("replace define bonus = 2", "replace define bonus = 3"),
        ("replace require lay.low: yes", "replace require lay.low: no"),
        ("set size = 4", "set size = 5"),
        ("remove bonus", "wrap bonus = base"),
        ("remove bonus", "replace define bonus = 3"),
        ("remove pass", "amend pass { bump }"),
        ("remove lay.low", "wrap lay.low = base"),
        ("remove lay.low", "replace require lay.low: no"),
        ("replace move lay { bump }", "replace require lay.low: no"),
        ("amend zone table: hidden", "amend zone table: top card only"),
        ("score 1, lowest wins", "score 2, lowest wins"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_clash_names_both_files_and_lines(table, first, second, order):
    (error,) = errors(shedding.load, table(*[first, second][::order]))
    assert error.code == "clash"
    assert "a.shed:2" in error.message and "b.shed:2" in error.message


@pytest.mark.parametrize("change", ["remove bonus", "remove lay.low"])
def test_two_house_rules_may_remove_the_same_part(table, change):
    once = shedding.load(table(change))._linked.parts
    assert shedding.load(table(change, change))._linked.parts == once


@pytest.mark.parametrize(
    ("rule", "code", "advice"),
    [
        ('needs trumps "a trump suit"', "does-not-fit", "a trump suit"),
        ("replace define bonsu = 2", "unknown-name", "`bonus`"),
        ("remove lay.lwo", "unknown-name", "`lay.low`"),
        ("wrap bonus = 2", "bad-change", "`replace define bonus = ...`"),
        ("wrap bonus { base }", "bad-change", "wrap bonus ="),
        ("wrap table = base", "bad-change", "cannot be wrapped"),
        ("amend bonus { bump }", "bad-change", "no block"),
        ('use "missing.shed"', "unknown-file", "missing.shed"),
        ('use "small.shed"', "not-a-house-rule", "extends"),
    ],
)
def test_a_bad_change_is_reported_in_its_own_file(table, rule, code, advice):
    (error,) = errors(shedding.load, table(rule))
    assert (error.code, error.file[-6:], error.line) == (code, "a.shed", 2)
    assert advice in error.message + error.help


def test_files_cannot_extend_each_other(tmp_path):
    (tmp_path / "a.shed").write_text('game "A" extends "b.shed"')
    (tmp_path / "b.shed").write_text('game "B" extends "a.shed"')
    assert errors(shedding.load, tmp_path / "a.shed")[0].code == "cycle"


def test_files_can_be_forbidden(table):
    path = table("")
    assert errors(shedding.load, path, files=False)[0].code == "files-refused"
    assert errors(shedding.load, "rummy", use=[path.with_name("a.shed")], files=False)[0].code == "files-refused"
    assert errors(shedding.loads, f'game "A" extends "{path.as_posix()}"')[0].code == "files-refused"


def test_a_house_rule_given_as_text_is_not_advised_to_use_a_file():
    with pytest.raises(shedding.RulesError) as caught:
        shedding.loads('house rule "x"')
    assert '`game "Its name" extends GAME`' in caught.value.diagnostics[0].help
