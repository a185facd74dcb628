"""Running the `example` blocks of rule files."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from shedding.engine.game import Game
from shedding.engine.internals import Recipe, declarations_of, linked_of, program_of, recipe_of, state_of, working_copy
from shedding.engine.rules import Rules, variants
from shedding.ir import operations, typed, types
from shedding.ir.typed import Expr
from shedding.ir.walking import applies, operands, subexpressions
from shedding.language.checking.expressions import check
from shedding.language.checking.scope import AlreadyReported, Scope
from shedding.language.linking.library import Library
from shedding.language.linking.linker import house_rule_body, split_header
from shedding.language.syntax import tree
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.model.diagnostics import Diagnostic, Source, Span, diagnose
from shedding.model.errors import RulesError, SheddingError, rules_error
from shedding.model.text import listing, quoted
from shedding.reference.values import Evaluator, Frame
from shedding.runtime.skeleton import Skeleton
from shedding.runtime.state import DECIDER, FUEL, HOLDER

_TEXTS = types.list_of(types.TEXT)
# The names that only an `expect` can use.
_FACTS = {"to_move": types.PLAYER, "over": types.FLAG, "reason": types.TEXT, "said": _TEXTS, "legal": _TEXTS}
_FACTS |= {"places": types.NUMBERS, "scores": types.NUMBERS}
_TITLES_TOLD = 3
_COMPARISONS = (
    *(operations.EQUAL, operations.SAME_CARDS, operations.SAME_GROUPS, operations.IN, operations.IN_GROUPS),
    *(operations.LESS, operations.AT_MOST, operations.EARLIER, operations.NOT_LATER, operations.IS_EMPTY),
)


class _Failed(Exception):
    def __init__(self, span: Span, message: str) -> None:
        self.span, self.message = span, message


def check_examples(rules: Rules) -> Iterator[Diagnostic]:
    """The game's own examples must hold. An inherited one stops applying if it holds where it was written."""
    linked, recipe = linked_of(rules), recipe_of(rules)
    loaded = {(recipe.game, recipe.uses, recipe.settings): rules}
    outdated: dict[str, list[tuple[tree.Example, Diagnostic]]] = {}
    for example in linked.examples:
        home = example.span.source
        try:
            base = example.game and recipe.library.copy().fetch(example.game).key
        except RulesError as error:
            yield from error.diagnostics
            continue
        if not _is_for(example, rules):
            continue
        failure = _run(example, recipe, loaded)
        origin = Recipe(recipe.library, base or home.key, (home.key,) if home in linked.house_rules else ())
        inherited = origin != recipe and split_header(recipe.library.sources[origin.game])[0].kind == "game"
        if failure is None:
            continue
        if not inherited or _run(example, origin, loaded):
            yield failure
        elif not _outdated_by_bundled_game(example, rules, loaded):
            outdated.setdefault(home.key, []).append((example, failure))
    yield from map(_outdated, outdated.values())


def _outdated_by_bundled_game(example: tree.Example, rules: Rules, loaded: dict[Any, Rules]) -> bool:
    """The author can do nothing about an example that a bundled game inherits and has already changed."""
    bundled = (source.key for source in linked_of(rules).lineage if source.key in variants())
    for game in (_loaded(Recipe(recipe_of(rules).library, key), loaded) for key in bundled):
        inherits = example.span in [each.span for each in linked_of(game).examples]
        if inherits and _is_for(example, game) and _run(example, recipe_of(game), loaded):
            return True
    return False


def _is_for(example: tree.Example, rules: Rules) -> bool:
    lineage = [source.key for source in linked_of(rules).lineage]
    return not example.game or recipe_of(rules).library.copy().fetch(example.game).key in lineage


def shown_by_example(house_rule: Source, rules: Rules, without: Rules) -> bool:
    """Whether one of the house rule's examples holds under just these rules, and fails without the house rule."""
    for example in linked_of(rules).examples:
        changes_rules = any(isinstance(step, tree.Use | tree.Set) for step in example.steps)
        if example.span.source == house_rule and not changes_rules and _is_for(example, rules):
            failure = _run(example, recipe_of(without), {})
            if failure and failure.code == "example-failed" and _run(example, recipe_of(rules), {}) is None:
                return True
    return False


def games_named(recipe: Recipe) -> list[Recipe]:
    """A house rule has no game of its own, so it is checked with those that its examples name.

    Where all of a game's examples add other house rules, the rule may do nothing alone, so the fewest are added.
    """
    companions: dict[Recipe, list[list[str]]] = {}
    for example, game in _house_rule_examples(recipe):
        companions.setdefault(game, []).append(_uses(example, recipe.library))
    return [evolve(game, uses=(*game.uses, *min(uses, key=len))) for game, uses in companions.items()]


def _uses(example: tree.Example, library: Library) -> list[str]:
    return [library.fetch(rule).key for step in example.steps if isinstance(step, tree.Use) for rule in step.rules]


def check_house_rule(recipe: Recipe) -> Iterator[Diagnostic]:
    loaded: dict[Any, Rules] = {}
    failures = (_run(example, game, loaded) for example, game in _house_rule_examples(recipe))
    yield from dict.fromkeys(failure for failure in failures if failure)


def _house_rule_examples(recipe: Recipe) -> list[tuple[tree.Example, Recipe]]:
    file = recipe.library.sources[recipe.game]
    examples = [node for node in house_rule_body(file) if isinstance(node, tree.Example)]
    if not examples or not all(example.game for example in examples):
        help = 'Write `example "..." for GAME { ... }`, or check a game that uses it: `shedding check GAME --use FILE`.'
        message = "A house rule can be checked only with a game, and this one's examples do not all name one."
        raise rules_error("not-a-game", message, split_header(file)[0].span, help)
    return [
        (example, evolve(recipe, game=recipe.library.fetch(example.game).key, uses=(file.key, *recipe.uses)))
        for example in examples
        if example.game
    ]


def _outdated(failures: list[tuple[tree.Example, Diagnostic]]) -> Diagnostic:
    """One line for the examples of one file, at the first step that these rules change."""
    (example, failure), *others = failures
    steps = (step for step in example.steps if (step.span.source.name, step.span.line) == (failure.file, failure.line))
    step = next((each for each in reversed(list(steps)) if each.span.column <= failure.column), None)
    change = f"the outcome of {quoted(step.span.text)}" if step else "what it starts from or uses"
    message = f'"{example.title}" no longer applies: these rules change {change}.'
    if others:
        titles = listing((f'"{each.title}"' for each, _ in others), "and", _TITLES_TOLD)
        message += f" Also outdated in this file: {titles}."
    return diagnose("example-outdated", message, step.span if step else _title(example), severity="note")


def _title(example: tree.Example) -> Span:
    return Span(example.span.source, example.span.start, example.span.start + example.span.text.index("{") - 1)


def _loaded(recipe: Recipe, loaded: dict[Any, Rules]) -> Rules:
    key = (recipe.game, recipe.uses, recipe.settings)
    if key not in loaded:
        loaded[key] = Rules(recipe)
    return loaded[key]


def _run(example: tree.Example, recipe: Recipe, loaded: dict[Any, Rules]) -> Diagnostic | None:
    try:
        library = recipe.library.copy()
        uses = _uses(example, library)
        settings = {step.name: step.value.text for step in example.steps if isinstance(step, tree.Set)}
        recipe = Recipe(library, recipe.game, (*recipe.uses, *uses), recipe.settings).changed((), settings)
        _Run(_loaded(recipe, loaded), example).run()
    except _Failed as failed:
        help = "Mend the rules, or the example if it is what is wrong."
        return diagnose("example-failed", f'The example "{example.title}" fails: {failed.message}', failed.span, help)
    except RulesError as error:
        first = error.diagnostics[0]
        if first.file == "<options>":
            return diagnose(first.code, first.message, _title(example), first.help)
        return first
    return None


class _Run:
    def __init__(self, rules: Rules, example: tree.Example) -> None:
        self._rules, self._example = rules, linked_of(rules).resolved(example)
        self._game: Game | None = None
        self._facts: list[tree.Fact] = []
        self._events_before = 0

    def run(self) -> None:
        for step in self._example.steps:
            try:
                self._step(step)
            except RulesError:
                raise
            except SheddingError as error:
                raise _Failed(step.span, str(error)) from None
        self._current()

    def _step(self, step: tree.Node) -> None:
        match step:
            case tree.Given(facts):
                self._facts = [*(self._facts if self._game is None else ()), *facts]
                self._game, self._events_before = None, 0
            case tree.Attempt("deal"):
                self._game, self._events_before = self._start(dealt=True), 0
            case tree.Attempt("next round"):
                self._game, self._events_before = self._current().next_round(), 0
            case tree.Attempt():
                self._attempt(step, self._current())
            case tree.Expect(test):
                self._expect(test, self._current())

    def _current(self) -> Game:
        self._game = self._game or self._start(dealt=False)
        return self._game

    def _start(self, dealt: bool) -> Game:
        program = program_of(self._rules)
        zones, variables, special, seats = {}, {}, {}, [self._rules.players[0] - 1]
        personal = {zone.name for zone in program.game.zones if zone.per_player}
        personal |= {variable.name for variable in program.game.variables if variable.per_player}
        for fact in self._facts:
            key = fact.name if fact.index is None else f"{fact.name}[{fact.index}]"
            seats += [fact.index] if fact.index is not None and fact.name in personal else []
            if fact.name in program.zones:
                zones[key] = fact.value
            elif fact.name in ("players", "to_move", "seed", "rest"):
                special[key] = fact.value
            else:
                variables[key] = fact.value
        span = self._facts[0].span if self._facts else self._example.span
        numbers = {name: special.get(name, "0") for name in ("players", "to_move")}
        if not all(word.isdigit() and len(word) < 4 for word in numbers.values()):
            raise _Failed(span, "`players` and `to_move` are numbers.")
        rest = special.get("rest", "").replace(" ", "")
        seats += [seat for seat in self._rules.players if rest in [f"{name}[{seat}]" for name in personal]]
        players, seed = int(numbers["players"]) or max(seats) + 1, special.get("seed", "0")
        try:
            if dealt and (zones or variables):
                raise SheddingError("`deal` starts from a full deck, so only `players` and `seed` can be given.")
            if dealt:
                return self._rules.new_game(players, seed)
            return self._rules.position(players, zones, int(numbers["to_move"]), rest or None, variables, seed)
        except RulesError:
            raise
        except SheddingError as error:
            raise _Failed(span, str(error)) from None

    def _attempt(self, step: tree.Attempt, game: Game) -> None:
        refusal = game.why_not(step.move)
        if step.verb != "refuse":
            if refusal is not None:
                by = f" by `{refusal.rule}`" if refusal.rule else ""
                raise _Failed(step.span, f"expected {quoted(step.move)} to be legal, but it was refused{by}: {refusal}")
            if step.verb == "play":
                self._events_before = len(game.events(None))
                game.play(step.move)
        elif refusal is None:
            raise _Failed(step.span, f"expected {quoted(step.move)} to be refused, but it is legal.")
        elif refusal.code in ("not-a-move", "bad-arguments", "ambiguous") and step.rule != refusal.code:
            raise _Failed(step.span, f"{quoted(step.move)} is refused only because it cannot be read: {refusal}")
        elif step.rule not in (None, refusal.rule, refusal.code):
            actual = refusal.rule or refusal.code
            raise _Failed(step.span, f"expected a refusal by `{step.rule}`, but it came from `{actual}`: {refusal}")

    def _expect(self, node: tree.Node, game: Game) -> None:
        rules, result = self._rules, game.result
        scope = Scope(declarations_of(rules).for_probes())
        inputs = [scope.bind(name, kind) for name, kind in _FACTS.items()]
        try:
            test = check(node, scope, types.FLAG)
        except AlreadyReported:
            raise RulesError(*scope.declared.errors.values()) from None
        said = tuple(event.text for event in game.events(None, self._events_before) if event.kind == "say")
        outcome = (result.reason if result else "", said, tuple(map(str, game.legal_moves())))
        facts = (
            state_of(game)[DECIDER],
            game.is_over,
            *outcome,
            *((result.places, result.scores) if result else ((), ())),
        )
        me = state_of(game)[HOLDER] if state_of(game)[DECIDER] == NONE else state_of(game)[DECIDER]
        evaluator = Evaluator(Skeleton(scope.game))
        frame = Frame(working_copy(state_of(game)), me, dict(zip(inputs, facts, strict=True)))
        frame.state[FUEL] = limits.LIST_STEPS
        for part in test.tests if isinstance(test, typed.And) else (test,):
            if not evaluator.value(part, frame):
                texts = (
                    (each, evaluator.skeleton.names.phrase(evaluator.value(each, frame), each.type))
                    for each in _operands(part)
                )
                found = listing((f"{quoted(each.span.text)} is {text or 'empty'}" for each, text in texts), "and")
                raise _Failed(part.span, f"expected {quoted(part.span.text)}, but {found or 'it is not so'}.")


def _operands(test: Expr) -> list[Expr]:
    """The values that explain why a test failed."""
    while negated := applies(test, operations.NOT):
        (test,) = negated
    if isinstance(test, typed.And | typed.Or):
        return list({each.span.text: each for inner in test.tests for each in _operands(inner)}.values())
    compares = isinstance(test, typed.IsShape) or applies(test, *_COMPARISONS) is not None
    return [
        each for each in (operands(test) if compares else [test]) if not all(map(_is_literal, subexpressions(each)))
    ]


def _is_literal(expr: Expr) -> bool:
    converts = applies(expr, operations.SINGLE, operations.SEATED) is not None
    return converts or isinstance(expr, typed.Const | typed.ListOf | typed.Phrase)
