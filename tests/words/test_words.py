"""The lines of words in a rule file: what is refused, and whose words win."""

import re

import pytest

import shedding
from shedding import RulesError
from shedding.engine.internals import flat_text, linked_of, words_of
from shedding.language.linking.library import end_of_rules, end_of_words
from shedding.language.syntax import tree
from shedding.language.syntax.builder import parse
from shedding.words import checking

GIFT = "asked move give(card from hand, given payer: player) { put card in payer.hand }\n"
GIFT += "on play { repeat 2 times { ask me to give(next player) } }\n"


def mine(lines, base="crazy-eights"):
    return shedding.loads(f'game "Mine" extends {base}\n{lines}')


def asked(rules, *moves):
    game = rules.position(2, {"hand[0]": "5C 5H 9S 2C", "hand[1]": "KC KH", "pile": "5D"}, rest="stock")
    for move in moves:
        game.play(move)
    return game.view(game.to_move).question


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ('label rank Z "zed"', "unknown-name", "no rank `Z`"),
        ('label zone pyle "heap"', "unknown-name", "Did you mean `pile`"),
        ('label zones pile "heap"', "bad-words", "Did you mean `zone`"),
        ('label zone pile ""', "bad-words", "Only a variable's label can be empty"),
        ('label zone pile "a" if yes', "bad-words", "Only a variable's label can have a condition"),
        ('label zone pile "a"\nlabel zone pile "b"', "clash", "differently"),
        ('var luck = 1, hidden\nlabel var luck "luck"', "bad-words", "hidden"),
        ('label cards "{rank}"', "bad-words", "rank and its suit"),
        ('label card K "king"', "bad-words", "is a rank, not a card"),
        ('tell score "Well done."', "bad-words", "tell the score"),
        ('tell decline "No."', "bad-words", "always quiet"),
        ('describe "You have drawn {has_played} and hold {hand.count}."', "not-constant", "rulebook"),
        ("tell play", "bad-words", "does not say how"),
        ('tell plya "Played."', "unknown-name", "Did you mean `play`"),
        ('tell to_follow "Next."', "bad-words", "A prompt has its own words"),
        ('tell play "{plays|play} {cards}."', "wrong-type", "nothing to agree with"),
        ('tell play "{me} played {card}."', "unknown-name", "card"),
        ('tell play "{me} kept {hand}."', "secret-leak", "not every player can see"),
        ('tell draw "Lucky." if stock.top.rank == 8', "secret-leak", "stock"),
        ('question "Beat {hand[next player]}."', "secret-leak", "the deciding player cannot see"),
        ('label var owed "owed" if 8 in hand.ranks', "secret-leak", "hand"),
        ('tell the score "Next was {stock.top}."', "secret-leak", "stock"),
        ('on play { tell "{hand}" }', "secret-leak", "hand"),
        ('describe "The pile has {pile.count} cards."', "not-constant", "rulebook"),
        ('describe play.nothing "No."', "unknown-name", "play.nothing"),
        ("show table at round end", "unknown-name", "no zone `table`"),
    ],
)
def test_a_faulty_line_is_refused_at_its_place(line, code, cause):
    with pytest.raises(RulesError, match=re.escape(cause)) as error:
        mine(line)
    assert error.value.diagnostics[0].code == code
    assert error.value.diagnostics[0].line > 1


def test_a_question_has_the_asks_values_and_how_many_wait():
    rules = mine(GIFT + 'question give "Give {payer} {waiting} {card|cards}."')
    assert [asked(rules, "5C"), asked(rules, "5C", "give 2C")] == ["Give seat 1 2 cards.", "Give seat 1 1 card."]
    assert asked(mine(GIFT), "5C") == "Choose give."


def test_the_first_line_that_holds_is_used_and_may_read_the_players_own_hand():
    rules = mine('question "Draw." if not can(play)\nquestion "Try {first(hand)}." if hand.count > 2\nquestion "Go."')
    assert [asked(rules), asked(rules, "5C")] == ["Try 2C.", "Go."]
    assert asked(rules, "5H", "KH") == "Draw."


def test_a_files_words_come_before_a_house_rules_and_those_before_the_games(rule_file):
    rule = rule_file('house rule "Heaps."\nlabel zone pile "heap", stock "talon"', "heaps.shed")
    game = rule_file('game "Mine" extends crazy-eights\nuse "heaps.shed"\nlabel zone pile "mound"')
    assert [shedding.load("crazy-eights", [rule]).zones[name].label for name in ("pile", "stock")] == ["heap", "talon"]
    assert [shedding.load(game).zones[name].label for name in ("pile", "stock")] == ["mound", "talon"]
    other = rule_file('house rule "Stacks."\nlabel zone pile "stack"', "stacks.shed")
    with pytest.raises(RulesError, match="clash"):
        shedding.load("crazy-eights", [rule, other])


def test_words_about_a_part_go_when_it_is_replaced(rule_file):
    base = 'game "Base" extends crazy-eights\ntell draw "{me} {fishes|fish}."\ndescribe draw "Fish for one card."'
    rule_file(base, "base.shed")
    changed = 'game "Mine" extends "base.shed"\nreplace move draw "Take two." { deal 2 from stock to hand }'
    for path, kept in ((rule_file(base), True), (rule_file(changed, "changed.shed"), False)):
        rules = shedding.load(path)
        game = rules.new_game(2, 1)
        game.play("draw")
        assert ("Fish for" in rules.rulebook()) == any("fishes" in event.sentence for event in game.events(1)) == kept


def test_a_sentence_goes_when_another_file_makes_its_hook_depend_on_play(rule_file):
    game = rule_file('game "Mine" extends crazy-eights\ndescribe "Draw up to {most_draws}."')
    rule = rule_file('house rule "More."\nwrap most_draws = base + hand.count', "more.shed")
    assert ["Draw up to" in shedding.load(game, use).rulebook() for use in ([], [rule])] == [True, False]


def test_a_long_line_breaks_before_its_condition_but_a_statement_does_not():
    rules = mine(
        'question "Few."\n  if hand.count < 3\nquestion "Many."\nif game has packs { set packs = 2 }\n'
        'on play {\n  tell "Played."\n  if cards.rank == 5 { say "Five." }\n}'
    )
    assert [asked(rules), asked(rules, "5C"), len(rules.deck)] == ["Many.", "Few.", 104]


def test_a_files_unnamed_prompts_give_way_to_its_question(tiny):
    prompts = 'prompt "One."\nprompt "Two."\nthird: prompt "Three."\ntell prompt quietly\n'
    for question, shown in (('question "Well?"', ["Three."]), ("", ["One.", "Two.", "Three."])):
        rules = tiny("move wait {}\n" + prompts + question)
        for each in (rules, shedding.loads(flat_text(rules))):
            assert shedding.Table(each.new_game(2, 1)).scene(0)["prompts"] == shown


def test_the_new_keywords_are_still_free_as_names():
    rules = mine(
        'define quietly = "shh"\nvar label = 1\nvar question = 2\nvar show = 3\nvar waiting = 0\n'
        "action tell { label += question + show }\naction describe(n: number) { label += n }\n"
        "on play { tell; describe(4); say quietly }"
    )
    game = rules.position(2, {"hand[0]": "5C 5H", "hand[1]": "KC", "pile": "5D"}, rest="stock")
    game.play("5C")
    assert (game.view(0).variables["label"], game.events(0)[-1].text) == (10, "shh")


@pytest.mark.slow
@pytest.mark.parametrize("game", shedding.variants())
def test_bundled_files_have_all_their_words_and_none_is_faulty(game, monkeypatch):
    monkeypatch.setattr(
        checking, "is_file", lambda key: True
    )  # A fault in a bundled file's words is otherwise passed over.
    for use in ([], *([name] for name in shedding.house_rules(game))):
        rules = shedding.load(game, use)
        words, book = words_of(rules), rules.rulebook()
        program = words.program.game
        assert [ask.span for ask in program.asks if not words.questions_for(ask)] == [], use
        assert [move.name for move in program.moves if not words.checked.moves.get(move.name)] == [], use
        assert "may be refused with" not in book and "has not described" not in book, use
        unread = (parse(file, end_of_rules(file), end_of_words(file)) for file in linked_of(rules).lineage)
        assert [line for rest in unread for line in rest.declarations if not isinstance(line, tree.Words)] == []
        describing = {line.span.source for line in linked_of(rules).words if isinstance(line, tree.Description)}
        assert set(linked_of(rules).house_rules) <= describing


@pytest.mark.slow
@pytest.mark.parametrize("game", shedding.variants())
def test_the_flat_file_tells_the_game_in_the_same_words(game):
    rules = shedding.load(game, shedding.house_rules(game)[:2])
    logs = []
    for each in (rules, shedding.loads(flat_text(rules))):
        played = each.new_game(seed=1, move_limit=40)
        table = shedding.Table(played, {seat: shedding.bot("random", seat) for seat in range(played.players)})
        while table.advance():
            pass
        logs.append((table.log(0), table.scene(0)))
    assert logs[0] == logs[1]


def test_a_whole_file_pasted_under_a_header_is_told_what_to_delete():
    pasted = 'game "Mine" extends president\n\ngame "Eights" extends matching\nplayers 2 to 5'
    with pytest.raises(RulesError, match="delete everything above this line") as error:
        shedding.loads(pasted)
    assert error.value.diagnostics[0].line == 3


def test_words_neither_hide_an_untested_line_nor_count_as_one(rule_file):
    path = rule_file(
        'game "Mine" extends crazy-eights\n'
        "amend play { require no_kings: cards.rank != K }\n"
        'amend draw { if hand.count > 3 { tell "Many." } else { tell "Few." } }\n'
        'describe play.no_kings "No kings." if draw_limit > 1\n'
        'example "nothing" { deal }'
    )
    first, *others = [each for each in shedding.check(path, mutate=True).diagnostics if each.code == "untested-line"]
    assert (first.line, first.message) == (2, "Without this declaration, no example fails.")
    assert [each.message for each in others if each.line != 3 or "declaration" not in each.message] == []
