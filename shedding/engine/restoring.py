"""Opening a save by playing its moves again."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap, zip_longest
from operator import eq
from typing import Any, NamedTuple, SupportsIndex

from attrs import evolve

from shedding.engine.documents import Damaged, items, member, optional, parsed, texts_by_name, typed
from shedding.engine.host_steps import as_recorded
from shedding.engine.loading import Recipe
from shedding.engine.objects import Game, Rules, shared_rules
from shedding.engine.positions import Position, Presets, presets
from shedding.engine.record_reading import save_data
from shedding.engine.rounds import Setup
from shedding.engine.saves import FORMAT, contents_by_name, digest
from shedding.model import limits
from shedding.model.errors import RulesError, SaveError, SheddingError
from shedding.model.old_behaviours import FORMAT_1, OldBehaviours
from shedding.model.text import quoted
from shedding.runtime.state import FUEL

_STEPS_PER_SLOT = 8  # every move keeps a copy of the state, so a step for each byte bounds the memory too
_STEPS_PER_CARD = 10
_STEPS_PER_CHANGE = limits.LOAD_STEPS // 10  # of the rules, between two rounds
_MOVES_PER_DEAL = 4  # setting up, dealing, forfeiting and taking the digest each pass over the whole state


class FaultInReplay(SaveError):
    """The rules failed while the save was played again, as they do in some counterexamples."""


class _Budget:
    def __init__(self, steps: int) -> None:
        self._allowed, self._used = steps, 0

    def spend(self, steps: int) -> None:
        self._used += steps
        if self._used > self._allowed:
            raise SaveError(
                f"Replaying this save takes more than {self._allowed:,} steps, which is the limit. "
                "If you trust it, raise `max_steps`, which is `--max-steps` on the command line."
            )


class _Watched(list[Any]):
    """A state that reports the steps spent on it and on its copies, which ordinary play has no time to add up."""

    budget: _Budget

    def copy(self) -> "_Watched":
        twin = _Watched(self)
        twin.budget = self.budget
        return twin

    def __setitem__(self, slot: SupportsIndex | slice, value: Any) -> None:
        if slot == FUEL and value not in (limits.PLAY_STEPS, limits.LIST_STEPS):
            self.budget.spend(max(0, self[FUEL] - value))
        super().__setitem__(slot, value)


class _RoundToReplay(NamedTuple):
    moves: list[str]
    forfeit: int | None
    digest: str | None
    left: list[int]
    variables: Presets
    rules: Any = None


class Replay:
    """A save of today's format, ready to be stepped through. Get one from `replay`."""

    def __init__(self, data: dict[str, Any], max_steps: int | None, from_records: bool = False) -> None:
        self._budget = _Budget(limits.REPLAY_STEPS if max_steps is None else max_steps)
        try:
            self.note = optional(data, "note", str)
            listed = items(data, "rounds", dict)
            digests = 0 if self.note is not None else len(listed) - from_records
            self._rounds = [self._round(each, f"rounds[{n}].", n < digests) for n, each in enumerate(listed)]
            if not self._rounds:
                raise Damaged("`rounds` is empty")
            rules = self.rules = shared_rules(Recipe.from_dict(data))
            for number, each in enumerate(listed):
                if number and "rules" in each:
                    recipe = Recipe.from_dict(member(each, "rules", dict, f"rounds[{number}]."))
                    self._budget.spend(_STEPS_PER_CHANGE)
                    rules = shared_rules(recipe)
                self._rounds[number] = self._rounds[number]._replace(rules=rules)
            self._setup = _setup(self.rules, data, self._budget)
            self.players = self._setup.players
        except Damaged as error:
            raise _damaged(error) from None
        except SaveError:
            raise
        except SheddingError as error:
            raise SaveError(f"This save cannot be opened: {error}") from error
        self._budget.spend(self._fixed_steps())

    def _fixed_steps(self) -> int:
        """What the deals and moves cost outside their loops. It is charged first, so a long save is refused at once."""
        total = 0
        for each in self._rounds:
            program = each.rules._program
            move = program.unmetered_steps + _STEPS_PER_SLOT * len(program.flow.blank)
            total += _STEPS_PER_CARD * len(program.game.deck.pack) + move * (_MOVES_PER_DEAL + len(each.moves))
        return total

    def _round(self, data: dict[str, Any], inside: str, has_digest: bool) -> _RoundToReplay:
        expected = (member if has_digest else optional)(data, "digest", str, inside)
        return _RoundToReplay(
            items(data, "moves", str, inside),
            optional(data, "forfeit", int, inside),
            expected,
            items(data, "left", int, inside) if "left" in data else [],
            presets(member(data, "variables", dict, inside) if "variables" in data else None),
        )

    def steps(self) -> Iterator[Game]:
        """The game at the start of each round and after each move. It is one object for a whole round."""
        game = None
        for number, (moves, forfeit, expected, left, variables, rules) in enumerate(self._rounds, 1):
            where = f"the start of round {number}"
            try:
                game = self._dealt(game, rules, variables)
                yield game
                for index, move in enumerate(moves, 1):
                    where = f"move {index} of round {number}, {quoted(move)}"
                    game.play(as_recorded(move))
                    yield game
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
            except RulesError as error:
                raise FaultInReplay(f"The saved rules fail at {where}: {error}") from error
            except SheddingError as error:
                raise SaveError(f"This save does not replay. At {where}: {error}") from None
            if expected not in (None, digest(game._program, game._state, game.ply)):
                raise SaveError(f"This save does not replay: round {number} does not come out as it was recorded.")

    def _dealt(self, previous: Game | None, rules: Rules, variables: Presets) -> Game:
        start = previous._opening_under(rules, variables) if previous else rules._first_opening(self._setup, variables)
        watched = _Watched(start.state)
        watched.budget = self._budget
        return Game(rules, self._setup, start._replace(state=watched))


def replay(text: str | bytes | Iterable[str | bytes], max_steps: int | None = None) -> Replay:
    """A save, to step through. Raises SaveError like `restore`."""
    if not isinstance(text, str | bytes):
        if isinstance(text, Mapping | bytearray | memoryview) or not isinstance(text, Iterable):
            raise SaveError(f"A save is text, not {type(text).__name__}. Records are a series of texts.")
        return Replay(save_data(text), max_steps, from_records=True)
    if len(text) > limits.SAVE_BYTES or len(_encoded(text)) > limits.SAVE_BYTES:
        raise SaveError("This save is larger than 16 MiB, which is the limit.")
    try:
        data = typed(parsed(text), dict, "it")
        version = member(data, "format", int)
    except Damaged as error:
        raise _damaged(error) from None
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


def _encoded(text: str | bytes) -> bytes:
    return text.encode(errors="replace") if isinstance(text, str) else text


def _setup(rules: Rules, data: dict[str, Any], budget: _Budget) -> Setup:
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
    budget.spend(len(texts) * _STEPS_PER_CARD * limits.DECK)
    shuffles = [[deck.find_face(word) for word in text.split(maxsplit=limits.DECK)] for text in texts]
    if any(None in cards for cards in shuffles):
        raise Damaged("`shuffles` names a card that the deck lacks")
    return evolve(setup, shuffles=(*(tuple(card or 0 for card in cards) for cards in shuffles), *rolls))


def restore(text: str | bytes | Iterable[str | bytes], max_steps: int | None = None) -> Game:
    """The game that `Game.save` wrote. Raises SaveError if it is damaged, or takes more than `max_steps` to replay."""
    for game in replay(text, max_steps).steps():  # noqa: B007
        pass
    game._map_states(list)
    return game
