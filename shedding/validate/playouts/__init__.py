"""Finding faults by playing. Every budget counts moves or matches, so a seed always gives the same findings."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest

from attrs import evolve

from shedding.engine.internals import checked_players, recipe_of
from shedding.engine.rules import Rules
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import RulesError
from shedding.model.options import OptionValue
from shedding.validate.playouts import coverage, endings, house_rules, samples
from shedding.validate.playouts.faults import finding, mistake
from shedding.validate.playouts.playing import Playout, play_out, seeking, series, wandering
from shedding.validate.playouts.settings import other_settings

Progress = Callable[[str, int, int], None]

_MATCHES, _MOVES = 48, 40_000  # shared among the player counts
_LEAST_MATCHES, _LEAST_MOVES = 4, 5_000  # for each count
_SETTING_LIMIT = 400
_TRAP_SEARCHES = 3
_LATER_SEEDS = 1_000  # keeps further matches apart from those already played
_OVER_DEALT = "deal-too-large"


def check_playouts(
    rules: Rules, players: Sequence[int] | None = None, seed: int = 0, progress: Progress | None = None
) -> Iterator[Diagnostic]:
    """Raises a RulesError for a player count that the game does not allow."""
    counts = sorted({checked_players(rules, each) for each in players or rules.players})
    inspection = _Inspection(rules, counts, seed)
    steps: list[Callable[[], Iterator[Diagnostic]]] = [partial(inspection.at_count, each) for each in counts]
    steps += [partial(inspection.with_setting, *setting) for setting in other_settings(rules)]
    steps += [
        inspection.lengths,
        inspection.absences,
        inspection.house_rules,
        inspection.samples,
        inspection.stragglers,
    ]
    for done, step in enumerate(steps):
        if progress:
            progress("Playing", done, len(steps))
        yield from step()
    if progress:
        progress("Playing", len(steps), len(steps))


class _Inspection:
    """Warnings wait until there are no errors, since rounds that break off make everything look rare."""

    def __init__(self, rules: Rules, counts: list[int], seed: int) -> None:
        self._rules, self._counts, self._seed = rules, counts, seed
        self._by_count: dict[int, list[Playout]] = {}
        self._varied: list[Playout] = []
        self._mistakes: set[Hashable] = set()
        self._late_faults: list[Playout] = []
        self._drags = False

    def at_count(self, players: int) -> Iterator[Diagnostic]:
        shares = len(self._counts)
        matches = series(self._rules, [players], self._seed, max(_LEAST_MOVES, _MOVES // shares))
        playouts = self._by_count[players] = list(islice(matches, max(_LEAST_MATCHES, _MATCHES // shares)))
        yield from self._errors(playouts)

    def with_setting(self, name: str, value: OptionValue) -> Iterator[Diagnostic]:
        recipe = recipe_of(self._rules).changed((), {name: value})
        try:
            errors = list(self._errors(self._vary(Rules(recipe))))
        except RulesError as error:
            first = error.diagnostics[0]
            key = (first.code, first.file, first.line, first.column)
            errors = [] if first.code == _OVER_DEALT or key in self._mistakes else [first]
            self._mistakes.update([key] if errors else [])
        setting = f"{name}={dict(recipe.settings)[name.lower()]}"
        yield from (evolve(each, message=f"With `{setting}`: {each.message}") for each in errors)

    def _vary(self, rules: Rules) -> list[Playout]:
        """Matches at the smallest and largest table. A value need not be one that every table can deal."""
        counts = [each for each in self._counts if each in rules.players]
        while counts and _over_dealt(play_out(rules, counts[-1], self._seed, seeking, 0, 1)):
            counts.pop()
        tables = [*counts[:1], *counts[-1:]]
        played = (
            play_out(rules, players, self._seed + 2 * number + offset, policy, _SETTING_LIMIT)
            for number, players in enumerate(tables)
            for offset, policy in enumerate((seeking, wandering))
        )
        playouts = [each for each in played if not _over_dealt(each)]
        self._varied += playouts
        return playouts

    def _errors(self, playouts: list[Playout]) -> Iterator[Diagnostic]:
        for playout in playouts:
            if (key := mistake(playout)) and key not in self._mistakes:
                self._mistakes.add(key)
                yield finding(playout, [each for each in self._counts if each in playout.rules.players])
        for playout in [each for each in playouts if each.unfinished][:_TRAP_SEARCHES]:
            if "endless" not in self._mistakes and (error := endings.trap(playout)):
                self._mistakes.add("endless")
                yield error

    def lengths(self) -> Iterator[Diagnostic]:
        if self._mistakes:
            return
        slow = {players: found for players, found in self._by_count.items() if any(each.unfinished for each in found)}
        for players, found in slow.items():
            ended = any(each.games[0].is_over for each in found)
            if not ended and (error := endings.never_ends(self._rules, players, self._seed)):
                self._mistakes.add("endless")
                yield error
                return
        if warning := endings.dragging(self._rules, list(slow), self._seed):
            self._drags = True
            yield warning

    def absences(self) -> Iterator[Diagnostic]:
        if self._mistakes:
            return
        yield from coverage.moves_never_legal(self._rules, self._playouts() + self._varied, self._further)
        # Rounds that drag are too dear to play by the hundred.
        for players, found in self._by_count.items() if not self._drags else ():
            if warning := coverage.seat_never_wins(self._rules, players, found, self._further):
                yield warning
                return

    def house_rules(self) -> Iterator[Diagnostic]:
        if not self._mistakes:
            yield from house_rules.idle_house_rules(self._rules, self._playouts(), self._further)
            yield from house_rules.order_dependence(self._rules, self._playouts())

    def samples(self) -> Iterator[Diagnostic]:
        if not self._mistakes:
            yield from samples.unfollowed_secrets(self._rules, self._playouts())

    def stragglers(self) -> Iterator[Diagnostic]:
        """Errors met in the matches that were played to settle a warning."""
        yield from self._errors(self._late_faults)

    def _further(self, counts: Sequence[int], moves: int, limit: int) -> Iterator[Playout]:
        for playout in series(self._rules, counts, self._seed + _LATER_SEEDS, moves, limit):
            if playout.setup.players in self._counts and mistake(playout):
                self._late_faults.append(playout)
            yield playout

    def _playouts(self) -> list[Playout]:
        """The player counts take turns, so that a budget which runs out has still covered them all."""
        return [each for row in zip_longest(*self._by_count.values()) for each in row if each]


def _over_dealt(playout: Playout) -> bool:
    return playout.fault is not None and playout.fault.code == _OVER_DEALT
