"""What the author of a faulty expression probably meant."""

from shedding.ir import operations
from shedding.ir.typed import CheckedMove, Const, Expr
from shedding.ir.types import CARD, CARDS, FLAG, NUMBER, PLAYER, RANK, SUIT, Type, list_of
from shedding.language.checking.scope import Scope
from shedding.language.syntax import special_words
from shedding.model.diagnostics import Span
from shedding.model.text import listing, quoted, suggestion

_CONVERSIONS = {
    (CARDS, FLAG): "Test it with `is empty`.",
    (CARDS, NUMBER): "Add `.count`.",
    (CARDS, CARD): "Add `.top`.",
    (CARDS, RANK): "Add `.rank`.",
    (CARDS, SUIT): "Add `.suit`.",
    (CARD, RANK): "Add `.rank`.",
    (CARD, SUIT): "Add `.suit`.",
    (list_of(CARDS), CARDS): "Take each with `for group in ...`, or all with `CARDS - unmatched(CARDS, SHAPE)`.",
}


def _follows(span: Span, keyword: str) -> bool:
    return span.source.text[: span.start].rstrip(" \t(").lower().endswith(keyword)


def conversion_help(expr: Expr, wanted: Type) -> str:
    if (expr.type, wanted) == (PLAYER, NUMBER) and _follows(expr.span, "skip"):
        return "Plain `skip` passes over the next player, and `skip 2` over two."
    if wanted == FLAG and isinstance(expr, Const) and _follows(expr.span, " or"):
        return "To allow one of several values, list them: `VALUE in [ONE, OTHER]`."
    return _CONVERSIONS.get((expr.type, wanted), "")


def unknown_word(word: str, scope: Scope, hint: Type | None, span: Span) -> Exception:
    name, words = word.lower(), hint.words if hint else ()
    known = [*scope.locals, *scope.declared.parts, *operations.NAMES, *special_words.SPECIAL_NAMES, *words]
    message, help = f"Nothing is called {quoted(word)}.", suggestion(word, known)
    if scope.move and (others := _kindred_with(name, scope.move, scope.game.moves)):
        help = f"`{scope.move.name}` has no `{name}`, unlike {listing(others, 'and')}. Name only moves that have one."
    elif hint in (RANK, SUIT, CARD) and not (help and suggestion(name, known, cutoff=0.8)):
        message = f"The deck has no {hint.kind} {quoted(word)}."
        ranks, suits = " ".join(scope.deck.ranks), " ".join(scope.deck.suits)
        help = f"It has {suits if hint == SUIT else ranks}."
        if hint == CARD and suits:
            help = f"A card is a rank ({ranks}) and then a suit ({suits})."
    elif "-" in word and name.partition("-")[0] in known:
        help = "To subtract, put spaces around the minus sign."
    elif any(move.name == name for move in scope.game.moves):
        help = f"`{word}` is a move. To ask whether it is legal, write `can({word})`."
    return scope.declared.unknown(name, message, span, help)


def _kindred_with(parameter: str, own: CheckedMove, moves: list[CheckedMove]) -> list[str]:
    """A rule for a kind of move is checked once for each of its moves, whose parameters may differ."""
    kindred = (move for move in moves if set(own.kinds) & set(move.kinds))
    return [f"`{move.name}`" for move in kindred if any(each.local.name == parameter for each in move.parameters)]
