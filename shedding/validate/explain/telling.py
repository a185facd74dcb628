"""A situation in a sentence or two, and as the steps of an example."""

from itertools import groupby

from shedding.ir.typed import DECLINE
from shedding.model.cards import NONE
from shedding.model.text import capitalised, listing
from shedding.runtime.state import DECIDER
from shedding.validate.explain.clauses import cards_told, clauses_of
from shedding.validate.explain.firing import Firing
from shedding.validate.explain.kinds import EMPTY_STOCK, Kind
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.lines import Parting
from shedding.validate.situations.sketches import spelt

_LINE_WIDTH = 110


class Account:
    def __init__(self, contrast: Contrast, parting: Parting, kind: Kind, firing: Firing | None) -> None:
        self._program, self._deck = contrast.ours, contrast.ours.game.deck
        self._parting, self._line, self._kind = parting, parting.line, kind
        self._clauses = clauses_of(contrast, parting, firing)

    @property
    def title(self) -> str:
        circumstances = [*sorted(self._kind.corners), *sorted(self._kind.others)]
        gist = listing(list(dict.fromkeys(each.gist for each in self._clauses if each.gist))[:3], "and")
        return f"with {listing(circumstances, 'and')}, {gist}" if circumstances else gist

    @property
    def story(self) -> str:
        outcome = "; ".join(each.words for each in self._clauses if each.words)
        setting, moves = capitalised(self._setting()), self._moves()
        story = f"{setting}, {moves}. {capitalised(outcome)}" if moves else f"{setting}, {outcome}"
        return story if story.endswith('."') else f"{story}."

    def steps(self) -> list[str]:
        lines, sketch = [""], self._line.sketch
        for fact in sketch.facts(self._program):
            if lines[-1] and len(lines[-1]) + len(fact) > _LINE_WIDTH:
                lines.append("")
            lines[-1] += f", {fact}" if lines[-1] else f"given {fact}"
        moves = [f"play {step.move}" for step in self._line.steps]
        return [
            *lines,
            *(["deal"] if sketch.is_deal else []),
            *moves,
            *(each.step for each in self._clauses if each.step),
        ]

    def _setting(self) -> str:
        sketch, zones, steps = self._line.sketch, self._program.zones, self._line.steps
        declared = {variable.name: variable for variable in self._program.variables}
        facts = [
            f"{sketch.players} players" + (f" in round {sketch.standing.round}" if sketch.standing.round > 1 else "")
        ]
        facts += [f"seat {seat} out" for seat in sketch.standing.out]
        facts += [f"seat {seat} out of the match" for seat in sketch.standing.gone]
        facts += [f"totals of {listing(map(str, sketch.standing.totals), 'and')}"] if sketch.standing.totals else []
        facts += ["play reversed"] if sketch.standing.direction < 0 else []
        facts += [f"nothing in `{self._program.flow.zones[0].name}`"] if EMPTY_STOCK in self._kind.corners else []
        seats = {
            sketch.to_move,
            *(step.seat for step in steps if step.move.cards),
            self._line.ours.state[DECIDER] if self._parting.tried else NONE,
        }
        shown = [spot for spot in sketch.zones if not zones[spot[0]].per_player or spot[1] in seats]
        facts += [
            f"{cards_told(self._deck, sketch.zones[spot])} in `{zones[spot[0]].key(spot[1])}`"
            for spot in sorted(shown, key=lambda spot: zones[spot[0]].per_player)
        ]
        if zones[sketch.rest[0]].per_player:
            facts.append(f"the rest of the pack in `{zones[sketch.rest[0]].key(sketch.rest[1])}`")
        for (name, seat), value in sketch.variables.items():
            key = f"{name}[{seat}]" if declared[name].per_player else name
            facts.append(f"`{key}` at {spelt(self._program, declared[name], value)}")
        return f"with {listing(facts, 'and', 20)}"

    def _moves(self) -> str:
        moves, mover = ["the cards are dealt"] if self._line.sketch.is_deal else [], NONE
        for is_decline, run in groupby(self._line.steps, key=lambda step: step.move.name == DECLINE):
            steps = list(run)
            if is_decline:
                seats = [str(seat) for seat in dict.fromkeys(step.seat for step in steps)]
                moves.append(f"seats {listing(seats, 'and')} decline" if seats[1:] else f"seat {seats[0]} declines")
                mover = NONE
            for step in () if is_decline else steps:
                moves.append(f"then `{step.move}`" if step.seat == mover else f"seat {step.seat} chooses `{step.move}`")
                mover = step.seat
        return ", ".join(moves)
