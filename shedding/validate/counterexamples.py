"""Telling a round that shows a fault in a few lines, with a save that replays it."""

from collections.abc import Iterator

from shedding.engine.game import Game
from shedding.engine.internals import (
    Setup,
    counterexample_text,
    moves_by_round,
    obstacles,
    program_of,
    recipe_of,
    setup_of,
    state_of,
    steps_of,
    stuck_state,
    without_choices,
)
from shedding.engine.rules import Rules
from shedding.model.diagnostics import Counterexample
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.model.text import counted, listing
from shedding.runtime.program import Menu, MoveRule
from shedding.runtime.state import DECIDER, State
from shedding.validate.interruptions import without_maker

_MOVES_TOLD = 6
_CARDS_TOLD = 14
_REASONS_TOLD = 2


def told(game: Game, faulty_move: Move | str | None = None, preface: str = "") -> Counterexample:
    """The round so far. If it is stuck, the story says why each move is refused. Only the save has the `preface`."""
    stuck = stuck_state(game)
    state = stuck or state_of(game)
    story = [_heading(game.rules, setup_of(game), game.round), *_moves(game), *_table(game, state)]
    rounds = moves_by_round(game)
    if faulty_move is not None:
        story.append(
            f"{_maker(faulty_move, state).capitalize()} plays `{without_maker(str(faulty_move))}`, and the rule fails."
        )
        rounds[-1].append(str(faulty_move))
    elif stuck:
        story.append(f"Seat {stuck[DECIDER]} has no move:")
        story += [f"  {line}" for rule in ways_out(program_of(game).menu(stuck)) for line in _refusals(rule, stuck)]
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


def ways_out(menu: Menu) -> list[MoveRule]:
    """An any-time move does not keep a player from being stuck."""
    return [rule for rule in menu.rules if not rule.checked or rule.checked.timing != "any time"]


def _maker(step: object, before: State) -> str:
    maker = str(step).removesuffix(without_maker(str(step))).removesuffix(": ")
    return "the host" if maker == "host" else maker or f"seat {before[DECIDER]}"


def _heading(rules: Rules, setup: Setup, round_number: int) -> str:
    facts = [counted(setup.players, "player")]
    facts.append("a chosen deal" if setup.shuffles or setup.position else f"seed {setup.seed}")
    facts += [f"{name}={value}" for name, value in recipe_of(rules).settings]
    facts += [f"round {round_number}"] if round_number > 1 else []
    return ", ".join(facts) + "."


def _moves(game: Game) -> Iterator[str]:
    if game.ply:
        untold = max(0, game.ply - _MOVES_TOLD)
        steps = "; ".join(
            f"{_maker(move, before)} `{without_maker(str(move))}`" for move, before in steps_of(game, untold)
        )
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


def _refusals(rule: MoveRule, position: State) -> list[str]:
    try:
        reasons = [f"`{rule.text(values)}`: {why.message} ({why.rule})" for values, why in obstacles(rule, position)]
    except RulesError as error:
        return [f"`{rule.name}`: {error.diagnostics[0].message}"]
    lacking = listing(f"`{name}`" for name in without_choices(rule, position))
    return reasons[:_REASONS_TOLD] or [f"`{rule.name}`: There is nothing to choose for {lacking or 'it'}."]
