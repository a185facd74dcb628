"""Explaining one rule on one game."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from attrs import frozen

from shedding.engine.internals import linked_of, program_of, recipe_of
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import game_name, is_file, scope_of
from shedding.language.syntax import tree
from shedding.language.syntax.builder import parse
from shedding.language.syntax.printer import string
from shedding.model.diagnostics import Source
from shedding.model.errors import RulesError, SheddingError, rules_error
from shedding.model.text import listing, range_text
from shedding.validate.altering import only_gathers, rules_used_by, without
from shedding.validate.choosing import spread
from shedding.validate.examples import is_for
from shedding.validate.examples.running import run, traces
from shedding.validate.examples.starting import start_of
from shedding.validate.explain.gathering import KindSeeker
from shedding.validate.explain.kinds import Kind, handful
from shedding.validate.explain.telling import Account
from shedding.validate.playouts.influence import match_conditions
from shedding.validate.playouts.playing import play_out, seeking, wandering
from shedding.validate.progress import Progress
from shedding.validate.properties import arrivals
from shedding.validate.shelf import Shelf
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.lines import Parting
from shedding.validate.situations.search import Samples
from shedding.validate.situations.sketches import Sketch

_WORK = 16_000
SAMPLED_MATCHES, _SAMPLED_MOVES, _SAMPLES = 12, 150, 1_200


@frozen
class ToldSituation:
    title: str
    story: str
    example: str
    near_miss: bool
    trace: tuple[str, ...]  # of the example's last move


def _report(progress: Progress | None, work: int, done: int) -> None:
    if progress:
        progress("Comparing positions", min(done, work), work)


def sampled(rules: Rules, players: int | None, seed: int, matches: int) -> Samples:
    allowed = rules.players
    counts = [players] if players else [min(max(count, allowed[0]), allowed[-1]) for count in (3, 2, 3, 4, 3, 5)]
    policies = (seeking, seeking, wandering)
    played = [
        play_out(rules, counts[n % len(counts)], seed + n, policies[n % 5 % 3], _SAMPLED_MOVES) for n in range(matches)
    ]
    states = [arrival.state for playout in played for game in playout.games for arrival in arrivals(game)]
    if not states:
        raise RulesError(*filter(None, [played[0].fault]))
    return Samples(program_of(rules), spread(states, _SAMPLES))


class Study:
    """`sharing` is the number of games that share the work and the situations shown."""

    def __init__(self, rules: Rules, file: Source, players: int | None, seed: int, sharing: int) -> None:
        self._rules, self._file, self._players, self._seed, self._sharing = rules, file, players, seed, sharing
        self._linked, self._recipe, self._shelf = linked_of(rules), recipe_of(rules), Shelf(rules)
        self._game = f"`{game_name(self._linked.lineage[-1])}`"
        self.notes: list[str] = []
        # The rules that a game uses are its own changes. So are those of a file that only gathers them.
        is_whole = file in self._linked.lineage or only_gathers(file)
        plain = without(rules, file, same_table=True, keep_uses=False) if is_whole else None
        self._keeps_uses = plain is None or plain.deck != rules.deck
        plain = without(rules, file, same_table=True) if self._keeps_uses else plain
        if plain is None:
            raise self._nothing_to_compare()
        self._plain, deck = without(rules, file, keep_uses=self._keeps_uses), program_of(rules).game.deck
        old_faces = set(self._plain.deck if self._plain else rules.deck)
        self._contrast = Contrast(
            rules, plain, frozenset(card for card in deck.pack if deck.faces[card] not in old_faces)
        )

    def _nothing_to_compare(self) -> RulesError:
        header = split_header(self._file)[0]
        if header.kind == "house rule":
            message = (
                f"The other rules do not load without `{scope_of(self._file)}`, so there is nothing to compare it with."
            )
            return rules_error("not-a-game", message, header.span, "Explain it without the rules that build on it.")
        message = "This game changes no other game, so there is nothing to compare it with."
        return rules_error(
            "not-a-house-rule", message, header.span, "Name the house rule: `shedding explain GAME --use RULE`."
        )

    def situations(self, progress: Progress | None) -> list[ToldSituation]:
        rules, contrast, work = self._rules, self._contrast, _WORK // self._sharing
        brought = list(map(self._recipe.library.copy().fetch, rules_used_by(self._file)))
        others = [
            each
            for each in self._linked.house_rules
            if each != self._file and not (self._keeps_uses and each in brought)
        ]
        seeker = KindSeeker(
            contrast, sampled(rules, self._players, self._seed, SAMPLED_MATCHES), self._file, others, self._seed
        )
        found = seeker.gathered(list(self._examples()), work, partial(_report, progress, work))
        told: list[ToldSituation] = []
        for kind in handful(found, contrast.own_variables, self._sharing):
            versions = (self._told(seeker, each, kind) for each in (seeker.shrinker.shrunk(found[kind]), found[kind]))
            situation = next(filter(None, versions), None)
            if situation and all(situation.story != each.story for each in told):
                told.append(situation)
        self.notes += self._remarks(found)
        return told

    def _examples(self) -> Iterator[tuple[Sketch, list[str]]]:
        """Where the house rules' own examples start, and what they play."""
        program = program_of(self._rules)
        for example in self._linked.examples:
            if example.span.source not in (self._file, *self._linked.house_rules):
                continue
            steps = self._linked.resolved(example).steps
            attempts = [each for each in steps if isinstance(each, tree.Attempt)]
            given = takewhile(lambda step: not isinstance(step, tree.Attempt), steps)
            try:
                _, opening = start_of(
                    self._rules, [fact for each in given if isinstance(each, tree.Given) for fact in each.facts], False
                )
            except SheddingError:  # It is for another game.
                continue
            sketch = Sketch.of(program, opening.state)
            if len(sketch.zones) > 1 and self._players in (None, sketch.players) and is_for(example, self._rules):
                yield sketch, [each.move for each in attempts if each.verb == "play"]

    def _told(self, seeker: KindSeeker, parting: Parting, kind: Kind) -> ToldSituation | None:
        """None unless its example holds, when it is read back and run as any other is."""
        firing = None if parting.effects else seeker.classifier.firings.of(parting).get(self._file)
        account = Account(self._contrast, parting, kind, firing)
        game = self._linked.lineage[-1].key
        title = account.title.replace("`", "")
        header = f"example {string(title)}{'' if is_file(game) else f' for {game}'} {{"
        steps = account.steps()
        try:
            (example,) = parse(Source("example", "example", "\n".join([header, *steps, "}"]))).declarations
        except RulesError:
            return None
        if not isinstance(example, tree.Example) or run(example, self._recipe, self._shelf):
            return None
        trace = tuple(str(step) for _, steps in traces(example, self._recipe, self._shelf)[-1:] for step in steps)
        text = "\n  ".join([header, *self._changes(), *steps]) + "\n}"
        return ToldSituation(
            f"{game}: {title}" if self._sharing > 1 else title, account.story, text, not parting.effects, trace
        )

    def _changes(self) -> Iterator[str]:
        """The lines that make an example's rules the ones that were played."""
        library, own = self._recipe.library, self._file.key
        folder = library.paths[own].parent if own in library.paths else os.curdir
        for key in dict.fromkeys(each for each in self._recipe.uses if each != own):
            path = key in library.paths and os.path.relpath(library.paths[key], folder).replace(os.sep, "/")
            yield f"use {string(path) if path else key}"
        yield from (f"set {name} = {value}" for name, value in self._recipe.settings)

    def _remarks(self, found: dict[Kind, Parting]) -> Iterator[str]:
        if self._plain:
            yield from _changes_to_table(self._rules, self._plain, self._game)
        used = [f"`{each.text}`" for each in rules_used_by(self._file)]
        if used and self._keeps_uses:
            yield f"It brings in {listing(used, 'and')}, which both sides were played with."
        if not any(kind.effects for kind in found):
            yield f"No difference in play was found on {self._game}."
        if fault := self._contrast.fault:
            first = fault.diagnostics[0]
            yield f"A rule failed in one position, at {first.file}:{first.line}: {first.message} Run `shedding check`."


def _changes_to_table(rules: Rules, plain: Rules, game: str) -> Iterator[str]:
    """What no position can show, since both sides share it."""
    if plain.deck != rules.deck:
        ours, theirs = Counter(map(str, rules.deck)), Counter(map(str, plain.deck))
        changes = [
            f"{verb} {' '.join(cards.elements()) if cards.total() < 9 else f'{cards.total()} cards'}"
            for verb, cards in (("gains", ours - theirs), ("loses", theirs - ours))
            if cards
        ]
        change = listing(changes, "and") or "is in another order"
        yield f"The pack of {game} {change}."
    if plain.players != rules.players:
        yield f"{game} is now for {range_text(rules.players)} players, not {range_text(plain.players)}."
    if (target := program_of(rules).game.target) != program_of(plain).game.target:
        yield f"A match of {game} now {'has no target' if target is None else f'goes to {target}'}."
    if match_conditions(rules) != match_conditions(plain):
        yield f"It changes the course of a match of {game}: its end, its totals or who is eliminated."
