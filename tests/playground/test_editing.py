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


def test_a_lone_house_rule_is_told_how_to_become_a_game():
    (finding,) = editing.inspect('house rule "Sevens skip."')
    assert 'game "My game" extends' in finding["help"]
