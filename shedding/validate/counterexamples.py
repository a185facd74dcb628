"""Telling a round that shows a fault in a few lines, with a save that replays it."""

from collections.abc import Iterator
from itertools import chain, combinations, islice, product
from typing import Any

from shedding.engine.game import Game
from shedding.engine.internals import (
    Setup,
    broken_requirement,
    counterexample_text,
    moves_by_round,
    program_of,
    recipe_of,
    setup_of,
    state_before_listing,
    state_of,
    steps_of,
)
from shedding.engine.rules import Rules
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.model.diagnostics import Counterexample
from shedding.model.errors import RulesError
from shedding.model.moves import Move, Refusal
from shedding.model.results import STUCK
from shedding.model.text import listing
from shedding.runtime.program import Choice, MoveRule
from shedding.runtime.state import DECIDER, FUEL, State

_MOVES_TOLD = 6
_CARDS_TOLD = 14
_REASONS_TOLD = 2
_CANDIDATES = 200


def told(game: Game, faulty_move: Move | str | None = None, preface: str = "") -> Counterexample:
    """The round so far. If it is stuck, the story says why each move is refused. Only the save has the `preface`."""
    stuck = stuck_state(game)
    state = stuck or state_of(game)
    story = [_heading(game.rules, setup_of(game), game.round), *_moves(game), *_table(game, state)]
    rounds = moves_by_round(game)
    if faulty_move is not None:
        story.append(f"Seat {game.to_move} plays `{faulty_move}`, and the rule fails.")
        rounds[-1].append(str(faulty_move))
    elif stuck:
        story.append(f"Seat {stuck[DECIDER]} has no move:")
        story += [f"  {line}" for rule in program_of(game).menu(stuck).rules for line in _refusals(rule, stuck)]
    elif not game.is_over:
        story.append(f"Seat {game.to_move} can {listing((f'`{move}`' for move in game.legal_moves()), most=6)}.")
    return _with_save(story, game.rules, setup_of(game), rounds, preface)


def told_deal(rules: Rules, setup: Setup, previous: Game | None, preface: str = "") -> Counterexample:
    """A fault before anybody has moved: in the first round, or in the one after `previous`."""
    story = [_heading(rules, setup, previous.round + 1 if previous else 1), "The rule fails before the first move."]
    rounds: list[list[str]] = [*(moves_by_round(previous) if previous else ()), []]
    return _with_save(story, rules, setup, rounds, preface)


def _with_save(story: list[str], rules: Rules, setup: Setup, rounds: list[list[str]], preface: str) -> Counterexample:
    note = "\n".join([preface, *story] if preface else story)
    return Counterexample(tuple(story), counterexample_text(rules, setup, rounds, note))


def stuck_state(game: Game) -> State | None:
    """The position in which a seat had no move, as it was before the round was scored."""
    if game.result is None or game.result.reason != STUCK:
        return None
    state = state_before_listing(game)
    # A game may give an ending of its own the same reason.
    return None if state[DECIDER] == NONE else state


def seats(players: int) -> str:
    return "1 player" if players == 1 else f"{players} players"


def _heading(rules: Rules, setup: Setup, round_number: int) -> str:
    facts = [seats(setup.players)]
    facts.append("a chosen deal" if setup.shuffles or setup.position else f"seed {setup.seed}")
    facts += [f"{name}={value}" for name, value in recipe_of(rules).settings]
    facts += [f"round {round_number}"] if round_number > 1 else []
    return ", ".join(facts) + "."


def _moves(game: Game) -> Iterator[str]:
    if game.ply:
        untold = max(0, game.ply - _MOVES_TOLD)
        steps = "; ".join(f"seat {before[DECIDER]} `{move}`" for move, before in steps_of(game, untold))
        yield f"The last {_MOVES_TOLD} of {game.ply:,} moves: {steps}." if untold else f"Moves: {steps}."


def _table(game: Game, state: State) -> Iterator[str]:
    deck, shown = program_of(game).game.deck, []
    for zone in program_of(game).flow.zones:
        for index in zone.indexes(state):
            cards = zone.cards(state, index)
            text = deck.text(cards) or "empty"
            if len(cards) > _CARDS_TOLD:
                text = f"{len(cards)} cards ending in {deck.text(cards[-1:])}"
            shown.append(f"{zone.key(index)}: {text}")
    yield "; ".join(shown) + "."


def refused_moves(rule: MoveRule, position: State) -> Iterator[tuple[tuple[Any, ...], Refusal]]:
    """Some ways to make the move, each with the requirement that refuses it."""
    state = _fuelled(position)
    for values in islice(product(*(_candidates(choice, state) for choice in rule.choices)), _CANDIDATES):
        if refusal := broken_requirement(rule, state, values):
            yield values, refusal


def _fuelled(position: State) -> State:
    state = position.copy()
    state[FUEL] = limits.LIST_STEPS
    return state


def _refusals(rule: MoveRule, position: State) -> Iterator[str]:
    """One refused move for each requirement that stands in the way."""
    reasons: dict[str | None, str] = {}
    try:
        for values, refusal in refused_moves(rule, position):
            reasons.setdefault(refusal.rule, f"`{rule.text(values)}`: {refusal.message} ({refusal.rule})")
    except RulesError as error:
        yield f"`{rule.name}`: {error.diagnostics[0].message}"
        return
    lacking = [choice.name for choice in rule.choices if not _candidates(choice, _fuelled(position))]
    yield from list(reasons.values())[:_REASONS_TOLD] or [
        f"`{rule.name}`: There is nothing to choose for {listing(f'`{name}`' for name in lacking) or 'it'}."
    ]


def _candidates(choice: Choice, state: State) -> list[Any]:
    among = choice.among(state, state[DECIDER])
    if choice.shape is None:
        return [each for each in dict.fromkeys(among) if each != NONE or choice.kind == "number"]
    groups = chain.from_iterable(combinations(sorted(among), size) for size in range(1, len(among) + 1))
    readings = (each for cards in islice(groups, 25 * _CANDIDATES) for each in choice.shape.readings(state, cards))
    return list(islice(readings, _CANDIDATES))
