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
        ("move x(cards: pair from hand) { require a: cards == K }", "`cards.rank`"),
        ("move x(s: suit) { require a: s != S }", "longer name"),
        ("define ace(a: rank) = a == A", "longer name"),
        ("move x { shuffle hand }", "put random(ZONE)"),
        ("define high(r: rank) = r > 9\nwrap high = yes", "`replace define high(r: rank) = ...`"),
        ("replace bonus = 3", "`replace define NAME = ...`"),
        ("define high(r) = r > 9", "(r: rank"),
        ("move x(card from hand) is go {}\nmove y is go {}\non go if card.rank == 8 { skip }", "`y` has no `card`"),
        ("move x(cards: pair from hand) { require a: cards == 7 }", "Write `cards.rank` for the rank"),
        ("move x(cards: pair from hand) { require a: 7 != cards }", "`cards.rank`"),
        ("move x(cards: pair from hand) { require a: cards in [7, 8] }", "`cards.rank`"),
        ("move x(card from hand) { require a: card in [7 to 9] }", "`card.rank`"),
        ("move x(card from hand) { require a: card == hearts }", "`card.suit`"),
        ("move x(card from hand) { require a: table.top > 7 }", "`table.top.rank`"),
        ("move x { require a: hand > 2 }", "Write `hand.count` for the number of cards"),
        ("move x { require a: n < hand }", "`hand.count`"),
        ("move x { require a: 7 in hand }", "`hand.ranks`"),
        ("move x { require a: hearts not in hand }", "`hand.suits`"),
        ("move x { deal 2 from stock to next player }", "`hand[next player]`"),
        ("move x { put table in me }", "`hand[me]`"),
        ("move x { deal 1 from holder to table }", "`hand[holder]`"),
        ("move x { deal 2 from stock to other players }", "`for p in other players"),
        ("move x(card from hand) { require a: card.rank is 7 }", "`==`"),
        ('move x(card from hand) { require a: card.rank is not 7 else "No." }', "`!=`"),
        ("move x(card from hand) { if card.rank is 7 and n > 1 { skip } }", "`==`"),
        ("move x(card from hand) { if card.rank is 7 or n > 1 { skip } }", "`==`"),
        ("move x(card from hand) { require a: card.rank is [7, 8] }", "`in`"),
        ("move x(card from hand) { require a: card.rank is K }", "`card.rank == K`"),
        ("move x(card from hand) { require a: card is hearts }", "`card.suit == hearts`"),
        ("move x { require a: holder is not me }", "`holder != me`"),
        ("when lay if card.rank == 7 { skip }", "`on`"),
        ("whenever lay { skip }", "`on`"),
        ("sevens: after lay { skip }", "`on`"),
        ("if n > 1 { skip }", "`on`"),
        ("move x { for p in players { put p.hand where it.rank == 7 in table } }", "brackets"),
        ("move x { offer players where it != me to lay }", "brackets"),
        ("move x(card from hand where it.rank == 7) {}", "`require"),
        ("define d = 1 + if n > 1 then 2 else 3", "`(if CONDITION"),
        ("define d = n > 0 and if (n > 1) then yes else no", "`(if CONDITION"),
        ("define d = count(hand where if n > 1 then it.rank == 7 else no)", "`(if CONDITION"),
        ("move x(card from hand) { require a: card.suit is red }", "`card.suit in [SUIT, SUIT]`"),
        ("move x(card from hand) { require a: card.suit is not black }", "`card.suit not in ["),
        ("on lay if card.rank == J then reverse", "braces"),
        ("move x { if n > 1 then skip }", "braces"),
        ("move x { deal 2 from stock to hand[previous player] }", "`before(me)`"),
        ('example "x" { expect hand[0] == 4H 10H }', "`[CARD, CARD]`"),
    ],
)
def test_an_error_gives_the_fix(rule, fix):
    assert fix in only_error(GAME + rule).help


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("let a = 1; require b: a == 1", "a"),
        ("let a = 1; require b: pile.top.rank == A and a == 1", "a"),
        ("require b: most > 1; let least = 1; let most = least + 1", "most"),
        ("let total = hand; require b: total is empty", "total"),
        ('let most = 1; require b: yes else "At most {most}."', "most"),
    ],
)
def test_a_requirement_that_reads_a_let_is_told_that_it_cannot(body, name):
    error = only_error(f'game "x" extends crazy-eights\nmove n {{ {body} }}')
    assert (error.code, error.message) == ("unknown-name", f"`{name}` is a `let`, which a requirement cannot read.")
    assert error.source_line[error.column - 1 :].startswith(name) and "`define`" in error.help


def test_a_let_is_not_blamed_for_another_mistake_and_hides_no_rank():
    text = 'game "x" extends crazy-eights\nmove n { let a = 1; require b: pile.top.rank == a and stock is not empty }'
    assert shedding.loads(text).position(2, {"pile": "AC", "hand[0]": "5H", "hand[1]": "6H"}).why_not("n") is None
    assert only_error(text.replace("stock", "stok")).message == "Nothing is called `stok`."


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


@pytest.mark.parametrize(
    ("change", "chain"),
    [
        (
            "wrap names_suit(card) = base and hand.count < 4",
            "`turn_up`, which uses `may_start`, which uses `names_suit`",
        ),
        ("replace define may_start(card: card) = card not in hand", "`turn_up`, which uses `may_start`"),
        ("amend turn_up { reveal hand }", "`turn_up`"),
    ],
)
def test_a_change_that_needs_a_player_where_its_base_has_none_is_blamed(tmp_path, change, chain):
    path = house_rule(tmp_path, "mine", change)
    (error,) = errors(shedding.load, "crazy-eights", use=[path])
    assert (error.code, error.file, error.line) == ("no-current-player", str(path), 2)
    assert error.source_line[error.column - 1 :].startswith("hand")
    assert error.message.endswith(f"uses {chain}.")
    assert error.related[0].file == "crazy-eights.shed"


@pytest.mark.parametrize(
    "change",
    [
        "remove owed",
        "replace define most_draws = yes",
        "replace define skips = no",
        "wrap draws(c) = base > 0",
        "wrap play { offer me to name else { base } }",
    ],
)
def test_a_change_that_breaks_the_lines_of_its_base_gets_one_error_at_the_change(tmp_path, change):
    path = house_rule(tmp_path, "mine", change)
    (error,) = errors(shedding.load, "crazy-eights", use=[path])
    assert (error.file, error.line, error.related[0].file) == (str(path), 2, "matching.shed")


@pytest.mark.parametrize(("name", "meant"), [("uno", "uno-style"), ("gin", "gin-rummy"), ("eights", "crazy-eights")])
def test_a_part_of_a_games_name_leads_to_the_game(name, meant):
    assert only_error(f'game "Ours" extends {name}').help == f"Did you mean `{meant}`?"


@pytest.mark.parametrize(
    ("first", "where"),
    [("table", "in `table`"), ("hand[next player]", "in another player's `hand`"), ("stock", "in `stock`")],
)
def test_a_put_that_fails_says_where_the_cards_are(first, where):
    rules = shedding.loads(GAME + f"move x(card from hand) {{ put card in {first}; put card from hand in table }}")
    with pytest.raises(shedding.RulesError) as raised:
        rules.position(2, {"hand[0]": "5C 6C", "hand[1]": "7C"}).play("x 5C")
    assert raised.value.diagnostics[0].message.endswith(f"They are {where}.")
    assert "5C" not in str(raised.value)
