"""Finding faults by playing. Every budget counts moves or matches, so a seed always gives the same findings."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import cycle, islice, zip_longest

from attrs import evolve

from shedding.engine.internals import checked_players, linked_of, program_of, recipe_of
from shedding.engine.rules import Rules
from shedding.language.linking.library import is_file
from shedding.model.diagnostics import Diagnostic, Span, place_of
from shedding.model.errors import RulesError
from shedding.model.options import OptionValue
from shedding.validate.playouts import coverage, duties, endings, house_rules, misfires, oddities, samples, wording
from shedding.validate.playouts.breaches import broken_properties
from shedding.validate.playouts.faults import finding, mistake
from shedding.validate.playouts.last_cards import missed_last_cards
from shedding.validate.playouts.order import order_dependence
from shedding.validate.playouts.playing import Playout, play_out, seeking, series, wandering
from shedding.validate.playouts.settings import other_settings
from shedding.validate.progress import Progress
from shedding.validate.properties import arrivals

_MATCHES, _MOVES = 48, 40_000  # shared among the player counts
_LEAST_MATCHES, _LEAST_MOVES = 4, 5_000  # for each count
_SETTING_LIMIT = 400
_LEAVING_MATCHES = 8
_TRAP_SEARCHES = 3
_BRIEFER = 4
_SETTING_SHARE = 0.05  # of the tests of properties
_LATER_SEEDS = 1_000  # keeps further matches apart from those already played
_OVER_DEALT = "deal-too-large"
_Step = Callable[[], Iterator[Diagnostic]]


class Depth(Enum):
    FULL = auto()
    BRIEF = auto()  # fewer rounds, at the smallest and largest table, with no option changed
    GLANCE = auto()  # and then only for faults and broken properties


def check_playouts(
    rules: Rules,
    players: Sequence[int] | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    depth: Depth = Depth.FULL,
) -> Iterator[Diagnostic]:
    """Raises a RulesError for a player count that the game does not allow."""
    brief = depth is not Depth.FULL
    counts = sorted({checked_players(rules, each) for each in players or rules.players})
    inspection = _Inspection(rules, sorted({counts[0], counts[-1]}) if brief else counts, seed, brief)
    steps: list[_Step] = [partial(inspection.at_count, each) for each in inspection.counts]
    steps += [] if brief else [partial(inspection.with_setting, *setting) for setting in other_settings(rules)]
    later: list[_Step] = [] if depth is Depth.GLANCE else [inspection.departures, inspection.lengths]
    later.append(inspection.properties)
    later += [] if depth is Depth.GLANCE else [inspection.words, inspection.misfires, inspection.idleness]
    later += [] if brief else [inspection.absences, inspection.order, inspection.samples]
    steps += [*(partial(inspection.if_sound, step) for step in later), inspection.stragglers]
    for done, step in enumerate(steps):
        if progress:
            progress("Playing test rounds", done, len(steps))
        yield from step()
    if progress:
        progress("Playing test rounds", len(steps), len(steps))


class _Inspection:
    """The steps of one check, with the matches that they share."""

    def __init__(self, rules: Rules, counts: list[int], seed: int, brief: bool) -> None:
        self._rules, self.counts, self._seed = rules, counts, seed
        self._by_count: dict[int, list[Playout]] = {}
        self._others: list[tuple[str, Rules, list[Playout]]] = []  # by setting
        self._mistakes: set[Hashable] = set()
        self._late_faults: list[Playout] = []
        self._with_leaving: list[Playout] = []
        self._drags, self._brief = False, brief
        self._broken: set[Span] = set()

    def if_sound(self, step: _Step) -> Iterator[Diagnostic]:
        """Warnings wait until there are no errors, since rounds that break off make everything look rare."""
        if not self._mistakes:
            yield from step()

    def at_count(self, players: int) -> Iterator[Diagnostic]:
        shares = len(self.counts) * (_BRIEFER if self._brief else 1)
        moves = _MOVES // shares if self._brief else max(_LEAST_MOVES, _MOVES // shares)
        matches = series(self._rules, [players], self._seed, moves)
        playouts = self._by_count[players] = list(islice(matches, max(_LEAST_MATCHES, _MATCHES // shares)))
        yield from self._errors(playouts)

    def with_setting(self, name: str, value: OptionValue) -> Iterator[Diagnostic]:
        recipe = recipe_of(self._rules).changed((), {name: value})
        setting = f"{name}={dict(recipe.settings)[name.lower()]}"
        try:
            rules = Rules(recipe)
            playouts = self._vary(rules)
            errors = list(self._errors(playouts))
            self._others.append((setting, rules, playouts))
        except RulesError as error:
            first = error.diagnostics[0]
            key = place_of(first)
            errors = [] if first.code == _OVER_DEALT or key in self._mistakes else [first]
            self._mistakes.update([key] if errors else [])
        yield from _under(setting, errors)

    def _vary(self, rules: Rules) -> list[Playout]:
        """Matches at the smallest and largest table. A value need not be one that every table can deal."""
        counts = [each for each in self.counts if each in rules.players]
        while counts and _over_dealt(play_out(rules, counts[-1], self._seed, seeking, 0, 1)):
            counts.pop()
        tables = [*counts[:1], *counts[-1:]]
        played = (
            play_out(rules, players, self._seed + 2 * number + offset, policy, _SETTING_LIMIT)
            for number, players in enumerate(tables)
            for offset, policy in enumerate((seeking, wandering))
        )
        return [each for each in played if not _over_dealt(each)]

    def _errors(self, playouts: list[Playout]) -> Iterator[Diagnostic]:
        for playout in playouts:
            if (key := mistake(playout)) and key not in self._mistakes:
                self._mistakes.add(key)
                yield finding(playout, [each for each in self.counts if each in playout.rules.players])
        for playout in [each for each in playouts if each.unfinished][:_TRAP_SEARCHES]:
            if "endless" not in self._mistakes and (error := endings.trap(playout)):
                self._mistakes.add("endless")
                yield error

    def departures(self) -> Iterator[Diagnostic]:
        """Only an author who provides for a player's leaving is held to it, and then only to having no fault."""
        own = linked_of(self._rules).own_files
        authors = [file for file in own if is_file(file.key)] or own
        triggers = program_of(self._rules).game.triggers.get("player leaves", ())
        if any(each.span.source in authors for each in triggers):
            self._with_leaving = [
                play_out(self._rules, players, self._seed + number, seeking, _SETTING_LIMIT, with_leaving=True)
                for number, players in enumerate(islice(cycle(self.counts[::-1]), _LEAVING_MATCHES))
            ]
            yield from self._errors(self._with_leaving)

    def lengths(self) -> Iterator[Diagnostic]:
        slow = {players: found for players, found in self._by_count.items() if any(each.unfinished for each in found)}
        for players, found in slow.items():
            ended = any(each.games[0].is_over for each in found)
            if not ended and (error := endings.never_ends(self._rules, players, self._seed)):
                self._mistakes.add("endless")
                yield error
                return
        long = [
            players
            for players, found in self._by_count.items()
            if any(game.ply >= endings.DRAGGING for each in found for game in each.games)
        ]
        if warning := endings.dragging(self._rules, long, self._seed):
            self._drags = True
            yield warning

    def absences(self) -> Iterator[Diagnostic]:
        varied = [each for _, _, playouts in self._others for each in playouts]
        yield from coverage.moves_never_legal(self._rules, self._playouts() + varied, self._further)
        # Rounds that drag are too dear to play by the hundred.
        for players, found in self._by_count.items() if not self._drags else ():
            if warning := coverage.seat_never_wins(self._rules, players, found, self._further):
                yield warning
                return

    def properties(self) -> Iterator[Diagnostic]:
        # A bundled game as it ships has been held to its properties before.
        is_stock = not linked_of(self._rules).users_files
        share = 1 / _BRIEFER if self._brief or is_stock else 1
        yield from broken_properties(self._rules, self._playouts(), self.counts, self._broken, share)
        for setting, rules, playouts in self._others:
            counts = [each for each in self.counts if each in rules.players]
            found = broken_properties(rules, playouts, counts, self._broken, share * _SETTING_SHARE)
            yield from _under(setting, found)

    def words(self) -> Iterator[Diagnostic]:
        yield from wording.failing_words(self._rules, self._playouts())

    def misfires(self) -> Iterator[Diagnostic]:
        rules, games = self._rules, [game for playout in self._playouts() for game in playout.games]
        seen = [each for game in games for each in arrivals(game)]
        yield from missed_last_cards(rules, seen)
        yield from misfires.triggers_of_undone_moves(rules, seen)
        yield from misfires.empty_tops(rules, games)
        yield from duties.waived_duties(rules, games)
        yield from oddities.lost_turn_variables(rules, seen)
        yield from oddities.winners_placed_last(rules, games)

    def idleness(self) -> Iterator[Diagnostic]:
        playouts = self._with_leaving + self._playouts()
        yield from house_rules.idle_house_rules(self._rules, playouts, self._further, not self._brief)

    def order(self) -> Iterator[Diagnostic]:
        yield from order_dependence(self._rules, self._playouts())

    def samples(self) -> Iterator[Diagnostic]:
        yield from samples.unfollowed_secrets(self._rules, self._playouts())

    def stragglers(self) -> Iterator[Diagnostic]:
        """Errors met in the matches that were played to settle a warning."""
        yield from self._errors(self._late_faults)

    def _further(self, counts: Sequence[int], moves: int, limit: int) -> Iterator[Playout]:
        for playout in series(self._rules, counts, self._seed + _LATER_SEEDS, moves, limit):
            if playout.setup.players in self.counts and mistake(playout):
                self._late_faults.append(playout)
            yield playout

    def _playouts(self) -> list[Playout]:
        """The player counts take turns, so that a budget which runs out has still covered them all."""
        return [each for row in zip_longest(*self._by_count.values()) for each in row if each]


def _over_dealt(playout: Playout) -> bool:
    return playout.fault is not None and playout.fault.code == _OVER_DEALT


def _under(setting: str, findings: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    return (evolve(each, message=f"With `{setting}`: {each.message}") for each in findings)
