"""The loops that find a move's legal arguments. Listing and `can` share them, and they run the requirements."""

from collections.abc import Sequence
from typing import NamedTuple

from shedding.compiler.expressions import Expressions
from shedding.compiler.writer import indented
from shedding.ir import typed
from shedding.ir.typed import Expr, Local, subexpressions
from shedding.model import limits
from shedding.runtime.program import MoveRule

LISTED = "(listed)"  # names the flags that stand in for `can`


class Candidate(NamedTuple):
    """A move's chosen parameters, their prepared sources, and its prepared requirements."""

    parameters: tuple[typed.CheckedParameter, ...]
    sources: tuple[Expr, ...]
    tests: tuple[Expr, ...]


def locals_read(expr: Expr) -> set[Local]:
    return {each.value for each in subexpressions(expr) if each.op == "local"}


def conjuncts(tests: Sequence[Expr]) -> list[Expr]:
    return [each for test in tests for each in (conjuncts(test.args) if test.op == "and" else [test])]


def by_depth(candidate: Candidate) -> list[list[Expr]]:
    """The tests that can run before any parameter is chosen, then after each."""
    levels: list[list[Expr]] = [[] for _ in range(len(candidate.parameters) + 1)]
    for test in conjuncts(candidate.tests):
        read = locals_read(test)
        depth = max((n for n, each in enumerate(candidate.parameters, 1) if each.local in read), default=0)
        levels[depth] += [] if test.op == "const" and test.value else [test]
    return levels


def guarded(expressions: Expressions, tests: Sequence[Expr], lines: list[str]) -> list[str]:
    return [f"if {' and '.join(map(expressions.code, tests))}:", *indented(lines)] if tests else lines


def loops(expressions: Expressions, candidate: Candidate, found: list[str]) -> tuple[list[str], int]:
    """Lines that run `found` for each legal choice of arguments, and their steps outside the loops."""
    levels = by_depth(candidate)
    if any(test.op == "const" for level in levels for test in level):
        return [], 0
    lines, steps = found, 1
    for depth in range(len(candidate.parameters), 0, -1):
        parameter = candidate.parameters[depth - 1]
        steps += sum(map(expressions.steps, levels[depth]))
        head = (
            f"for {expressions.writer.local(parameter.local)} in {_values(expressions, candidate, depth - 1, steps)}:"
        )
        lines = [head, *indented(guarded(expressions, levels[depth], lines))]
        steps = expressions.steps(candidate.sources[depth - 1])
    return guarded(expressions, levels[0], lines), steps + sum(map(expressions.steps, levels[0]))


def _values(expressions: Expressions, candidate: Candidate, index: int, steps: int) -> str:
    parameter, source = candidate.parameters[index], candidate.sources[index]
    code, span = expressions.code(source), expressions.writer.constant(parameter.span)
    if parameter.mode == "in":
        return (
            f"metered(s, choosable({code}, {source.type.item and source.type.item.kind != 'number'}), {steps}, {span})"
        )
    for earlier, earlier_source in zip(candidate.parameters[:index], candidate.sources, strict=False):
        if earlier.mode == "from" and earlier_source.value is source.value:
            taken = expressions.writer.local(earlier.local)
            code = f"less({code}, {taken if earlier.shape else f'({taken},)'})"
    if parameter.shape:
        return f"{expressions.shape(parameter.shape)}.within(s, {code}, {steps})"
    return f"metered(s, one_of_each({code}, alike_ranks), {steps}, {span})"


def collected(expressions: Expressions, candidate: Candidate, rule: MoveRule) -> list[str]:
    """Lines that add the rule's legal moves to the tuple `found`."""
    writer = expressions.writer
    if not candidate.parameters:
        return loops(expressions, candidate, [f"found += {writer.constant((rule.moves[()],))}"])[0]
    values = "".join(f"{writer.local(each.local)}, " for each in candidate.parameters)
    too_many = f"raise too_many_moves({writer.constant(candidate.parameters[0].span)})"
    each = [
        f"more.append({writer.constant(rule.moves)}[({values})])",
        f"if len(more) + len(found) > {limits.LEGAL_MOVES}: {too_many}",
    ]
    before, *later = by_depth(candidate)
    inner = candidate._replace(tests=tuple(test for tests in later for test in tests))
    lines = ["more = []", *loops(expressions, inner, each)[0], "found += tuple(more)"]
    if expressions.optimise and not inner.tests and all(source.op == "const" for source in candidate.sources):
        remembered = writer.constant([])  # These moves are always the same.
        lines = [
            f"if not {remembered}:",
            *indented([*lines[:-1], f"{remembered}[:] = more"]),
            f"found += tuple({remembered})",
        ]
    return [] if any(test.op == "const" for test in before) else guarded(expressions, before, lines)


def moves_asked_about(candidate: Candidate) -> set[typed.CheckedMove]:
    return {
        move for test in candidate.tests for each in subexpressions(test) if each.op == "can" for move in each.value
    }


def reusing(candidate: Candidate, listed: dict[typed.CheckedMove, Local]) -> Candidate:
    """The candidate with `can` answered from flags, for the moves that have just been listed."""

    def reused(expr: Expr) -> Expr:
        if expr.op != "can" or expr.args[0].op != "me":
            return expr._replace(args=tuple(map(reused, expr.args)))
        flags = [Expr("local", expr.type, (), listed[move], expr.span) for move in expr.value if move in listed]
        others = tuple(move for move in expr.value if move not in listed)
        return Expr("or", expr.type, (*flags, expr._replace(value=others)), None, expr.span)

    return candidate._replace(tests=tuple(map(reused, candidate.tests)))
