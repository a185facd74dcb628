"""All that a table draws for one reader."""

from collections.abc import Sequence

from shedding.engine.game import Game
from shedding.engine.internals import (
    program_of,
    state_of,
    with_stand_ins,
    words_of,
)
from shedding.engine.view import View
from shedding.model.cards import Seat
from shedding.model.sentences import Sentence, Stock, Value
from shedding.present.data import LogLine, Scene, SceneSeat, SceneTeam
from shedding.present.layout import notes_of, order_of_play, zones_of
from shedding.present.log import Log
from shedding.present.outcome import result_of
from shedding.present.seating import team_name, teams_of
from shedding.words.voice import Voice

_TO_MOVE, _TO_ANSWER = Stock("It is {player}'s turn."), Stock("{player} {has|have} a choice to make.")


def scene_of(
    game: Game, view: View, voice: Voice, log: Log, *, is_asked: bool, can_undo: bool, open_cards: bool
) -> Scene:
    """`is_asked` says that the table is waiting for the reader."""
    zones, notes, phrases = list(zones_of(view, voice)), notes_of(view, voice), log.phrases(game)
    question, prompts = _question_and_prompts(view, is_asked)
    seats: list[SceneSeat] = [
        {
            "seat": each,
            "name": voice.capitalised(voice.word(Value("player", each))),
            "zones": [zone for zone in zones if zone["owner"] == each and not zone["team"]],
            "notes": notes.seats[each],
            "says": phrases.get(each),
            "total": view.totals[each],
            "gone": each in view.players_gone,
        }
        for each in range(game.players)
    ]
    teams: list[SceneTeam] = [
        {
            "seats": partners,
            "name": team_name(partners, view, voice),
            "zones": [zone for zone in zones if zone["owner"] == first and zone["team"]],
            "notes": notes.teams[first],
            "total": view.totals[partners[0]] if len({view.totals[each] for each in partners}) == 1 else None,
        }
        for first, partners in teams_of(view).items()
    ]
    return {
        "title": voice.say(game.rules.name),
        "round": game.round,
        "ply": game.ply,
        "you": view.seat,
        "to_move": game.to_move,
        "status": "" if game.is_over else voice.say((_TO_ANSWER if view.ask else _TO_MOVE)(player=game.to_move)),
        "question": question and voice.say(question),
        "prompts": list(map(voice.say, prompts)),
        "order": order_of_play(view, voice),
        "scored": program_of(game).game.score is not None,
        "seats": seats,
        "teams": teams,
        "shared": [zone for zone in zones if zone["owner"] is None],
        "notes": notes.seats[None],
        "says": phrases.get(None),
        "recent": _recent(log.lines(game), view.seat),
        "can_undo": can_undo,
        "result": result_of(game, view, voice, open_cards),
    }


def _recent(lines: list[LogLine], seat: Seat | None) -> list[LogLine]:
    """What has happened since the seat's last move; or that move, if nothing has."""
    own = [index for index, line in enumerate(lines) if line["seat"] == seat or seat is None]
    return (lines[own[-1] + 1 :] or lines[-1:]) if own else lines


def _question_and_prompts(view: View, is_asked: bool) -> tuple[Sentence | None, Sequence[Sentence]]:
    """The rules' own question takes the place of the prompts that they tell quietly."""
    if not is_asked:
        return None, view.prompts if view.seat is None and not view.ask else ()
    words = words_of(view.rules)
    own = words.own_question(with_stand_ins(program_of(view), state_of(view)), view.legal_moves)
    quiet = words.checked.quiet_prompts if own else ()
    return own or view.question, [each for each in view.prompts if each.id not in quiet]
