import gettext
import random
import re
import struct

import pytest

import shedding
from shedding import Narrator, SheddingError, Table
from tests.present.support import BAZAAR, DRAGONS, PseudoTranslation, decisions, shown_texts, template

MATCHES = [(game, []) for game in (*shedding.variants(), DRAGONS, BAZAAR)]
MATCHES += [(game, shedding.house_rules(game)) for game in ("president", "uno-style", "crazy-eights", "rummy-classic")]

# Their matches take thousands of moves, so each gets two short rounds.
LONG = ("canasta", "contract-rummy", "guandan", "rummy-500", "switch", "tien-len")


def english(texts):
    return sorted({text for text in texts if re.search("[A-Za-z]", text)})


@pytest.mark.slow
@pytest.mark.parametrize(("game", "use"), MATCHES, ids=lambda value: getattr(value, "stem", str(value)[:14]))
def test_a_whole_match_shows_no_english(game, use):
    translation = PseudoTranslation(game, *(f"--use={name}" for name in use))
    rules, chance, player = shedding.load(game, use), random.Random(1), shedding.bot("greedy", 1)
    seats = 4 if rules.to_dict()["team_size"] > 1 else min(max(3, rules.players[0]), rules.players[-1])
    bots = {seat: shedding.bot("greedy", seat) for seat in range(1, seats)}
    table, texts = Table(rules.new_game(seats, 1, 80 if game in LONG else 400), bots, translations=translation), []
    for seat in decisions(table, rounds=None if rules.to_dict()["target"] and not use and game not in LONG else 2):
        texts += shown_texts(table.scene(0))
        if seat is None:
            texts += shown_texts([table.log(0), table.log(None)])
            texts += map(table.narrator(1).tell, table.game.events(1))
            continue
        view = table.game.view(0)
        held = [card for key, cards in view.zones.items() if key.endswith("[0]") for card in cards if card]
        texts += shown_texts(
            [table.offers(0), table.offers(0, chance.sample(held, min(len(held), chance.choice([1, 2]))))]
        )
        refusals = (table.game.why_not(each["text"]) for each in table.offers(0)["plain"] if not each["legal"])
        texts += map(
            table.narrator(0).tell, [view.question, *view.prompts, *refusals, table.game.why_not("pass", seat=1)]
        )
        table.play(0, player.choose(view))
    assert table.game.match_over or table.game.round == 2
    assert len(texts) > 100
    assert english(texts) == []


@pytest.mark.sweep
@pytest.mark.parametrize("game", [*shedding.variants(), BAZAAR], ids=lambda value: getattr(value, "stem", value))
def test_a_rulebook_shows_no_english_but_its_notation(game):
    text = shedding.load(game).rulebook(PseudoTranslation(game))
    assert english(re.sub(r"`[^`]*`|&\w+;", "", text).splitlines()) == []


def compiled(tmp_path, plural_forms, entries):
    """As the `gettext` module reads a `.mo` file."""
    entries = {"": f"Content-Type: text/plain; charset=UTF-8\nPlural-Forms: {plural_forms}\n"} | entries
    texts = [each.encode() for each in (*entries, *entries.values())]
    start, index = 28 + 8 * len(texts), b""
    for text in texts:
        index += struct.pack("<2I", len(text), start)
        start += len(text) + 1
    head = struct.pack("<7I", 0x950412DE, 0, len(entries), 28, 28 + 8 * len(entries), 0, 0)
    (tmp_path / "game.mo").write_bytes(head + index + b"".join(text + b"\0" for text in texts))
    with (tmp_path / "game.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


COUNTING = 'game "Counting" extends crazy-eights\nquestion "{me} {holds|hold} {hand.count} {card|cards}."'
POLISH = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"


def question_with(cards):
    rules = shedding.loads(COUNTING)
    hand = [card for card in rules.deck if card.rank != "A"][:cards]
    return rules, rules.position(2, {"hand[0]": hand, "hand[1]": "AS", "pile": "AH"}, rest="stock").view(0).question


def test_the_template_has_a_message_for_each_reader_with_its_plural(tmp_path):
    (tmp_path / "counting.shed").write_text(COUNTING)
    messages = template(tmp_path / "counting.shed")
    assert messages["You hold {hand_count} card."] == "You hold {hand_count} cards."
    assert messages["{me} holds {hand_count} card."] == "{me} holds {hand_count} cards."


@pytest.mark.parametrize(
    ("cards", "told"), [(1, "Masz 1 kartę."), (3, "Masz 3 karty."), (12, "Masz 12 kart."), (22, "Masz 22 karty.")]
)
def test_a_language_with_three_plurals(cards, told, tmp_path):
    forms = "\0".join(f"Masz {{hand_count}} {word}." for word in ("kartę", "karty", "kart"))
    polish = compiled(tmp_path, POLISH, {"You hold {hand_count} card.\0You hold {hand_count} cards.": forms})
    rules, question = question_with(cards)
    assert Narrator(rules, 0, translations=polish).tell(question) == told
    assert Narrator(rules, 1, ["Ala"], polish).tell(question) == f"Ala holds {cards} card{'s' * (cards > 1)}."


@pytest.mark.parametrize("blank", ["{me.__class__}", "{count}", "{hand_count:d}", "{}", "{a|b}", "{"])
def test_a_translation_can_only_fill_the_sentences_own_blanks(blank, tmp_path):
    odd = compiled(tmp_path, POLISH, {"{me} holds {hand_count} card.\0": f"Ma {blank}"})
    rules, question = question_with(1)
    with pytest.raises(SheddingError, match=re.escape(f"has `{blank}`, which the sentence lacks")):
        Narrator(rules, translations=odd).tell(question)


def test_a_form_that_was_left_empty_stays_in_english(tmp_path):
    partial = compiled(tmp_path, POLISH, {"You hold {hand_count} card.\0": "Masz kartę.\0\0"})
    rules, question = question_with(5)
    assert Narrator(rules, 0, translations=partial).tell(question) == "You hold 5 cards."
