"""Whether anything can end a round."""

from collections.abc import Iterator

from shedding.ir.typed import Expr, subexpressions
from shedding.language.checking.constants import Inliner
from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.validate.static.survey import Survey, heading


def missing_ending(survey: Survey) -> Iterator[Diagnostic]:
    game, inliner = survey.game, Inliner()
    if any(statement.op in ("end round", "retire") for statement in survey.statements):
        return
    outs, endings = (
        [(each, inliner.prepared(each.test, {})) for each in game.conditions.get(keyword, ())]
        for keyword in ("out when", "end when")
    )
    if not all(_is_never(test) for _, test in outs):
        return
    possible = [(ending, test) for ending, test in endings if not _is_never(test)]
    if not possible:
        message = "Nothing ends a round: no `end when` or `out when` can apply, and there is no `end round`."
        help = "Add `out when hand is empty` and `end when any(p is out for p in players)`, or the like."
        yield diagnose("no-ending", message, heading(game.span), help)
    elif all(_waits_for_going_out(test) for _, test in possible):
        message = "The round ends only when players go out, but no rule puts anyone out."
        yield diagnose(
            "no-ending", message, heading(possible[0][0].span), "Add a line such as `out when hand is empty`."
        )


def _is_never(test: Expr) -> bool:
    return test.op == "const" and not test.value


def _waits_for_going_out(test: Expr) -> bool:
    """Whether who is out is all that the test can see change."""
    ops = {each.op for each in subexpressions(test)}
    going_out = {"is_out", "still_in", "all_still_in"}
    fixed = {"const", "players", "local", "each", "filter", "any", "all", "count", "empty", "not", "and", "or"}
    return bool(ops & going_out) and ops <= going_out | fixed | {"==", "<", "<=", "+", "-"}
