"""The playground in Firefox. Playwright drives only its own build of that, so these tests use Mozilla's Marionette."""

import os
import shutil

import pytest

from tests.playground.conftest import PATIENCE_MS
from tests.playground.test_editor import FIXED_DEAL, LEAD_LOW, NO_KINGS, fragment

pytestmark = pytest.mark.browser

SETTLED = ".card-table[aria-busy=false]:is(.deciding, .ended)"


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def until(self, condition, wanted):
        from marionette_driver import Wait, errors

        wait = Wait(self.driver, PATIENCE_MS / 1000, ignored_exceptions=errors.StaleElementException)
        return wait.until(lambda _: condition(), message=wanted)

    def shown(self, selector, text=""):
        """Waits for an element that is displayed and has this text in it."""

        def find():
            return next((each for each in self.all(selector) if each.is_displayed() and text in each.text), None)

        return self.until(find, f"{selector} with {text!r}")

    def press(self, name):
        self.shown("button", name).click()

    def lines(self):
        return [line.get_property("textContent") for line in self.all(".cm-line")]

    def marks(self, *cards):
        def marked():
            return sorted(card.get_attribute("data-card") for card in self.all(".mine .card.legal"))

        self.until(lambda: marked() == sorted(cards), f"only {cards} marked")


@pytest.fixture
def firefox(tmp_path):
    """With a new profile, so that its storage is empty."""
    from marionette_driver.marionette import Marionette

    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "Put firefox-esr or firefox on PATH, or its path in FIREFOX."
    driver = Marionette(bin=path, headless=True, port=0, workspace=str(tmp_path), gecko_log=str(tmp_path / "log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=900)
        yield Firefox(driver)
    finally:
        driver.cleanup()


def test_a_whole_round_is_played_by_clicking(firefox, site_url):
    firefox.driver.navigate(site_url + "playground/")
    firefox.shown(SETTLED)
    firefox.press("New game")
    for name, value in {"players": "2", "level": "easy", "pace": "quick"}.items():
        firefox.shown(f"select[name={name}]").find_element("css selector", f"option[value='{value}']").click()
    firefox.shown("input[name=seed]").send_keys("1")
    firefox.press("Deal")
    firefox.until(lambda: not firefox.all("dialog[open]"), "the form closed")
    for _ in range(200):
        firefox.shown(SETTLED)
        if firefox.all(".scores"):
            break
        choices = firefox.all(".moves .primary") or firefox.all(".mine .card.legal") or firefox.all("[data-move=pass]")
        choices[0].click()
    firefox.shown(".turn", "the round.")
    assert [cell.text for cell in firefox.all(".scores tbody td:first-child")] == ["1", "2"]
    firefox.press("Next round")
    firefox.shown(".tools h2", "Round 2")


def test_a_typed_rule_changes_what_is_legal(firefox, site_url):
    firefox.driver.navigate(site_url + "playground/" + fragment(FIXED_DEAL))
    firefox.press("Play these rules")
    firefox.marks("5H", "KC")
    firefox.press("Editor")
    firefox.shown(".cm-content")
    firefox.all(".cm-line")[-1].click()
    firefox.driver.actions.sequence("key", "keyboard").send_keys(NO_KINGS).perform()
    assert firefox.lines() == (FIXED_DEAL + NO_KINGS).split("\n")
    firefox.press("Play these rules")
    firefox.marks("5H")
    firefox.shown("[data-card=KC]").click()
    firefox.shown("#table [role=alert]", "Kings stay home.")


def test_a_shared_link_opens_and_so_does_one_that_firefox_makes(firefox, site_url):
    firefox.driver.navigate(site_url + "playground/" + fragment(LEAD_LOW) + ").")
    firefox.shown(".editor-notice", "These rules came from a link.")
    assert firefox.lines() == LEAD_LOW.split("\n")
    firefox.shown(".editor-summary", "No mistakes so far.")
    firefox.press("Share")
    link = firefox.shown(".editor-notice input").get_property("value")
    firefox.driver.navigate(site_url + "sitemap.xml")
    firefox.driver.execute_script("localStorage.clear(); sessionStorage.clear()")
    firefox.driver.navigate(link)
    firefox.shown(".editor-notice", "These rules came from a link.")
    assert firefox.lines() == LEAD_LOW.split("\n")
