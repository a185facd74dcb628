"""Where the layers above import a `View`, and its parts, from."""

from shedding.engine.base_view import Ask, ZoneReading
from shedding.engine.objects import View, _view_from_json

__all__ = ["Ask", "View", "ZoneReading"]

_from_json = _view_from_json  # The first release's pickles call this.
