"""Opening a save by playing its moves again."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import starmap, zip_longest
from operator import eq
from typing import Any, NamedTuple

from attrs import evolve

from shedding.engine.budgets import STEPS_PER_CARD, STEPS_PER_CHANGE, Allowance, Budget
from shedding.engine.bundled_texts import is_bundled
from shedding.engine.documents import Damaged, items, member, optional, parsed, texts_by_name, typed
from shedding.engine.host_steps import as_recorded
from shedding.engine.loading import Recipe
from shedding.engine.objects import Game, Rules, shared_rules
from shedding.engine.positions import Position, Presets, presets
from shedding.engine.record_reading import save_data, starts_with_a_record
from shedding.engine.rounds import Setup
from shedding.engine.saves import FORMAT, bulk, contents_by_name, digest, limit_passed
from shedding.model import limits
from shedding.model.errors import RulesError, SaveError, SheddingError
from shedding.model.old_behaviours import FORMAT_1, OldBehaviours
from shedding.model.text import quoted


class _RoundToReplay(NamedTuple):
    moves: list[str] | str  # or a line each
    forfeit: int | None
    digest: str | None
    left: list[int]
    variables: Presets
    rules: Rules
    budget: Budget


class Replay:
    """A save of today's format, ready to be stepped through. Get one from `replay`."""

    rules: Rules
    players: int
    note: str | None

    def __init__(self, data: dict[str, Any], max_steps: int | None, from_records: bool = False) -> None:
        self._budget = Budget(max_steps)
        try:
            self.note = optional(data, "note", str)
            listed = items(data, "rounds", dict)
            if not listed:
                raise Damaged("`rounds` is empty")
            self.rules = shared_rules(Recipe.from_dict(data))
            allowance = Allowance(None) if max_steps is None else self._budget
            # How many rounds must have a digest. Records get one with the next deal, and counterexamples have none.
            digests = 0 if self.note is not None else len(listed) - 1 if from_records else len(listed)
            self._rounds: list[_RoundToReplay] = []
            for number, (rules, is_ours) in enumerate(self._rules_by_round(listed)):
                budget = allowance if is_ours and number < limits.BUNDLED_ROUNDS else self._budget
                self._rounds.append(_round(listed[number], f"rounds[{number}].", number < digests, rules, budget))
            self._setup = _setup(self.rules, data, self._budget)
            self.players = self._setup.players
        except Damaged as error:
            raise _damaged(error) from None
        except RecursionError:
            raise _damaged(Damaged("it is nested too deeply")) from None
        except SaveError:
            raise
        except SheddingError as error:
            raise SaveError(f"This save cannot be opened: {error}") from error

    def _rules_by_round(self, listed: list[dict[str, Any]]) -> Iterator[tuple[Rules, bool]]:
        """With whether they are bundled. A match may go back and forth between a few, so each is loaded once."""
        current, loaded = (self.rules, is_bundled(self.rules._recipe)), dict[str, tuple[Rules, bool]]()
        for number, each in enumerate(listed):
            if number and "rules" in each:
                data = member(each, "rules", dict, f"rounds[{number}].")
                if (key := repr(data)) not in loaded:
                    recipe = Recipe.from_dict(data)
                    self._budget.spend(STEPS_PER_CHANGE)
                    loaded[key] = shared_rules(recipe), is_bundled(recipe)
                current = loaded[key]
            yield current

    def steps(self) -> Iterator[Game]:
        """The game at the start of each round and after each move. It is one object for a whole round."""
        game = None
        for number, saved in enumerate(self._rounds, 1):
            game = yield from self._round_steps(number, saved, game)
            if saved.digest not in (None, digest(game._program, game._state, game.ply)):
                raise SaveError(f"This save does not replay: round {number} does not come out as it was recorded.")

    def _round_steps(self, number: int, saved: _RoundToReplay, previous: Game | None) -> Generator[Game, None, Game]:
        moves, forfeit, _, left, variables, rules, budget = saved
        where, index, move = f"the start of round {number}", 0, ""
        try:
            if previous:
                start = previous._opening_under(rules, variables)
            else:
                start = rules._first_opening(self._setup, variables)
            game = Game(rules, self._setup, start._replace(state=budget.watched(start.state)))
            yield _paid(game, budget)
            where = ""
            for move in moves if isinstance(moves, list) else moves.split("\n"):
                index += 1
                game.play(as_recorded(move))
                yield _paid(game, budget)
            if forfeit is not None:
                where = f"the forfeit in round {number}"
                game.forfeit(forfeit)
                yield game
            for seat in left:
                where = f"the end of round {number}"
                game.leave(seat)
                yield game
        except SaveError:
            raise
        except SheddingError as error:
            where = where or f"move {index} of round {number}, {quoted(move)}"
            if isinstance(error, RulesError):
                raise SaveError(f"The saved rules fail at {where}: {error}") from error
            raise SaveError(f"This save does not replay. At {where}: {error}") from None
        return game


def _paid(game: Game, budget: Budget) -> Game:
    if not game.is_over:
        budget.note_step(game._state)
    return game


def _round(data: dict[str, Any], inside: str, has_digest: bool, rules: Rules, budget: Budget) -> _RoundToReplay:
    moves = (data["moves"] or []) if type(data.get("moves")) is str else items(data, "moves", str, inside)
    budget.admit(rules._program, len(moves) if isinstance(moves, list) else moves.count("\n") + 1)
    return _RoundToReplay(
        moves,
        optional(data, "forfeit", int, inside),
        (member if has_digest else optional)(data, "digest", str, inside),
        items(data, "left", int, inside) if "left" in data else [],
        presets(member(data, "variables", dict, inside) if "variables" in data else None),
        rules,
        budget,
    )


def replay(text: str | bytes | Iterable[str | bytes], max_steps: int | None = None) -> Replay:
    """A save or records, to step through. Raises SaveError like `restore`."""
    if not isinstance(text, str | bytes):
        if isinstance(text, Mapping | bytearray | memoryview) or not isinstance(text, Iterable):
            raise SaveError(f"A save is text, not {type(text).__name__}. Records are a series of texts.")
        return Replay(save_data(text, max_steps), max_steps, from_records=True)
    if limit := limit_passed(text):
        raise SaveError(f"This save is larger than {limit}, which is the limit.")
    try:
        data = parsed(text)
        version = member(typed(data, dict, "it"), "format", int)
    except Damaged as error:
        if starts_with_a_record(text):
            raise SaveError("This text holds records. Give them one by one, as `splitlines()` does.") from None
        raise _damaged(error) from None
    if len(text) > limits.SAVE_BYTES and len(text) - bulk(data) > limits.SAVE_BYTES:
        raise SaveError("Apart from its moves and rule files, this save is larger than 16 MiB, which is the limit.")
    if version not in (1, FORMAT):
        raise SaveError(f"This save has format {quoted(version)}, but this release reads formats 1 to {FORMAT}.")
    return Replay(_migrated(data, max_steps) if version == 1 else data, max_steps)


def _migrated(data: dict[str, Any], max_steps: int | None) -> dict[str, Any]:
    """A format-1 save, with only those old behaviours that it needs to replay as it was played."""

    def keeping(old: OldBehaviours) -> dict[str, Any]:
        return data | {"old_behaviours": sorted(map(str, old))}

    def course(old: OldBehaviours) -> Iterator[object]:
        try:
            for game in Replay(keeping(old), max_steps).steps():
                yield game.to_move, game.result, contents_by_name(game._program, game._state)
        except SaveError as error:
            yield str(error)

    def as_played(old: OldBehaviours) -> bool:
        return all(starmap(eq, zip_longest(course(old), course(FORMAT_1))))

    kept: OldBehaviours = frozenset()
    if not as_played(kept):
        kept = FORMAT_1
        for behaviour in sorted(FORMAT_1):
            if as_played(kept - {behaviour}):
                kept -= {behaviour}
    return keeping(kept)


def _damaged(error: Damaged) -> SaveError:
    return SaveError(f"This save is damaged: {error}.")


def _setup(rules: Rules, data: dict[str, Any], budget: Budget) -> Setup:
    position = None
    if (start := optional(data, "position", dict)) is not None:
        zones, variables = texts_by_name(start, "zones", "position."), member(start, "variables", dict, "position.")
        to_move, rest = member(start, "to_move", int, "position."), optional(start, "rest", str, "position.")
        position = Position.of(zones, to_move, rest, variables)
    setup = rules._setup(
        member(data, "players", int), member(data, "seed", str), optional(data, "move_limit", int), position
    )
    deck = rules._program.game.deck
    script = member(data, "shuffles", list)
    rolls = tuple(each for each in script if type(each) is int)
    texts = items({"shuffles": [each for each in script if type(each) is not int]}, "shuffles", str)
    budget.spend(len(texts) * STEPS_PER_CARD * limits.DECK)
    shuffles = [[deck.find_face(word) for word in text.split(maxsplit=limits.DECK)] for text in texts]
    if any(None in cards for cards in shuffles):
        raise Damaged("`shuffles` names a card that the deck lacks")
    return evolve(setup, shuffles=(*(tuple(card or 0 for card in cards) for cards in shuffles), *rolls))


def restore(text: str | bytes | Iterable[str | bytes], max_steps: int | None = None) -> Game:
    """The game in a save or in records. Raises SaveError if they are damaged, or take too many steps to replay."""
    for game in replay(text, max_steps).steps():  # noqa: B007
        pass
    game._map_states(list)
    return game
