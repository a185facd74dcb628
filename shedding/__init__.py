"""A rules engine for shedding card games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shedding.engine.game import Game
from shedding.engine.restoring import restore
from shedding.engine.rules import Rules, house_rules, load, loads, variants
from shedding.engine.view import View
from shedding.model.cards import Card
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import IllegalMove, RulesError, SaveError, SheddingError
from shedding.model.events import Event
from shedding.model.moves import Move, Refusal
from shedding.model.options import Option
from shedding.model.results import Result

if TYPE_CHECKING:
    from shedding.bots import bot
    from shedding.lab import compare, simulate
    from shedding.validate import check

__all__ = [
    "Card",
    "Diagnostic",
    "Event",
    "Game",
    "IllegalMove",
    "Move",
    "Option",
    "Refusal",
    "Result",
    "Rules",
    "RulesError",
    "SaveError",
    "SheddingError",
    "View",
    "bot",
    "check",
    "compare",
    "house_rules",
    "load",
    "loads",
    "restore",
    "simulate",
    "variants",
]

_LAZY = {"bot": "shedding.bots", "check": "shedding.validate", "compare": "shedding.lab", "simulate": "shedding.lab"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'shedding' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
