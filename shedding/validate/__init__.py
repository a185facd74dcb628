"""Finding faults in rule sets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from attrs import evolve, frozen

from shedding.engine.internals import Recipe, checked_players, recipe_of
from shedding.engine.rules import Rules
from shedding.language.linking.library import Library, Reference
from shedding.language.linking.linker import split_header
from shedding.model.diagnostics import Diagnostic
from shedding.model.errors import RulesError
from shedding.model.options import OptionValue
from shedding.validate.examples import check_examples, check_house_rule, games_named
from shedding.validate.static import check_static

Progress = Callable[[str, int, int], None]


@frozen
class Report:
    diagnostics: tuple[Diagnostic, ...]

    @property
    def ok(self) -> bool:
        return not _has_error(self.diagnostics)


def check(
    game: Reference | Rules,
    use: Iterable[Reference] = (),
    options: Mapping[str, OptionValue] | None = None,
    *,
    players: int | Iterable[int] | None = None,
    seed: int = 0,
    static: bool = False,
    prove: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Validate a game or a house rule, given by name, by path or as Rules. Faults are reported, not raised.

    `static` stops before the examples and playouts, and `prove` adds a full search of a shrunk game.
    `progress` is called with a label, the work done and the work in all.
    """
    try:
        library = Library(files=True)
        recipe = recipe_of(game) if isinstance(game, Rules) else Recipe(library, library.open(game).key)
        recipe = recipe.changed(use, options)
    except RulesError as error:
        return Report(error.diagnostics)
    return check_recipe(recipe, players=players, seed=seed, static=static, prove=prove, progress=progress)


def check_recipe(
    recipe: Recipe,
    *,
    players: int | Iterable[int] | None = None,
    seed: int = 0,
    static: bool = False,
    prove: bool = False,
    progress: Progress | None = None,
) -> Report:
    found: list[Diagnostic] = []
    try:
        is_house_rule = split_header(recipe.library.sources[recipe.game])[0].kind == "house rule"
        games = [Rules(each) for each in (games_named(recipe) if is_house_rule else [recipe])]
        tables = _tables(games, players)
        for rules, counts in tables:
            _add(found, check_static(rules, counts))
        if not (static or _has_error(found)):
            _add(found, check_house_rule(recipe) if is_house_rule else check_examples(games[0]))
        # Until those errors are mended, play would only show them again.
        if not (static or _has_error(found)):
            for rules, counts in tables:
                _add(found, _played(rules, counts, seed, prove, progress))
    except RulesError as error:
        _add(found, error.diagnostics)
    return Report(tuple(found))


def _played(
    rules: Rules, players: Sequence[int] | None, seed: int, with_proof: bool, progress: Progress | None
) -> Iterator[Diagnostic]:
    # Imported here, so that a static check does not wait for the bots to load.
    from shedding.validate.playouts import check_playouts

    yield from check_playouts(rules, players, seed, progress)
    if with_proof:
        from shedding.validate.proof import prove

        yield from prove(rules, players, progress)


def _has_error(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in diagnostics)


def _tables(games: Sequence[Rules], players: int | Iterable[int] | None) -> list[tuple[Rules, list[int] | None]]:
    """Each game with those of the player counts that it allows. Every count must suit one of the games."""
    wanted = [] if players is None else list(dict.fromkeys(players)) if isinstance(players, Iterable) else [players]
    if not wanted:
        return [(rules, None) for rules in games]
    for count in wanted:
        host = next((rules for rules in games if count in rules.players), games[0])
        checked_players(host, count)
    return [(rules, counts) for rules in games if (counts := [count for count in wanted if count in rules.players])]


def _add(found: list[Diagnostic], level: Iterable[Diagnostic]) -> None:
    """One mistake gives one finding, even if several levels or games come upon it."""
    seen = {evolve(each, counterexample=None) for each in found}
    for each in level:
        if (plain := evolve(each, counterexample=None)) not in seen:
            seen.add(plain)
            found.append(each)
