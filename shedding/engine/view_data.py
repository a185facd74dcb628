"""A view as JSON data."""

from typing import Any

from shedding.engine.base_view import BaseView
from shedding.engine.clues import Clue
from shedding.engine.flow_data import flow_data
from shedding.engine.knowledge import Knowledge
from shedding.engine.sightings import Sighting
from shedding.engine.values import variables_seen
from shedding.model.cards import NONE, Cards
from shedding.runtime import state as slots
from shedding.runtime.program import Program

FORMAT = 1
Data = dict[str, Any]
_WORDS = ("question", "default_move", "sentences")
# Stored data may lack these.
_LATER = (
    *("standings", "match_over", "match_winners", "shown"),
    *("teams", "players_gone", "any_time_moves", "results"),
)


def to_data(view: BaseView) -> Data:
    data = table_data(view)
    add_own_data(data, view)
    add_question(data, view)
    data["results"] = results_data(view)
    return data


def disagreement(view: BaseView, data: Data) -> str | None:
    """A key in which the data differs from the view. Words are left out, since a release may better them."""
    expected = table_data(view) | {"results": results_data(view)}
    add_own_data(expected, view)
    wanted = (key for key in expected if key not in _WORDS and (key in data or key not in _LATER))
    return next((key for key in wanted if key not in data or data[key] != expected[key]), None)


def table_data(view: BaseView) -> Data:
    """The table as the view has it. The keys that need a seat, and `results`, only hold their places in the order."""
    program, state, prompts, shown = view._program, view._state, view.prompts, view._sighting.shown
    result, ask, texts = state[slots.RESULT], view.ask, program.game.deck.seen_texts
    players_out, standings, match_over, match_winners, teams, players_gone = _standing(view)
    return {
        "format": FORMAT,
        "game": str(program.game.title),
        "move_limit": view._backdrop.move_limit,
        "seat": None,
        "players": len(state[slots.SEATS]),
        "round": state[slots.ROUND],
        "ply": view._ply,
        "to_move": view.to_move,
        "legal_moves": [],
        "prompts": [*map(str, prompts)],
        "zones": {key: texts(cards) for key, cards in program.places.contents(state).items()},
        "variables": variables_seen(program, state, view._seat, list),
        "players_out": [*players_out],
        "totals": [*state[slots.TOTALS]],
        "readings": _readings_data(view) if program.places.holding else {},
        "ask": ask and {"seat": ask.seat, "moves": [*ask.moves], "may_decline": ask.may_decline},
        "result": result and result.to_dict(),
        "known": None,
        "flow": flow_data(program, state),
        "standings": [*standings],
        "match_over": match_over,
        "match_winners": [*match_winners],
        "shown": {key: texts(cards) for key, cards in shown.items()} if shown else {},
        "teams": [*map(list, teams)],
        "players_gone": [*players_gone],
        "any_time_moves": [],
        "results": None,
        "question": None,
        "default_move": None,
        "sentences": {"question": None, "prompts": [each.to_dict() for each in prompts]},
    }


def add_own_sights(data: Data, view: BaseView) -> None:
    """To a spectator's `table_data`. Like those below, it replaces members and changes none, as they may be shared."""
    program, state, seat = view._program, view._state, view._seat
    if seat is not None:
        data["zones"] = zones = data["zones"].copy()
        for key, slot in program.places.own_zones[seat]:
            zones[key] = program.game.deck.seen_texts(state[slot])
        if own := variables_seen(program, state, seat, list, True):
            data["variables"] = data["variables"] | own


def add_own_data(data: Data, view: BaseView) -> None:
    program, state, seat, seen = view._program, view._state, view._seat, view._sighting
    data["seat"] = None if seat is None else int(seat)
    data["known"] = _known_data(program, program.places.contents(state), seen.knowledge(program))
    if view._legal != ():
        data["legal_moves"] = [*map(str, view.legal_moves)]
    if program.any_time:
        data["any_time_moves"] = [*map(str, view.any_time_moves)]
    if state[slots.ASKS] and state[slots.ASKS][0].held:
        data["flow"] = flow_data(program, state)
    if clues := seen.clues(program, seat):
        data["known"]["clues"] = [_clue_data(view, data, clue) for clue in clues]


def add_question(data: Data, view: BaseView) -> None:
    if data["legal_moves"] and (question := view.question) is not None:
        data["question"], data["default_move"] = str(question), str(view.default_move)
        data["sentences"] = data["sentences"] | {"question": question.to_dict()}


def results_data(view: BaseView) -> list[Data]:
    return [each.to_dict() for each in view.results] if view._backdrop.earlier or view._state[slots.RESULT] else []


def _standing(view: BaseView) -> tuple[Any, ...]:
    """How the match stands. That is public and seldom changes, so the latest answer is kept."""
    state = view._state
    facts = state[: slots.NEXT], state[slots.GONE], state[slots.TOTALS], state[slots.MATCH_ENDED], state[slots.RESULT]
    kept: list[tuple[object, tuple[Any, ...]]] = view._program.once[_latest_standing]
    known, found = kept[0]
    if known != facts:
        found = view.players_out, view.standings, view.match_over, view.match_winners, view.teams, view.players_gone
        kept[0] = facts, found
    return found


def _latest_standing(_: Program) -> list[tuple[object, tuple[Any, ...]]]:
    return [(None, ())]


def _readings_data(view: BaseView) -> Data:
    return {
        key: {"shape": each.shape, "rank": each.rank, "faces": [*map(str, each.faces)]}
        for key, each in view.readings.items()
    }


def _clue_data(view: BaseView, now: Data, clue: Clue) -> Data:
    """`before` has only what differs from the view's own data."""
    program, texts = view._program, view._program.game.deck.seen_texts
    before: Data = {"variables": _differing(now["variables"], variables_seen(program, clue.before, view.seat, list))}
    if clue.move is not None:
        then = BaseView(program, view.seat, Sighting(None, [], clue.before), 0, view._backdrop)
        zones = {key: texts(cards) for key, cards in program.places.contents(clue.before).items()}
        before |= {
            "to_move": then.to_move,
            "zones": changes(now, {"zones": zones}).get("zones", {}),
            "readings": _differing(now["readings"], _readings_data(then)),
            "flow": _differing(now["flow"], flow_data(program, clue.before)),
        }
    transfers = [[each.source, each.target, texts(each.cards), each.under] for each in clue.transfers]
    return clue._asdict() | {"before": before, "transfers": transfers}


def _differing(before: Data, after: Data) -> Data:
    try:  # The keys are nearly always the same, and each seat's events come here at every move.
        return {key: value for key, value in after.items() if before[key] != value}
    except KeyError:
        return {key: value for key, value in after.items() if key not in before or before[key] != value}


def changes(before: Data, after: Data) -> Data:
    """The members that differ. Under `zones`, only the zones that differ, with None for a pile that has gone."""
    changed = _differing(before, after)
    if "zones" in changed:
        old, new = before.get("zones", {}), after["zones"]
        changed["zones"] = {} if old.keys() <= new.keys() else dict.fromkeys(key for key in old if key not in new)
        changed["zones"] |= _differing(old, new)
    return changed


def _known_data(program: Program, zones: dict[str, Cards], known: Knowledge) -> Data:
    """Only what the zones do not show: unseen cards known by position, and where the others may be."""
    texts, rest, stacks, open_keys = program.game.deck.seen_texts, known, {}, []
    for key, cards in zones.items():
        if not cards or cards[0] != NONE:  # If any card is unseen, the bottom one is.
            continue
        stack = known.stacks.get(key, ())
        if cards[-1] != NONE or stack != cards:
            placed, rest = tuple(map(max, cards, stack)), known.copy() if rest is known else rest
            rest.take(placed, key)
            if placed != cards:
                stacks[key] = texts(placed)
            if NONE not in placed:
                continue
        open_keys.append(key)
    # Cards never seen go unnamed, so that nobody who reads the data takes them for a leak.
    others, groups = rest.grouped(open_keys)
    named = [{"zones": [*keys], "cards": texts(cards)} for keys, cards in sorted(groups.items())] if groups else []
    return {"stacks": stacks, "cards": named, "others": [*others]}
