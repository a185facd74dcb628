"""The built manual in a browser: its search, its layouts, and its links into and out of the playground."""

import re

import pytest

from tests.playground.test_editor import Editor, expect
from tests.test_docs import HOOKS, ROOT, blocks, read

pytestmark = pytest.mark.browser

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 720}
ENTRIES = HOOKS["diagnostic_entries"]()


def results(page, query):
    """The address of each result, best first."""
    box = page.get_by_role("textbox", name="Search")
    box.fill("")
    box.press("End")  # The theme reads the box when a key is let go.
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    box.fill(query)
    box.press("End")
    expect(page.locator(".md-search-result__meta")).to_contain_text("matching document")
    return page.locator(".md-search-result__link:visible").evaluate_all("links => links.map((link) => link.href)")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_search_is_in_sight_on_a_page_far_down_the_menu_and_leads_to_an_entry(page, site_url, size):
    page.set_viewport_size(size)
    page.goto(site_url + "games/durak/")
    opener = page.locator(".md-header__button[for=__search]" if size is PHONE else ".md-search__input")
    expect(opener).to_be_in_viewport(ratio=1)
    opener.click()
    assert site_url + ENTRIES["clash"] in results(page, "error: clash")[:2]
    results(page, "error[stuck]")
    page.locator(f'.md-search-result__link[href$="{ENTRIES["stuck"]}"]').click()
    expect(page.locator("h2#stuck")).to_be_in_viewport()


def test_each_finding_is_found_as_it_is_printed(page, site_url):
    page.goto(site_url)
    assert len(ENTRIES) > 60
    missed = {}
    for code, entry in ENTRIES.items():
        text = read(ROOT / "docs" / (entry.partition("/#")[0] + ".md")).partition(f"## {code}\n\n")[2]
        severity = next((each for each in ("warning", "note") if text.startswith(each.title())), "error")
        # The first result is the page. `proved` may come before `not-proved`.
        if site_url + entry not in (found := results(page, f"{severity}[{code}]")[:3]):
            missed[code] = found
    assert missed == {}
    assert any("/api/" in each for each in results(page, "game.why_not("))


def test_no_page_is_wider_than_a_phone(page, site_url):
    page.set_viewport_size(PHONE)
    pages = [path.relative_to(ROOT / "docs").with_suffix("").as_posix() for path in (ROOT / "docs").rglob("*.md")]
    page.route("**/search_index.json", lambda route: None)  # Each page would spend most of its time indexing.
    too_wide = []
    for name in sorted(set(pages) - {"playground"}):
        assert page.goto(site_url + name.removesuffix("index")).ok
        too_wide += [name] * (page.evaluate("document.documentElement.scrollWidth") > PHONE["width"])
    assert too_wide == []


def test_dark_mode_follows_the_system_and_can_be_switched(page, site_url):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour)[:3])) < 80

    page.emulate_media(color_scheme="dark")
    page.goto(site_url)
    assert is_dark()
    page.get_by_title("Switch to light mode").click()
    page.goto(site_url + "tutorial/")
    assert not is_dark()


def test_a_rule_file_can_be_copied_or_opened_in_the_playground(page, site_url):
    text = blocks(ROOT / "docs/tutorial.md", "shed")[0][2]
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site_url + "tutorial/")
    page.get_by_title("Copy to clipboard").first.click()
    assert page.evaluate("navigator.clipboard.readText()") == text.rstrip()
    page.locator(".language-console").get_by_title("Copy to clipboard").first.click()
    assert page.evaluate("navigator.clipboard.readText()") == "shedding check sevens-skip.shed"
    page.get_by_role("link", name="Open in the playground").first.click()
    editor = Editor(page, page.url)
    editor.holds(text)
    expect(editor.summary).to_have_text("No mistakes so far.")


def test_a_findings_code_leads_to_its_entry_from_the_manual_and_from_the_editor(page, site_url):
    page.goto(site_url + "tutorial/")
    page.locator("pre").get_by_role("link", name="unknown-name").click()
    expect(page.locator("h2#unknown-name")).to_be_in_viewport()
    page.locator("h2#unknown-name ~ p .try-it").first.click()
    with page.expect_popup() as opened:
        page.locator(".editor-finding").get_by_role("link", name="unknown-name").click()
    expect(opened.value.locator("h2#unknown-name")).to_be_in_viewport()
