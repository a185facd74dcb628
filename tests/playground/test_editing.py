import pytest

from playground.python import editing


def underlined(text):
    units = text.encode("utf-16-le")
    return [units[2 * each["from"] : 2 * each["to"]].decode("utf-16-le") for each in editing.inspect(text)]


@pytest.mark.parametrize(
    ("text", "stretch"),
    [
        ('game "🂡" extends crazy-eights\non play { say "🂡"; shuffle stok }', "stok"),
        ('game "Misfit" extends crazy-eights\n# bombs\nuse queen-skips, bombs', "bombs"),
        ('# A game\ngame "No draw" extends crazy-eights\nremove draw', "game"),
        ("", ""),
    ],
)
def test_a_finding_is_marked_in_the_visitors_text_wherever_it_arose(text, stretch):
    assert underlined(text) == [stretch]


def test_a_finding_in_a_bundled_file_names_that_file():
    (finding,) = editing.inspect('game "Misfit" extends crazy-eights\nuse bombs')
    assert finding["place"].startswith("bombs.shed, line")


def test_a_house_rule_without_examples_is_checked_on_the_default_game():
    assert editing.inspect('house rule "Sevens skip."\non play if cards.rank == 7 { skip }') == []
    assert underlined('house rule "Sevens skip."\non play if cards.rnak == 7 { skip }') == ["rnak"]


def test_the_full_check_runs_a_house_rules_examples():
    text = 'house rule "Nothing."\nexample "wrong" for president { given hand[0] = 7C, hand[1] = 8D\nexpect 1 == 2 }'
    (finding,) = editing.check(text, lambda *_: None)
    assert (finding["severity"], finding["place"]) == ("error", "Line 3:")


def test_a_house_rules_example_is_told_to_name_its_game():
    (finding,) = editing.inspect('house rule "Nothing."\nexample "lost" { expect 1 == 1 }')
    assert "for GAME" in finding["help"]
    assert "shedding check" not in finding["help"]
