"""The playground's table: its hosting of every game, then the page itself in a browser."""

import json
import random
from pathlib import Path

import pytest

import shedding
from shedding.adapters.rpc import seating
from tests.playground.hosting import Told, page_host
from tests.present.support import BAZAAR

STORAGE_KEY = "shedding.table"
CHOICES = {
    "game": "ill-be-back",
    "text": "",
    "use": [],
    "options": {},
    "players": 2,
    "level": "easy",
    "pace": "quick",
    "seed": "1",
}
PAIR_OF_FIVES = {"active": "5C 5D", "hand[0]": "3C 3D 5H 9C 9D", "hand[1]": "4C 6D 7H"}
FANTASY = (Path(__file__).parent / "fantasy.shed").read_text("utf-8")
# After each of the visitor's moves, every seat is offered a move that it cannot make, and the others wait untold.
QUIET = """game "Quiet"
players 4
deck { ranks 1 2 3 4 5 6 7 8 }
zone stock: hidden
zone hand: per player, seen by owner
move wait {
  for p in players { offer p to object }
}
asked move object { require never: hand is not empty }
tell wait "{me} {waits|wait}." if me.seat == 0
tell wait quietly
"""


def kept(game, /, **choices):
    return json.dumps({"choices": CHOICES | choices, "save": game.save()})


def stored(zones, game="ill-be-back", **position):
    return kept(shedding.load(game).position(zones=zones, seed=1, **position), game=game)


def refusal(action, *given):
    with pytest.raises(Told) as told:
        action(*given)
    return str(told.value)


@pytest.fixture
def table():
    with page_host() as host:
        yield host


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "game"), [("", "ill-be-back"), ('example "any" for president { expect 1 == 1 }', "president")]
)
def test_a_house_rule_is_played_on_the_game_that_its_example_names(table, example, game):
    text = f'house rule "Greet."\non deal {{ say "Good luck." }}\n{example}'
    scene = table.start(CHOICES | {"game": "", "text": text})
    assert shedding.restore(json.loads(scene["stored"])["save"]).rules.name == shedding.load(game).name
    assert "Good luck." in json.dumps(scene["log"])
    assert table.resume(scene["stored"]) == scene


@pytest.mark.slow
def test_a_fault_in_a_replay_is_told_in_sentences(table):
    text = 'game "Broken" extends president\non play { say "{1 / (cards.count - cards.count)}" }'
    (finding,) = (each for each in shedding.check(shedding.loads(text), players=3).diagnostics if each.counterexample)
    last = table.openSave(finding.counterexample.save)["review"]["last"]
    assert table.showStep(last)["review"]["fault"].startswith("The rules fail here. Line 2: ")


def test_a_rule_that_fails_at_the_deal_is_told_in_sentences(table):
    text = 'game "Broken" extends president\non deal { say "{1 / (hand[0].count - hand[0].count)}" }'
    error = refusal(table.start, CHOICES | {"text": text})
    assert error.startswith("Line 2: ")
    assert "zero" in error
    assert "error[" not in error


@pytest.mark.slow
@pytest.mark.parametrize("game", shedding.variants())
def test_following_the_marks_always_leads_to_a_legal_move(table, game):
    chance, scene = random.Random(0), table.start(CHOICES | {"game": game})
    for _ in range(40):
        if scene["result"]:
            break
        if not scene["deciding"]:
            scene = table.advance()
            continue
        offer, picked = scene["offer"], []
        owned = [zone for each in (*scene["seats"], *scene["teams"]) for zone in each["zones"]]
        zones = {zone["key"]: zone for zone in (*owned, *scene["shared"])}
        while offer["marked"] and not offer["moves"]:
            key, card = chance.choice([each for each in offer["marked"] if each[1] not in picked] or offer["marked"])
            assert zones[key]["selectable"]
            picked.append(card)
            offer = table.select(picked)
        moves = offer["moves"] if picked else [move for move in offer["plain"] if move["legal"]]
        scene = table.play(chance.choice(moves)["text"])
    assert table.resume(scene["stored"]) == scene
    assert len(scene["log"]) > 2


def bazaar(zones=None, **position):
    hands = {
        "hand[0]": "2H 5C 5D KS",
        "hand[1]": "7C 8D 9C 10D AD",
        "hand[2]": "3C 4C 6C 8S",
        "hand[3]": "KC AC 10C 4D",
    }
    text = BAZAAR.read_text("utf-8")
    game = shedding.loads(text).position(4, hands | (zones or {}), seed=1, **position)
    return json.dumps({"choices": CHOICES | {"game": "", "text": text, "players": 4}, "save": game.save()})


def test_the_table_waits_once_for_a_move_out_of_turn(table):
    assert not table.resume(bazaar())["pausing"]
    scene = table.play("lay KS")
    assert scene["pausing"] and not scene["deciding"] and [each["text"] for each in scene["offer"]["plain"]] == ["call"]
    assert not table.advance()["pausing"]
    assert table.play("call")["seats"][0]["notes"] == ["Ochre's partner", "called"]


def test_a_list_from_the_form_is_dealt_and_written_into_a_rule_file(table):
    text = BAZAAR.read_text("utf-8")
    choices = CHOICES | {"game": "", "text": text, "options": {"banned": "[3 j, 5 to 6]", "lucky": "[]"}}
    dealt = shedding.restore(json.loads(table.start(choices)["stored"])["save"]).rules
    for rules in (dealt, shedding.loads(table.ruleFile(choices))):
        assert [rules.options[name].value for name in ("banned", "lucky")] == [("3", "J", "5", "6"), ()]


def test_a_scene_hides_the_other_hand_but_a_review_shows_it(table):
    scene = table.resume(stored(PAIR_OF_FIVES))
    assert scene["seats"][1]["zones"][0]["cards"] == [None] * 3
    review = table.openSave(json.loads(scene["stored"])["save"])
    assert [card["name"] for card in review["seats"][1]["zones"][0]["cards"]] == ["4C", "6D", "7H"]
    assert [[seat["name"] for seat in each["seats"]] for each in (scene, review)] == [
        ["You", "Teal"],
        ["Seat 0", "Seat 1"],
    ]
    assert table.current() == scene


@pytest.mark.slow
def test_the_machine_answers_alike_after_an_undo_or_a_reload_and_never_learns_the_seed(table, monkeypatch):
    def answers():
        scene = table.play(table.hint()["text"])
        while not scene["deciding"]:
            scene = table.advance()
        return scene["log"]

    seeds, bot = [], shedding.bot
    monkeypatch.setattr(seating, "bot", lambda name, seed, **_: seeds.append(seed) or bot("random", seed))
    start = table.start(CHOICES | {"game": "crazy-eights", "players": 5, "seed": "open sesame"})
    first = answers()
    assert table.undo() == start
    assert answers() == first
    table.resume(start["stored"])
    assert answers() == first
    assert [seed for seed in seeds if seed]
    assert not [seed for seed in seeds if "sesame" in str(seed)]


def test_one_advance_passes_over_quiet_moves_and_questions_with_one_answer(table):
    table.start(CHOICES | {"text": QUIET})
    after = table.play("wait")
    scene = table.advance()
    assert (after["deciding"], scene["deciding"], scene["log"]) == (False, True, after["log"])
    assert [move["text"] for move in scene["offer"]["plain"]] == ["wait"]


def test_too_many_cards_are_refused_without_talk_of_typing(table):
    table.resume(stored({"hand[0]": "6C 7D", "hand[1]": "8C"}, "durak", variables={"trumps": "S"}))
    assert table.select(["6C", "7D"])["refusal"] == "No move takes 2 cards now."


def test_the_rule_file_loads_with_the_choices_made(table):
    text = table.ruleFile(CHOICES | {"use": ["bombs"], "options": {"bombs.size": 3, "free_pass": False}})
    options = shedding.loads(text).options
    assert (options["bombs.size"].value, options["free_pass"].value) == (3, False)


EXAMPLE = (Path(__file__).parents[2] / "playground/src/editor-example.shed").read_text("utf-8")
HOUSE_RULE = 'house rule "Mine."\noption luck = 2\nset hand_size = 4  # small\non deal { say "{luck}" }'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "use", "options"),
    [
        (EXAMPLE, ["queen-skips", "two-draws"], {"packs": 1, "queen-skips.rank": "J"}),
        (HOUSE_RULE, ["bombs"], {"hand_size": 5, "rules.luck": 1, "bombs.size": 3}),
        (HOUSE_RULE + "\nset luck = 3", [], {"rules.luck": 1}),
    ],
)
def test_the_rule_file_of_a_text_says_each_thing_once_and_gives_the_same_rules(table, text, use, options):
    choices = CHOICES | {"game": "", "text": text}
    changed = choices | {"use": use, "options": options}
    file = table.ruleFile(changed)
    subjects = [line.split()[1] for line in file.splitlines() if line.startswith(("set ", "use "))]
    assert len(subjects) == len(set(subjects))
    assert table.form(choices | {"text": file})["options"] == table.form(changed)["options"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("choices", "advice"),
    [
        ({"players": 6, "options": {"hand_size": 26}}, "choose 2 players, or set Hand size to 8."),
        ({"game": "mau-mau", "players": 5, "options": {"hand_size": 13}}, "or set Packs to 3."),
        ({"players": 6, "text": 'game "Big" extends ill-be-back\nset hand_size = 26'}, "choose 2 players."),
        ({"game": "president", "use": ["queen-skips"]}, "do without Queen skips."),
    ],
)
def test_choices_that_cannot_be_dealt_are_told_in_the_forms_words(table, choices, advice):
    error = refusal(table.start, CHOICES | choices)
    assert error.endswith(advice)
    assert not [each for each in (".shed", "line", "Line", "`") if each in error]


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"choices": {}, "save": ""}', json.dumps({"choices": CHOICES, "save": 3})]
)
def test_damaged_storage_is_said_to_be_damaged(table, text):
    assert refusal(table.resume, text) == "It is damaged."


def test_a_table_that_cannot_be_opened_leaves_the_game_in_play_and_none_is_left_open(table):
    text = 'game "Late" extends ill-be-back\non deal if round == 2 { say "{1 / (round - round)}" }'
    game = shedding.loads(text).new_game(2, "1")
    game.forfeit(1)
    table.start(CHOICES)
    scene = table.resume(kept(game, game="", text=text))
    assert refusal(table.nextRound).startswith("Line 2: This divides by zero.")
    assert refusal(table.resume, kept(game, level="expert")) == "It is damaged."
    broken = json.dumps({"choices": CHOICES, "save": game.save().replace("(round - round)", "(round - ruond)")})
    assert refusal(table.resume, broken).startswith("The saved rules fail. Line 2: ")
    assert table.current() == scene
    assert len(table.open_tables()) == 1


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def sit(page, site_url):
    def sit(text=None):
        if text is not None:
            page.goto(site_url + "sitemap.xml")
            page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STORAGE_KEY, text])
        page.goto(site_url + "playground/")
        settle(page)

    return sit


def settle(page):
    """Waits until the player is to move, or the round is over."""
    page.locator(".card-table[aria-busy=false]:is(.deciding, .ended)").wait_for()


def press(page, name):
    page.locator("#table").get_by_role("button", name=name, exact=True).click()


def pick(page, *cards):
    for card in cards:
        page.locator(f'[data-card="{card}"]').click()
    settle(page)


def cards(page, kind=""):
    return page.locator(f".mine [data-card]{kind}").evaluate_all("all => all.map(each => each.dataset.card)")


@pytest.mark.browser
def test_a_whole_round_is_played_by_clicking(page, sit, expect):
    sit()
    expect(page.locator(".tools h2")).to_have_text("I'll Be Back Round 1")
    press(page, "New game")
    for name, value in {"players": "2", "level": "easy", "pace": "quick"}.items():
        page.locator(f"select[name={name}]").select_option(value)
    page.get_by_label("Seed").fill("1")
    press(page, "Deal")
    expect(page.get_by_role("dialog")).to_be_hidden()
    for _ in range(200):
        settle(page)
        if page.locator(".scores").count():
            break
        if page.locator(".moves .primary").count():
            page.locator(".moves .primary").first.click()
        elif legal := cards(page, ".legal"):
            pick(page, legal[0])
        else:
            press(page, "Pass")
    expect(page.locator(".turn")).to_contain_text("the round.")
    expect(page.locator(".scores tbody td:first-child")).to_have_text(["1", "2"])
    press(page, "Next round")
    expect(page.locator(".tools h2")).to_contain_text("Round 2")


@pytest.mark.browser
def test_a_house_rule_from_the_form_changes_what_is_legal(page, sit, expect):
    sit(stored(PAIR_OF_FIVES))
    rules = shedding.load("ill-be-back", options={"hand_size": 26})
    deals = ((str(seed), rules.new_game(2, str(seed))) for seed in range(500))
    run = ["3H", "4H", "5H", "6H"]
    seed = next(
        seed for seed, game in deals if game.to_move == 0 and set(run) <= set(map(str, game.zones()["hand[0]"]))
    )

    press(page, "New game")
    page.get_by_label("Hand size").fill("26")
    page.get_by_label("Seed").fill(seed)
    press(page, "Deal")
    expect(page.locator(".mine [data-card]")).to_have_count(26)
    pick(page, *run)
    expect(page.locator(".moves .primary")).to_have_count(0)

    press(page, "New game")
    page.locator("input[name=runs]").check()
    page.locator("input[name='runs.length']").fill("4")
    press(page, "Deal")
    expect(page.get_by_role("dialog")).to_be_hidden()
    pick(page, *run[:3])
    expect(page.locator(".moves .primary")).to_have_count(0)
    pick(page, run[3])
    page.locator(".moves .primary").click()
    expect(page.locator(".mine [data-card]")).to_have_count(22)


@pytest.mark.browser
def test_a_refusal_gives_the_rules_own_reason(page, sit, expect):
    sit(stored(PAIR_OF_FIVES))
    assert cards(page, ".legal") == ["5H", "9C", "9D"]
    pick(page, "3C", "3D")
    expect(page.locator(".message")).to_contain_text("Only 5s can be added.")
    press(page, "Draw")
    expect(page.locator(".mine [data-card]")).to_have_count(7)
    press(page, "Draw")
    expect(page.locator(".message")).to_have_text("You have already drawn this turn.")


@pytest.mark.browser
def test_the_keyboard_plays_a_card_and_the_phrase_shows(page, sit, expect):
    sit(stored(PAIR_OF_FIVES))
    for _ in range(20):
        if not page.locator(".mine [data-card]:focus").count():
            page.keyboard.press("Tab")
    for key in ("ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="5 of hearts", pressed=True)).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".mine .bubble")).to_have_text("I'll be back.")
    expect(page.locator(".mine [data-card]:focus")).to_have_count(1)
    assert cards(page) == ["3C", "3D", "9C", "9D"]


@pytest.mark.browser
def test_a_game_survives_a_reload_and_can_still_be_undone(page, sit, expect):
    sit(stored(PAIR_OF_FIVES))
    pick(page, "9C", "9D")
    page.locator('[data-move="beat 9C 9D"]').click()
    settle(page)
    log = page.get_by_role("log").inner_text()
    assert "9♣ 9♦" in log.replace("\ufe0e", "")
    page.reload()
    settle(page)
    assert (cards(page), page.get_by_role("log").inner_text()) == (["3C", "3D", "5H"], log)
    press(page, "Undo")
    expect(page.locator(".mine [data-card]")).to_have_count(5)
    expect(page.get_by_role("log")).not_to_contain_text("9♣")


@pytest.mark.browser
def test_a_damaged_save_gives_a_message_and_a_new_game(page, sit, expect):
    sit(stored(PAIR_OF_FIVES)[:-40])
    expect(page.locator(".message")).to_contain_text("Your saved game could not be opened")
    assert len(cards(page)) == 8


@pytest.mark.browser
def test_a_hinted_card_is_laid_off_on_its_pile_at_phone_width(page, sit, expect):
    page.set_viewport_size({"width": 375, "height": 740})
    zones = {"melds[0]": "KC KD KH", "melds[1]": "5H 6H 7H", "hand[0]": "8H", "hand[1]": "2C 9D"}
    sit(stored(zones, "rummy", variables={"melded": [True, True]}))
    press(page, "Hint")
    expect(page.locator(".target")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.locator('[data-zone="melds[1]"] .target').click()
    expect(page.locator(".turn")).to_contain_text("You win the round.")


@pytest.mark.browser
def test_each_tab_keeps_its_table_and_a_closed_tabs_can_be_got_back(page, sit, expect):
    sit(stored(PAIR_OF_FIVES))
    second = page.context.new_page()
    second.goto(page.url)
    settle(second)
    press(page, "Draw")
    expect(page.locator(".mine [data-card]")).to_have_count(7)
    drawn = cards(page)
    pick(second, "5H")
    second.locator(".moves .primary").click()
    expect(second.get_by_role("log")).to_contain_text("I'll be back.")
    page.reload()
    settle(page)
    assert cards(page) == drawn
    page.close()
    second.get_by_text("Other tables (1)").click()
    second.locator(".other-tables button").click()
    expect(second.locator(".mine [data-card]")).to_have_count(7)
    second.locator(".other-tables button").click()
    expect(second.get_by_role("log")).to_contain_text("I'll be back.")


@pytest.mark.browser
def test_a_double_click_or_a_held_enter_is_one_press(page, sit, expect):
    sit(stored({"pile": "5C", "hand[0]": "9D", "hand[1]": "4H", "stock": "2H 3H 6H 7H"}, "crazy-eights"))
    draw = page.locator('[data-move="draw"]')
    draw.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    assert len(cards(page)) == 2
    draw.focus()
    for _ in range(3):
        page.keyboard.down("Enter")
        settle(page)
    page.keyboard.up("Enter")
    assert len(cards(page)) == 3
    page.keyboard.press("Enter")
    expect(page.locator(".mine [data-card]")).to_have_count(4)


@pytest.mark.browser
def test_the_forms_choices_go_through_the_editor_and_the_focus_stays_in_the_game(page, sit, expect):
    sit(stored(PAIR_OF_FIVES))
    press(page, "New game")
    page.get_by_label("Seed").press("Enter")
    expect(page.locator(".mine [data-card]:focus")).to_have_count(1)
    press(page, "New game")
    page.locator("select[name=game]").select_option("president")
    expect(page.get_by_label("Target")).to_be_visible()
    page.locator("select[name=players]").select_option("6")
    page.get_by_label("Seed").fill("ours")
    page.get_by_role("dialog").get_by_role("button", name="Edit rules").click()
    expect(page.get_by_role("textbox", name="Rule file")).to_be_focused()
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.locator(".seat")).to_have_count(6)
    expect(page.locator(".mine [data-card]:focus")).to_have_count(1)
    press(page, "New game")
    expect(page.get_by_label("Seed")).to_have_value("ours")


@pytest.mark.browser
def test_the_buttons_are_in_sight_and_below_the_hand(page, sit, expect):
    def check():
        settle(page)
        hand, dock = (page.locator(part).bounding_box() for part in (".mine", ".dock"))
        assert 0 <= hand["y"] < hand["y"] + hand["height"] <= dock["y"]
        assert dock["y"] + dock["height"] <= page.viewport_size["height"] + 1

    page.set_viewport_size({"width": 390, "height": 720})
    hands = {"hand[0]": "3C 3D 5H 6C 6H 7C 8C 8D 9C 9D 10C JC JD QC KC"}
    hands |= {f"hand[{seat}]": f"{rank}S {rank}H" for seat, rank in enumerate("JQKA", 1)}
    sit(stored(hands | {"active": "5C 5D"}, players=5))
    for card in ("3C", "3D"):
        page.locator(f'[data-card="{card}"]').click(position={"x": 10, "y": 20})
        settle(page)
    expect(page.locator(".message")).to_contain_text("Only 5s can be added.")
    check()
    page.set_viewport_size({"width": 390, "height": 480})
    page.keyboard.press("Escape")
    check()

    page.set_viewport_size({"width": 1280, "height": 800})
    page.evaluate("sessionStorage.clear()")
    game = shedding.load("ill-be-back").new_game(6, "1")
    game.forfeit(1)
    sit(kept(game))
    expect(page.locator(".scores")).to_be_visible()
    check()


@pytest.mark.browser
def test_a_fantasy_deck_is_played_in_its_own_words_and_its_markup_stays_text(page, sit, expect):
    wizard = "<img src=x onerror=alert(2) class=planted> of <b class=planted>fire</b>"
    labels = {"WF": wizard, "DI": "Древний дракон-хранитель of 氷の国", "1I": "1 of 氷の国", "X": "ساحر الصحراء العظيم"}
    planted = page.locator(".planted, #table img, #table a")
    page.set_viewport_size({"width": 390, "height": 720})
    sit(kept(shedding.loads(FANTASY).new_game(), game="", text=FANTASY))
    expect(page.locator(".tools h2")).to_contain_text("<img src=x onerror=alert(1) class=planted> *Duel*")
    expect(page.locator(".turn")).to_have_text("Which spell will you cast?")
    for name, label in labels.items():
        card = page.locator(f'[data-card="{name}"]')
        expect(card).to_have_accessible_name(f"{label}, playable")
        words = card.locator(".words")
        expect(words).to_have_text(label)
        assert words.evaluate("it => parseFloat(getComputedStyle(it).fontSize)") >= 9
        assert card.evaluate("it => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth")

    page.get_by_role("button", name="How to play").press("Enter")
    book = page.get_by_role("dialog", name="How to play")
    expect(book.get_by_role("heading", name="<img src=x onerror=alert(1) class=planted> *Duel*")).to_be_visible()
    expect(book.get_by_role("article")).to_be_focused()
    for text in ("Beware of <img src=x onerror=alert(3) class=planted>.", "[this](/elsewhere) and ![that](/x.png)"):
        expect(book).to_contain_text(text)
    expect(planted).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="How to play")).to_be_focused()

    pick(page, "WF")
    expect(page.locator(".meanings")).to_have_text("Cast a <i class=planted>spell</i>.")
    press(page, f"Cast {wizard}")
    for part in (".log", ".recent"):
        expect(page.locator(part)).to_contain_text(f"You cast {wizard}. Teal casts 2 of", use_inner_text=True)
    expect(page.locator(".centre .chip")).to_have_text(["spells cast: 2"])
    pick(page, "X")
    page.locator(".moves .primary").click()
    expect(page.locator(".scores .own .account")).to_contain_text(labels["DI"])
    expect(page.locator(".result > p")).to_have_text("A low score is best.")
    expect(planted).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.browser
def test_several_cards_are_laid_with_one_selection(page, sit, expect):
    sit(stored({"hand[0]": "AC AD 5H 9C", "hand[1]": "4C 6D", "hand[2]": "7H 8H"}, "cheat", players=3))
    expect(page.locator(".order")).to_contain_text("you → Teal → Ochre")
    pick(page, "AC", "AD", "5H")
    page.locator(".moves .primary").click()
    expect(page.locator(".mine [data-card]")).to_have_count(1)
    expect(page.locator(".recent .named-card")).to_have_count(3)
    press(page, "Undo")
    expect(page.locator(".mine [data-card]")).to_have_count(4)


@pytest.mark.browser
def test_a_round_of_ten_thousand_moves_does_not_overflow_the_stack(page, sit, expect):
    text = 'game "Endless"\nplayers 2\ndeck { ranks 1 2 }\nzone stock: hidden\nmove wait {}\ntell wait quietly'
    game = shedding.loads(text).new_game()
    while not game.is_over:
        game.play("wait")
    sit(kept(game, game="", text=text))
    press(page, "Next round")
    expect(page.locator(".tools h2")).to_have_text("Endless Round 2")


@pytest.mark.browser
def test_teams_wild_cards_a_chosen_order_and_a_move_out_of_turn(page, sit, expect):
    zones = {"hand[0]": "2H 5C 5D KS", "melds[0]": "9H 9S", "melds[1]": "4H 4S"}
    sit(bazaar(zones, variables={"melds.owners": [0, 1]}))
    expect(page.locator(".team .name")).to_have_text(["You and Ochre", "Teal and Coral"])
    expect(page.locator(".team.ours .zone-label")).to_have_text(["Meld 0 (set)"])
    assert cards(page, ".wild") == ["2H"]
    pick(page, "4S")
    expect(page.locator(".moves .primary")).to_contain_text("from meld 1")
    press(page, "Clear")
    pick(page, "KS", "5C")
    expect(page.locator('[data-card="5C"]')).to_have_attribute("data-order", "2")
    page.locator('[data-move="lay KS 5C"]').click()
    expect(page.locator(".turn")).to_contain_text("You may make a move out of turn.")
    page.locator('[data-move="call"]').click()
    expect(page.locator(".mine .chip")).to_have_text(["Ochre's partner", "called"])
    expect(page.get_by_role("log")).to_contain_text("Teal")

    press(page, "New game")
    expect(page.get_by_label("Banned")).to_have_value("2, K")
    page.get_by_label("Banned").fill("3, 9 to J")
    press(page, "Deal")
    expect(page.get_by_role("dialog")).to_be_hidden()
    press(page, "How to play")
    expect(page.get_by_role("dialog")).to_contain_text("It is set to 3, 9, 10, J.")
