"""What one step changed in a seat's view data."""

import marshal

from shedding.engine.base_view import BaseView
from shedding.engine.matches import Backdrop
from shedding.engine.sightings import Sighting
from shedding.engine.view_data import (
    Data,
    add_own_data,
    add_own_sights,
    add_question,
    changes,
    results_data,
    table_data,
)
from shedding.model.cards import Seat
from shedding.model.moves import Move
from shedding.model.old_behaviours import OldBehaviour
from shedding.runtime.sight import HOST

# A seat, its sighting, a spectator's, the ply, and the seat's moves if they are at hand.
Glance = tuple[Seat | None, Sighting, Sighting, int, Backdrop, tuple[Move, ...] | None]
_WITHOUT_SHARING = 2  # the version of `marshal` that makes a copy of each list, even of one that comes twice


def changes_between(earlier: Glance | None, later: Glance) -> Data:
    """Each sighting keeps its data until the next step's has been compared with it."""
    changed = changes((earlier[1].data or _data(earlier)) if earlier else {}, later[1].data or _data(later))
    if earlier:
        earlier[1].data = earlier[2].table_data = None
    if "results" in changed:
        changed["results"] = results_data(_view(later))
    copy: Data = marshal.loads(marshal.dumps(changed, _WITHOUT_SHARING))  # many times as quick as `deepcopy`
    return copy


def _view(glance: Glance) -> BaseView:
    seat, seen, _, ply, backdrop, legal = glance
    return BaseView(backdrop.words.program, seat, seen, ply, backdrop, legal)


def _data(glance: Glance) -> Data:
    """`results` may be long, so it has `result` in its place, which changes when it does."""
    (seat, seen, public, ply, backdrop, _), view = glance, _view(glance)
    if seat == HOST or OldBehaviour.UNCHECKED_SECRECY in view._program.game.old:  # Prompts may then differ by seat.
        data = table_data(view)
    else:
        public.table_data = public.table_data or table_data(_view((None, public, public, ply, backdrop, None)))
        add_own_sights(data := public.table_data.copy(), view)
    add_own_data(data, view)
    add_question(data, view)
    data["results"] = data["result"]
    seen.data = data
    return data
