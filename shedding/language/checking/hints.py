"""What the author of a faulty expression probably meant."""

import re

from shedding.ir import operations
from shedding.ir.properties import LIST
from shedding.ir.typed import CheckedMove, Const, Expr, ZoneCards
from shedding.ir.types import CARD, CARDS, FLAG, NUMBER, PLAYER, RANK, SUIT, Type, list_of
from shedding.language.checking.scope import Scope
from shedding.language.syntax import special_words, tree
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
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
_USAGES = {
    "reveal": "`reveal(VALUE)`",
    "cut": "`turn to cut(ZONE)` or `let NAME = cut(ZONE)`",
    "random": "`random(LIST)`",
}


def _follows(span: Span, keyword: str) -> bool:
    return span.source.text[: span.start].rstrip(" \t(").lower().endswith(keyword)


def conversion_help(expr: Expr, wanted: Type) -> str:
    if (expr.type, wanted) == (PLAYER, NUMBER) and _follows(expr.span, "skip"):
        return "Plain `skip` passes over the next player, and `skip 2` over two."
    if wanted == FLAG and isinstance(expr, Const) and _follows(expr.span, " or"):
        return "To allow one of several values, list them: `VALUE in [ONE, OTHER]`."
    return _CONVERSIONS.get((expr.type, wanted), "")


def not_comparable(cards: Expr, other: Expr, scope: Scope, plural: bool = False) -> RulesError | None:
    """The error if cards stand beside a number, rank or suit. With `plural`, that is looked for among them."""
    if cards.type not in (CARD, CARDS) or other.type not in (NUMBER, RANK, SUIT):
        return None
    is_rank = other.type == RANK or (isinstance(other, Const) and scope.deck.find_rank(other.span.text) is not None)
    ending = "s" if plural else ""
    ways = [(f"suit{ending}", f"the suit{ending}")] if other.type == SUIT else []
    ways += [(f"rank{ending}", f"the rank{ending}")] if is_rank and other.type != SUIT else []
    if other.type == NUMBER and cards.type == CARDS and not plural:
        ways.insert(0 if isinstance(cards, ZoneCards) else len(ways), ("count", "the number of cards"))
    text = cards.span.text if re.fullmatch(r"[\w.\[\]-]+", cards.span.text) else f"({cards.span.text})"
    fixes = [f"{quoted(f'{text}.{attribute}')} for {meaning}" for attribute, meaning in ways]
    message = f"{quoted(cards.span.text)} is {cards.type}, which cannot be set beside {quoted(other.span.text)}."
    return rules_error("wrong-type", message, cards.span, f"Write {listing(fixes or ['`points(...)` for the value'])}.")


def comparison_help(subject: Expr, test: tree.Test, scope: Scope) -> str:
    """For `is` before a word that is no shape, where the author wanted to compare."""
    text, word, sign = subject.span.text, test.shape.span.text, "!=" if test.negated else "=="
    near = suggestion(word, [*scope.declared.parts, *operations.STATES])
    if subject.type == SUIT and word.lower() in ("red", "black") and scope.deck.find_suit(word) is None:
        among = "not in" if test.negated else "in"
        return f"There are no colours, so list the suits: {quoted(f'{text} {among} [SUIT, SUIT]')}."
    if subject.type.item is None and subject.type != CARD and subject.type.kind != "pile":
        is_value = subject.type != PLAYER or not near
        return f"To compare two values, write {quoted(f'{text} {sign} {word}')}." if is_value else near
    if subject.type in (CARD, CARDS):
        for attribute in ("rank", "suit"):
            if (find := scope.deck.finder(attribute)) and find(word) is not None:
                return f"Write {quoted(f'{text}.{attribute} {sign} {word}')}."
    if subject.type == CARD:
        return f"Test its suit or rank: `{text}.suit in [...]` or `{text}.rank == ...`. {near}".strip()
    return ""


def place_help(expr: Expr, scope: Scope) -> str:
    """For players where a zone of theirs was meant."""
    zones = (part for part in scope.declared.parts.values() if isinstance(part, tree.ZoneDeclaration))
    personal = [zone.name for zone in zones if any(trait.word == "per player" for trait in zone.traits)]
    if personal and expr.type == PLAYER:
        return f"Name the player's zone: {listing(quoted(f'{name}[{expr.span.text}]') for name in personal)}."
    if personal and expr.type == list_of(PLAYER):
        return f"Go through them: `for p in {expr.span.text} {{ ... p.{personal[0]} }}`."
    return ""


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


def unknown_function(name: str, scope: Scope, call: Span) -> Exception:
    help = suggestion(name, [*scope.declared.parts, *operations.FUNCTIONS, *special_words.SPECIAL_FUNCTIONS])
    help = {"min": "Write `lowest`.", "max": "Write `highest`.", "len": "Write `count`."}.get(name, help)
    where = Span(call.source, call.start, call.start + len(name))
    return scope.declared.unknown(name, f"Nothing is called `{name}`.", where, help)


def misused_function(name: str, call: Span) -> RulesError:
    """For one of the special functions, which have no signature to quote."""
    usage = _USAGES.get(name, f"`{name}(CARDS, SHAPE)`")
    return rules_error("wrong-arguments", f"Write this as {usage}.", call)


def wrong_arguments(name: str, given: list[Expr], call: Span) -> RulesError:
    forms = operations.FUNCTIONS[name]
    takes = listing(f"({', '.join('a list' if kind == LIST else str(kind) for kind in form.takes)})" for form in forms)
    message = f"`{name}` takes {takes}, but is given ({', '.join(str(expr.type) for expr in given)})."
    return rules_error("wrong-arguments", message, call)
