"""House rules, and hooks, that change nothing."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from shedding.engine.internals import linked_of, program_of
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import game_name, is_file, scope_of
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, Source, diagnose
from shedding.runtime.state import State
from shedding.validate.altering import only_gathers, without, without_part
from shedding.validate.choosing import spread
from shedding.validate.examples import shown_by_example
from shedding.validate.playouts.influence import first_difference
from shedding.validate.playouts.playing import Further, Playout
from shedding.validate.properties import arrivals
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.search import Samples, can_part

_MOVES_A_ROUND = 400
_MORE_MATCHES, _MORE_MOVES = 150, 25_000
_COMPARED_MOVES, _SAMPLES, _CORNER_WORK = 12_000, 600, 6_000
_MOST_HOOKS = 12
_NEVER = "never came into play: {:,} rounds went exactly the same without it."
_IF_RARE = "If it is only rare, give it an example."


def idle_house_rules(
    rules: Rules, playouts: Sequence[Playout], further: Further, thorough: bool = True
) -> Iterator[Diagnostic]:
    """Each house rule as a whole; then, of an author's files that do come into play, each hook."""
    linked, game = linked_of(rules), game_name(linked_of(rules).lineage[-1])
    for file in linked.own_files:
        other = None if file not in linked.house_rules or only_gathers(file) else without(rules, file)
        if other and (rounds := _rounds_alike(rules, other, file, playouts, further)):
            message = f"The house rule `{scope_of(file)}` {_NEVER.format(rounds)}"
            help = "Check that its conditions can hold in this game and that no other rule overrides it, or drop it. "
            help += _IF_RARE
            yield diagnose(
                "house-rule-idle", message, split_header(file)[0].span, help, "warning", subjects=(scope_of(file), game)
            )
        elif is_file(file.key) and thorough:
            yield from _idle_hooks(rules, file, playouts, further)


def _idle_hooks(rules: Rules, file: Source, playouts: Sequence[Playout], further: Further) -> Iterator[Diagnostic]:
    hooks = [node for node in split_header(file)[1] if _is_hook(node, rules)]
    for node in hooks[:_MOST_HOOKS]:
        other = without_part(rules, node.span)
        if other and (rounds := _rounds_alike(rules, other, file, playouts, further)):
            message = f"This {_NEVER.format(rounds)}"
            help = (
                f"Check that its condition can hold when it is tested, and that no other rule overrides it. {_IF_RARE}"
            )
            yield diagnose("part-idle", message, node.span.heading, help, "warning")


def _is_hook(node: tree.Node, rules: Rules) -> bool:
    """A part that acts only when its condition holds. One that an option can switch off may rightly be idle."""
    is_value = (isinstance(node, tree.Wrap) and node.value is not None) or (
        isinstance(node, tree.Replace) and isinstance(node.part, tree.Define)
    )
    is_guarded = isinstance(node, tree.Trigger) and (
        node.condition is not None or (len(node.body) == 1 and isinstance(node.body[0], tree.If))
    )
    ranks = {card.rank for card in rules.deck}
    switches = {
        name.rpartition(".")[2]
        for name, each in rules.options.items()
        if each.kind != "number" and each.value not in ranks
    }
    words = {each.id.lower() for each in tree.walk(node) if isinstance(each, tree.Name)}
    is_binding = isinstance(node, tree.Condition) and node.kind in ("turn must end with", "wild when")
    return (is_value or is_guarded or is_binding) and switches.isdisjoint(words)


def _rounds_alike(rules: Rules, other: Rules, file: Source, playouts: Sequence[Playout], further: Further) -> int:
    """How many rounds went the same under both. 0 if they part: in an example, in play, or in a corner near it."""
    if shown_by_example(file, rules, other):
        return 0
    rounds, moves, states = 0, 0, list[State]()
    more = islice(further(rules.players, _MORE_MOVES, _MOVES_A_ROUND), _MORE_MATCHES)
    for playout in chain(playouts, more):
        if playout.fault or first_difference(playout.games, other, _MOVES_A_ROUND):
            return 0
        rounds += len(playout.games)
        moves += sum(min(game.ply, _MOVES_A_ROUND) for game in playout.games)
        states += [each.state for game in playout.games for each in arrivals(game)[:_MOVES_A_ROUND]]
        if moves > _COMPARED_MOVES:
            break
    program = program_of(rules)
    samples = Samples(program, spread(states, _SAMPLES))
    return 0 if states and can_part(Contrast(rules, other), file, samples, _CORNER_WORK) else max(rounds, 1)
