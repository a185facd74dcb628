"""The description of a rule set, as `Rules.to_dict` gives it."""

from typing import Annotated, Literal, TypedDict

from shedding.ir.typed import Lifetime, Visibility

_OptionValue = bool | int | str | list[int | str]


class HouseRuleData(TypedDict):
    name: str
    about: str


class CardInfoData(TypedDict):
    name: str
    label: str
    rank: str
    suit: str
    copies: int
    wild: bool
    points: int | None


class OptionData(TypedDict):
    name: str
    kind: Literal["flag", "number", "choice", "list"]
    value: _OptionValue
    default: _OptionValue
    description: str
    choices: list[str]
    minimum: int | None
    maximum: int | None


class RankInfoData(TypedDict):
    name: str
    label: str
    suited: bool


class SuitInfoData(TypedDict):
    name: str
    label: str


class ZoneInfoData(TypedDict):
    name: str
    label: str
    visibility: Visibility
    per_player: bool
    per_team: bool
    piles: bool
    holds: str | None
    shown_at_end: bool


class VariableInfoData(TypedDict):
    name: str
    label: Annotated[str | None, "Null for bookkeeping."]
    kind: str
    visibility: Visibility
    per_player: bool
    per_team: bool
    lasts: Lifetime


class ParameterInfoData(TypedDict):
    name: str
    kind: str
    zone: str | None
    shapes: list[str]
    choices: list[str]
    in_order: bool


class MoveInfoData(TypedDict):
    name: str
    label: str
    description: str
    usage: str
    timing: Literal["turn", "asked", "any time", "host"]
    on_turn: bool
    parameters: list[ParameterInfoData]


class RulesData(TypedDict):
    """All that a host needs to know of a game with its house rules and options."""

    name: str
    about: str
    players: Annotated[list[int], "The counts that it allows."]
    house_rules: Annotated[list[HouseRuleData], "Those in force."]
    target: int | None
    match_ends: bool
    team_size: int
    scored: bool
    lowest_wins: bool
    wilds_vary: bool
    points_vary: bool
    suits_matter: bool
    cards: list[CardInfoData]
    options: list[OptionData]
    ranks: list[RankInfoData]
    suits: list[SuitInfoData]
    zones: list[ZoneInfoData]
    variables: list[VariableInfoData]
    moves: list[MoveInfoData]
