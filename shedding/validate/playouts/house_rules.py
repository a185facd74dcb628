"""House rules that change nothing, and house rules whose order matters."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from attrs import evolve

from shedding.engine.internals import linked_of
from shedding.engine.rules import Rules
from shedding.language.linking.library import scope_of
from shedding.language.linking.linker import split_header
from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.validate.counterexamples import told
from shedding.validate.examples import shown_by_example
from shedding.validate.playouts.influence import first_difference, loaded, only_gathers, swaps, without
from shedding.validate.playouts.playing import Further, Playout

_MOVES_A_ROUND = 400
_MORE_MATCHES, _MORE_MOVES = 150, 25_000
_ORDER_MOVES = 12_000  # shared among the pairs
_LEAST_ORDER_MOVES = 1_000
_PAIRS = 45


def idle_house_rules(rules: Rules, playouts: Sequence[Playout], further: Further) -> Iterator[Diagnostic]:
    for house_rule in linked_of(rules).house_rules:
        other = None if only_gathers(house_rule) else without(rules, house_rule)
        if other is None or shown_by_example(house_rule, rules, other):
            continue
        more = islice(further(rules.players, _MORE_MOVES, _MOVES_A_ROUND), _MORE_MATCHES)
        rounds = 0
        for playout in chain(playouts, more):
            rounds += len(playout.games)
            if playout.fault or first_difference(playout.games, other, _MOVES_A_ROUND):
                break
        else:
            message = (
                f"The house rule `{scope_of(house_rule)}` never came into play: "
                f"{rounds:,} rounds went exactly the same without it."
            )
            help = (
                "Check that its conditions can hold in this game and that no other rule overrides it, or drop it. "
                "If it is only rare, give it an example."
            )
            yield diagnose("house-rule-idle", message, split_header(house_rule)[0].span, help, "warning")


def order_dependence(rules: Rules, playouts: Sequence[Playout]) -> Iterator[Diagnostic]:
    exchanges, blamed = list(islice(swaps(rules), _PAIRS)), set[str]()
    for swap in exchanges:
        # Exchanging distant rules also moves each past those between, which would repeat an earlier finding.
        other = None if blamed & {swap.first.key, swap.second.key} else loaded(swap.recipe)
        if other is None:
            continue
        budget = max(_LEAST_ORDER_MOVES, _ORDER_MOVES // len(exchanges))
        for playout in playouts:
            if difference := first_difference(playout.games, other, _MOVES_A_ROUND):
                blamed |= {swap.first.key, swap.second.key}
                message = (
                    f"The order of `{scope_of(swap.first)}` and `{scope_of(swap.second)}` matters: "
                    f"the other way round, the same moves lead to a difference in {difference.what}."
                )
                help = "Give one of them a condition for the case where both apply, or write one rule that does both."
                warning = diagnose("house-rule-order", message, swap.span, help, "warning")
                yield evolve(warning, counterexample=told(difference.game))
                break
            budget -= min(playout.moves, 2 * _MOVES_A_ROUND)
            if budget < 0:
                break
