"""Where the layers above import a `Game` from."""

from shedding.engine.objects import Game

__all__ = ["Game"]
