"""A rules engine for shedding card games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shedding.engine.game import Game
from shedding.engine.restoring import replay, restore
from shedding.engine.rules import Rules, house_rules, load, loads, variants
from shedding.engine.view import View
from shedding.model.cards import Card
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import IllegalMove, RulesError, SaveError, SheddingError
from shedding.model.events import Event
from shedding.model.moves import Move, Refusal
from shedding.model.options import Option
from shedding.model.results import Result
from shedding.model.sentences import Sentence

if TYPE_CHECKING:
    from shedding.bots import bot
    from shedding.lab import compare, simulate
    from shedding.present.narrator import Narrator
    from shedding.present.table import Table
    from shedding.validate import check

__all__ = [
    "Card",
    "Diagnostic",
    "Event",
    "Game",
    "IllegalMove",
    "Move",
    "Narrator",
    "Option",
    "Refusal",
    "Result",
    "Rules",
    "RulesError",
    "SaveError",
    "Sentence",
    "SheddingError",
    "Table",
    "View",
    "bot",
    "check",
    "compare",
    "house_rules",
    "load",
    "loads",
    "replay",
    "restore",
    "simulate",
    "variants",
]

_LAZY = {
    "bot": "shedding.bots",
    "check": "shedding.validate",
    "compare": "shedding.lab",
    "simulate": "shedding.lab",
    "Narrator": "shedding.present.narrator",
    "Table": "shedding.present.table",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'shedding' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
