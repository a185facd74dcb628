"""Properties that the playouts break."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from shedding.engine.internals import linked_of
from shedding.engine.rules import Rules
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Diagnostic, Span
from shedding.validate.choosing import spread
from shedding.validate.intentions import is_intended
from shedding.validate.playouts.faults import breach_in
from shedding.validate.playouts.playing import Playout
from shedding.validate.properties import Arrival, Claim, Occasion, arrivals, properties_of

# The interpreter is slow, so the properties share a number of its steps. An author's own get the most.
_OWN_STEPS, _BUNDLED_STEPS = 600_000, 120_000
_FIRST_TESTS, _STEPS_TO_START = 20, 5
_Place = tuple[Playout, int, int, Arrival]  # with how many rounds and moves led there


def broken_properties(
    rules: Rules, playouts: Sequence[Playout], counts: Sequence[int], reported: set[Span], share: float = 1
) -> Iterator[Diagnostic]:
    """`reported` has the properties that have their finding. This brings it up to date."""
    claims = properties_of(rules).claims
    by_occasion: dict[Occasion, list[_Place]] = defaultdict(list)
    for playout in playouts[: max(4, int(2 * share * len(playouts)))] if claims else ():
        for number, game in enumerate(playout.games, 1):
            for ply, arrival in enumerate(arrivals(game)):
                for occasion in arrival.occasions:
                    by_occasion[occasion].append((playout, number, ply, arrival))
    for is_authors, steps in ((True, int(_OWN_STEPS * share)), (False, int(_BUNDLED_STEPS * share))):
        waiting = [claim for claim in claims if is_file(claim.node.span.source.key) == is_authors]
        # Rare occasions come first, and leave what they do not need to the others.
        waiting.sort(key=lambda claim: -len(by_occasion[claim.occasion]))
        while waiting:
            allowed, claim = max(0, steps) // len(waiting), waiting.pop()
            steps += claim.steps
            places = () if claim.node.span in reported else _affordable(claim, by_occasion[claim.occasion], allowed)
            for playout, number, ply, arrival in places:
                if breach := claim.breach(arrival):
                    reported.add(claim.node.span)
                    is_marked = is_intended(breach, linked_of(rules))
                    yield breach if is_marked else breach_in(playout.games[:number], ply, claim, counts)
                    break
            steps -= claim.steps


def _affordable(claim: Claim, places: Sequence[_Place], steps: int) -> Iterator[_Place]:
    """A few first, whose cost tells how many more can be tested."""
    spent, first = claim.steps, spread(places, _FIRST_TESTS)
    yield from first
    if len(places) > len(first):
        yield from spread(places, steps // (_STEPS_TO_START + (claim.steps - spent) // len(first)))
