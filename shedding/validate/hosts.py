"""The games on which a house rule is checked, since it has none of its own."""

from collections.abc import Iterator, Sequence
from itertools import chain

from attrs import evolve

from shedding.engine.internals import Recipe, checked_players, recipe_of
from shedding.engine.rules import Rules, variants
from shedding.language.linking.declarations import house_rule_body, split_header
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import RulesError, rules_error
from shedding.validate.examples.running import recipe_for, run, uses_of
from shedding.validate.shelf import Shelf


def is_house_rule(recipe: Recipe) -> bool:
    return split_header(recipe.library.sources[recipe.game])[0].kind == "house rule"


class Hosts:
    """`recipe` has the house rule in the place of a game."""

    def __init__(self, recipe: Recipe, shelf: Shelf) -> None:
        self._recipe, self._shelf, self.file = recipe, shelf, recipe.library.sources[recipe.game]
        self._examples = [node for node in house_rule_body(self.file) if isinstance(node, tree.Example)]

    def _on(self, game: str, *companions: str) -> Recipe:
        return evolve(self._recipe, game=game, uses=(self.file.key, *self._recipe.uses, *companions))

    def _companions(self) -> dict[str, list[str]]:
        """Where all of a game's examples add other house rules, the rule may do nothing alone. So the fewest stay."""
        library, found = self._recipe.library, dict[str, list[list[str]]]()
        for example in self._examples:
            if example.game:
                found.setdefault(library.fetch(example.game).key, []).append(uses_of(example, library))
        return {game: min(uses, key=len) for game, uses in found.items()}

    def _as_named(self, game: str, companions: list[str]) -> Rules:
        """It may fit the game only with an example's settings."""
        recipe, library = self._on(game, *companions), self._recipe.library
        examples = (each for each in self._examples if each.game and library.fetch(each.game).key == game)
        ways = chain([recipe], (recipe_for(each, recipe) for each in examples))
        return next(filter(None, map(self._shelf.if_sound, ways)), None) or self._shelf.rules(recipe)

    def named(self) -> list[Rules]:
        """The games that its examples name. Failing that, the first bundled one on which they hold."""
        named = [self._as_named(game, uses) for game, uses in self._companions().items()]
        if named:
            return named
        if not (fitting := list(self._fitting())):
            raise self._nearest_miss()
        sound = (
            rules for recipe, rules in fitting if not any(run(each, recipe, self._shelf) for each in self._examples)
        )
        return [next(sound, fitting[0][1])]

    def siblings(self) -> list[Rules]:
        """The other bundled games on which it loads."""
        named = {recipe_of(rules).game for rules in self.named()}
        return [rules for recipe, rules in self._fitting() if recipe.game not in named]

    def _fitting(self) -> Iterator[tuple[Recipe, Rules]]:
        companions = min(self._companions().values(), key=len, default=[])
        for name in variants():
            for recipe in (self._on(self._recipe.library.open(name).key, *uses) for uses in (companions, [])):
                if rules := self._shelf.if_sound(recipe):
                    yield recipe, rules
                    break

    def _nearest_miss(self) -> RulesError:
        """A game that lacks what the rule needs has little to say of its mistakes."""
        misses = []
        for name in variants():
            try:
                self._shelf.rules(self._on(name))
            except RulesError as error:
                misses.append(error)
        nearest = min(misses, key=lambda error: (error.diagnostics[0].code == "does-not-fit", _distance(error)))
        if nearest.diagnostics[0].code != "does-not-fit":
            return nearest
        help = 'Write `example "..." for GAME { ... }`, or check a game that uses it: `shedding check GAME --use FILE`.'
        message = "A house rule can be checked only with a game. This one names none, and fits no bundled one."
        return rules_error("not-a-game", message, split_header(self.file)[0].span, help)

    def failures(self, dry: bool = False) -> Iterator[Diagnostic]:
        """Of its examples. One that names no game must hold on one of those that the others name."""
        library, found = self._recipe.library, list[Diagnostic | None]()
        for example in self._examples:
            games = (
                [library.fetch(example.game).key] if example.game else [recipe_of(each).game for each in self.named()]
            )
            failures = [run(example, self._on(game), self._shelf, traced=True, dry=dry) for game in games]
            found.append(failures[0] if all(failures) else None)
        yield from dict.fromkeys(filter(None, found))


def _distance(error: RulesError) -> tuple[int, int, int]:
    """Loading gets further, and finds less, in the game that was meant."""
    first = error.diagnostics[0]
    return "to change" in first.message, len(error.diagnostics), -first.line


def with_counts(games: Sequence[Rules], wanted: list[int]) -> list[tuple[Rules, list[int] | None]]:
    """Each game with those of the player counts that it allows. Every count must suit one of the games."""
    if not wanted:
        return [(rules, None) for rules in games]
    for count in wanted:
        host = next((rules for rules in games if count in rules.players), games[0])
        checked_players(host, count)
    return [(rules, counts) for rules in games if (counts := [count for count in wanted if count in rules.players])]
