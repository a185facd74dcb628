"""A file's declarations never change what another file's lines mean."""

import re
from functools import cache
from itertools import cycle

import pytest

import shedding
from shedding.engine.loading import Recipe
from shedding.language.linking.library import Library
from shedding.language.syntax.first_words import FIRST_BUILTINS
from shedding.model.old_behaviours import OldBehaviour
from shedding.validate.examples import check_examples
from tests.language.playing import assert_plays_like, course, flattened
from tests.language.support import GAME, errors, failures

BUILTINS = {word for words in FIRST_BUILTINS.values() for word in words}
BUILTINS |= {"rank", "suit", "shape", "faces", "top", "under", "cards", "face", "others", "it", "builtin", "part"}
LITERALS = {"a", "k", "j", "q", "t", "c", "d", "h", "s", "w", "w4", "v", "bj", "hearts", "red", "as", "qs"}
LITERALS |= {"low", "either", "around", "rising", "adjacent", "everyone", "neighbours"}
DOTTED = {"hand.count", "pile.top", "active.rank", "stock.count", "players.count", "leader.tricks", "knocker.hand"}
KINDS = (
    "var {} = 7",
    "var {} = 7, per player",
    "var {}: rank = builtin.none",
    "var {}: player = builtin.nobody",
    "define {} = 7",
    "define {}(x: cards) = 7",
    "option {} = 7",
    "zone {}: public",
    "shape {} = 2 cards",
    "action {} {{ }}",
)
WITH_RULES = {
    "president": ["bombs", "jokers-wild", "suit-lock", "no-two-finish", "four-clears", "fallen-champion", "must-play"],
    "crazy-eights": ["play-several", "jump-in", "hands-rotate", "call-last-card", "open-small-hands", "queen-skips"],
    "rummy-classic": ["reclaim-joker", "going-rummy", "first-meld-minimum"],
    "gin-rummy": ["oklahoma"],
}


@cache
def plain(game):
    return shedding.load(game, WITH_RULES.get(game, ()))


def on_top_of(game, lines):
    return shedding.loads("\n".join([f'game "Mine" extends {game}', *lines]), WITH_RULES.get(game, ()))


@pytest.mark.slow
@pytest.mark.parametrize("turn", range(2))
@pytest.mark.parametrize("game", shedding.variants())
def test_declaring_every_word_leaves_a_game_as_it_was(game, turn):
    """Each word is declared as each kind of part for some games."""
    taken = {name for _, name in plain(game)._linked.parts}
    start = (shedding.variants().index(game) * 2 + turn) % len(KINDS)
    words = sorted((BUILTINS | LITERALS | DOTTED) - taken - {"builtin"} | {"players", "points", "out"})
    lines = [kind.format(word) for word, kind in zip(words, cycle(KINDS[start:] + KINDS[:start]), strict=False)]
    assert_plays_like(on_top_of(game, lines), plain(game), moves=25)


@pytest.mark.sweep
@pytest.mark.parametrize("word", sorted(BUILTINS | {"a", "k", "low", "hand.count"}))
def test_one_word_alone_is_enough_to_be_noticed(word):
    """Names are only looked over when some word has two meanings, so no other declaration may prompt that."""
    users = (game for game in WITH_RULES if re.search(rf"(?i)\b{word}\b", plain(game)._linked.text()))
    game = next(users, "president")
    rules = on_top_of(game, [f"define {word}(x: number) = 7"])
    assert course(rules, plain(game), moves=8, rounds=1) == course(plain(game), moves=8, rounds=1)


PLACE = 'game "X" extends president\nvar place = 0, per player\non play { place += 1 }'


def after_two_plays(rules):
    game = rules.position(3, {"hand[0]": "4C", "hand[1]": "5C", "hand[2]": "6C"})
    game.play("open 4C")
    game.play("beat 5C")
    return game


@pytest.mark.parametrize("form", [lambda rules: rules, flattened])
def test_a_base_scores_by_the_built_in_place_while_the_file_has_its_own(form):
    game = after_two_plays(form(shedding.loads(PLACE)))
    assert game.result.scores == (2, 1, 0)
    assert game.view(0).variables["place"] == (1, 0, 0)  # The round ends before the second trigger.


@pytest.mark.slow
def test_a_new_moves_parameters_leave_the_bases_and_house_rules_lines_alone():
    text = 'game "X" extends president\nmove slip(cards: group from hand, {}) is play {{ put cards in past }}'
    words = ("leader", "active", "players", "me", "no", "hand")
    plays = [
        shedding.loads(text.format(", ".join(f"{prefix}{word} in [1]" for word in words)), WITH_RULES["president"])
        for prefix in ("", "other_")
    ]
    assert_plays_like(*plays)


def test_a_file_may_define_count():
    assert_plays_like(shedding.loads('game "X" extends president\ndefine count = 3'), shedding.load("president"))


@pytest.mark.slow
def test_a_trigger_called_places_does_not_change_who_wins():
    text = 'game "X" extends crazy-eights\nreplace score points(hand), highest wins\n{}: on deal {{ }}'
    assert_plays_like(shedding.loads(text.format("places")), shedding.loads(text.format("other")), moves=300)


def test_a_match_from_the_first_release_can_keep_a_capture():
    recipe = shedding.loads(PLACE)._recipe.to_dict() | {"old_behaviours": ["captured-names"]}
    assert after_two_plays(shedding.Rules(Recipe.from_dict(recipe))).result.scores == (2, 0, 0)


def test_a_bases_examples_keep_their_meaning(layers):
    example = 'example "Ours" { deal; expect round == 1 and bonus == 1 }'
    assert list(check_examples(layers(example, "var round = 5\ndefine bonus = 2"))) == []


@pytest.mark.parametrize("game", shedding.variants())
def test_no_bundled_file_has_a_name_to_resolve(game):
    def text(old):
        library = Library(files=False, old=old)
        linked = Recipe(library, library.open(game).key).changed(WITH_RULES.get(game, ()), None).link()
        # Only today's linker keeps an unnamed part's number as it was before its file gained parts.
        return re.sub(r"(\.prompt)_\d+", r"\1", linked.text())

    assert text(frozenset()) == text(frozenset([OldBehaviour.CAPTURED_NAMES]))


@pytest.fixture
def layers(rule_file):
    """Loads GAME with more lines, a game that extends it, and the house rules a, b, ... which that uses."""

    def load(base="", game="", *house_rules):
        rule_file(GAME + base, "small.shed")
        uses = []
        for name, text in zip("abc", house_rules, strict=False):
            rule_file(f'house rule "Sample."\n{text}', f"{name}.shed")
            uses.append(f'use "{name}.shed"')
        return shedding.load(rule_file("\n".join(['game "Ours" extends "small.shed"', game, *uses]), "ours.shed"))

    return load


STAKE = "define stake = 3\n"
WAGER = "move wager(stake in [8 to 9]) is play { mark = stake }"
MEANINGS = {
    "a file sees its own": (["", "var round = 5\non pass { n = round }"], "play pass; expect n == 5"),
    "an attribute": (["define t = me.total", "var total = 5, per player"], "expect t == 0 and me.total == 5"),
    "a rank": (["define high = K", "var k: rank = 2"], "expect high == builtin.K and high != k"),
    "a suit": (["define red = 9H.suit == hearts", "var hearts: suit = C"], "expect red"),
    "a choice": (
        ["option mode: low or high = low\ndefine is_low = low == mode", "var low: low or high = high"],
        "expect is_low and low != mode",
    ),
    "a state": (["define bare = stock is empty", "shape empty = 1 or more cards"], "expect not bare and hand is empty"),
    "a forward name": (["on pass { n = extra }", "define extra = 6"], "play pass; expect n == 6"),
    "a forward variable": (["on pass { total += 2 }", "var total = 1"], "play pass; expect total == 3"),
    "a forward zone": (["on pass { put hand in place }", "zone place: public"], "play pass; expect place.count == 4"),
    "a forward function": (["define x = first(4)", "define first(y: number) = y + 1"], "expect x == 5"),
    "a forward name like a function": (["define x = count", "define count = 6"], "expect x == 6"),
    "a trigger": ([STAKE + "on play { n = stake }", WAGER], "play wager 9; expect n == 3 and mark[0] == 9"),
    "an amendment": ([STAKE + "amend play { require fair: stake == 3 }", WAGER], "allow wager 9"),
    "an assignment": (["on play { n = 4 }", "move wager(n in [8 to 9]) is play { }"], "play wager 9; expect n == 4"),
    "an index": (["on play { mark[1] = 4 }", "move w(mark in [8]) is play { }"], "play w 8; expect mark[1] == 4"),
    "a built-in": (["on play { n = round }", "move w(round in [8]) is play { }"], "play w 8; expect n == 1"),
    "a deal": (
        ["on pass { deal all from table to hand }", "replace move pass(all in [1]) { }"],
        "play pass 1; expect table is empty",
    ),
    "a replaced move": (
        [STAKE + "on pass { n = stake }", "replace move pass(stake in [8]) { }"],
        "play pass 8; expect n == 3",
    ),
    "a parameter that the base knows": (
        [
            "var card = 0\non play { n = reveal(points(card)) }",
            "move slip(card from hand) is play { put card in table }",
        ],
        "play slip KH; expect n == 10",
    ),
    "an ask's terms": (
        [STAKE + "on pass { ask me to play { n = stake } }", WAGER],
        "play pass; play wager 9; expect n == 3",
    ),
    "an ask's local": (
        ["on pass { let stake = 4; ask me to play { n = stake } }", WAGER],
        "play pass; play wager 9; expect n == 4",
    ),
    "a house rule's parameter": (["", STAKE + "on play { n = stake }", WAGER], "play wager 9; expect n == 3"),
    "another house rule's parameter": ([STAKE, "", WAGER, "on play { n = stake }"], "play wager 9; expect n == 3"),
    "a parameter of a named move": ([STAKE, "on a.wager { n = stake }", WAGER], "play wager 9; expect n == 9"),
    "a wrap's loop": (
        ["done: end when n == 0", "wrap done = any(base for n in [1, 2])"],
        "expect over",
    ),
    "a wrap's loop and a parameter": (["", "wrap double = sum(base for x in [1, 2])"], "expect double(5) == 20"),
    "a wrap's loop and a move's parameter": (
        ["", "wrap lay.low = any(base for card in hand)"],
        "refuse lay KH by low; allow lay 2C",
    ),
    "a wrap's `it`": (
        ["var it = 0\ndone: end when it == 0", "wrap done = ([1, 2] where base) is not empty"],
        "expect over",
    ),
    "another wrap's parameter": (
        ["", "", "wrap double(n) = base", "wrap double = base + n + x"],
        "expect double(5) == 15",
    ),
    "a replacement's parameter": (
        ["", "replace define double(y: number) = y * 3", "wrap double = base + y"],
        "expect double(5) == 20",
    ),
    "a base's local": (
        [
            "action tally { let extra = 1; n = extra }",
            "define extra = 5\namend tally { n += extra }\non pass { tally }",
        ],
        "play pass; expect n == 6",
    ),
    "a base's local that is meant": (
        ["action tally { let extra = 2; n = extra }", "amend tally { n += extra }\non pass { tally }"],
        "play pass; expect n == 4",
    ),
    "another house rule's local": (
        ["", "", "amend bump { let bonus = 5 }", "amend bump { n += bonus }"],
        "play pass; expect n == 2",
    ),
    "a house rule's built-in": (["", "var round = 5", "on pass { n = round }"], "play pass; expect n == 1"),
    "a house rule's function": (
        ["", "define count(x: cards) = 9", "on pass { n = count(table) }"],
        "play pass; expect n == 2",
    ),
    "what a house rule needs": (
        ["", "var round = 5", "needs round\non pass { n = round }"],
        "play pass; expect n == 5",
    ),
    "what it assigns": (["", "var round = 5", "on pass { round += 1; n = round }"], "play pass; expect n == 6"),
    "what it wraps": (
        ["", "define total = 5", "wrap total = base + 1\non pass { n = total }"],
        "play pass; expect n == 6",
    ),
    "what it sets": (["", "option round = 5", "set round = 6\non pass { n = round }"], "play pass; expect n == 6"),
    "what it treats as cards": (
        ["", "zone place: public", "on pass { n = place.count + 4 }"],
        "play pass; expect n == 4",
    ),
    "what has the type it wants": (["", "var round: suit = H", "define s = 9H.suit == round"], "expect a.s"),
    "what needs no player": (["", "var total = 5", "end when total == 5"], "expect over"),
    "what has a short name": (["", "define k = 5", "define x = k"], "expect a.x == 5"),
    "the game of its example": (
        ["", "var round = 5", 'on pass { n = round }\nexample "" for "ours.shed" { deal }'],
        "play pass; expect n == 5",
    ),
    "a hidden part": (
        ["define twice = bonus * 2", "define bonus = 5", "on pass { n = bonus }"],
        "play pass; expect twice == 2 and n == 5 and small.bonus == 1",
    ),
    "a hidden option": (["set size = 4", "option size = 9"], "deal; expect hand[0].count == 4 and size == 9"),
    "a use for the prefixes": (
        [STAKE + "on play { n = stake + round }", f"var builtin = 0\nvar part = 0\nvar round = 5\n{WAGER}"],
        "play wager 9; expect n == 4",
    ),
}


@pytest.mark.sweep
@pytest.mark.parametrize("case", MEANINGS)
def test_a_name_means_what_it_meant_where_it_was_written(layers, case):
    files, steps = MEANINGS[case]
    rules = layers(*files)
    assert failures(rules._linked.text(), steps) == []
    assert course(flattened(rules), moves=10, rounds=1) == course(rules, moves=10, rounds=1)


def test_a_family_may_refer_forward_to_a_name_like_a_rank(rule_file):
    rule_file('family "F"\non pass { let x = k; n = x }', "f.shed")
    rules = shedding.load(rule_file(GAME.replace('game "Small"', 'game "G" extends "f.shed"') + "define k = 6"))
    assert failures(rules._linked.text(), "play pass; expect n == 6") == []


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["hand", "players", "previous", "leader"])
def test_a_house_rules_file_name_takes_over_no_attribute(name, rule_file):
    game = rule_file(
        'game "G" extends president\non play { say "{hand.count} {players.count} {previous.winner} {leader.passed}" }'
    )
    rule = rule_file('house rule "R"\ndefine count = 99\ndefine winner = 99\ndefine passed = 99', f"{name}.shed")
    assert_plays_like(shedding.load(game, [rule]), shedding.load(game), moves=10)


def test_a_bundled_house_rule_amends_the_action_rather_than_a_move_of_that_name():
    text = 'game "G" extends president\nasked move {} {{ }}'
    assert_plays_like(
        shedding.loads(text.format("clear_table"), ["pass-locks-out"]),
        shedding.loads(text.format("other"), ["pass-locks-out"]),
    )


def test_printed_rules_can_be_extended_in_turn(rule_file):
    flat = shedding.loads(PLACE)._linked.text()
    rule_file(flat, "flat.shed")
    rules = shedding.load(rule_file('game "G" extends "flat.shed"\nvar builtin = 0\nvar round = 0'))
    assert_plays_like(rules, shedding.loads(PLACE))


@pytest.mark.parametrize(
    "line", ["define reversed = yes", "var leader = 0", "move pass { }", "sweep: on play { }", "players 3 to 4"]
)
def test_a_name_that_the_base_was_released_with_cannot_be_declared_again(line):
    (error,) = errors(shedding.loads, f'game "G" extends president\n{line}')
    assert (error.code, error.line) == ("duplicate-name", 2)


def test_check_points_out_a_hidden_part(layers, tmp_path):
    layers("", "define bonus = 5\non pass { n = bonus }")
    found = shedding.check(tmp_path / "ours.shed", static=True).diagnostics
    assert [(each.code, each.severity, each.line) for each in found] == [("hidden-name", "warning", 2)]
    assert "small.bonus" in found[0].message and "replace" in found[0].help
