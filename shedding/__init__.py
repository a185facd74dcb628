"""A rules engine for shedding card games."""

from importlib import import_module
from typing import TYPE_CHECKING

from shedding.engine.game import Game
from shedding.engine.restoring import Replay, replay, restore
from shedding.engine.rules import Rules, house_rules, load, loads, variants
from shedding.engine.view import Ask, View, ZoneReading
from shedding.model.cards import Card
from shedding.model.diagnostics import Counterexample, Diagnostic
from shedding.model.errors import IllegalMove, RulesError, SaveError, SheddingError
from shedding.model.events import Event
from shedding.model.moves import Move, Refusal
from shedding.model.options import Option
from shedding.model.results import Result
from shedding.model.sentences import Sentence, Value
from shedding.model.traces import Trace, TraceStep

__all__ = [
    "Ask",
    "Bot",
    "Card",
    "Comparison",
    "Counterexample",
    "Diagnostic",
    "Effect",
    "Estimate",
    "Event",
    "Figure",
    "Game",
    "IllegalMove",
    "LogLine",
    "Move",
    "MoveInfo",
    "Narrator",
    "Offer",
    "Offers",
    "Option",
    "ParameterInfo",
    "RankInfo",
    "Refusal",
    "Replay",
    "Report",
    "Result",
    "RuleChange",
    "Rules",
    "RulesError",
    "SaveError",
    "Scene",
    "SceneCard",
    "SceneResult",
    "SceneSeat",
    "SceneTeam",
    "SceneZone",
    "ScoreRow",
    "Sentence",
    "SheddingError",
    "Simulation",
    "SuitInfo",
    "Table",
    "Trace",
    "TraceStep",
    "Translations",
    "Value",
    "VariableInfo",
    "View",
    "ZoneInfo",
    "ZoneReading",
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

# The rest are imported on first use. A type checker that saw `__getattr__` would accept any misspelt name.
if TYPE_CHECKING:
    from shedding.bots import Bot, bot
    from shedding.lab import compare, simulate
    from shedding.lab.differences import RuleChange
    from shedding.lab.estimates import Estimate
    from shedding.lab.outcomes import Effect, Figure
    from shedding.lab.results import Comparison, Simulation
    from shedding.present.data import (
        LogLine,
        Offer,
        Offers,
        Scene,
        SceneCard,
        SceneResult,
        SceneSeat,
        SceneTeam,
        SceneZone,
        ScoreRow,
    )
    from shedding.present.narrator import Narrator
    from shedding.present.table import Table
    from shedding.validate import Report, check
    from shedding.words.schema import MoveInfo, ParameterInfo, RankInfo, SuitInfo, VariableInfo, ZoneInfo
    from shedding.words.voice import Translations
else:
    _LAZY = {
        "bots": "Bot bot",
        "lab": "compare simulate",
        "lab.differences": "RuleChange",
        "lab.estimates": "Estimate",
        "lab.outcomes": "Effect Figure",
        "lab.results": "Comparison Simulation",
        "present.data": "LogLine Offer Offers Scene SceneCard SceneResult SceneSeat SceneTeam SceneZone ScoreRow",
        "present.narrator": "Narrator",
        "present.table": "Table",
        "validate": "Report check",
        "words.schema": "MoveInfo ParameterInfo RankInfo SuitInfo VariableInfo ZoneInfo",
        "words.voice": "Translations",
    }

    def __getattr__(name):
        for module, names in _LAZY.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"shedding.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'shedding' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
