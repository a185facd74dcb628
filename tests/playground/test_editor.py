import base64
import random
import re
import zlib
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser

# The visitor starts, with the 5 of clubs to follow.
FIXED_DEAL = """game "Fixed deal" extends crazy-eights
replace players 2
replace on deal {
  put [5H, KC, 9D] from stock in seat(0).hand
  put [2S, 3S] from stock in seat(1).hand
  put 5C from stock in pile
}
"""
NO_KINGS = 'amend play { require no_kings: cards.top.rank != K else "Kings stay home." }'
LEAD_LOW = """game "Lead low" extends ill-be-back
amend pass { require lead: active is not empty  else "You must lead." }
amend open { require low: cards.rank < 9  else "Lead below a 9." }
"""
MINE = 'game "Mine" extends president'


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def fragment(text):
    data = text.encode() if isinstance(text, str) else text
    return "#rules=" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


class Editor:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.box = page.get_by_role("textbox", name="Rule file")
        self.summary, self.notice = page.locator(".editor-summary"), page.locator(".editor-notice")
        self.findings = page.locator(".editor-finding")
        self.table = page.locator("#table")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def write(self, text):
        self.box.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def holds(self, text):
        expect(self.box.locator(".cm-line")).to_have_text(text.split("\n"))

    def card(self, card):
        return self.table.locator(f'[data-card="{card}"]')

    def marks(self, *cards):
        expect(self.table.locator(".card.legal")).to_have_count(len(cards))
        for card in cards:
            expect(self.card(card)).to_have_accessible_name(re.compile("playable"))


@pytest.fixture
def editor(page, site_url):
    editor = Editor(page, site_url + "playground/")
    page.goto(editor.address)
    editor.tab("Editor")
    return editor


def test_the_example_is_coloured_passes_the_full_check_and_plays(editor):
    expect(editor.box.locator(".shed-keyword").first).to_have_text("game")
    expect(editor.box.locator(".shed-keyword", has_text="next")).to_have_text("next player")
    expect(editor.box.locator(".shed-string").first).to_have_text('"Our Eights"')
    editor.press("Full check")
    expect(editor.summary).to_have_text("Full check: no faults found.")
    editor.press("Play these rules")
    expect(editor.table.get_by_role("heading", name="Our Eights")).to_be_visible()


def test_an_error_is_underlined_at_its_line_and_stops_play_until_mended(editor):
    editor.write('game "🂡 Typo" extends crazy-eights\n\non play { say "🂡"; shuffle stok }')
    underlined = editor.box.locator(".cm-lintRange-error")
    expect(editor.box.locator(".cm-line").nth(2).locator(".cm-lintRange-error")).to_have_text("stok")
    expect(editor.findings).to_have_text([re.compile(r"Line 3.*stok.*stock")])
    editor.press("Play these rules")
    expect(editor.notice).to_contain_text("cannot be played")
    expect(editor.table).to_be_hidden()

    editor.press("Line 3")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "c"):
        editor.page.keyboard.press(key)
    expect(editor.summary).to_have_text("No mistakes so far.")
    expect(underlined).to_have_count(0)


def test_a_typed_house_rule_changes_what_is_legal(editor):
    editor.write(FIXED_DEAL)
    editor.press("Play these rules")
    expect(editor.table.get_by_role("heading", name="Fixed deal")).to_be_visible()
    editor.marks("5H", "KC")

    editor.tab("Editor")
    editor.box.press("ControlOrMeta+End")
    editor.page.keyboard.type(NO_KINGS)
    editor.page.keyboard.press("ControlOrMeta+Enter")
    editor.marks("5H")
    editor.card("KC").click()
    expect(editor.table.get_by_role("alert")).to_contain_text("Kings stay home.")


def test_a_counterexample_opens_on_the_table_with_every_card_showing(editor):
    editor.write(LEAD_LOW)
    editor.press("Full check")
    expect(editor.findings.first).to_contain_text("no legal move")
    editor.press("Show it on the table")
    expect(editor.table.get_by_text(re.compile(r"Step \d+ of \d+"))).to_be_visible()
    expect(editor.table.get_by_role("heading", name="Lead low")).to_be_visible()
    expect(editor.table).to_contain_text("Lead below a 9.")
    expect(editor.table.locator(".seat .card").first).to_be_visible()
    expect(editor.table.locator(".seat .card.back")).to_have_count(0)
    editor.table.get_by_role("button", name="End").click(force=True)  # It is closed if the deal itself is stuck.
    expect(editor.table.locator(".turn")).to_contain_text(re.compile(r"Seat \d has no move"))
    expect(editor.table.locator(".result")).to_contain_text(re.compile(r"Lead below a 9\..*You must lead\."))
    expect(editor.table.locator(".scores")).to_have_count(0)
    editor.tab("Editor")
    expect(editor.findings.first).to_contain_text("no legal move")


def test_explain_lists_situations_whose_examples_can_be_added_and_traced(editor):
    editor.write('game "Ours" extends crazy-eights\nwrap skips(card) = base or card.rank == 7\n')
    editor.press("Trace")
    expect(editor.summary).to_contain_text("Trace follows the moves in your examples")
    editor.press("Explain")
    expect(editor.summary).to_have_text("What these rules change", timeout=120_000)
    expect(editor.findings.first).to_contain_text("Seat 2 is next, not seat 1")
    expect(editor.findings.filter(has_text="Near miss: with a last card")).to_have_count(1)
    editor.findings.first.get_by_role("button", name="Add as an example").click()
    expect(editor.box).to_contain_text("expect to_move == 2")
    editor.press("Trace")
    expect(editor.findings).to_have_text([re.compile(r"wrap skips\(7.\): yes.*\[your line 2\]", re.DOTALL)])


def test_a_failing_example_comes_with_its_trace(editor):
    editor.write(
        MINE + '\nexample "low" { given active = 9C, hand[0] = 4C, hand[1] = 5C, hand[2] = 6C; allow beat 4C }'
    )
    editor.press("Full check")
    editor.findings.get_by_text("Trace", exact=True).click()
    expect(editor.findings.locator("pre")).to_contain_text("requirement higher_rank: refused")


def test_the_table_plays_during_a_full_check_which_can_be_stopped_and_run_again(editor):
    slow = "var waste = 0\non turn start { repeat 30000 times { waste = (waste * 7 + 1) mod 1000 } }"
    editor.write(FIXED_DEAL + slow)
    editor.press("Full check")
    expect(editor.page.get_by_role("progressbar")).to_have_attribute("max", re.compile(r"\d+"))
    editor.press("Play these rules")
    expect(editor.table.get_by_role("heading", name="Fixed deal")).to_be_visible()
    editor.card("KC").click()
    expect(editor.card("KC")).to_have_attribute("aria-pressed", "true")
    editor.tab("Editor")
    with editor.page.workers[-1].expect_event("close"):
        editor.press("Stop check")
    expect(editor.summary).to_have_text("The check was stopped.")

    editor.write(LEAD_LOW)
    editor.press("Full check")
    expect(editor.summary).to_contain_text("Full check: 1 error")


def test_a_shared_link_carries_the_rules_to_another_browser(editor, browser):
    text = FIXED_DEAL + "# Ünïcödé ♠ 🂡\n" + NO_KINGS
    editor.write(text)
    editor.press("Share")
    link = editor.page.get_by_label("Link to these rules").input_value()
    assert link.startswith(editor.address + "#")
    editor.page.close()
    with browser.new_context() as elsewhere:
        friend = Editor(elsewhere.new_page(), link)
        friend.page.goto(link)
        friend.holds(text)
        friend.press("Play these rules")
        expect(friend.table.get_by_role("heading", name="Fixed deal")).to_be_visible()
        friend.marks("5H")


def test_links_and_reloads_lose_no_draft(editor):
    editor.write(MINE)
    editor.page.reload()
    editor.holds(MINE)
    editor.page.goto(editor.address + fragment(LEAD_LOW))
    editor.holds(LEAD_LOW)
    editor.press("Back to my draft")
    editor.holds(MINE)

    other = Editor(editor.page.context.new_page(), editor.address)
    other.page.goto(editor.address + fragment(FIXED_DEAL))
    other.holds(FIXED_DEAL)
    other.write(FIXED_DEAL + NO_KINGS)
    other.page.reload()
    other.holds(FIXED_DEAL + NO_KINGS)
    editor.page.reload()
    editor.holds(MINE)
    for title, text in [("Lead low", LEAD_LOW), ("Mine", MINE)]:
        other.page.get_by_role("combobox", name="Draft").select_option(label=title)
        other.holds(text)
    other.write(MINE + "\nuse revolution")
    editor.holds(MINE + "\nuse revolution")


def test_a_draft_that_another_tab_writes_over_can_be_got_back(editor):
    editor.write(MINE)
    other = Editor(editor.page.context.new_page(), editor.address)
    other.page.goto(editor.address)
    other.tab("Editor")
    other.write(LEAD_LOW)
    expect(editor.notice).to_contain_text("Another tab changed this draft")
    editor.press("Back to my draft")
    editor.holds(MINE)
    other.holds(LEAD_LOW)

    chooser = other.page.get_by_role("combobox", name="Draft")
    chooser.focus()
    chooser.select_option(label="Mine")
    editor.page.goto(editor.address + "../sitemap.xml")
    other.write(FIXED_DEAL)
    editor.page.goto(editor.address)
    editor.tab("Editor")
    editor.press("Back to my draft")
    editor.holds(MINE)


def test_the_game_that_a_house_rule_is_tried_on_is_shown_and_can_be_chosen(editor):
    editor.write('house rule "A 7 skips."\nwrap skips(card) = base or card.rank == 7')
    menu = editor.page.get_by_role("combobox", name="Tried on")
    expect(menu).to_have_value("crazy-eights")
    menu.select_option(label="Mau-Mau")
    expect(editor.box).to_contain_text("# Tried on: mau-mau")
    editor.press("Play these rules")
    expect(editor.table.get_by_role("heading", name="Mau-Mau")).to_be_visible()


def test_a_damaged_or_huge_link_gives_a_message_and_leaves_the_draft(editor):
    editor.write(MINE)
    sound = fragment(LEAD_LOW)
    altered = sound[:-3] + ("B" if sound[-3] == "A" else "A") + sound[-2:]
    damaged = [sound[:-8], altered, "#rules=", "#rules=%%%", fragment(b"\xff\xfe")]
    huge = [fragment("#" * 20_000_000), fragment("#" * (256 * 1024 + 1)), "#rules=" + "A" * 100_000]
    for links, message in [(damaged, "damaged"), (huge, "more than the playground can open")]:
        for link in links:
            editor.page.goto(editor.address + link)
            expect(editor.notice).to_contain_text(message)
            editor.holds(MINE)
            editor.press("Close")


def test_rules_too_long_for_a_link_can_still_be_downloaded(editor):
    noise = "\n".join(f"# {random.Random(line).randbytes(40).hex()}" for line in range(800))
    text = f'game "../Zoë\'s game" extends president\n{noise}'
    editor.write(text)
    editor.press("Share")
    expect(editor.notice).to_contain_text("too long for a link")
    with editor.page.expect_download() as download:
        editor.press("Download")
    assert download.value.suggested_filename == "zoës-game.shed"
    assert Path(download.value.path()).read_text(encoding="utf-8") == text


def test_markup_in_a_shared_file_stays_text(editor):
    title, phrase, message = (f"<img src=x class=planted alt={word}>" for word in ("title", "phrase", "message"))
    text = FIXED_DEAL.replace("Fixed deal", title) + NO_KINGS.replace("Kings stay home.", message)
    text += f'\non play {{ say "{phrase}" }}\n'
    planted = editor.page.locator(".planted")
    editor.page.goto(editor.address + fragment(text))
    expect(editor.page.locator("#editor option:checked")).to_have_text(title)
    editor.press("Play these rules")
    expect(editor.table.get_by_role("heading", name=title)).to_be_visible()
    editor.card("KC").click()
    expect(editor.table.get_by_role("alert")).to_contain_text(message)
    expect(planted).to_have_count(0)
    editor.press("Clear")
    editor.card("5H").click()
    editor.table.locator('[data-move="play 5H"]').click()
    expect(editor.table.get_by_role("log")).to_contain_text(phrase)
    expect(planted).to_have_count(0)

    editor.page.goto(editor.address + fragment(LEAD_LOW.replace("Lead below a 9.", message)))
    editor.press("Full check")
    expect(editor.findings.first).to_contain_text(message)
    editor.page.goto(editor.address + fragment(f'{MINE}\nuse "{title}"'))
    expect(editor.findings.first).to_contain_text(title)
    editor.box.locator(".cm-lintRange-error").first.hover()
    expect(editor.page.locator(".cm-tooltip-lint")).to_contain_text(title)
    expect(planted).to_have_count(0)


def test_the_tables_rules_open_in_the_editor_beside_the_draft(editor):
    editor.write(MINE)
    editor.tab("Table")
    editor.press("Edit rules")
    expect(editor.box).to_contain_text("extends ill-be-back")
    editor.press("Back to my draft")
    editor.holds(MINE)


def test_a_draft_that_storage_refuses_is_reported_and_kept_while_the_page_lasts(editor):
    editor.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('Full') } }")
    editor.write(MINE)
    expect(editor.notice).to_contain_text("cannot keep your draft")
    editor.page.goto(editor.address + fragment(LEAD_LOW))
    editor.press("Back to my draft")
    editor.holds(MINE)


def test_an_engine_that_does_not_load_says_so(page, site_url):
    page.context.route("**/python.zip", lambda route: route.fulfill(status=404))
    page.goto(site_url + "playground/")
    expect(page.locator("#engine-status")).to_contain_text("python.zip gave status 404")


def test_the_editor_fits_a_phone_and_the_keyboard_reaches_all_of_it(editor):
    page = editor.page
    page.set_viewport_size({"width": 360, "height": 740})
    editor.write(f"{MINE}\nuse {'long' * 40}")
    expect(editor.summary).to_have_text("1 error.")
    editor.tab("Table")
    page.keyboard.press("ArrowRight")
    stops = [
        page.get_by_role("button", name=name)
        for name in ("Play these rules", "Full check", "Explain", "Trace", "Share")
    ]
    stops += [page.get_by_role("combobox", name="Draft"), page.get_by_role("button", name="New", exact=True)]
    stops += [page.get_by_role("button", name="Download")]
    stops += [editor.box, page.get_by_role("button", name="Line 2"), page.get_by_role("link", name="unknown-file")]
    for stop in [*stops, page.get_by_text("Help", exact=True)]:
        page.keyboard.press("Tab")
        expect(stop).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Building it")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_house_rule_that_fails_at_the_deal_is_shown_in_the_editor_and_plays_once_mended(editor):
    editor.write('house rule "Broken."\non deal { say "{1 / (hand[0].count - hand[0].count)}" }')
    editor.press("Play these rules")
    expect(editor.notice).to_contain_text("Line 2: This divides by zero.")
    expect(editor.table).to_be_hidden()
    editor.write('house rule "Mended."\non deal { say "Good luck." }')
    editor.press("Play these rules")
    expect(editor.table).to_contain_text("Good luck.")
