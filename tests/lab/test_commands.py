import base64
import json
import re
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


@pytest.mark.slow
@pytest.mark.extra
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


@pytest.mark.slow
@pytest.mark.extra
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
        pytest.param(
            ("simulate", "ill-be-back", "--scheduler", ""),
            "tcp://HOST:PORT",
            marks=[pytest.mark.slow, pytest.mark.extra],
        ),
        (("simulate", "ill-be-back", "--scheduler", "", "--jobs", 2), "--jobs"),
        (("compare", "gin-rummy", "dou-dizhu"), "No number of players"),
        (("compare", "ill-be-back", "ill-be-back", "--set", "nothing=1"), "no option"),
    ],
)
def test_a_wrong_call_exits_with_2(run, arguments, cause):
    printed = run(*arguments)
    assert (printed.exit_code, cause in printed.stderr) == (2, True)


def test_a_count_of_zero_is_not_printed_as_exact(run):
    printed = run("simulate", "ill-be-back", "--games", 800, "--skill", 0, "--move-limit", 1, "--jobs", 1)
    assert re.search(r"(?m)^draw +0\.00 +\[0\.000, 0\.005\]$", printed.stdout)


@pytest.mark.parametrize("command", ["simulate", "compare"])
@pytest.mark.parametrize(("given", "counts"), [("2-4", [2, 3, 4]), ("4,2", [2, 4]), ("2, 2-3", [2, 3]), ("3-3", [3])])
def test_several_player_counts_give_what_each_gives_alone(run, race_text, rule_file, command, given, counts):
    call = command, *[rule_file(race_text)] * (1 + (command == "compare")), *QUICK, "--skill", 0, "--json", "--players"
    assert json.loads(run(*call, given).stdout) == [json.loads(run(*call, count).stdout) for count in counts]


@pytest.mark.slow
@pytest.mark.extra
def test_several_player_counts_share_a_seed_a_summary_and_a_page(run, race_text, rule_file, tmp_path):
    page = tmp_path / "out.html"
    printed = run("simulate", rule_file(race_text), "--players", "2-3", "--games", 9, "--skill", 0, "--report", page)
    first, second = re.findall(r"seed (\d+)", printed.stdout)
    assert first == second
    # The starter drops their third card on the round's fifth or seventh move.
    assert re.search(r"\n2 players +100\.0% \S+ \S+ +5\.00 .*\n3 players +100\.0% \S+ \S+ +7\.00 ", printed.stdout)
    assert Page(page.read_text(encoding="utf-8")).texts.count("Wins by seat") == 2


def test_ctrl_c_between_player_counts_keeps_those_that_were_measured(run, monkeypatch):
    real = shedding.lab.run

    def interrupted(plan, *rest):
        if plan.players == 3:
            raise KeyboardInterrupt
        return real(plan, *rest)

    monkeypatch.setattr("shedding.lab.run", interrupted)
    printed = run("simulate", "ill-be-back", "--players", "2-4", *QUICK, "--skill", 0, "--json")
    assert (printed.exit_code, [each["players"] for each in json.loads(printed.stdout)]) == (130, [2])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *((("--players", each), "a range such as 2-6") for each in ("6-2", "2-", "2,,3", "two", "2-99999999999", "")),
        (("--players", "2-7"), "2 to 6 players, not `7`"),
        (("--players", "2-3", "--set", "hand_size=26"), "3 players"),
    ],
)
def test_wrong_player_counts_are_refused_before_any_play(run, monkeypatch, arguments, cause):
    monkeypatch.setattr("shedding.lab.run", lambda *_: pytest.fail("Games were played."))
    printed = run("simulate", "ill-be-back", *arguments)
    assert printed.exit_code in (1, 2)
    assert cause in printed.stderr
