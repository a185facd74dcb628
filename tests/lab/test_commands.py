import base64
import json
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import shedding

QUICK = "--games", 20, "--seed", 1, "--jobs", 1
MARKUP = "<b>$x^$</b> [red]&amp;"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_json_is_what_python_gives(run, race, race_text, rule_file):
    printed = run("simulate", rule_file(race_text), *QUICK, "--json")
    assert json.loads(printed.stdout) == shedding.simulate(race, games=20, seed=1, jobs=1).to_dict()


def test_rule_text_stays_text_in_the_terminal_the_page_and_its_charts(run, race_text, rule_file, tmp_path):
    game = rule_file(race_text.replace("Race", MARKUP).replace("first out", MARKUP))
    rule = rule_file(f'house rule "{MARKUP}"\namend drop {{ say "</pre><script>" }}', "loud.shed")
    printed = run("compare", game, game, "--use", rule, "--set", "size=4", *QUICK, "--report", tmp_path / "out.html")
    assert printed.exit_code == 0
    assert f"It adds the house rule `loud`: {MARKUP}" in printed.stdout
    assert "* Round length, mean: 5.00 becomes 7.00" in printed.stdout
    page = Page((tmp_path / "out.html").read_text(encoding="utf-8"))
    assert not page.tags & {"b", "script", "link"}
    assert MARKUP in page.texts
    assert all(link.startswith("data:image/svg+xml;base64,") for link in page.links)
    charts = [ElementTree.fromstring(base64.b64decode(link.partition(",")[2])) for link in page.links]
    assert any(MARKUP in chart.itertext() for chart in charts)


def test_a_report_replaces_only_an_earlier_report(run, race_text, rule_file, tmp_path):
    game = rule_file(race_text)
    assert run("simulate", game, *QUICK, "--report", game).exit_code == 2
    assert game.read_text() == race_text
    for games in (1, 2):
        assert run("simulate", game, "--games", games, "--report", tmp_path / "out.html").exit_code == 0
    assert "2 games" in (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("module", "flag", "extra"), [("matplotlib", "--report", "`report`"), ("distributed", "--scheduler", "`dask`")]
)
def test_a_missing_extra_is_named_before_any_play(run, monkeypatch, tmp_path, module, flag, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr("shedding.lab.run", lambda *_: pytest.fail("Games were played."))
    printed = run("simulate", "ill-be-back", flag, tmp_path / "out")
    assert (printed.exit_code, extra in printed.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("simulate", "ill-be-back", "--bots", "clever"), "no bot `clever`"),
        (("simulate", "ill-be-back", "--report", "no/such/out.html"), "no folder"),
        (("simulate", "ill-be-back", "--scheduler", ""), "tcp://HOST:PORT"),
        (("simulate", "ill-be-back", "--scheduler", "", "--jobs", 2), "--jobs"),
        (("compare", "gin-rummy", "dou-dizhu"), "No number of players"),
        (("compare", "ill-be-back", "ill-be-back", "--set", "nothing=1"), "no option"),
    ],
)
def test_a_wrong_call_exits_with_2(run, arguments, cause):
    printed = run(*arguments)
    assert (printed.exit_code, cause in printed.stderr) == (2, True)
