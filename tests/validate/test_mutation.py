import pytest

from shedding.engine.loading import Recipe
from shedding.language.linking.library import Library, all_bundled
from shedding.language.syntax.builder import parse
from shedding.language.syntax.source import source
from shedding.validate.mutation import unnoticed_changes
from shedding.validate.mutation.mutants import Change, mutants_of

HEADER = 'game "Small 9" extends crazy-eights\n'
KINGS = "amend play {\n  require keep: cards.rank != K or hand.count < 3\n}\n"
THREE_CARDS = """example "three cards" for crazy-eights {
  given pile = 5C, hand[0] = KC 4C 6D, hand[1] = 9D
  refuse play KC by keep
  allow play 4C
}
"""
TWO_CARDS = """example "two cards" for crazy-eights {
  given pile = 5C, hand[0] = KC 6D, hand[1] = 9D
  allow play KC
}
"""
RULE = 'house rule "Keep your kings."\n'


def mutated(text):
    return [mutant.text.removeprefix(HEADER) for mutant in mutants_of(source("small", "small.shed", HEADER + text))]


def recipe_for(game, *uses):
    library = Library(files=True)
    return Recipe(library, library.open(game).key).changed(uses, None)


def unnoticed(game, *uses):
    return [(each.line, each.message) for each in unnoticed_changes(recipe_for(game, *uses))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("define a = b < c", ["define a = b >= c", "define a = b <= c"]),
        ("define a = b NOT  IN c", ["define a = b in c"]),
        ("define a = b is not empty", ["define a = b is empty"]),
        ("define a = 0 + 5", ["define a = 1 + 5", "define a = 0 - 5", "define a = 0 + 4", "define a = 0 + 6"]),
        ("define a = (b) AND (c or d)", ["define a = (b) or (c or d)", "define a = (b) AND (c and d)"]),
        ("define a = (b # or not\n or c)", ["define a = (b # or not\n and c)"]),
        ("define a = any(b)", ["define a = all(b)"]),
        ("wrap a = not base", ["", "wrap a =  base"]),
        ("var a = no, reset each turn, public", ["var a = yes, reset each turn, public", "var a = no, public"]),
        ("action a { b; c += d }", ["action a { ; c += d }", "action a { b;  }", "action a { b; c -= d }"]),
        ("score a, lowest wins", ["", "score a, highest wins"]),
        ("if game has a { set b = yes }", ["if game has a {  }", "if game has a { set b = no }"]),
    ],
)
def test_the_changes_made(text, expected):
    assert mutated(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "# 1 < 2 and yes",
        'replace about "1 < 2"',
        'define a = "yes"',
        'prompt "{1 + 2} or no"',
        "amend deck { ranks 7 8 }",
        'example "left alone" { set a = 1; expect 1 == 1 }',
    ],
)
def test_what_is_no_rule_is_left_alone(text):
    assert mutated(text) == []


@pytest.mark.slow
def test_every_kind_of_change_leaves_a_file_that_parses():
    # A change that broke the syntax would pass for one that the examples had noticed.
    mutants = mutants_of(source("mine", "mine.shed", all_bundled()["matching"].read_text(encoding="utf-8")))
    assert {mutant.change for mutant in mutants} == set(Change)
    for change in Change:
        for mutant in [each for each in mutants if each.change == change][:4]:
            assert parse(source("mine", "mine.shed", mutant.text)).declarations


@pytest.mark.parametrize("text", ["action a { skip; skip; skip }", "remove a; remove b; remove c\nremove d"])
def test_a_part_may_be_dropped_from_anywhere_in_a_line(text):
    assert all(parse(source("mine", "mine.shed", HEADER + each)).declarations for each in mutated(text))


@pytest.mark.slow
@pytest.mark.parametrize(("header", "game"), [(HEADER, ()), (RULE, ()), (RULE, ("crazy-eights",))])
def test_a_boundary_needs_an_example_on_each_side(rule_file, header, game):
    assert unnoticed(*game, rule_file(header + KINGS + THREE_CARDS)) == [(3, "With `2` for `3`, no example fails.")]
    assert unnoticed(*game, rule_file(header + KINGS + THREE_CARDS + TWO_CARDS)) == []


def test_each_line_gets_one_warning_at_its_first_unnoticed_change(rule_file):
    path, calls = rule_file(HEADER + "var seen = no, reset each turn\n" + KINGS + TWO_CARDS), []
    found = unnoticed_changes(recipe_for(path), lambda label, done, total: calls.append((done, total)))
    assert [(each.line, each.column, each.message) for each in found] == [
        (2, 12, "With `yes` for `no`, no example fails."),
        (3, 1, "Without this declaration, no example fails."),
        (4, 3, "Without this requirement, no example fails."),
    ]
    assert {(each.code, each.severity, each.file) for each in found} == {("untested-line", "warning", str(path))}
    assert calls == [(done, len(calls)) for done in range(1, len(calls) + 1)] != []


def test_a_house_rule_is_tested_by_its_examples_for_other_games(rule_file):
    assert unnoticed("mau-mau", rule_file(RULE + KINGS + THREE_CARDS + TWO_CARDS)) == []


@pytest.mark.slow
def test_a_house_rule_whose_examples_name_no_game_is_tested_on_the_game_given(rule_file):
    path = rule_file(RULE + KINGS + THREE_CARDS.replace(" for crazy-eights", ""))
    assert unnoticed("crazy-eights", path) == [(3, "With `2` for `3`, no example fails.")]


def test_a_file_without_examples_gets_one_finding(rule_file):
    game, rule = rule_file(HEADER + KINGS), rule_file(RULE + "set packs = 2\n", "rule.shed")
    found = unnoticed_changes(recipe_for(game, rule, "queen-skips"))
    assert [(each.file, each.line) for each in found] == [(str(game), 1), (str(rule), 1)]
    assert all("has no examples" in each.message for each in found)


@pytest.mark.slow
def test_a_change_that_loops_or_does_not_load_is_noticed(rule_file):
    rules = """var busy = no
    on play {
      let times = 1000000000
      repeat times times while busy { busy = busy }
    }
    """
    example = 'example "a play" { given pile = 5C, hand[0] = 4C 6D, hand[1] = 9D; play play 4C }'
    found = dict(unnoticed(rule_file(HEADER + rules + example)))
    assert 2 not in found
    assert found[4] == "With `999999999` for `1000000000`, no example fails."


@pytest.mark.parametrize(("text", "code"), [(THREE_CARDS, "example-failed"), ("amend nothing { }", "unknown-name")])
def test_rules_that_already_fail_give_their_error(rule_file, text, code):
    assert [each.code for each in unnoticed_changes(recipe_for(rule_file(HEADER + text)))] == [code]
