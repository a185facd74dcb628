"""`can(move)` tests that move's requirements, so they must not lead back to it."""

from collections.abc import Iterator

from shedding.ir import typed
from shedding.ir.walking import expressions_in, subexpressions, substatements
from shedding.language.checking.scope import Declarations
from shedding.language.syntax.syntax_errors import too_deep
from shedding.model import limits
from shedding.model.diagnostics import Span
from shedding.model.errors import rules_error

_Rule = typed.CheckedMove | typed.Definition | typed.Routine


def _used_by(rule: _Rule) -> Iterator[tuple[_Rule, Span]]:
    if isinstance(rule, typed.Routine):
        yield from ((each.action, each.span) for each in substatements(rule.body) if isinstance(each, typed.RunAction))
        exprs = expressions_in(rule.body)
    elif isinstance(rule, typed.Definition):
        exprs = subexpressions(rule.value)
    else:
        roots = [each.test for each in rule.requirements]
        roots += [expr for each in rule.parameters for expr in (each.source, each.sizes) if expr]
        exprs = (each for root in roots for each in subexpressions(root))
    for expr in exprs:
        if isinstance(expr, typed.CanMove):
            yield from ((move, expr.span) for move in expr.moves)
        elif isinstance(expr, typed.DefineCall):
            yield expr.define, expr.span


def check_cycles(declared: Declarations) -> None:
    """Also holds chains of definitions to the limit on nesting."""
    depths: dict[_Rule, int] = {}

    def visit(rule: _Rule, path: list[_Rule]) -> int:
        if rule not in depths:
            deepest = 0
            for target, span in _used_by(rule):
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

    rules: list[_Rule] = [*declared.game.moves, *declared.game.defines, *declared.game.actions]
    with declared.reporting():
        for each_rule in rules:
            visit(each_rule, [each_rule])
