"""Every public call returns or raises one of our errors, and what it stores can be read again."""

import json
import pickle
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import shedding
from shedding import Game, IllegalMove, Move, Rules, RulesError, SheddingError, View
from shedding.engine.internals import as_recorded
from shedding.present.messages import template
from tests.generated.hosts import interruption, some_variables
from tests.generated.watching import check_knowledge, check_view_without_history

MOVES = 16  # in a round
ROUNDS = 2
_FRAGILE = ("flow", "variables", "rounds", "shuffles")


@contextmanager
def _may_fault() -> Iterator[None]:
    """A rule may fail wherever it is run, as by dividing by zero."""
    with suppress(RulesError):
        yield


def _try_wrong_moves(game: Game, chance: random.Random) -> None:
    words = [*str(chance.choice(game.legal_moves())).split(), str(chance.choice(game.rules.deck)), "1", "decline"]
    text = " ".join([words[0], *chance.sample(words[1:], chance.randrange(3))])
    with _may_fault():
        refusal = game.why_not(text)
        try:
            game.copy().play(text)
        except IllegalMove as error:
            assert error.refusal == refusal, f"`{text}` is refused, but `why_not` gives {refusal}."
        else:
            assert refusal is None, f"`{text}` is played, but `why_not` gives {refusal}."


def _places(data: Any) -> Iterator[tuple[Any, Any]]:
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _places(data[key])


def _try_damaged(read: Callable[[Any], object], data: dict[str, Any], chance: random.Random) -> None:
    """With one value changed, stored data is refused with one of our errors or else can be used."""
    damaged = json.loads(json.dumps(data))
    holder, key = chance.choice([*_places({name: damaged[name] for name in _FRAGILE if name in damaged})])
    old = holder[key]
    changes = [None, 0, 1, 2, -1, 7, True, "", "host: leave 0", [], [0], [None], {}]
    holder[key] = chance.choice([old[1:], old[::-1], old + old[:1]] if old and isinstance(old, list) else changes)
    with suppress(SheddingError):
        read(damaged)


def _use(view: View, chance: random.Random) -> None:
    view.to_dict()
    sample = view.sample(0)
    for _ in range(3):
        if not sample.is_over:
            sample.play(chance.choice(sample.legal_moves()))
    sample.view(view.seat).to_dict()


def _check_known(game: Game, known: dict[str, Any]) -> None:
    truth = {key: list(map(str, cards)) for key, cards in game.zones().items()}
    for key, cards in known["stacks"].items():
        assert all(card in (None, real) for card, real in zip(cards, truth[key], strict=True)), f"{key} is not {cards}."
    for group in known["cards"]:
        assert Counter(group["cards"]) <= Counter(card for key in group["zones"] for card in truth[key]), group


def _try_view(game: Game, seat: int | None, chance: random.Random) -> None:
    view = game.view(seat)
    _try_table(game, seat, random.Random(game.ply))
    with _may_fault():
        data = json.loads(json.dumps(view.to_dict()))
        json.dumps([event.to_dict() for event in game.events(seat)[-3:]])
        assert View.from_dict(game.rules, data).to_dict() == data
        _check_known(game, data["known"])
        check_knowledge(game, seat)
        check_view_without_history(game, seat)
        for move in view.legal_moves[:3]:
            assert view.parse_move(str(move)) == move
        for move in view.any_time_moves[:3]:
            assert str(view.parse_move(str(move))) == str(move)
            assert game.why_not(move, seat) is None, f"Seat {seat} is offered `{move}`, which is refused."
        assert pickle.loads(pickle.dumps(view)) == view
        _try_damaged(lambda damaged: _use(View.from_dict(game.rules, damaged), chance), data, chance)
        try:
            sample = view.sample(chance.randrange(100))
        except SheddingError as error:
            # The seat that is to move may need cards that few samples give it.
            assert isinstance(error, RulesError) or game.to_move != seat, f"No sample is found: {error}"
        else:
            assert sample.view(seat).zones == view.zones, "A sample shows other cards."
            if not sample.is_over:
                assert pickle.loads(pickle.dumps(sample)).view(seat) == sample.view(seat)
                sample.play(chance.choice(sample.legal_moves()))


def _try_table(game: Game, seat: int | None, chance: random.Random) -> None:
    table = shedding.Table(game.copy(), skip_declines=False)
    with _may_fault():
        json.dumps([table.scene(seat), table.log(seat)])
        if seat is not None and seat == game.to_move:
            move = chance.choice(game.legal_moves())
            offers = table.offers(seat, move.cards)
            assert str(move) in [each["text"] for each in offers["moves"] + offers["plain"]], (
                f"`{move}` is not offered."
            )


def _standing(game: Game) -> object:
    moves = list(map(str, game.legal_moves())), list(map(str, game.history))
    return game.zones(), game.results, game.totals, game.players_gone, game.teams, game.to_move, game.ply, moves


def _try_saving(game: Game) -> None:
    for restored in (shedding.restore(game.save()), pickle.loads(pickle.dumps(game))):
        assert _standing(restored) == _standing(game), "A save or a pickle opens as another game."
        assert restored.save() == game.save(), "A game that was opened is saved differently."


def _interrupt(game: Game, step: Move) -> None:
    """By the call that a host would use."""
    who, _, text = str(step).partition(": ")
    refusal, before = game.why_not(step), _standing(game)
    try:
        if who != "host":
            game.play(text, seat=int(who.split()[1]))
        elif text.startswith("leave "):
            game.leave(int(text.split()[1]))
        else:
            game.signal(text)
    except IllegalMove as error:
        assert (error.refusal, _standing(game)) == (refusal, before), f"`{step}` is refused as {error.refusal}."
    else:
        assert refusal is None, f"`{step}` is made, but `why_not` gives {refusal}."
        undone = game.copy()
        undone.undo()
        assert _standing(undone) == before, f"`{step}` is not undone."


def _check_departures(game: Game) -> None:
    assert game.to_move not in game.players_gone, "A player who has gone is to move."
    assert Counter(card for cards in game.zones().values() for card in cards) == Counter(game.rules.deck)


def _first_round(rules: Rules, players: int, seed: int, limit: int, chance: random.Random) -> Game:
    variables = some_variables(rules, players, chance) if chance.random() < 0.25 else None
    stacked = chance.sample(rules.deck, 3) if chance.random() < 0.25 else None
    return rules.new_game(players, seed, limit, variables=variables, stacked=stacked)


def _next_round(game: Game, rules: Rules | None, chance: random.Random) -> Game:
    rules = rules if rules and game.players in rules.players else game.rules
    variables = some_variables(rules, game.players, chance) if chance.random() < 0.25 else None
    try:
        return game.next_round(rules=rules, variables=variables)
    except SheddingError as error:
        if rules is game.rules or not ("cannot keep" in str(error) or "are left" in str(error)):
            raise
        return game.next_round()


def check_calls(rules: Rules, players: int, seed: int, brief: bool = False, later: Rules | None = None) -> int:
    """Returns the number of moves that were played. `brief` halves the rounds' length.

    The second round is played under `later`, if those rules are for this many players.
    """
    chance, played, game, limit = random.Random(seed), 0, None, MOVES // 2 if brief else MOVES
    with _may_fault():
        rules.rulebook()
    json.dumps([rules.to_dict(), template(rules)])
    with _may_fault():
        for _ in range(ROUNDS):
            game = _next_round(game, later, chance) if game else _first_round(rules, players, seed, limit, chance)
            while not game.is_over:
                _check_departures(game)
                _try_wrong_moves(game, chance)
                if chance.random() < 0.25:
                    _try_view(game, chance.choice([game.to_move, chance.randrange(players), None]), chance)
                if step := interruption(game, chance):
                    _interrupt(game, step)
                    if chance.random() < 0.4:
                        _try_view(game, chance.randrange(players), chance)
                    continue
                move = chance.choice(game.legal_moves())
                game.play(chance.choice([move, str(move)]))
                played += 1
            if chance.random() < 0.15:
                _interrupt(game, as_recorded(f"host: leave {chance.randrange(players)}"))
            _try_view(game, chance.randrange(players), chance)
            if game.match_over:
                break
    if game:
        _try_saving(game)
        _try_damaged(lambda damaged: shedding.restore(json.dumps(damaged)), json.loads(game.save()), chance)
        if not game.is_over:
            with _may_fault():
                game.forfeit(chance.choice([seat for seat in range(players) if seat not in game.players_gone]))
                _try_saving(game)
    return played
