"""Naming the ways in which the two sides of a line differ."""

from collections.abc import Iterator

from shedding.engine.internals import prompts_at
from shedding.model.cards import Cards
from shedding.model.readings import less
from shedding.runtime.program import Program
from shedding.runtime.state import ASKS, DECIDER, GONE, HOLDER, MATCH_ENDED, NEXT, RESULT, STILL_IN, TEAMS, State
from shedding.validate.looking import asked
from shedding.validate.situations.lines import Effect, PlayedLine, Side
from shedding.validate.situations.sketches import Spot, contents


class Differences:
    def __init__(self, ours: Program, theirs: Program) -> None:
        self._ours, self._theirs = ours, theirs

    def happenings(self, line: PlayedLine) -> frozenset[Effect]:
        """The outcomes, and any answers that only our side has asked for."""
        answers = sorted({step.move.name for step in line.answers})
        return frozenset([*self.outcomes(line), *([("asks", *answers)] if answers else [])])

    def outcomes(self, line: PlayedLine) -> Iterator[Effect]:
        ours, theirs = line.ours.state, line.theirs.state
        if ours[RESULT] != theirs[RESULT]:
            yield "result", "differs" if ours[RESULT] and theirs[RESULT] else "ends" if ours[RESULT] else "goes on"
        elif ours[STILL_IN] != theirs[STILL_IN]:
            yield ("out",)
        if ours[RESULT] and theirs[RESULT] and (ours[GONE], ours[MATCH_ENDED]) != (theirs[GONE], theirs[MATCH_ENDED]):
            yield ("match",)
        if not (ours[RESULT] or theirs[RESULT]):
            if asked(self._ours, ours) != asked(self._theirs, theirs):
                yield "question", *asked(self._ours, ours)
            elif ours[DECIDER] != theirs[DECIDER] or ours[HOLDER] != theirs[HOLDER]:
                yield "turn", "again" if ours[DECIDER] == line.actor else "another"
        moved = self.moved(line)
        is_exchange = _is_exchange(list(moved.values()))
        for (name, index), (mine, others) in moved.items():
            whose = ("own" if index == line.actor else "other's") if self._is_personal(name) else ""
            change = "more" if len(mine) > len(others) else "fewer" if len(mine) < len(others) else ""
            # Where cards go round between hands, their sizes are chance.
            yield ("cards", name, "several", "") if whose and is_exchange else ("cards", name, whose, change)
        if sorted(line.ours.said) != sorted(line.theirs.said):
            yield ("says",)

    def looks(self, line: PlayedLine) -> frozenset[Effect]:
        """What the players are shown."""
        if line.ours.state[TEAMS] != line.theirs.state[TEAMS]:
            return frozenset([("teams",)])
        if self.shown(line):
            return frozenset([("shows",)])
        prompts = sorted(prompts_at(self._ours, line.ours.state)), sorted(prompts_at(self._theirs, line.theirs.state))
        return frozenset([("prompts",)] if prompts[0] != prompts[1] else [])

    def sequel(self, before: State, after: Side) -> Iterator[Effect]:
        """What a new move leads to, since that is where it may be wrong."""
        me, state = before[DECIDER], after.state
        if state[RESULT] or state[ASKS]:
            yield "then", "over" if state[RESULT] else "asked"
        elif state[DECIDER] != before[NEXT][me]:
            yield "then", "again" if state[DECIDER] == me else "another"
        if any(seat != me for _, seat in self.grown(before, state)):
            yield "then", "penalty"

    def grown(self, before: State, after: State) -> list[Spot]:
        """The players' zones that have more cards than they had."""
        places = ((zone, seat) for zone in self._ours.flow.zones if zone.per_player for seat in zone.indexes(after))
        return [
            (zone.name, seat) for zone, seat in places if len(zone.cards(after, seat)) > len(zone.cards(before, seat))
        ]

    def moved(self, line: PlayedLine) -> dict[Spot, tuple[Cards, Cards]]:
        """Each place that holds other cards, with ours and theirs. A change to a hand stands for its cause."""
        ours, theirs = contents(self._ours, line.ours.state), contents(self._theirs, line.theirs.state)
        theirs |= {spot: cards for spot, cards in line.sketch.zones.items() if spot[0] not in self._theirs.zones}
        pairs = {spot: (tuple(ours.get(spot, ())), tuple(theirs.get(spot, ()))) for spot in ours | theirs}
        differing = {spot: pair for spot, pair in pairs.items() if pair[0] != pair[1]}
        personal = {spot: pair for spot, pair in differing.items() if self._is_personal(spot[0])}
        return (
            personal
            or {spot: pair for spot, pair in differing.items() if spot[0] != self._ours.flow.zones[0].name}
            or differing
        )

    def shown(self, line: PlayedLine) -> list[Spot]:
        """The places whose cards other seats see."""
        ours, theirs = self._ours.zones, self._theirs.zones
        return [
            (name, index)
            for name, index in contents(self._ours, line.ours.state)
            for on_top in (False, True)
            if name in theirs
            if ours[name].seen_by(line.ours.state, index, on_top)
            != theirs[name].seen_by(line.theirs.state, index, on_top)
        ]

    def _is_personal(self, zone: str) -> bool:
        return (self._ours.zones.get(zone) or self._theirs.zones[zone]).per_player


def _is_exchange(pairs: list[tuple[Cards, Cards]]) -> bool:
    """Whole hands may have changed places without any having both gained and lost, if one has every card of another."""
    is_mixed = any(less(theirs, ours) and less(ours, theirs) for ours, theirs in pairs)
    return len(pairs) > 1 and (is_mixed or sorted(ours for ours, _ in pairs) == sorted(theirs for _, theirs in pairs))
