"""Moving an error from a line that was sound to the later file's line that broke it."""

import re
from collections.abc import Iterable, Iterator

from attrs import evolve

from shedding.ir import typed
from shedding.ir.walking import operands, subexpressions, substatements
from shedding.language.linking.declarations import declarations_in
from shedding.language.linking.library import is_file
from shedding.language.linking.linked import Linked
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, Span, diagnose
from shedding.model.errors import RulesError

_Function = typed.Definition | typed.Routine


def without_player(function: _Function, call: Span, where: str) -> RulesError | None:
    """The error for a call with no current player, if it is another file that has made the function need one."""
    for names, use in _uses_of_me(function, set()):
        if use.source != call.source and is_file(use.source.key):
            chain = ", which uses ".join(f"`{name}`" for name in names)
            message = (
                f"`{use.text}` depends on the current player, but this also runs where there is none: "
                f"{where} at {call!r} uses {chain}."
            )
            help = "Say whose it is, as in `holder.hand`, or change a part that runs only on a player's turn."
            note = diagnose("no-current-player", "There is no current player here.", call, severity="note")
            return RulesError(diagnose("no-current-player", message, use, help, related=(note,)))
    return None


def _uses_of_me(function: _Function, seen: set[_Function]) -> Iterator[tuple[tuple[str, ...], Span]]:
    """Each place that reads the function's current player, with the names of the functions that lead to it."""
    seen.add(function)
    statements = list(substatements(function.body)) if isinstance(function, typed.Routine) else []
    roots = [function.value] if isinstance(function, typed.Definition) else []
    roots += [root for each in statements for root in operands(each)]
    nodes = [*statements, *(expr for root in roots for expr in subexpressions(root))]
    calls = [each for each in nodes if isinstance(each, typed.DefineCall | typed.RunAction)]
    passed_on = {call.me: call.define if isinstance(call, typed.DefineCall) else call.action for call in calls}
    # The part that a wrap builds on has a made-up name, which would tell the author nothing.
    own = () if ".base_" in function.name else (function.name,)
    for node in nodes:
        if not isinstance(node, typed.Me):
            continue
        if node not in passed_on:
            yield own, node.span
        elif (inner := passed_on[node]).uses_me and inner not in seen:
            yield from (((*own, *names), use) for names, use in _uses_of_me(inner, seen))


def at_their_causes(errors: Iterable[Diagnostic], linked: Linked) -> list[Diagnostic]:
    """The errors that one change causes in earlier files become one error, at that change."""
    found: dict[object, Diagnostic] = {}
    for error in errors:
        cause = _cause(error, linked)
        if cause is None:
            found[error] = error
        elif cause not in found:
            found[cause] = _moved(error, *cause)
    return list(found.values())


def _cause(error: Diagnostic, linked: Linked) -> tuple[str, Span] | None:
    files = linked.files
    home = next((each for each in files if each.name == error.file), None)
    if home and error.code == "unknown-source":
        owner = next(
            (each for each in declarations_in(home) if each.span.line <= error.line <= _last_line(each.span)), None
        )
        changes = linked.changes.get(("move", owner.name), ()) if isinstance(owner, tree.MoveDeclaration) else ()
        wraps = (span for span in changes if span.source != home and span.text.lower().startswith("wrap"))
        return next((("base", span) for span in wraps if is_file(span.source.key)), None)
    if home is None or error.code not in ("wrong-type", "wrong-arguments", "unknown-name", "not-a-variable"):
        return None
    # A value of the wrong type is often noticed at its neighbour, so the rest of the line counts too.
    marked = error.source_line[error.column - 1 :][: error.length]
    for word in re.findall(r"[\w-]+", f"{marked} {error.source_line if error.code == 'wrong-type' else ''}".lower()):
        for change in (span for space in ("value", "move") for span in linked.changes.get((space, word), ())):
            is_later = change.source in files and files.index(change.source) > files.index(home)
            may_break = not change.text.lower().startswith("amend")
            if may_break and is_file(change.source.key) and (is_later or not is_file(home.key)):
                return word, change
    return None


def _last_line(span: Span) -> int:
    return span.line + span.text.count("\n")


def _moved(error: Diagnostic, name: str, change: Span) -> Diagnostic:
    if error.code == "unknown-source":
        message = "The move's cards may have gone elsewhere by the time that this wrap runs `base`."
        help = "Run `base` before you move them, and not inside an `ask` or `offer`, whose blocks run later."
    elif change.text.lower().startswith("remove"):
        message = f"`{name}` cannot be removed alone: {error.file}:{error.line} still uses it."
        help = "Remove or replace that part too, or `replace` this one with one that does nothing."
    else:
        message = f"This no longer fits the way that {error.file}:{error.line} uses `{name}`. {error.message}"
        help = "Keep its parameters, and the type of its value, as they were. `shedding show` prints them."
    return diagnose(error.code, message, change.heading, help, related=(evolve(error, severity="note", help=""),))
