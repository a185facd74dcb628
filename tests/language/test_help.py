"""An error shows how to write what the author meant, on the author's own line."""

import pytest

import shedding
from shedding.language.linking.library import Library
from tests.language.support import GAME, errors, only_error


def house_rule(folder, name, text):
    path = folder / f"{name}.shed"
    path.write_text(f'house rule "Sample."\n{text}\n')
    return path


@pytest.mark.parametrize(
    ("rule", "fix"),
    [
        ('move x(cards: pair from hand) { require cards.rank != K else "No." }', "require NAME:"),
        ("move x(cards: pair from hand) { require a: cards.rank == king }", "10 J Q K A"),
        ("move x { skip next player }", "Plain `skip`"),
        ("move x(cards: pair from hand) { if cards has 8 { skip } }", "in cards.ranks"),
        ("move x { draw 2 }", "deal 2 from"),
        ("move x(card from hand) { require a: card is red }", "card.suit in ["),
        ("wrap bonus = base * 2 if n == 1", "then VALUE else"),
        ("move x(card from hand) { require a: card == KX }", "C D H S"),
        ("move x(card from hand) { require a: card.rank == J or Q }", "in [ONE, OTHER]"),
        ("move x(cards: pair from hand) { require a: cards == K }", "`.rank`"),
        ("move x(s: suit) { require a: s != S }", "longer name"),
        ("define ace(a: rank) = a == A", "longer name"),
        ("move x { shuffle hand }", "`hidden` zone"),
        ("define high(r: rank) = r > 9\nwrap high = yes", "`replace define high(r: rank) = ...`"),
        ("replace bonus = 3", "`replace define NAME = ...`"),
        ("define high(r) = r > 9", "(r: rank"),
        ("move x(card from hand) is go {}\nmove y is go {}\non go if card.rank == 8 { skip }", "`y` has no `card`"),
    ],
)
def test_an_error_gives_the_fix(rule, fix):
    assert fix in only_error(GAME + rule).help


def test_a_split_used_as_cards_shows_how_to_get_them():
    (error,) = errors(shedding.loads, 'game "x" extends rummy\nmove x { put split(hand, meld) in stock }')
    assert "unmatched(" in error.help


def test_a_house_rule_played_alone_shows_the_command(tmp_path):
    path = house_rule(tmp_path, "mine", "")
    assert f"--use {path}" in errors(shedding.load, path)[0].help


def test_a_bare_name_suggests_the_file_only_where_files_are_allowed(tmp_path, monkeypatch):
    house_rule(tmp_path, "ten-discards", "")
    monkeypatch.chdir(tmp_path)
    assert "ten-discards.shed" in errors(Library(True).open, "ten-discards")[0].help
    assert "ten-discards.shed" not in errors(Library(False).open, "ten-discards")[0].help


def test_a_secret_condition_is_blamed_and_its_effect_noted(tmp_path):
    path = house_rule(tmp_path, "mine", "wrap beat { let big = cards.rank == A; base; if big { clear_table } }")
    (error,) = errors(shedding.load, "president", use=[path])
    assert (error.code, error.file, error.line) == ("secret-leak", str(path), 2)
    assert error.related[0].file == "climbing.shed"


def test_the_call_that_passes_a_secret_is_blamed(tmp_path):
    path = house_rule(tmp_path, "mine", "move x { exchange(me, next player, count(hand where it.rank == A)) }")
    (error,) = errors(shedding.load, "president", use=[path])
    assert (error.code, error.file, error.line) == ("secret-leak", str(path), 2)


@pytest.mark.parametrize("cards", ["(stock where it.rank == A)", "(stock - [AS])"])
def test_the_number_of_cards_moved_cannot_depend_on_hidden_cards(cards):
    assert only_error(GAME + f"move x {{ put {cards} in hand }}").code == "secret-leak"


@pytest.mark.parametrize("cards", ["stock.top", "last(stock, 2)", "reveal(stock where it.rank == A)"])
def test_a_known_number_of_hidden_cards_may_move(cards):
    assert shedding.loads(GAME + f"move x {{ put {cards} in hand }}").name == "Small"


def test_another_rules_variable_can_be_indexed_beside_ones_own(tmp_path):
    other = house_rule(tmp_path, "other-rule", "var x = no, per player")
    mine = house_rule(tmp_path, "mine", "var x = 0, per player\non deal { if other-rule.x[1] { x[1] = 1 } }")
    assert shedding.load("president", use=[other, mine]).name == "President"


def test_a_suit_or_rank_is_not_hidden_by_a_name_of_another_type():
    rule = "move x(c: 1 card from hand) { require club: C in c.suits and all(a.rank == A for a in c) }"
    game = shedding.loads(f'game "x" extends ill-be-back\n{rule}').position(2, {"hand[0]": "3C AC AD", "hand[1]": "4C"})
    assert [str(move) for move in game.legal_moves() if move.name == "x"] == ["x AC"]
