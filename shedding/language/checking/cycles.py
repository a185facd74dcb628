"""`can(move)` tests that move's requirements, so they must not lead back to it."""

from collections.abc import Iterator

from shedding.ir import typed
from shedding.ir.typed import Expr, expressions_in, subexpressions
from shedding.language.checking.scope import Declarations
from shedding.language.syntax.parser import too_deep
from shedding.model import limits
from shedding.model.errors import rules_error

_Rule = typed.CheckedMove | typed.Function


def _references(rule: _Rule) -> Iterator[Expr]:
    if isinstance(rule, typed.Function):
        yield from subexpressions(rule.value) if rule.value else expressions_in(rule.body)
        return
    for expr in (*(each.test for each in rule.requirements), *(each.source for each in rule.parameters if each.source)):
        yield from subexpressions(expr)


def check_cycles(declared: Declarations) -> None:
    """Also holds chains of definitions to the limit on nesting."""
    depths: dict[_Rule, int] = {}

    def visit(rule: _Rule, path: list[_Rule]) -> int:
        if rule not in depths:
            deepest = 0
            called = [
                (each.value, each.span) for each in typed.substatements(getattr(rule, "body", ())) if each.op == "do"
            ]
            called = called if isinstance(rule, typed.Function) else []
            for expr in _references(rule):
                targets = expr.value if expr.op == "can" else (expr.value,) if expr.op == "call" else ()
                called += [(target, expr.span) for target in targets]
            for target, span in called:
                if target in path:
                    circle = " depends on ".join(f"`{each.name}`" for each in [*path[path.index(target) :], target])
                    help = "Test the condition itself in one of them, rather than `can`."
                    raise rules_error(
                        "cycle", f"Whether a move is legal cannot depend on itself: {circle}.", span, help
                    )
                if (
                    len(path) > limits.NESTING
                    or (deepest := max(deepest, visit(target, [*path, target]))) > limits.NESTING
                ):
                    raise too_deep(span)
            depths[rule] = deepest + 1
        return depths[rule]

    rules: list[_Rule] = [*declared.game.moves, *declared.game.functions]
    with declared.reporting():
        for each_rule in rules:
            visit(each_rule, [each_rule])
