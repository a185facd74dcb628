"""Finding faults in rule sets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve, frozen

from shedding.engine.internals import Recipe, linked_of, recipe_of
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import declarations_in
from shedding.language.linking.library import Library, Reference
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, subjects_of
from shedding.model.errors import RulesError
from shedding.model.options import OptionValue
from shedding.validate.examples import check_examples
from shedding.validate.hosts import Hosts, is_house_rule, with_counts
from shedding.validate.intentions import as_intended, faulty_marks
from shedding.validate.progress import Progress
from shedding.validate.properties import properties_of
from shedding.validate.shelf import Shelf
from shedding.validate.static import check_static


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
    examples: bool = False,
    mutate: bool = False,
    prove: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Validate a game or a house rule, given by name, by path or as Rules. Faults are reported, not raised.

    `static` stops before the examples, and `examples` before the playouts. `mutate` tests the examples in place of the
    playouts, and `prove` adds a full search of a shrunk game.
    `progress` is called with a label, the work done and the work in all.
    """
    try:
        library = Library(files=True)
        recipe = recipe_of(game) if isinstance(game, Rules) else Recipe(library, library.open(game).key)
        recipe = recipe.changed(use, options)
    except RulesError as error:
        return Report(error.diagnostics)
    return check_recipe(
        recipe,
        players=players,
        seed=seed,
        static=static,
        examples=examples,
        mutate=mutate,
        prove=prove,
        progress=progress,
    )


def check_recipe(
    recipe: Recipe,
    *,
    players: int | Iterable[int] | None = None,
    seed: int = 0,
    static: bool = False,
    examples: bool = False,
    mutate: bool = False,
    prove: bool = False,
    progress: Progress | None = None,
) -> Report:
    found: list[Diagnostic] = []
    wanted = [] if players is None else list(dict.fromkeys(players)) if isinstance(players, Iterable) else [players]
    try:
        shelf = Shelf()
        hosts = Hosts(recipe, shelf) if is_house_rule(recipe) else None
        games = hosts.named() if hosts else [shelf.rules(recipe)]
        tables = with_counts(games, wanted)
        for rules, counts in tables:
            _add(found, _read(rules, counts), rules)
        if not _has_error(found):
            _add(found, hosts.failures(static) if hosts else check_examples(games[0], shelf, static), games[0])
        # Until those errors are mended, going on would only show them again.
        if static or _has_error(found):
            return Report(tuple(found))
        if mutate:
            from shedding.validate.mutation import unnoticed_changes

            _add(found, unnoticed_changes(recipe, progress), games[0])
        elif not examples:
            for rules, counts in tables:
                _add(found, _played(rules, counts, seed, prove, progress), rules)
            if hosts and not _has_error(found):
                from shedding.validate.siblings import check_siblings

                found += check_siblings(hosts.siblings(), hosts.file, games, wanted, seed, found, progress)
    except RulesError as error:
        _add(found, error.diagnostics)
    return Report(tuple(found))


def _read(rules: Rules, players: Sequence[int] | None) -> list[Diagnostic]:
    """A bundled file's properties are left to the playouts, since they take a while to read."""
    linked = linked_of(rules)
    has_properties = any(
        isinstance(node, tree.Property) for file in linked.users_files for node in declarations_in(file)
    )
    return [
        *check_static(rules, players),
        *faulty_marks(linked),
        *(properties_of(rules).errors if has_properties else ()),
    ]


def _played(
    rules: Rules, players: Sequence[int] | None, seed: int, with_proof: bool, progress: Progress | None
) -> Iterator[Diagnostic]:
    # Imported here, so that a static check does not wait for the bots to load.
    from shedding.validate.playouts import check_playouts

    yield from properties_of(rules).errors
    broken: set[tuple[str, ...]] = set()
    for finding in check_playouts(rules, players, seed, progress):
        broken |= {subjects_of(finding)} if finding.code == "property-broken" else set()
        yield finding
    if with_proof:
        from shedding.validate.proof import prove

        yield from (
            each
            for each in prove(rules, players, progress)
            if each.code != "property-broken" or subjects_of(each) not in broken
        )


def _has_error(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in diagnostics)


def _add(found: list[Diagnostic], level: Iterable[Diagnostic], rules: Rules | None = None) -> None:
    """One mistake gives one finding, even if several levels or games come upon it."""
    seen = {evolve(each, counterexample=None) for each in found}
    for each in as_intended(level, linked_of(rules)) if rules else level:
        if (plain := evolve(each, counterexample=None)) not in seen:
            seen.add(plain)
            found.append(each)
