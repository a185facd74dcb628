"""Properties that the playouts break."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from shedding.engine.internals import linked_of
from shedding.engine.rules import Rules
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Diagnostic, Span
from shedding.validate.intentions import as_intended
from shedding.validate.playouts.faults import breach_in
from shedding.validate.playouts.playing import Playout, spread
from shedding.validate.properties import Arrival, Occasion, arrivals, properties_of

# The interpreter is slow, so each file's properties share a number of tests. An author's own get the most.
OWN_TESTS, BUNDLED_TESTS = 24_000, 6_000
_LEAST_TESTS = 20


def broken_properties(
    rules: Rules, playouts: Sequence[Playout], counts: Sequence[int], reported: set[Span], share: float = 1
) -> Iterator[Diagnostic]:
    """`reported` has the properties that have their finding. This brings it up to date."""
    claims = properties_of(rules).claims
    by_occasion: dict[Occasion, list[tuple[Playout, int, int, Arrival]]] = defaultdict(list)
    for playout in playouts if claims else ():
        for number, game in enumerate(playout.games, 1):
            for ply, arrival in enumerate(arrivals(game)):
                for occasion in arrival.occasions:
                    by_occasion[occasion].append((playout, number, ply, arrival))
    for is_authors, tests in ((True, int(OWN_TESTS * share)), (False, int(BUNDLED_TESTS * share))):
        waiting = [claim for claim in claims if is_file(claim.node.span.source.key) == is_authors]
        # Rare occasions come first, and leave what they do not need to the others.
        waiting.sort(key=lambda claim: -len(by_occasion[claim.occasion]))
        while waiting:
            places = spread(by_occasion[waiting[-1].occasion], max(_LEAST_TESTS, tests // len(waiting)))
            claim, tests = waiting.pop(), tests - len(places)
            for playout, number, ply, arrival in () if claim.node.span in reported else places:
                if breach := claim.breach(arrival):
                    reported.add(claim.node.span)
                    is_marked = list(as_intended([breach], linked_of(rules))) != [breach]
                    yield breach if is_marked else breach_in(playout.games[:number], ply, claim, counts)
                    break
