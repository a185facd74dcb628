"""A scene, and the result of a round, as rows of text."""

from collections.abc import Iterable, Sequence

from shedding import Rules
from shedding.cli.cards import Painter
from shedding.cli.terminal import Terminal
from shedding.model.text import capitalised, counted
from shedding.present.data import Scene, SceneSeat, SceneZone

_AT_A_GLANCE = 4
_TOP_CARDS = 6  # How much of a long shared stack is shown, unless all of it is asked for.


def show_heading(terminal: Terminal, rules: Rules, players: int) -> None:
    terminal.say(f"{rules.name}, for {counted(players, 'player')}", style="bold")


def show_table(terminal: Terminal, paint: Painter, scene: Scene, whole: bool = False) -> None:
    """The other seats, then what is shared, then the reader's own cards."""
    rows = []
    for seat in (each for each in scene["seats"] if each["seat"] != scene["you"]):
        rows += [(seat["name"], _held(seat)), *_indented(zone for zone in seat["zones"] if zone["pile"] is not None)]
    for team in sorted(scene["teams"], key=lambda team: scene["you"] in team["seats"]):
        has_total = scene["scored"] and scene["round"] > 1 and team["total"] is not None and not scene["result"]
        notes = team["notes"] + ([f"total {team['total']}"] if has_total else [])
        zones = _indented(zone for zone in team["zones"] if zone["cards"])
        rows += [(team["name"], "; ".join(notes)), *zones] if notes or zones else []
    rows += [(capitalised(zone["label"]), zone["text"] if whole else _top(zone)) for zone in scene["shared"]]
    rows += [("Status", "; ".join(scene["notes"]))] if scene["notes"] else []
    if scene["you"] is not None:
        own = scene["seats"][scene["you"]]
        rows += [("You", "; ".join(own["notes"]))] if own["notes"] else []
        rows += [(f"Your {zone['label']}", zone["text"]) for zone in _own_zones(own)]
    terminal.rows((label, paint(text)) for label, text in rows)
    if scene["order"]:
        terminal.say(scene["order"] if terminal.can_show("→") else scene["order"].replace("→", "->"), style="dim")


def _indented(zones: Iterable[SceneZone]) -> list[tuple[str, str]]:
    return [(f"  {capitalised(zone['label'])}", zone["text"] + _count(zone)) for zone in zones]


def _count(zone: SceneZone) -> str:
    return f"  ({len(zone['cards'])} cards)" if len(zone["cards"]) > _AT_A_GLANCE and all(zone["cards"]) else ""


def _own_zones(seat: SceneSeat) -> list[SceneZone]:
    """Piles come first, so that the hand stays beside the question."""
    in_use = [zone for zone in seat["zones"] if zone["cards"]]
    return sorted(in_use, key=lambda zone: zone["pile"] is None) or seat["zones"][:1]


def _held(seat: SceneSeat) -> str:
    zones = [zone for zone in seat["zones"] if zone["pile"] is None]
    texts = (f"{zone['label']}: {zone['text']}" if zones[1:] else zone["text"] for zone in zones if zone["cards"])
    return ("; ".join(texts) or "no cards") + _aside(seat["notes"])


def _top(zone: SceneZone) -> str:
    seen = [card for card in zone["cards"] if card]
    if (
        zone["shaped"]
        or zone["selectable"]
        or zone["pile"] is not None
        or not _TOP_CARDS < len(seen) == len(zone["cards"])
    ):
        return zone["text"]
    gap = " " if all(card["label"] == card["name"] for card in seen) else ", "
    return f"... {gap.join(card['label'] for card in seen[-_TOP_CARDS:])}  ({len(seen)} cards)"


def _aside(notes: Sequence[str]) -> str:
    return f"  ({'; '.join(notes)})" if notes else ""


def show_result(terminal: Terminal, paint: Painter, scene: Scene) -> None:
    result, rows = scene["result"], []
    assert result is not None
    for row in result["rows"]:
        seat = scene["seats"][row["seat"]]
        score = [f"score {row['score']}"] if scene["scored"] else []
        total = [f"total {seat['total']}"] if scene["round"] > 1 else []
        rows.append((f"Place {row['place']}", paint(f"{seat['name']}{_aside(score + total)}  {row['account']}")))
    terminal.rows(rows)
    terminal.say(result["headline"], style="bold green")
    for note in result["notes"]:
        terminal.say(paint(note))
