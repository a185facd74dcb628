"""Lines that run and can never matter."""

from collections.abc import Iterable, Iterator

from shedding.ir import typed
from shedding.ir.walking import alike
from shedding.language.linking.declarations import declaration_around
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.model.text import quoted
from shedding.validate.static.survey import Survey


def cards_that_stay(survey: Survey) -> Iterator[Diagnostic]:
    """Putting cards back on a stack can change its order, which is a use."""
    for each in survey.statements:
        if not isinstance(each, typed.PutCards | typed.DealCards) or not survey.is_own(each.span):
            continue
        keeps_order = (
            isinstance(each, typed.DealCards) or (each.from_top and not each.under) or each.source.zone.ordered
        )
        if isinstance(each.source, typed.Stack) and alike(each.source, each.target) and keeps_order:
            message = f"This takes cards from {quoted(each.target.span.text)} and puts them back, so nothing changes."
            help = "Name the zone that they should go to. For another player's, write `hand[next player]` or the like."
            yield diagnose("cards-stay-put", message, each.span, help, "warning")


def unread_parameters(survey: Survey) -> Iterator[Diagnostic]:
    game = survey.game
    read = {each.local for each in survey.expressions if isinstance(each, typed.LocalValue)}
    for answer in (answer for ask in game.asks for answer in ask.answers):
        pairs = zip(answer.parameters, answer.move.parameters, strict=True)
        read |= {own.local for alias, own in pairs if alias.local in read}
    for move in game.moves:
        yield from _unread(survey, move, (each.local for each in move.parameters), read)
    # One that does nothing is a hook, whose parameters are for the files that will wrap it.
    functions: list[typed.Definition | typed.Routine] = [each for each in game.actions if each.body]
    functions += [each for each in game.defines if not isinstance(each.value, typed.Const | typed.Setting)]
    for function in functions:
        if function in survey.named:
            yield from _unread(survey, function, function.parameters, read)


def _unread(
    survey: Survey,
    part: typed.CheckedMove | typed.Definition | typed.Routine,
    parameters: Iterable[typed.Local],
    read: set[typed.Local],
) -> Iterator[Diagnostic]:
    """A wrap or a replaced function takes what its base takes, and so has no choice."""
    written = declaration_around(part.span) if survey.is_own(part.span) else None
    written = written.part if isinstance(written, tree.Replace) and isinstance(part, typed.CheckedMove) else written
    if not isinstance(written, tree.MoveDeclaration | tree.Define | tree.Action):
        return
    for local, node in zip(parameters, written.parameters, strict=True):
        if local not in read:
            name = written.name
            message = f"`{name}` takes `{node.name}`, but no rule reads it."
            help = "Use it where it was meant, or take it out."
            if node.mode == "from":
                message = f"`{name}` has the player choose `{node.name}`, but no rule moves or reads it."
                help = f"Choosing cards does not move them. Add `put {node.name} in ZONE`."
            yield diagnose("unused-parameter", message, node.span, help, "warning", subjects=(name,))
