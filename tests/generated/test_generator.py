"""The generator writes all of the language, and most of what it writes loads and plays."""

import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import get_args

import attrs
import pytest
from hypothesis import Phase, find, settings

from shedding import RulesError
from shedding.engine.internals import program_of
from shedding.ir import operations, typed
from shedding.language import syntax
from shedding.language.checking.checker import check_game
from tests.generated.rule_sets import rule_set, rule_sets

GRAMMAR = Path(syntax.__file__).with_name("grammar.lark").read_text(encoding="utf-8")
SEEDS = range(300)


def _fields(node):
    return attrs.fields_dict(type(node)) if attrs.has(type(node)) else node.__match_args__


def nodes_of(game):
    """Every typed expression and statement that comes from a generated file."""
    waiting, met = [game], set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, tuple | list | dict):
            waiting += node.values() if isinstance(node, dict) else node
        elif type(node).__module__ == typed.__name__ and id(node) not in met:
            met.add(id(node))
            waiting += [getattr(node, name) for name in _fields(node)]
            if isinstance(node, typed.Expression | typed.Instruction) and node.span.source.key.endswith(".shed"):
                yield node


@pytest.fixture(scope="module")
def checked():
    """The text and the typed nodes of each rule set that has no mistake."""
    found = []
    for written in (rule_set(seed, prying=False) for seed in SEEDS):
        with suppress(RulesError):
            found.append(("".join(written.files.values()), list(nodes_of(check_game(written.recipe().link()).game))))
    return found


@pytest.mark.slow
def test_every_operation_is_generated(checked):
    used = {node.operation for _, nodes in checked for node in nodes if isinstance(node, typed.Apply)}
    only_in_examples = {operations.COUNT_NAMED}
    assert set(operations.OPERATIONS) - used == only_in_examples


@pytest.mark.slow
def test_every_class_of_expression_and_statement_is_generated(checked):
    used = {type(node) for _, nodes in checked for node in nodes}
    assert {*get_args(typed.Expr), *get_args(typed.Statement)} - used == set()


@pytest.mark.slow
def test_every_trait_is_generated(checked):
    traits = re.findall(r'"([a-z ]+)"', GRAMMAR[GRAMMAR.index("\ntrait:") : GRAMMAR.index("\ninputs:")])
    declared = "\n".join(re.findall(r"^(?:zone|var) .*", "".join(text for text, _ in checked), re.MULTILINE))
    assert len(traits) > 10
    assert [trait for trait in traits if not re.search(rf" {trait}\b", declared)] == []


@pytest.mark.slow
def test_every_keyword_that_bears_on_play_is_generated(checked):
    keywords = set(re.findall(r'"([a-z][a-z ]*)"', GRAMMAR[: GRAMMAR.index("\nproperty:")]))
    text = "".join(text for text, _ in checked)
    missing = {word for word in keywords if not re.search(rf"\b{word}\b", text)}
    assert missing == {"language", "family", "about", "intended"}


@pytest.mark.slow
def test_most_rule_sets_load_and_play():
    counts = Counter()
    for seed in range(60):
        written, chance = rule_set(seed, prying=False), random.Random(seed)
        with suppress(RulesError):
            rules = written.load()
            counts["load"] += 1
            counts["ignore suits"] += program_of(rules).any_suits
            game = rules.new_game(written.players, seed, move_limit=20)
            while not game.is_over:
                game.play(chance.choice(game.legal_moves()))
            counts["play"] += game.ply >= 5
            counts["end"] += not game.result.truncated
    assert counts["load"] >= 50
    assert counts["play"] >= 30
    assert counts["end"] >= 15
    assert counts["ignore suits"] >= 10


def test_a_seed_gives_one_rule_set():
    assert rule_set(5) == rule_set(5) != rule_set(6)


def test_hypothesis_finds_rules_with_an_offer_and_makes_them_smaller():
    def offers(written):
        sizes.append(len(repr(written)))
        return "offer " in repr(written)

    sizes = []
    quick = settings(max_examples=1000, derandomize=True, database=None, phases=[Phase.generate])
    written = find(rule_sets(), offers, settings=quick)
    smallest = written.shrunk(offers)
    assert "offer " in repr(smallest)
    assert len(repr(smallest)) < len(repr(written)) / 2
