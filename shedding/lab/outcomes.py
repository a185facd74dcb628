"""The figures of a run as plain data, which the terminal and the page put into words."""

from typing import Any

from attrs import asdict, frozen

from shedding.lab import estimates
from shedding.lab.differences import RuleChange
from shedding.lab.estimates import Estimate
from shedding.lab.figures import Unit


@frozen
class Figure(Estimate):
    unit: Unit


@frozen
class Effect:
    """One figure under both rule sets. Where it applies to only one, the other and the difference are None."""

    first: Estimate | None
    second: Estimate | None
    difference: Estimate | None
    p_value: float | None  # adjusted for the number of figures compared
    beyond_noise: bool
    unit: Unit


@frozen
class Experiment:
    players: int
    seed: str
    bots: tuple[str, ...]
    games: int
    games_asked: int
    rounds: int
    skill_games: int
    move_limit: int
    interrupted: bool
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"format": 1, "confidence": estimates.CONFIDENCE, **asdict(self, value_serializer=_listed)}


@frozen
class Simulated(Experiment):
    game: str
    figures: dict[str, dict[str, Figure]]


@frozen
class Compared(Experiment):
    first: str
    second: str
    rule_changes: tuple[RuleChange, ...]
    figures: dict[str, dict[str, Effect]]


def _listed(_owner: object, _field: object, value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
