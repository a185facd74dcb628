"""What one step changed in a seat's view data."""

import marshal

from shedding.engine.base_view import BaseView
from shedding.engine.matches import Backdrop
from shedding.engine.sightings import Sighting
from shedding.engine.view_data import Data, add_own_data, add_question, changes, common_data, results_data
from shedding.model.cards import Seat
from shedding.model.old_behaviours import OldBehaviour

Glance = tuple[Seat | None, Sighting, Sighting, int, Backdrop]  # a seat, its sighting, a spectator's, and the ply
_WITHOUT_SHARING = 2  # the version of `marshal` that makes a copy of each list, even of one that comes twice


def changes_between(earlier: Glance | None, later: Glance) -> Data:
    """Each sighting keeps its data until the next step's has been compared with it."""
    changed = changes(_data(*earlier) if earlier else {}, _data(*later))
    if earlier:
        earlier[1].data = earlier[2].common_data = None
    if "results" in changed:
        changed["results"] = results_data(_view(*later))
    copy: Data = marshal.loads(marshal.dumps(changed, _WITHOUT_SHARING))  # many times as quick as `deepcopy`
    return copy


def _view(seat: Seat | None, seen: Sighting, _: Sighting, ply: int, backdrop: Backdrop) -> BaseView:
    return BaseView(backdrop.words.program, seat, seen, ply, backdrop)


def _data(seat: Seat | None, seen: Sighting, public: Sighting, ply: int, backdrop: Backdrop) -> Data:
    """`results` may be long, so it has `result` in its place, which changes when it does."""
    if (data := seen.data) is None:
        view = _view(seat, seen, public, ply, backdrop)
        if OldBehaviour.UNCHECKED_SECRECY in view._program.game.old:  # Its prompts may differ by seat.
            data = common_data(view)
        else:
            common = public.common_data = public.common_data or common_data(_view(None, public, public, ply, backdrop))
            data = common.copy()
        add_own_data(data, view)
        add_question(data, view)
        data["results"] = data["result"]
        seen.data = data
    return data
