import pytest

import shedding
from playground.python import editing
from shedding.validate.examples import check_examples


def underlined(text):
    units = text.encode("utf-16-le")
    return [units[2 * each["from"] : 2 * each["to"]].decode("utf-16-le") for each in editing.inspect(text)]


@pytest.mark.parametrize(
    ("text", "stretch"),
    [
        ('game "🂡" extends crazy-eights\non play { say "🂡"; shuffle stok }', "stok"),
        ('game "Misfit" extends crazy-eights\n# bombs\nuse queen-skips, bombs', "bombs"),
        ('# A game\ngame "No draw" extends crazy-eights\nremove draw', "remove draw"),
        (
            '# A game\ngame "Short" extends crazy-eights\namend deck { copies 0 of 2 3 4 5 6 7 9 10 J Q }',
            "crazy-eights",
        ),
        ("", ""),
    ],
)
def test_a_finding_is_marked_in_the_visitors_text_wherever_it_arose(text, stretch):
    assert underlined(text) == [stretch]


def test_a_finding_in_a_bundled_file_names_that_file():
    (finding,) = editing.inspect('game "Misfit" extends crazy-eights\nuse bombs')
    assert finding["place"].startswith("bombs.shed, line")


@pytest.mark.slow
def test_a_house_rule_without_examples_is_checked_on_the_default_game():
    assert editing.inspect('house rule "Sevens skip."\non play if cards.rank == 7 { skip }') == []
    assert underlined('house rule "Sevens skip."\non play if cards.rnak == 7 { skip }') == ["rnak"]


SKIPPING = 'house rule "A 7 skips."\nwrap skips(card) = base or card.rank == 7\n'


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (SKIPPING, "crazy-eights"),
        (SKIPPING.replace("rank", "rnak"), "crazy-eights"),
        (SKIPPING + 'example "any" for mau-mau { expect 1 == 1 }', "mau-mau"),
        ('house rule "Melds."\nneeds melds', "rummy"),
        ('house rule "Greet."\non deal { say "Hello." }', "ill-be-back"),
    ],
)
def test_a_house_rule_is_tried_on_a_game_that_it_fits(text, game):
    assert editing.host(text) == game


def test_a_game_is_tried_on_no_other():
    assert editing.host('# Tried on: rummy\ngame "Ours" extends president') is None


@pytest.mark.slow
def test_the_chosen_game_is_checked_explained_and_traced():
    assert editing.inspect(SKIPPING) == []
    misfit = editing.choose_host(SKIPPING, "president")
    assert [each["severity"] for each in editing.inspect(misfit)] == ["error"]
    text = editing.choose_host(misfit, "mau-mau")
    assert text == "# Tried on: mau-mau\n" + SKIPPING
    assert "for mau-mau" in editing.explain(text, lambda *_: None)["situations"][0]["example"]
    (move,) = editing.trace(
        text + 'example "seven" { given pile = 9C, hand[0] = 7C 9D AD, hand[1] = 8H; play play 7C }'
    )
    assert any("mau-mau.shed" in line for line in move["trace"])


def test_a_message_calls_a_line_of_the_text_by_its_number():
    (finding,) = editing.inspect('game "Twice" extends crazy-eights\nset packs = 1\nset packs = 2')
    assert finding["message"] == "Your line 2 and your line 3 set `packs` differently."


def test_the_full_check_runs_a_house_rules_examples():
    text = 'house rule "Nothing."\nexample "wrong" for president { given hand[0] = 7C, hand[1] = 8D\nexpect 1 == 2 }'
    (finding,) = editing.check(text, lambda *_: None)
    assert (finding["severity"], finding["place"]) == ("error", "Line 3:")


def test_a_house_rules_example_need_not_name_its_game():
    assert editing.inspect('house rule "Nothing."\nexample "lost" { expect 1 == 1 }') == []


SEVENS = """house rule "🂡 A 7 skips."
wrap skips(card) = base or card.rank == 7
example "seven" for crazy-eights { given pile = 5C, hand[0] = 7C 9D, hand[1] = 4H; refuse play 9D; play play 7C }
"""


def test_each_move_of_an_example_is_traced_with_the_visitors_own_lines():
    refused, played = editing.trace(SEVENS)
    assert SEVENS.encode("utf-16-le")[2 * played["from"] :].decode("utf-16-le").startswith("play play 7C")
    assert any(line.startswith("requirement matching: refused") for line in refused["trace"])
    assert any(line.endswith("[your line 2]") and "skips(7C): yes" in line for line in played["trace"])


@pytest.mark.slow
def test_a_game_is_explained_against_its_base_and_its_examples_can_be_added():
    text = 'game "Ours" extends crazy-eights\nuse queen-skips\n'
    situations = editing.explain(text, lambda *_: None)["situations"]
    assert "another player is next" in situations[0]["title"]
    text += "\n".join(each["example"] for each in situations)
    assert list(check_examples(shedding.loads(text))) == []


@pytest.mark.parametrize("first", ['game "Mine" extends president', 'house rule "Mine."'])
@pytest.mark.parametrize("pasted", ['game "Other" extends matching\nplayers 2', 'game "Other"\nuse queen-skips'])
def test_a_whole_file_pasted_under_another_is_told_what_to_delete(first, pasted):
    (finding,) = editing.inspect(f"{first}\n{pasted}")
    assert finding["place"] == "Line 2:"
    assert finding["help"].startswith("Delete this line")
