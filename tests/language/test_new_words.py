"""A stored file that has its own use for one of the language's later words loads, and means what it did."""

import pytest

import shedding
from shedding.engine.loading import Recipe
from shedding.language.linking.library import Library
from shedding.language.syntax.source import source
from tests.language.support import GAME

LATER = """
team partner finish groups random position onward wilds owner owners teams order once host leave leaves
duty eliminate elimination amendment player time up match_ending wild_cards becomes new_total
"""
WORDS = LATER.split()
# The declarations, the statements of a move, and what those say. `@` is the word.
USES = {
    "variable": ("var @ = 3", '@ += 1; @ = @ * 2; if @ > 1 { say "{@}" }', "8"),
    "variable for each player": (
        "var @ = 3, per player",
        '@[me] = 4; @[1] += 2; me.@ += 1; say "{@} {seat(1).@}"',
        "5 5",
    ),
    "list": ("var @ = [4, 5]", 'n = 0; for x in @ { n += x }; @ += [6]; say "{n} {@.count} {6 in @}"', "9 3 yes"),
    "zone": (
        "zone @: public",
        'put table in @; put @.top from @ under @; reveal @; say "{@.top}"; put first(@) in @; put @ in table',
        "9S",
    ),
    "option": (
        "option @ = 2\nshape twin_@ = @ of a rank",
        'say "{@} {[5C, 5D] is twin_@} {table is @ of a suit}"',
        "2 yes no",
    ),
    "word of an option": ("option mode_@: plain or @ = @", 'say "{mode_@ == @} {mode_@ in [plain]}"', "yes no"),
    "define for a player": ("define @ = hand.count", 'say "{@} {next player.@}"', "3 2"),
    "define of a list": ("define @(x: numbers) = sum(x)", 'say "{@([3, 4])}"', "7"),
    "define of two values": ("define @(x: cards, y: card) = 7", 'say "{@(table, table.top)}"', "7"),
    "define of a shape": ("define @(x: cards, y: shape) = 7", 'say "{@(table, pair)}"', "7"),
    "action": ("action @ { n += 7 }", 'n = 0; @; @\nsay "{n}"', "14"),
    "action for a player": (
        "action @(p: player) { p.mark = 7 }",
        '@(me); @ (next player); say "{mark} {mark[1]}"',
        "7 7",
    ),
    "action for players": ("action @(all_of: players) { n = all_of.count }", '@([me, me]); say "{n}"', "2"),
    "shape": ("shape @ = 2 cards\nshape either_@ = @ or pair", 'say "{table is @} {table is either_@}"', "yes yes"),
    "local": ("", 'let @ = 7; for x in [@] { say "{x} {@}" }', "7 7"),
    "move": ("move @ { }\non @ { }\namend @ { require @: yes }", 'say "{reveal(can(@))}"', "yes"),
    "trigger": ('@: on act { say "first" }\nwrap @ { base; say "then" }', "", "first | then"),
    "removed trigger": ('@: on act { say "first" }\nremove @', 'say "alone"', "alone"),
}
ZONES = {"hand[0]": "2C 5C 5D", "hand[1]": "3C 4C", "table": "9S 4H"}


def loaded(game, *house_rules):
    library = Library(files=False)
    texts = [game, *(f'house rule "Stored."\n{text}' for text in house_rules)]
    first, *uses = (library.add(source(f"f{n}.shed", f"f{n}.shed", text)).key for n, text in enumerate(texts))
    return shedding.Rules(Recipe(library, first, tuple(uses)))


def said(rules):
    game = rules.position(2, ZONES)
    game.play("act")
    assert not game.is_over
    return " | ".join(event.text for event in game.events(None) if event.kind == "say")


def for_each_word(text):
    """The words share one file, since each load takes a while."""
    return "\n".join(text.replace("@", word) for word in WORDS)


@pytest.mark.sweep
@pytest.mark.parametrize("use", USES)
def test_a_stored_game_may_have_each_later_word_as_a_name(use):
    declarations, body, expected = USES[use]
    rules = loaded(f"{GAME}{for_each_word(declarations)}\nmove act {{\n{for_each_word(body)}\n}}")
    assert said(rules) == " | ".join([expected] * len(WORDS))


@pytest.mark.sweep
@pytest.mark.parametrize("use", list(USES)[:-1])
def test_a_stored_house_rule_may_use_its_games_names_and_its_own(use):
    declarations, body, expected = USES[use]
    lines = for_each_word(declarations).splitlines()
    half = len(lines) // len(WORDS) * (len(WORDS) // 2)
    for theirs, own in ((lines[:half], lines[half:]), (lines[half:], lines[:half])):
        rule = "\n".join([*own, "amend act {", for_each_word(body), "}"])
        assert said(loaded("\n".join([GAME, "move act { }", *theirs]), rule)) == " | ".join([expected] * len(WORDS))


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        ("move act(c from table, s in [c, d]) { }", {"act 4H C", "act 4H D", "act 9S C", "act 9S D"}),
        ("move act(h in [1], s in [table.top.suit, h]) { }", {"act 1 H"}),
        ("move act(k in [1], r in [Q, k]) { }", {"act 1 Q", "act 1 K"}),
        ("move act(n in [7], m in [n]) { }", {"act 7 0"}),
        ("move act(round in [7], m in [round]) { }", {"act 7 1"}),
        ("move act(size in [2], cards: size cards from hand) { }", {"act 2 2C 5C 5D"}),
        ("option mode: up or down = down\nmove act(up in [1], way in [mode, up]) { }", {"act 1 down", "act 1 up"}),
        ("var order = [1, 2]\nmove act(x in order) { }", {"act 1", "act 2"}),
        ("option teams = 2\nmove act(cards: teams of a rank from hand) { }", {"act 5C 5D"}),
    ],
)
def test_a_stored_moves_choices_keep_their_meaning(lines, moves):
    legal = loaded(GAME + lines).position(2, ZONES).legal_moves()
    assert {str(move) for move in legal if move.name == "act"} == moves


@pytest.mark.parametrize(
    ("game", "house_rule", "expected"),
    [
        ('action base(x: number) { n = x }\nmove act { base(7); say "{n}" }', "wrap act { base }", "7"),
        ('var finish = 0, per player\nmove act { finish[me] = 2; say "{finish[me] + 1}" }', "", "3"),
        ("define team = 7\nmove act { }", 'amend act { say "{team} {me.team}" }', "7 7"),
        ('move act { let x = [reveal(1) to 3]; say "{x.count}" }', "", "3"),
        ('var once = 0\nasked move reply { }\nmove act { ask at(players, once) to reply; say "asked" }', "", "asked"),
        ('zone rows: public, piles\nvar rows.owners = 7\nmove act { say "{rows.owners}" }', "", "7"),
    ],
)
def test_a_stored_line_that_looks_like_a_later_form_keeps_its_meaning(game, house_rule, expected):
    assert said(loaded(GAME + game, house_rule)) == expected
