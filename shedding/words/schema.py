"""The public description of a rule set."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Protocol, TypeVar

from attrs import asdict, frozen

from shedding.ir.typed import CheckedForm, CheckedParameter
from shedding.ir.types import CARDS, Type
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import scope_of
from shedding.model.sentences import Stock
from shedding.runtime.program import Choice, MoveRule
from shedding.words.labels import Labels
from shedding.words.match import match_can_end
from shedding.words.pack import card_points, wild_cards
from shedding.words.speaking import GameWords
from shedding.words.voice import Voice

_DECLINING = Stock("Do nothing, and let play go on.")


@frozen
class ZoneInfo:
    name: str
    label: str
    visibility: str
    per_player: bool
    piles: bool
    holds: str | None
    shown_at_end: bool
    per_team: bool


@frozen
class ParameterInfo:
    name: str
    kind: str
    zone: str | None
    shapes: tuple[str, ...]
    choices: tuple[str, ...]
    in_order: bool


@frozen
class MoveInfo:
    name: str
    label: str
    description: str
    usage: str
    on_turn: bool
    parameters: tuple[ParameterInfo, ...]
    timing: str


@frozen
class VariableInfo:
    name: str
    label: str | None
    kind: str
    visibility: str
    per_player: bool
    lasts: str
    per_team: bool


@frozen
class RankInfo:
    name: str
    label: str
    suited: bool


@frozen
class SuitInfo:
    name: str
    label: str


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


_Info = TypeVar("_Info", bound=_HasName)


def _by_name(items: Iterable[_Info]) -> Mapping[str, _Info]:
    return MappingProxyType({each.name: each for each in items})


class Schema:
    def __init__(self, words: GameWords) -> None:
        self._words, self.labels = words, Labels(words)
        game, label = words.program.game, self.labels.of
        deck, shapes = game.deck, words.program.names.words("shape")
        self.zones = _by_name(
            ZoneInfo(
                zone.name,
                label("zone", zone.name),
                zone.visibility,
                (zone.per_player or zone.owners is not None) and not zone.per_team,
                zone.piles,
                shapes[zone.holds.index] if zone.holds else None,
                zone in words.checked.shown_zones,
                zone.per_team,
            )
            for zone in game.zones
        )
        self.moves = _by_name(map(self._move, (*words.program.move_rules.values(), *words.program.signals)))
        self.variables = _by_name(
            VariableInfo(
                each.name,
                self.labels.own.get(("var", each.name)),
                _kind(each.type),
                each.visibility,
                each.per_player,
                each.lasts,
                each.per_team,
            )
            for each in game.variables
        )
        self.ranks = _by_name(
            RankInfo(rank, label("rank", rank), bool(deck.suits) and at in deck.ordinary_ranks)
            for at, rank in enumerate(deck.ranks)
        )
        self.suits = _by_name(SuitInfo(suit, label("suit", suit)) for suit in deck.suits)

    def _move(self, rule: MoveRule) -> MoveInfo:
        description = rule.checked.description if rule.checked else _DECLINING.template
        chosen = [each for each in rule.checked.parameters if each.source] if rule.checked else []
        parameters = tuple(map(self._parameter, rule.choices, chosen))
        return MoveInfo(
            rule.name,
            self.labels.of("move", rule.name),
            description,
            rule.usage,
            rule in self._words.program.turn.rules,
            parameters,
            rule.checked.timing if rule.checked else "asked",
        )

    def _parameter(self, choice: Choice, parameter: CheckedParameter) -> ParameterInfo:
        kind = parameter.local.type
        names = self._words.program.names.words("shape")
        shapes = tuple(names[leaf] for leaf in sorted(choice.shape.leaves)) if choice.shape else ()
        zone = choice.zone.name if choice.zone else kind.words[0] if kind.kind == "pile" else None
        in_order = parameter.shape is not None and _has_an_order(parameter.shape.form)
        return ParameterInfo(choice.name, _kind(kind), zone, shapes, () if choice.zone else choice.words, in_order)

    def to_dict(self) -> dict[str, Any]:
        program, voice = self._words.program, Voice(self.labels)
        game, deck = program.game, program.game.deck
        (wild, wilds_vary), (points, points_vary) = wild_cards(self._words), card_points(self._words)
        cards = [
            {"name": deck.texts[card], "label": voice.card(deck.texts[card]), **asdict(deck.faces[card])}
            | {"copies": deck.pack.count(card), "wild": card in wild, "points": points[card]}
            for card in dict.fromkeys(deck.pack)
        ]
        house_rules = {scope_of(file): split_header(file)[0].title for file in self._words.linked.house_rules}
        described: dict[str, Mapping[str, Any]] = {"options": game.options}
        described |= {name: getattr(self, name) for name in ("ranks", "suits", "zones", "variables", "moves")}
        return {
            "name": game.title,
            "about": game.about,
            "players": list(game.players),
            "house_rules": [{"name": name, "about": about} for name, about in house_rules.items()],
            "target": game.target,
            "match_ends": match_can_end(game),
            "team_size": game.team_size,
            "wilds_vary": wilds_vary,
            "points_vary": points_vary,
            "scored": game.score is not None,
            "lowest_wins": game.lowest_wins,
            "suits_matter": not program.any_suits,
            "cards": cards,
            **{
                name: [asdict(each, value_serializer=_listed) for each in some.values()]
                for name, some in described.items()
            },
        }


def _has_an_order(form: CheckedForm) -> bool:
    return form.in_order or any(map(_has_an_order, form.members))


def _kind(kind: Type) -> str:
    if kind.item:
        return "cards" if kind == CARDS else f"list of {_kind(kind.item)}"
    return "word" if kind.kind == "choice" else kind.kind


def _listed(_owner: object, _field: object, value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
