"""Moves, branches and endings that play can never get to."""

from collections.abc import Hashable, Iterator

from shedding.ir import typed
from shedding.ir.walking import identity
from shedding.language.linking.parts import clash
from shedding.model.diagnostics import Diagnostic, Span, diagnose
from shedding.model.text import quoted
from shedding.validate.static.logic import claims, contradiction
from shedding.validate.static.survey import Survey


def unreachable_parts(survey: Survey) -> Iterator[Diagnostic]:
    asked = {answer.move for ask in survey.game.asks for answer in ask.answers}
    for move in survey.game.moves:
        if move.asked and move not in asked and survey.is_own(move.span):
            message = f"`{move.name}` is an asked move, but nothing asks for it."
            yield _unreachable(message, move.span, "Add an `ask` or an `offer`, or make it a plain `move`.")
        yield from _opposed_requirements(move, survey)
    yield from _dead_branches(survey)
    earlier: dict[Hashable, typed.CheckedCondition] = {}
    for ending in survey.game.endings:
        first = earlier.setdefault(identity(ending.test), ending)
        if first is not ending and survey.is_own(ending.span):
            message = f"This ending never applies, since the one at {first.span!r} has the same test and comes first."
            yield _unreachable(message, ending.span, "Change its test, or `replace` the other ending.")


def _unreachable(message: str, span: Span, help: str) -> Diagnostic:
    return diagnose("unreachable-part", message, span.heading, help, "warning")


def _opposed_requirements(move: typed.CheckedMove, survey: Survey) -> Iterator[Diagnostic]:
    # A requirement that contradicts itself is a constant condition.
    sound = [need for need in move.requirements if not contradiction(claims(need.test))]
    claimed = [(claim, need) for need in sound for claim in claims(need.test)]
    opposed = contradiction(claim for claim, _ in claimed)
    if opposed is None:
        return
    first, second = (next(need for (test, _), need in claimed if test is each) for each in opposed)
    files = {first.span.source, second.span.source}
    if len(files) == 2 and files <= set(survey.linked.house_rules):
        yield from clash(f"ask opposite things of `{move.name}`", second.span, first.span).diagnostics
    else:
        message = f"`{move.name}` is never legal: `{first.name}` and `{second.name}` cannot both hold."
        yield _unreachable(message, second.span, "Correct one of them, or join them with `or`.")


def _dead_branches(survey: Survey) -> Iterator[Diagnostic]:
    for statement in survey.statements:
        if not isinstance(statement, typed.Branch) or contradiction(claims(statement.test, False)):
            continue
        failed, rest = list(claims(statement.test, False)), statement.otherwise
        while len(rest) == 1 and isinstance(branch := rest[0], typed.Branch):
            test = branch.test
            if contradiction([*failed, *claims(test)]) and not contradiction(claims(test)):
                message = f"This branch never runs: whenever {quoted(test.span.text)} holds, an earlier one is taken."
                yield _unreachable(message, test.span, "Put the narrower test first, or correct it.")
            rest = branch.otherwise
