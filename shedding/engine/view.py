"""Where the layers above import a `View`, and its parts, from."""

from shedding.engine.base_view import Ask, ZoneReading
from shedding.engine.objects import View

__all__ = ["Ask", "View", "ZoneReading"]
