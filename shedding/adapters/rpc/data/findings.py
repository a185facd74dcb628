"""What checking, explaining and measuring find, as their `to_dict` gives it."""

from typing import Annotated, Literal, TypedDict

from shedding.model.diagnostics import Severity

_Unit = Literal["share", "number"]


class CounterexampleData(TypedDict):
    story: list[str]
    save: Annotated[str, "For `replay`."]


class DiagnosticData(TypedDict):
    """One finding. `line` and `column` count from 1, and are 0 where there is no place in the text."""

    severity: Severity
    code: str
    message: str
    file: str
    line: int
    column: int
    help: str
    related: "list[DiagnosticData]"
    counterexample: CounterexampleData | None
    trace: list[str]


class ReportData(TypedDict):
    ok: Annotated[bool, "Whether no diagnostic is an error."]
    diagnostics: list[DiagnosticData]


class SituationData(TypedDict):
    title: str
    story: str
    example: Annotated[str, "A whole `example` block."]
    near_miss: bool
    trace: list[str]


class ExplanationData(TypedDict):
    rule: str
    summary: str
    situations: list[SituationData]
    notes: list[str]


class EstimateData(TypedDict):
    """A value with its 95% interval. A bound is null if the games are too few."""

    value: float
    low: float | None
    high: float | None


class FigureData(EstimateData):
    unit: _Unit


class EffectData(TypedDict):
    first: EstimateData | None
    second: EstimateData | None
    difference: EstimateData | None
    p_value: float | None
    beyond_noise: bool
    unit: _Unit


class RuleChangeData(TypedDict):
    text: str
    before: str
    after: str


class _ExperimentData(TypedDict):
    format: Literal[1]
    confidence: float
    players: int
    seed: str
    bots: list[str]
    games: int
    games_asked: int
    rounds: int
    skill_games: int
    move_limit: int
    interrupted: bool
    notes: list[str]


class SimulationData(_ExperimentData):
    game: str
    figures: Annotated[dict[str, dict[str, FigureData]], "By section, and then by label."]


class ComparisonData(_ExperimentData):
    first: str
    second: str
    rule_changes: list[RuleChangeData]
    figures: Annotated[dict[str, dict[str, EffectData]], "By section, and then by label."]
