"""One declaration is all that a built-in needs, and it cannot leave a property out."""

import re
import string
from pathlib import Path

import pytest
from attrs import NOTHING, asdict, evolve, fields

import shedding
from shedding.ir import operations
from shedding.ir.properties import Operation, Reads, Suits, Written
from shedding.ir.types import CARDS, NUMBER
from tests.generated.agreement import check_agreement

GAME = """game "X" extends ill-be-back
amend play { require varied: %s }
"""
ZONES = {"hand[0]": "5C 5D", "hand[1]": "9C"}


@pytest.fixture
def declare(monkeypatch):
    def add(word, **properties):
        plain = {"written": {Written.FUNCTION: word}, "takes": (CARDS,), "gives": NUMBER, "python": None}
        monkeypatch.setitem(operations.FUNCTIONS, word, [evolve(operations.SUM, **plain | properties)])

    return add


def test_no_property_has_a_default():
    assert all(field.default is NOTHING for field in fields(Operation))
    with pytest.raises(TypeError, match="suits"):
        Operation(**{name: value for name, value in asdict(operations.SUM, recurse=False).items() if name != "suits"})


def test_a_new_built_in_is_checked_compiled_and_interpreted_from_its_declaration(declare, legal):
    declare("reds", meaning=lambda here, cards: sum(here.deck.suit_of[c] in (1, 2) for c in cards), suits=Suits.APART)
    rules = shedding.loads(GAME % "reds(cards) > 0")
    assert legal(rules.position(2, ZONES)) == {"open 5D", "open 5C 5D", "pass"}
    assert check_agreement(rules, 2, 1) > 1
    with pytest.raises(shedding.RulesError, match="secret-leak"):
        shedding.loads(GAME % "reds(stock) > 0")
    with pytest.raises(shedding.RulesError, match=r"`reds` takes \(cards\)"):
        shedding.loads(GAME % "reds(me) > 0")


def test_a_new_built_in_may_read_the_game(declare, legal):
    declare("beyond", meaning=lambda here, cards: len(cards) - here.holder, reads=Reads.TURN)
    rules = shedding.loads(GAME % "beyond(cards) == 1")
    zones = {"hand[0]": "5C 5D", "hand[1]": "9C 9D"}
    assert legal(rules.position(2, zones)) == {"open 5C", "pass"}
    assert legal(rules.position(2, zones, to_move=1)) == {"open 9C 9D", "pass"}


def test_a_wrong_property_shows_against_the_interpreter(declare):
    declare("reds", meaning=lambda here, cards: sum(here.deck.suit_of[c] in (1, 2) for c in cards), suits=Suits.ALIKE)
    with pytest.raises(AssertionError):
        check_agreement(shedding.loads(GAME % "reds(cards) > 0"), 2, 1)


@pytest.mark.parametrize("operation", [each for each in operations.OPERATIONS if each.python], ids=repr)
def test_python_works_out_each_argument_once_and_in_order(operation):
    used = [name for _, name, _, _ in string.Formatter().parse(operation.python) if name and name.isdigit()]
    assert used == [str(place) for place in range(len(operation.takes))]


def test_the_manual_states_what_each_operation_costs():
    page = (Path(__file__).parents[2] / "docs/language/chance-and-limits.md").read_text(encoding="utf-8")
    cheap = set(re.findall(r"`([^`]+)`", re.search(r"\| These built-ins: (.*) \| 1 \|", page)[1]))
    forms = {Written.ATTRIBUTE: ".{}", Written.FUNCTION: "{}()", Written.STATE: "is {}", Written.NAME: "{}"}
    costs = {}
    for operation in operations.OPERATIONS:
        for form, word in operation.written.items():
            if form in forms:
                costs.setdefault(forms[form].format(word), set()).add(operation.steps)
    assert {word for word, steps in costs.items() if steps == {1}} == cheap
    assert set().union(*costs.values()) == {1, 10}
