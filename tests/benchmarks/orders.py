"""Look for pairs of bundled house rules whose order matters: `python tests/benchmarks/orders.py [GAME...]`."""

import sys
from itertools import combinations
from random import Random

import shedding
from shedding.engine.internals import linked_of, program_of
from shedding.language.linking.library import scope_of
from shedding.validate.playouts.playing import play_out, seeking, wandering
from shedding.validate.properties import arrivals
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.corners import Corners
from shedding.validate.situations.search import Explorer, Samples

WORK = 4_000


def parting(game, pair, work=WORK):
    """Where the two orders part, in play or in a corner; or None."""
    rules, swapped = (shedding.load(game, use=order) for order in (pair, pair[::-1]))
    counts = [rules.players[0], max(rules.players[0], min(3, rules.players[-1]))]
    playouts = [play_out(rules, count, 0, policy, 120) for count in counts for policy in (seeking, wandering)]
    states = [each.state for playout in playouts for played in playout.games for each in arrivals(played)]
    samples, contrast, chance = Samples(program_of(rules), states), Contrast(rules, swapped), Random(0)
    corners = Corners(program_of(rules), linked_of(rules).house_rules, samples.has_stock)
    explorer = Explorer(contrast, corners, chance)
    while contrast.work < work:
        for found in explorer.from_position(corners.pushed(samples.sketch(chance), chance)):
            if found.effects:
                return found
    return None


def says_so(game, pair):
    marks = [each for each in linked_of(shedding.load(game, use=pair)).intentions if each.code == "house-rule-order"]
    return any({scope_of(each.span.source), *each.subjects} >= set(pair) for each in marks)


def pairs(game):
    return list(combinations(shedding.house_rules(shedding.load(game)), 2))


def main():
    tried = silent = 0
    for game in sys.argv[1:] or shedding.variants():
        for pair in pairs(game):
            tried += 1
            if found := parting(game, pair):
                is_said = says_so(game, pair)
                silent += not is_said
                moves = "; ".join(str(step.move) for step in found.line.steps)
                print(game, *pair, "says so" if is_said else "IS SILENT", sorted(found.effects), moves, flush=True)
    print(f"{tried} pairs, of which {silent} depend on their order without saying so")
    return bool(silent)


if __name__ == "__main__":
    sys.exit(main())
