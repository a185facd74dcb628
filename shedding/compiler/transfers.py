"""Moving cards between simple zones without the general routine. Used only while nothing is being recorded."""

from shedding.compiler.expressions import Expressions
from shedding.compiler.templates import numbered
from shedding.compiler.writer import indented
from shedding.ir import typed
from shedding.ir.typed import Expr, Stmt

_QUIET = numbered("s[LOG] is None")


def _simple(place: Expr) -> bool:
    return place.op == "zone" and all(owner.op in ("me", "const") and owner.value != -1 for owner in place.args)


def _leaves(form: typed.CheckedForm) -> set[typed.CheckedShape]:
    return {form.shape} if form.parts else {shape for member in form.members for shape in _leaves(member)}


def _is_top_of(cards: Expr, zone: Expr, expressions: Expressions) -> bool:
    top = cards.args[0] if cards.op == "single" else cards
    return top.op == "top" and top.args[0].op == "zone" and expressions.code(top.args[0]) == expressions.code(zone)


def quick(expressions: Expressions, statement: Stmt, general: str) -> list[str]:
    """Lines for a `put` or a `deal`, which fall back on `general`."""
    what, source, target = statement.args
    if (
        not (expressions.optimise and _simple(source) and _simple(target))
        or source.value is target.value
        or statement.value
    ):
        return [general]
    origin, destination, tests = expressions.code(source), expressions.code(target), [_QUIET]
    shape = expressions.readings.get(what.value) if what.op == "local" else None
    if statement.op == "deal" and not source.value.holds and what.op == "const" and what.value > 0:
        tests.append(origin if what.value == 1 else f"len({origin}) >= {what.value}")
        lines = [f"moved = {origin}[-{what.value}:]", f"{origin} = {origin}[:-{what.value}]"]
    elif statement.op == "deal" and not source.value.holds:
        tests.append(f"0 < (count := {expressions.code(what)}) <= len({origin})")
        lines = [f"moved = {origin}[-count:]", f"{origin} = {origin}[:-count]"]
    elif statement.op == "put" and what.op == "zone" and expressions.code(what) == origin:
        lines = [f"moved = {origin}", f"{origin} = ()"]
    elif statement.op == "put" and not source.value.holds and _is_top_of(what, source, expressions):
        tests.append(origin)
        lines = [f"moved = {origin}[-1:]", f"{origin} = {origin}[:-1]"]
    elif statement.op == "put" and source.value.ordered and not source.value.holds:
        fault = expressions.writer.constant(statement.span)
        place = (
            f"{expressions.writer.name(source.value, 'zone')}, {expressions.code(source.args[0]) if source.args else 0}"
        )
        lines = [f"moved = {expressions.code(what)}", f"{origin} = taken({origin}, moved, {place}, {fault})"]
    else:
        return [general]
    holds = target.value.holds
    if holds is None:
        in_order = [f"cards = [*{destination}, *moved]", "cards.sort()", f"{destination} = tuple(cards)"]
        lines += in_order if target.value.ordered else [f"{destination} += moved"]
    elif shape is not None and _leaves(shape.form) <= _leaves(holds.form):
        merged = f"{expressions.shape(holds)}.merged(s, {destination}, moved)"
        lines.append(f"{destination} = {merged} if {destination} else moved")
    else:
        return [general]
    return [f"if {' and '.join(tests)}:", *indented(lines), "else:", *indented([general])]
