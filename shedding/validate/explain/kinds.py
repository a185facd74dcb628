"""What makes one situation a different kind from another, and the handful of kinds that says the most."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from shedding.engine.internals import rule_of, values_of, working_copy
from shedding.language.linking.library import scope_of
from shedding.model.diagnostics import Source
from shedding.runtime.interruptions import as_mover
from shedding.runtime.state import ASKS, DECIDER
from shedding.validate.explain.firing import Firings
from shedding.validate.looking import cards_of
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.corners import Corners
from shedding.validate.situations.lines import Effect, Parting

LAST_CARD, EMPTY_STOCK, TWO_PLAYERS = "a last card", "an empty stock", "two players"
QUESTION, WILD, LATER_ROUND = "a question waiting", "a wild card", "a later round"
_DRAWS = (("own", "more"), ("other's", "more"))
_MOST_SITUATIONS, _MOST_NEAR_MISSES = 7, 3


class Kind(NamedTuple):
    effects: frozenset[Effect]
    corners: frozenset[str]
    others: frozenset[str] = frozenset()  # the house rules that take part
    states: frozenset[str] = frozenset()  # the variables that it needs


class Classifier:
    def __init__(self, contrast: Contrast, corners: Corners, file: Source, others: Collection[Source]) -> None:
        self._contrast, self._program, self._hand = contrast, contrast.ours, corners.hand
        self._file, self._others, self._has_stock = file, others, corners.has_stock
        self.firings = Firings(contrast.ours)

    def corners(self, parting: Parting) -> frozenset[str]:
        line, game = parting.line, self._program.game
        sketch, cards = line.sketch, parting.cards
        cards += [card for (name, _), held in sketch.zones.items() if self._program.zones[name].holds for card in held]
        is_asked = any(step.before[ASKS] and not step.is_ours_alone for step in line.steps)
        found = {
            LAST_CARD: self._is_last_card(parting),
            EMPTY_STOCK: self._has_stock and sketch.rest[0] != game.zones[0].name,
            TWO_PLAYERS: sketch.players - len(sketch.standing.out) == 2 and game.players[-1] > 2,
            QUESTION: is_asked or bool(line.theirs.state[ASKS]),
            WILD: not self._program.deck_now(working_copy(line.ours.state)).wild.isdisjoint(cards),
            LATER_ROUND: sketch.standing.round > 1,
        }
        return frozenset(name for name, holds in found.items() if holds)

    def _is_last_card(self, parting: Parting) -> bool:
        for before, move in parting.moves if self._hand else ():
            rule = rule_of(move)
            own = [number for number, each in enumerate(rule.choices) if each.zone and each.zone.name == self._hand]
            if own and len(cards_of(move)) >= len(
                rule.pool(own[0], before, as_mover(before, rule)[DECIDER], values_of(move))
            ):
                return True
        return False

    def kind(self, parting: Parting) -> Kind | None:
        """None for a line that did not part, unless the rule's condition held on it."""
        fired = self.firings.of(parting) if self._others or not parting.effects else {}
        if not parting.effects and (
            self._file not in fired or (self._contrast.is_pending(parting.line) and not parting.tried)
        ):
            return None
        sides = (self._contrast.ours, parting.line.ours.state), (self._contrast.theirs, parting.line.theirs.state)
        asking = {ask.span.source.key for program, state in sides if (ask := program.menu(state).ask)}
        acting = {file.key for file, firing in fired.items() if not firing.was_dropped}
        others = frozenset(scope_of(file) for file in self._others if file.key in asking | acting)
        return Kind(
            parting.effects, self.corners(parting), others, frozenset(name for name, _ in parting.line.sketch.variables)
        )


def size(parting: Parting) -> tuple[int, ...]:
    """Of two with an empty stock, the one whose cards cannot come back counts as the smaller."""
    sketch, steps = parting.line.sketch, parting.line.steps
    cards = cards_of(parting.tried) if parting.tried else [card for step in steps for card in cards_of(step.move)]
    seats = sketch.to_move, len(sketch.standing.out), sketch.players
    return len(steps), *seats, len(sketch.zones), len(cards), -sketch.rest[1]


def handful(found: dict[Kind, Parting], own_variables: Collection[str], games: int) -> list[Kind]:
    """Each adds something: a way of parting, or a corner. The plainest come first, and near misses last."""

    def plainness(kind: Kind) -> tuple[object, ...]:
        oddities = len(kind.corners) + len(kind.others) + len(kind.states.intersection(own_variables))
        return (
            oddities,
            len(kind.states),
            size(found[kind]),
            len(kind.effects),
            sorted(kind.effects),
            sorted(kind.corners),
            sorted(kind.others),
            sorted(kind.states),
        )

    ordered = sorted(found, key=plainness)
    partings, misses = ([kind for kind in ordered if bool(kind.effects) == parts] for parts in (True, False))
    # What is shown to the players is the same in any corner.
    looks = [kind for kind in partings if kind.effects <= {("shows",), ("prompts",), ("teams",)}]
    partings = [
        kind
        for kind in partings
        if kind not in looks or kind is next(each for each in looks if each.effects == kind.effects)
    ]
    chosen = _adding(partings, _MOST_SITUATIONS if games == 1 else _MOST_SITUATIONS - games)
    return sorted(chosen, key=plainness) + _near_misses(misses)[: max(1, _MOST_NEAR_MISSES // games)]


def _adding(kinds: list[Kind], most: int) -> list[Kind]:
    chosen: list[Kind] = []

    def effects() -> set[Effect]:
        return {effect for kind in chosen for effect in kind.effects}

    def circumstances(of: Iterable[Kind]) -> set[str]:
        return {each for kind in of for each in (*kind.corners, *kind.others)}

    def is_new_mix(kind: Kind) -> bool:
        return all(kind.effects != each.effects for each in chosen)

    def new_circumstances(kind: Kind) -> set[str]:
        return circumstances([kind]) - circumstances(chosen)

    reasons: list[Callable[[Kind], object]] = [
        lambda kind: not chosen,
        lambda kind: not (kind.corners or kind.others) and kind.effects - effects() and len(chosen) <= most // 2,
        lambda kind: LAST_CARD in new_circumstances(kind),
        lambda kind: new_circumstances(kind) and kind.effects - effects(),
        lambda kind: new_circumstances(kind) and is_new_mix(kind),
        lambda kind: kind.effects - effects(),
        lambda kind: new_circumstances(kind) - {TWO_PLAYERS, EMPTY_STOCK, LATER_ROUND},
        lambda kind: EMPTY_STOCK in new_circumstances(kind) and any(each[-2:] in _DRAWS for each in kind.effects),
        lambda kind: is_new_mix(kind) and len(chosen) < most - 2,
    ]
    for reason in reasons:
        for kind in kinds:
            if len(chosen) < most and kind not in chosen and reason(kind):
                chosen.append(kind)
    return chosen


def _near_misses(kinds: list[Kind]) -> list[Kind]:
    """One that has all of an earlier one's circumstances is most likely the same miss."""
    chosen: list[Kind] = []
    for kind in kinds:
        is_alike = any(
            each.corners <= kind.corners
            and each.others <= kind.others
            and (each.corners or each.others or not kind.corners)
            for each in chosen
        )
        if not is_alike:
            chosen.append(kind)
    return chosen
