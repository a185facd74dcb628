"""Rules that run when they should not, or on what is not there. The interpreter watches a sample of moves."""

from collections.abc import Iterator, Sequence

from shedding.engine.game import Game
from shedding.engine.internals import (
    Recorder,
    Recording,
    Visit,
    linked_of,
    listed,
    opening_of,
    program_of,
    rule_of,
    working_copy,
)
from shedding.engine.rules import Rules
from shedding.ir import operations as ops
from shedding.ir import typed
from shedding.ir.walking import applies, locals_read, root_expressions, subexpressions, substatements
from shedding.model.diagnostics import Diagnostic, Span, diagnose
from shedding.model.text import quoted
from shedding.runtime.state import DECIDER, RESULT
from shedding.validate.choosing import spread
from shedding.validate.properties import Arrival, arrivals

_POSITIONS, _MOVES_A_POSITION = 250, 4
_FIRST_ROUNDS, _FIRST_PLIES = 6, 4
_LISTING_STEPS = 60_000
_READS_TOP = (ops.TOP, ops.KEY_RANK, ops.SHARED_SUIT)
_PASSES_ON = (ops.CARD_RANK, ops.CARD_SUIT, ops.SINGLE)
_NEEDS_A_CARD = (ops.EARLIER, ops.NOT_LATER, ops.RANK_AFTER, ops.RANK_BEFORE)
_QUIET = typed.Bind | typed.Branch | typed.ForEach | typed.RepeatWhile | typed.RunAction


def triggers_of_undone_moves(rules: Rules, seen: Sequence[Arrival]) -> Iterator[Diagnostic]:
    program = program_of(rules)
    for move in program.game.moves:
        gates = _gates(move, rules)
        states = (
            [each.before for each in seen if each.before and each.move and rule_of(each.move).checked is move]
            if gates
            else []
        )
        recorder = Recorder(program)
        recordings = (
            (each, recorder.move(state, str(each)))
            for state in spread(states, _POSITIONS)
            for each in spread(
                [m for m in listed(program, working_copy(state), False) if rule_of(m).checked is move],
                _MOVES_A_POSITION,
            )
        )
        for made, recording in recordings:
            if found := _misfire(recording, gates):
                gate, trigger = found
                message = (
                    f"`{made}` can take the other way here, so that the move itself does not happen. "
                    f"Its triggers run all the same: {quoted(trigger.span.heading.text)} at {trigger.span!r} did."
                )
                help = f"Make the other outcome a move of its own, or add a condition with `wrap {trigger.name}`."
                yield diagnose("move-did-nothing", message, gate.span.heading, help, "warning", subjects=(move.name,))
                break


def _gates(move: typed.CheckedMove, rules: Rules) -> dict[typed.Branch, set[typed.Statement]]:
    """Each `if` of an author's that can pass over the move itself: its `base`, or the moving of its cards."""
    chosen = {each.local for each in move.parameters if each.mode == "from"}
    body, gates = list(substatements(move.body)) if move.triggers else [], {}
    puts: set[typed.Statement] = {
        each for each in body if isinstance(each, typed.PutCards) and chosen & locals_read(each.cards)
    }
    for branch in body:
        if isinstance(branch, typed.Branch) and branch.span.source in linked_of(rules).own_files:
            essence = puts or {each for each in body if move.span.holds(each.span) and not move.span.holds(branch.span)}
            if essence.intersection(substatements(branch.then + branch.otherwise)):
                gates[branch] = essence
    return gates


def _misfire(
    recording: Recording, gates: dict[typed.Branch, set[typed.Statement]]
) -> tuple[typed.Branch, typed.CheckedTrigger] | None:
    ran = {visit.node for visit in recording.walk()}
    gate = next((gate for gate, essence in gates.items() if gate in ran and ran.isdisjoint(essence)), None)
    move = next((visit.node for visit in recording.visits if isinstance(visit.node, typed.CheckedMove)), None)
    for visit in recording.visits if gate and move else ():
        trigger = visit.node
        # The author of the `if` has seen their own triggers.
        if (
            gate
            and move
            and isinstance(trigger, typed.CheckedTrigger)
            and trigger in move.triggers
            and trigger.span.source != gate.span.source
        ):
            acts = (
                isinstance(each.node, typed.Instruction) and not isinstance(each.node, _QUIET) for each in visit.walk()
            )
            if any(acts):
                return gate, trigger
    return None


def empty_tops(rules: Rules, games: Sequence[Game]) -> Iterator[Diagnostic]:
    """The card that is not there gives `none`, and a rule that goes on with that is seldom what was meant."""
    program, own = program_of(rules), linked_of(rules).own_files
    exprs = (each for root in root_expressions(program.game) for each in subexpressions(root))
    reads = {
        each
        for each in exprs
        if each.span.source in own and (of := applies(each, *_READS_TOP)) and isinstance(of[0], typed.Stack)
    }
    homes = {need: move.span.source for move in program.game.moves for need in move.requirements}
    reported: set[Span] = set()
    for recording in _first_turns(rules, games) if reads else ():
        for visit, users in (each for root in recording.visits for each in _with_users(root, ())):
            node = visit.node
            if (
                node in reads
                and visit.finished
                and not visit.inner[0].outcome
                and isinstance(node, typed.Apply)
                and node.span not in reported
            ):
                refusing = any(
                    each.node in homes and homes[each.node] != node.span.source and not each.outcome for each in users
                )
                if use := _misuse(users, refusing):
                    reported.add(node.span)
                    pile = quoted(node.arguments[0].span.text)
                    message = f"As a round begins, {pile} is empty, so {quoted(node.span.text)} is `none`, and {use}."
                    help = f"Say what holds then, as in `{pile[1:-1]} is empty or ...`."
                    yield diagnose("empty-top", message, node.span, help, "warning")


def _first_turns(rules: Rules, games: Sequence[Game]) -> Iterator[Recording]:
    """The interpreter tries every choice of cards, so where there are thousands, few moves are listed."""
    recorder, budget = Recorder(program_of(rules)), _LISTING_STEPS
    for game in spread(games, _FIRST_ROUNDS):
        yield recorder.start(opening_of(game))
        for state, before, move in arrivals(game)[:_FIRST_PLIES]:
            yield from [recorder.move(before, str(move))] if before else []
            if budget > 0 and not state[RESULT]:
                yield (recording := recorder.listing(state, state[DECIDER]))
                budget -= sum(1 for _ in recording.walk())


def _with_users(visit: Visit, users: tuple[Visit, ...]) -> Iterator[tuple[Visit, tuple[Visit, ...]]]:
    """Each visit, with those that it is part of, the nearest first."""
    yield visit, users
    for each in visit.inner:
        yield from _with_users(each, (visit, *users))


def _misuse(users: Sequence[Visit], refusing: bool) -> str:
    """Comparing it with a fixed rank is no mistake: an empty pile has no 7 on top."""
    user = next(
        (each for each in users if not (isinstance(each.node, typed.Apply) and each.node.operation in _PASSES_ON)), None
    )
    match user and user.node:
        case typed.Apply(operation) if operation in _NEEDS_A_CARD:
            return "this rule goes on as if it were a card"
        case typed.Apply(ops.EQUAL, sides) if refusing and user and not user.outcome:
            is_fixed = any(isinstance(each, typed.Const | typed.Setting) for each in sides)
            return "" if is_fixed else "no card can equal that"
        case typed.Store():
            return "that is what this rule remembers"
        case typed.Phrase():
            return "that is what the players are told"
    return ""
