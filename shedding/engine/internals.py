"""The internal interface: all that the layers above may use of the engine beyond its public API.
It is not for hosts, and may change in any release.

A state that is handed out belongs to its game or view. Take a `working_copy` before running any rule on it.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from shedding.engine import saves
from shedding.engine.card_words import card_words, split_words
from shedding.engine.clues import Clue, Clues
from shedding.engine.dead_ends import obstacles, refused_moves, without_choices
from shedding.engine.events import page_events
from shedding.engine.host_steps import as_recorded
from shedding.engine.journal import Page
from shedding.engine.loading import Recipe, compiled
from shedding.engine.matches import is_match_over
from shedding.engine.notation import ROUND_OVER, resolve
from shedding.engine.objects import Game, Rules, View, shared_rules
from shedding.engine.positions import Position
from shedding.engine.reenacting import Reenactor, grounded
from shedding.engine.refusals import broken_requirement
from shedding.engine.rounds import (
    Opening,
    Setup,
    Stepped,
    begun,
    listed,
    listing_copy,
    opening,
    played,
    prompts_at,
    seed_text,
    unlisted_start,
    working_copy,
)
from shedding.engine.sampling import Sampler
from shedding.engine.sightings import Sighting
from shedding.engine.suiting import with_suits
from shedding.engine.telling import tellings
from shedding.engine.tracing import traced
from shedding.engine.tracing.recording import Recorder, Recording, Visit
from shedding.engine.tracing.steps import steps_in
from shedding.engine.values import exported, imported
from shedding.language.checking.scope import Declarations
from shedding.language.linking.linked import Linked
from shedding.model.cards import NONE, Seat
from shedding.model.events import Event
from shedding.model.moves import Move
from shedding.model.results import STUCK
from shedding.model.traces import Trace
from shedding.reference.interpreter import interpreted
from shedding.reference.watching import Watcher
from shedding.runtime.program import MoveRule, Program, Values
from shedding.runtime.records import Record
from shedding.runtime.sight import HOST, secret_slots, sees, with_stand_ins
from shedding.runtime.state import DECIDER, State
from shedding.words.speaking import GameWords

if TYPE_CHECKING:
    from shedding.words.labels import Labels

__all__ = [
    "HOST",
    "ROUND_OVER",
    "Clue",
    "Opening",
    "Page",
    "Position",
    "Recipe",
    "Recorder",
    "Recording",
    "Setup",
    "Stepped",
    "Visit",
    "as_recorded",
    "begun",
    "broken_requirement",
    "card_words",
    "checked_players",
    "clue_rules_out_deals",
    "clues_of",
    "compiled",
    "counterexample_text",
    "declarations_of",
    "events_on",
    "exported",
    "flat_text",
    "grounded",
    "imported",
    "is_match_over",
    "labels_of",
    "linked_of",
    "listed",
    "listing_copy",
    "move_limit_of",
    "moves_by_round",
    "obstacles",
    "on_the_interpreter",
    "open_view",
    "opening",
    "opening_of",
    "outline_of",
    "pages_of",
    "play_unchecked",
    "played",
    "program_of",
    "prompts_at",
    "recipe_of",
    "records_of",
    "refused_moves",
    "resolve",
    "restarted",
    "rule_of",
    "sampled_state",
    "secret_slots",
    "seed_text",
    "sees",
    "setup_of",
    "sighting_of",
    "split_words",
    "state_of",
    "steps_in",
    "steps_of",
    "stuck_state",
    "tellings",
    "trace_as_seen",
    "values_of",
    "with_stand_ins",
    "with_suits",
    "without_choices",
    "words_of",
    "working_copy",
]

# These are read at every move of a playout, and an `attrgetter` costs less than a function.
program_of: Callable[[Rules | Game | View], Program] = attrgetter("_program")
rule_of: Callable[[Move], MoveRule] = attrgetter("_rule")
"""Only for a move that the engine has listed or parsed; so too the next two."""
values_of: Callable[[Move], Values] = attrgetter("_values")
outline_of: Callable[[Move], Values] = attrgetter("_outline")
"""The values with any suits that are at hand, which is quicker where suits never matter."""


def state_of(holder: Game | View) -> State:
    """A game's whole state, or a view's redacted one. Later moves leave it as it is."""
    if isinstance(holder, Game):
        holder._end_run()
    return holder._state


def recipe_of(rules: Rules) -> Recipe:
    return rules._recipe


def linked_of(rules: Rules) -> Linked:
    return rules._linked


def with_first_bundled_files(rules: Rules) -> Rules:
    *_, first = rules._recipe.as_released()
    return shared_rules(first)


def labels_of(rules: Rules) -> "Labels":
    return rules._schema.labels


def words_of(rules: Rules) -> GameWords:
    return rules._words


def flat_text(rules: Rules) -> str:
    """One file that plays the same game, and has the words that are in force."""
    return rules._linked.text(rules._words.checked.in_force)


def declarations_of(rules: Rules) -> Declarations:
    return rules._declared


def on_the_interpreter(rules: Rules, watcher: Watcher | None = None) -> Rules:
    """The same rules, run by the reference interpreter, which tells the watcher of each step."""
    twin = Rules.__new__(Rules)
    program = interpreted(rules._program, watcher)
    vars(twin).update(vars(rules), _program=program, _words=rules._words.on(program))
    return twin


def checked_players(rules: Rules, players: int | None, move_limit: int | None = None) -> int:
    """Raises a SheddingError for a count or a limit that the rules do not allow."""
    return rules._setup(players, 0, move_limit, None).players


def setup_of(game: Game) -> Setup:
    return game._setup


def opening_of(game: Game) -> Opening:
    return game._opening


def play_unchecked(game: Game, move: Move) -> None:
    """A legal move, or what `with_suits` made of one."""
    game._step(move)


def restarted(game: Game) -> Game:
    """The same round before its first move."""
    return Game(game.rules, game._setup, game._opening)


def steps_of(game: Game, start: int = 0) -> list[tuple[Move | Seat, State]]:
    """From the `start`th on: each move, or seat that forfeited, with the state before it."""
    return game._steps(start)


def pages_of(game: Game) -> Iterator[Page]:
    """One for each step: the latest first, and the deal last. Copies of a game share them."""
    page: Page | None = game._recorded()
    while page is not None:
        yield page
        page = page.previous


def records_of(game: Game) -> Iterator[Sequence[Record]]:
    """What happened in each of those steps, with every card showing."""
    return (page.records for page in pages_of(game))


def events_on(page: Page, game: Game, seat: Seat | None) -> list[Event]:
    """`seat` may be HOST."""
    return page_events(page, seat, game._backdrop)


def open_view(game: Game) -> View:
    """A spectator's view in which every card shows."""
    return View(game.rules, None, Sighting(None, [], state_of(game)), game.ply, game._backdrop)


def sighting_of(view: View) -> Sighting:
    return view._sighting


def trace_as_seen(view: View, move: Move | str) -> Trace:
    """Like `Game.trace`, from nothing but the view of the seat that decides."""
    return traced(view._program, view.sample(0)._state, move, view.seat)


def _state_before_listing(game: Game) -> State:
    """The state that the last move or the deal led to, before a lack of legal moves could end the round."""
    game._end_run()
    if game._trail is None:
        return unlisted_start(game._program, game._opening)
    _, move, before = game._trail
    state = working_copy(before)
    if isinstance(move, Move):
        move._rule.play(state, move._values)
    return state


def stuck_state(game: Game) -> State | None:
    """The position in which a seat had no move, as it was before the round was scored."""
    if game.result is None or game.result.reason != STUCK:
        return None
    state = _state_before_listing(game)
    # A game may give an ending of its own the same reason.
    return None if state[DECIDER] == NONE else state


def moves_by_round(game: Game) -> list[list[str]]:
    """The whole match so far."""
    return [*(each.moves.splitlines() for each in game._earlier_rounds()), [str(move) for move in game.history]]


def counterexample_text(rules: Rules, setup: Setup, rounds: Sequence[Sequence[str]], note: str) -> str:
    """A save whose last move, or last deal, may raise a RulesError."""
    saved = [saves.SavedRound("\n".join(moves), None, None, rules=rules) for moves in rounds]
    return saves.save_text(setup, saved, note)


def move_limit_of(view: View) -> int | None:
    return view._backdrop.move_limit


def clues_of(view: View) -> Clues:
    """The steps that a sample of this view plays again."""
    return view._sighting.clues(view._program, view.seat)


def clue_rules_out_deals(view: View, clue: int, deals: int) -> bool:
    """Whether any of so many deals, drawn with no regard to the clues, could not have given this one its outcome."""
    program, chance = view._program, random.Random(0)
    sampler = Sampler(program, view._state, view._sighting.knowledge(program))
    return Reenactor(program, view.seat, view._state, clues_of(view), sampler, chance).rules_out_some(
        clue, deals, chance
    )


def sampled_state(view: View, chance: random.Random) -> State:
    """The state of `view.sample`, drawn with the caller's generator."""
    return view._sample(chance)._state
