"""Every public call returns or raises one of our errors, and what it stores can be read again."""

import json
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import shedding
from shedding import Game, IllegalMove, Rules, RulesError, SheddingError, View
from shedding.present.messages import template

MOVES = 16  # in a round
ROUNDS = 2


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


def _try_view(game: Game, seat: int | None, chance: random.Random) -> None:
    view = game.view(seat)
    _try_table(game, seat, random.Random(game.ply))
    with _may_fault():
        data = json.loads(json.dumps(view.to_dict()))
        json.dumps([event.to_dict() for event in game.events(seat)[-3:]])
        assert View.from_dict(game.rules, data).to_dict() == data
        for move in view.legal_moves[:3]:
            assert view.parse_move(str(move)) == move
        try:
            sample = view.sample(chance.randrange(100))
        except SheddingError as error:
            # The seat that is to move may need cards that few samples give it.
            assert isinstance(error, RulesError) or game.to_move != seat, f"No sample is found: {error}"
        else:
            assert sample.view(seat).zones == view.zones, "A sample shows other cards."
            if not sample.is_over:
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


def _try_saving(game: Game) -> None:
    restored = shedding.restore(game.save())
    assert (restored.zones(), restored.result) == (game.zones(), game.result), "A save opens as another game."


def check_calls(rules: Rules, players: int, seed: int, brief: bool = False) -> int:
    """Returns the number of moves that were played. `brief` halves the rounds' length."""
    chance, played, game = random.Random(seed), 0, None
    with _may_fault():
        rules.rulebook()
    json.dumps([rules.to_dict(), template(rules)])
    with _may_fault():
        for _ in range(ROUNDS):
            game = game.next_round() if game else rules.new_game(players, seed, MOVES // 2 if brief else MOVES)
            while not game.is_over:
                _try_wrong_moves(game, chance)
                if chance.random() < 0.25:
                    _try_view(game, chance.choice([game.to_move, chance.randrange(players), None]), chance)
                move = chance.choice(game.legal_moves())
                game.play(chance.choice([move, str(move)]))
                played += 1
            _try_view(game, chance.randrange(players), chance)
            if game.match_over:
                break
    if game:
        _try_saving(game)
        if not game.is_over:
            with _may_fault():
                game.forfeit(chance.randrange(players))
    return played
