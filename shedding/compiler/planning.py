"""The passes between typed rules and Python, in order."""

from itertools import chain
from typing import NamedTuple

from shedding.analysis.cost import Costs
from shedding.analysis.failure import Fallibility
from shedding.analysis.live import LiveRules
from shedding.analysis.suits import suits_matter
from shedding.compiler.optimise.folding import Folder
from shedding.compiler.optimise.menus import ListingPlan, listing_plans
from shedding.compiler.optimise.reachable import live_rules
from shedding.compiler.optimise.settling import Settling
from shedding.compiler.optimise.tabulation import Tabulator
from shedding.ir import typed
from shedding.runtime.program import in_pieces


class CompilationPlan(NamedTuple):
    live: LiveRules
    failure: Fallibility
    costs: Costs
    any_suits: bool
    settling: Settling
    turn_listing: list[ListingPlan]
    ask_listings: list[list[ListingPlan]]
    own_listings: dict[typed.CheckedMove, list[ListingPlan]]  # of the moves that the kernel lists one at a time

    @property
    def tallied(self) -> list[typed.CheckedZone]:
        """The zones whose holdings some table reads."""
        plans = chain(self.turn_listing, *self.ask_listings, *self.own_listings.values())
        return list(dict.fromkeys(plan.tallied.zone for plan in plans if plan.tallied))


def planned(game: typed.CheckedGame) -> CompilationPlan:
    failure = Fallibility(game)
    folder = Folder(game, failure)
    live = live_rules(game, folder, failure)
    costs, tabulator = Costs(live), Tabulator(game, folder, failure)
    return CompilationPlan(
        live,
        failure,
        costs,
        not suits_matter(live),
        Settling(live, failure, costs),
        listing_plans([each for each in live.moves.values() if each.move.timing == "turn"], True, tabulator, failure),
        [listing_plans(ask.answers, False, tabulator, failure) for ask in live.asks],
        {
            move: listing_plans([each], False, tabulator, failure)
            for move, each in live.moves.items()
            if in_pieces(game, move, None)
        },
    )
