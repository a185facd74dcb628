"""Splitting a move's requirements into what they read of the game, and a pure test of the cards."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from shedding.compiler.expressions import Expressions
from shedding.compiler.listing import LISTED, Candidate, by_depth, guarded
from shedding.ir import typed
from shedding.ir.typed import Expr, Local, ShapePart, subexpressions
from shedding.ir.types import FLAG, SHAPE
from shedding.language.checking.constants import simplified
from shedding.language.checking.shapes import READS_THE_GAME
from shedding.model import limits
from shedding.model.cards import Deck
from shedding.runtime.fast.holdings import Holdings, fits_holdings
from shedding.runtime.fast.template_verdicts import TemplateTable
from shedding.runtime.fast.verdicts import CardTable, RankTable, UnionTable
from shedding.runtime.forms import is_group
from shedding.runtime.program import MoveRule

# These can fail or take long, so they must stay behind whatever test guards them.
_GUARDED = frozenset(["/", "mod", "*", "range", "call", "can", "each", "filter", "is_shape", "split", "unmatched"])
_IMPURE = READS_THE_GAME | {"me", "carried"}
_MOST_CONTEXT = 12
_MOST_WHOLE_PACK_TABLES = 8  # Filling them is not paid for in steps, so a file may have only a few.
_IMPURE_FUNCTIONS: WeakKeyDictionary[typed.Function, bool] = WeakKeyDictionary()


class Tabulated(NamedTuple):
    context: tuple[Expr, ...]
    allows: str
    could: str
    whole_pack: bool  # whether its table may try cards that nobody holds


class _NotTabulable(Exception):
    pass


class Tables:
    """Writes the look-ups; then, once the shapes exist, builds the tables that they read."""

    def __init__(self, expressions: Expressions) -> None:
        self._expressions, self._writer = expressions, expressions.writer
        self._written: list[tuple[str, MoveRule, typed.CheckedParameter, Tabulated]] = []

    def lines(self, rule: MoveRule, candidate: Candidate) -> list[str]:
        """Lines that add the rule's legal moves to `found`; none if the rule cannot be tabulated."""
        expressions = self._expressions
        if not expressions.optimise or [each.mode for each in candidate.parameters] != ["from"]:
            return []
        (parameter,), (before, on_cards) = candidate.parameters, by_depth(candidate)
        table = _tabulated(expressions, parameter, on_cards)
        if table is None or any(test.op == "const" for test in before):
            return []
        if sum(each.whole_pack for *_, each in self._written) >= _MOST_WHOLE_PACK_TABLES:
            table = table._replace(whole_pack=False)
        name, cards = self._writer.fresh("table"), expressions.code(candidate.sources[0])
        self._written.append((name, rule, parameter, table))
        if parameter.shape:
            expressions.shape(parameter.shape)
        context = f"({''.join(f'{expressions.code(each)}, ' for each in table.context)})"
        # The raw values that the context is worked out from make a quicker key.
        raw = dict.fromkeys(expressions.code(each) for expr in table.context for each in _raw_values(expr))
        key = f"({', '.join(raw)})"
        if _takes_one_card(parameter):
            lines = [
                f"cards, so_far = {cards} if {name}_direct else one_of_each({cards}, alike_ranks), found",
                "try:",
                f"    row = {name}_rows[{key}]",
                "    for card in cards: found += row[card]",
                "except (KeyError, TypeError):",
                f"    found = so_far + {name}(s, cards, {context}, {key})",
            ]
        elif table.whole_pack and _takes_one_small_group(parameter, rule.names.deck):
            lines = [
                "known, held = recent_holdings[me]",
                f"if known is not {cards}: held = holdings_of({cards}, me)",
                f"try: row = {name}_rows[{key}]",
                f"except KeyError: row = {name}(s, {context}, {key})",
                "for index, moves in row: found += moves[held[index]]",
            ]
        else:
            too_many = f"raise too_many_moves({self._writer.constant(parameter.span)})"
            lines = [f"found += {name}(s, {cards}, {context})", f"if len(found) > {limits.LEGAL_MOVES}: {too_many}"]
        return guarded(expressions, before, lines)

    def build(self, deck: Deck, any_suits: bool) -> None:
        namespace, holdings = self._writer.namespace, None
        for name, rule, parameter, written in self._written:
            shape, allows, could = rule.choices[0].shape, namespace[written.allows], namespace[written.could]
            ordered = parameter.source is not None and parameter.source.value.ordered
            if shape is None or _takes_one_card(parameter):
                table = CardTable(rule, allows)
                direct = ordered and not any_suits and len(set(deck.pack)) == len(deck.pack)
                namespace |= {name: table.moves, f"{name}_rows": table.rows, f"{name}_direct": direct}
            elif written.whole_pack and _takes_one_small_group(parameter, deck):
                holdings = holdings or Holdings(deck)
                by_rank = RankTable(rule, allows, shape.finders[0], holdings, any_suits)
                namespace |= {name: by_rank.row, f"{name}_rows": by_rank.rows}
                namespace |= {"recent_holdings": holdings.recent, "holdings_of": holdings.of}
            elif written.whole_pack and ordered and (templates := shape.templates):
                groups = [
                    (finder.form, RankTable(rule, allows, finder, templates.holdings, any_suits))
                    for finder in shape.finders
                    if is_group(finder.form)
                ]
                namespace[name] = TemplateTable(rule, allows, could, templates, groups).moves
            else:
                namespace[name] = UnionTable(rule, allows, could, shape).moves


def _raw_values(expr: Expr) -> list[Expr]:
    if expr.op in ("count", "empty", "key_rank", "shape_of") and expr.args[0].op == "zone" and expr.args[0].value.holds:
        return [expr.args[0]]
    if _impure(expr) or any(arg.type.item is not None and arg.op != "const" for arg in expr.args):
        return [expr]
    return [each for arg in expr.args for each in _raw_values(arg)]


def _only_part(parameter: typed.CheckedParameter) -> ShapePart | None:
    form = parameter.shape.form if parameter.shape else None
    while form and len(form.members) == 1 and form.condition is None:
        form = form.members[0]
    return form.parts[0] if form and len(form.parts) == 1 else None


def _takes_one_card(parameter: typed.CheckedParameter) -> bool:
    part = _only_part(parameter)
    return parameter.shape is None or (part is not None and part.loose and part.most == 1 and not part.one_suit)


def _takes_one_small_group(parameter: typed.CheckedParameter, deck: Deck) -> bool:
    part = _only_part(parameter)
    return part is not None and part.is_group and fits_holdings(deck)


def _tabulated(expressions: Expressions, parameter: typed.CheckedParameter, tests: list[Expr]) -> Tabulated | None:
    span, writer = parameter.span, expressions.writer
    hoisted: dict[str, tuple[Expr, Local]] = {}

    def residue(expr: Expr, varying: frozenset[Local]) -> Expr:
        parts = list(subexpressions(expr))
        if not any(_impure(part) for part in parts):
            return expr
        # A test on one value is left in place, since other tests may read that value too.
        if not any(part.op == "local" and part.value in varying for part in parts) and not _tests_one_value(expr):
            if expr.type.item is not None or any(part.op in _GUARDED for part in parts):
                raise _NotTabulable
            local = hoisted.setdefault(expressions.code(expr), (expr, Local("", expr.type)))[1]
            return Expr("local", expr.type, (), local, expr.span)
        if _impure(expr):
            raise _NotTabulable
        varying |= {expr.value} if expr.op in ("each", "filter") else set()
        return expr._replace(args=tuple(residue(arg, varying) for arg in expr.args))

    try:
        test = residue(simplified(Expr("and", FLAG, tuple(tests), None, span)), frozenset([parameter.local]))
    except _NotTabulable:
        return None
    if len(hoisted) > _MOST_CONTEXT:
        return None
    names, leaf = [writer.local(local) for _, local in hoisted.values()], Local("", SHAPE)
    steps = expressions.steps(test)
    body = [f"spend(s, {steps}, {writer.constant(span)})", f"return {expressions.code(test)}"]
    allows = writer.function("allows", ["s", writer.local(parameter.local), *names], body, span)
    necessary = _necessary(_with_shape(test, parameter.local, leaf), parameter.local, True)
    could = writer.function("could", ["s", writer.local(leaf), *names], [f"return {expressions.code(necessary)}"], span)
    may_fail = expressions.may_fail(test) or (parameter.shape and expressions.form_may_fail(parameter.shape.form))
    return Tabulated(
        tuple(expr for expr, _ in hoisted.values()), allows, could, not (may_fail or _takes_one_card(parameter))
    )


def _tests_one_value(expr: Expr) -> bool:
    unknown = [arg for arg in expr.args if arg.op != "const"]
    return (
        expr.op in ("not", "==") and len(unknown) == 1 and (unknown[0].op == "shape_of" or _tests_one_value(unknown[0]))
    )


def _impure(expr: Expr) -> bool:
    if expr.op == "local":
        return bool(expr.value.name == LISTED)
    return expr.op in _IMPURE or (expr.op == "call" and _impure_function(expr.value))


def _impure_function(function: typed.Function) -> bool:
    if function not in _IMPURE_FUNCTIONS:
        assert function.value is not None
        _IMPURE_FUNCTIONS[function] = any(map(_impure, subexpressions(function.value)))
    return _IMPURE_FUNCTIONS[function]


def _with_shape(expr: Expr, cards: Local, leaf: Local) -> Expr:
    if expr.op == "shape_of" and expr.args[0].op == "local" and expr.args[0].value is cards:
        return Expr("local", SHAPE, (), leaf, expr.span)
    return expr._replace(args=tuple(_with_shape(arg, cards, leaf) for arg in expr.args))


def _necessary(test: Expr, cards: Local, hopeful: bool) -> Expr:
    """A test that holds whenever `test` might, but that reads nothing of the cards except their shape."""
    if test.op in ("and", "or", "not"):
        return simplified(
            test._replace(args=tuple(_necessary(a, cards, hopeful != (test.op == "not")) for a in test.args))
        )
    if any(part.op in _GUARDED or (part.op == "local" and part.value is cards) for part in subexpressions(test)):
        return Expr("const", FLAG, (), hopeful, test.span)
    return test
