"""What a house rule changes in play, found by replaying the same seeds and moves under other rules."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from shedding.engine.game import Game
from shedding.engine.internals import (
    as_recorded,
    linked_of,
    program_of,
    records_of,
    restarted,
    setup_of,
    state_of,
    working_copy,
)
from shedding.engine.rules import Rules
from shedding.language.syntax import tree
from shedding.model.errors import IllegalMove, RulesError
from shedding.model.moves import Move
from shedding.runtime.state import DECIDER, GONE, MATCH_ENDED, TEAMS
from shedding.validate.looking import spelling


class Difference(NamedTuple):
    game: Game  # the round under its own rules, up to where the others part from it
    what: str


def first_difference(games: Sequence[Game], other: Rules, limit: int | None = None) -> Difference | None:
    """Replay a match's rounds, from its first, under the other rules. It looks at `limit` moves of a round."""
    twin = None
    for played in games:
        game = restarted(played)
        if game.players not in other.players or frame_of(game.rules) != frame_of(other):
            return Difference(game, "the players, deck or match")
        try:
            twin = twin.next_round() if twin else Game(other, setup_of(played))
            what = _replay(game, twin, played.history[:limit])
        except (RulesError, IllegalMove):
            what = "whether play can go on"
        if what:
            return Difference(game, what)
        if not game.is_over:
            break
    return None


def frame_of(rules: Rules) -> object:
    """What two rule sets must share before their play can be compared."""
    return rules.players, rules.deck, program_of(rules).game.target, match_conditions(rules)


def match_conditions(rules: Rules) -> set[tuple[str, str]]:
    """The lines that say when a match ends, a total changes or a player is eliminated. Most take many rounds."""
    linked = linked_of(rules)
    return {
        (span.source.key, span.text)
        for key, part in linked.parts.items()
        if isinstance(part, tree.Condition) and part.kind in ("end match when", "total becomes", "eliminate when")
        for span in (part.span, *linked.changes.get(key, ()))
    }


def _replay(game: Game, twin: Game, moves: Sequence[Move]) -> str | None:
    # Rules that do not tell suits apart list one move for each choice of ranks.
    by_rank = program_of(game).any_suits or program_of(twin).any_suits
    for move in (None, *moves):
        if move is not None:
            game.play(move)
            twin.play(as_recorded(str(move)))
        ours, theirs = _outlook(game, by_rank), _outlook(twin, by_rank)
        if ours != theirs:
            return next(what for what in ours if ours[what] != theirs[what])
    return "what is said" if _said(game) != _said(twin) else None


def _outlook(game: Game, by_rank: bool) -> dict[str, object]:
    program, state = program_of(game), state_of(game)
    places = [(zone, index) for zone in program.flow.zones for index in zone.indexes(state) if zone.cards(state, index)]
    moves = game.legal_moves()
    return {
        "the result": game.result,
        "who is in the match": (state[GONE], state[MATCH_ENDED]),
        "the teams": state[TEAMS],
        "whose turn it is": game.to_move,
        "where the cards are": {(zone.name, index): tuple(zone.cards(state, index)) for zone, index in places},
        "who sees the cards": {(zone.name, index): zone.seen_by(state, index, True) for zone, index in places},
        "the legal moves": {spelling(program, move, by_rank) for move in moves},
        "the prompts": sorted(program.prompts(working_copy(state), state[DECIDER])) if moves else (),
    }


def _said(game: Game) -> Sequence[object]:
    """Within one move, the order of phrases is no difference."""
    said: list[object] = []
    for records in records_of(game):
        spoken = [each for each in records if each.kind in ("say", "reveal")]
        said.append(Counter((each.kind, each.seat, each.text, each.cards, each.seats) for each in spoken))
    return said
