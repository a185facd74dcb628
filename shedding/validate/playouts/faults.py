"""Stuck positions and rules that fail, each with a small counterexample."""

from collections.abc import Hashable, Sequence

from attrs import evolve

from shedding.engine.game import Game
from shedding.engine.internals import (
    as_recorded,
    linked_of,
    program_of,
    recipe_of,
    refused_moves,
    setup_of,
    stuck_state,
)
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Diagnostic, Span, diagnose, place_of
from shedding.model.errors import RulesError
from shedding.model.moves import Move
from shedding.runtime.program import MoveRule
from shedding.runtime.state import State
from shedding.validate.counterexamples import told, told_deal, ways_out
from shedding.validate.playouts.playing import Playout, aimless, play_out, seeking
from shedding.validate.properties import Claim

_SHORT_SEEDS = 10
_SEARCH_LIMIT = 300
_SHRINKING_MOVES = 15_000


def mistake(playout: Playout) -> Hashable | None:
    """What went wrong, as a value that is equal for two playouts that show the same mistake."""
    if fault := playout.fault:
        return place_of(fault)
    game = playout.games[-1]
    if state := stuck_state(game):
        ask = program_of(game).menu(state).ask
        return "stuck", ask and (ask.span.source.key, ask.span.start)
    return None


def finding(found: Playout, counts: Sequence[int]) -> Diagnostic:
    playout = shrunk(found, counts)
    last = playout.games[-1] if playout.games else None
    if playout.fault:
        move = playout.faulty_move
        example = (
            told(last, move)
            if last and (move or _is_breach(playout))
            else told_deal(playout.rules, playout.setup, last)
        )
        help = playout.fault.help or "Test for this case first, with an `if` or an earlier `require`."
        return evolve(playout.fault, help=help, counterexample=example)
    assert last is not None
    state = stuck_state(last)
    assert state is not None
    if program_of(last).menu(state).ask:
        message = "A player can be asked this and have no legal answer."
        help = "Ask only when there is an answer, or let the player decline."
    else:
        message = "A player can be left with no legal move."
        help = "Allow a move such as `pass` in this position, or add an `end when` or `out when` that covers it."
    return evolve(diagnose("stuck", message, _place(last, state), help), counterexample=told(last))


def breach_in(rounds: Sequence[Game], ply: int, claim: Claim, counts: Sequence[int]) -> Diagnostic:
    """The finding for a claim that the last of a match's rounds breaks after so many moves."""
    last = rounds[-1]
    model = Playout(last.rules, setup_of(last), list(rounds), claim)
    return finding(_replayed(model, [str(move) for move in last.history[:ply]]), counts)


def _is_breach(playout: Playout) -> bool:
    return playout.fault is not None and playout.fault.code == "property-broken"


def _place(game: Game, state: State) -> Span:
    """The ask, or a refusing requirement of the user's, or else the move most likely meant as the last resort."""
    menu = program_of(game).menu(state)
    if menu.ask:
        return menu.ask.span.heading
    # The last resort comes first: the last of the moves with fewest choices.
    rules = sorted(ways_out(menu), key=lambda rule: -len(rule.choices))[::-1]
    refusing = [(rule, span) for rule in rules for span in _refusing(rule, state) if is_file(span.source.key)]
    # A new move can only help. A new requirement on an old move is what takes a way out away.
    refusing.sort(key=lambda pair: pair[0].checked is not None and pair[0].checked.span.source == pair[1].source)
    own = [span for _, span in refusing]
    # The file that was added last is the likeliest to have broken the game.
    recipe = recipe_of(game.rules)
    newest = [span for key in (*reversed(recipe.uses), recipe.game) for span in own if span.source.key == key]
    moves = [rule.checked.span for rule in rules if rule.checked]
    return [*newest, *own, *moves, linked_of(game.rules).header.span][0].heading


def _refusing(rule: MoveRule, state: State) -> list[Span]:
    try:
        places = {(refusal.file, refusal.line) for _, refusal in refused_moves(rule, state)}
    except RulesError:
        return []
    spans = [requirement.span for requirement in rule.requirements]
    return [span for span in spans if (span.source.name, span.line) in places]


def shrunk(playout: Playout, counts: Sequence[int]) -> Playout:
    """The same mistake with the fewest players, then a one-digit seed, then as few moves as can be found."""
    wanted = mistake(playout)
    for players in sorted(each for each in counts if each <= playout.setup.players):
        tries = (
            play_out(playout.rules, players, seed, policy, _SEARCH_LIMIT, 2, playout.claim, playout.with_leaving)
            for seed in range(_SHORT_SEEDS)
            for policy in (seeking, aimless)
        )
        if alike := [each for each in tries if mistake(each) == wanted]:
            rivals = [playout] if playout.setup.players == players and len(playout.setup.seed) == 1 else []
            return _with_fewer_moves(min(alike + rivals, key=_size))
    return _with_fewer_moves(playout)


def _size(playout: Playout) -> tuple[int, int]:
    return len(playout.games), playout.moves


def _script(playout: Playout) -> list[str]:
    return [str(move) for move in (*playout.games[-1].history, playout.faulty_move) if move]


def _with_fewer_moves(best: Playout) -> Playout:
    """Cut ever shorter stretches out of the last round, keeping each cut after which the mistake still shows."""
    if best.fault and not (best.faulty_move or _is_breach(best)):
        return best
    wanted, budget, script = mistake(best), _SHRINKING_MOVES, _script(best)
    length = len(script) // 2
    while length and budget > 0:
        start = 0
        while start < len(script) and budget > 0:
            shorter = _replayed(best, script[:start] + script[start + length :])
            budget -= len(script)
            if mistake(shorter) == wanted:
                best, script = shorter, _script(shorter)
            else:
                start += max(1, length // 2)
        length = length // 2 if length > 8 else length - 1
    return best


def _replayed(model: Playout, script: list[str]) -> Playout:
    """The last round again, leaving out the moves that are no longer legal."""
    playout = Playout(model.rules, model.setup, model.games[:-1], model.claim)
    try:
        game = playout.next_game()
        for text in script:
            if move := next((each for each in game.legal_moves() if str(each) == text), None):
                playout.play(move)
            elif isinstance(step := as_recorded(text), Move):
                if not game.is_over and game.why_not(step) is None:
                    playout.play(step)
            elif program_of(game).any_suits and game.why_not(text) is None:
                # It has other suits than the one that is listed.
                playout.play(game.view(game.to_move).parse_move(text))
    except RulesError as error:
        playout.fault = error.diagnostics[0]
    return playout
