"""Rule text to the syntax tree."""

import re
from collections.abc import Callable
from typing import Any

from lark import Token, Tree

from shedding.language.syntax import tree
from shedding.language.syntax.parser import parse_tree
from shedding.language.syntax.syntax_errors import too_deep
from shedding.language.syntax.tree import Node
from shedding.model import limits
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import rules_error
from shedding.model.text import printable
from shedding.runtime.caches import Memo

_NESTING = frozenset(["block", "declarations", "choice", "binary", "unary", "any", "all", "test", "attribute", "index"])
_NESTING |= {"call", "list", "each", "if", "still_in"}
_TEXT_PIECE = re.compile(r"\\(.)|\{([^{}]*)\}|([{}])|([^\\{}]+)")
_AGREEMENT = re.compile(r'([^|#"“”„\\]*)\|([^|#"“”„\\]*)')
_Rule = Callable[..., Any]


def parse(source: Source, start: int = 0, end: int | None = None) -> tree.File:
    return _PARSED[Span(source, start, len(source.text) if end is None else end)]


def dotted(node: Node) -> str | None:
    """The name that `a.b.c` spells, if the node is no more than that."""
    if isinstance(node, tree.Attribute):
        start = dotted(node.of)
        return start and f"{start}.{node.name}"
    return node.id.lower() if isinstance(node, tree.Name) else None


def _parse(span: Span) -> tree.File:
    built: tree.File = _build(parse_tree(span.source, span.start, span.end, "file"), span.source, 0)
    return built


def _build(node: Tree[Token] | Token | None, source: Source, depth: int) -> Any:
    if not isinstance(node, Tree):
        if node is not None and node.type == "INT" and (len(node) > 19 or int(node) > limits.LARGEST_NUMBER):
            span = Span(source, node.start_pos or 0, node.end_pos or 0)
            raise rules_error("limit", "This number does not fit in 64 bits, which is the limit.", span)
        return node
    span = Span(source, 0, 0) if node.meta.empty else Span(source, node.meta.start_pos, node.meta.end_pos)
    # An `if` counts only where it chains on from an `else`; otherwise its block counts.
    chained = node.data == "if" and isinstance(node.children[-1], Tree) and node.children[-1].data == "if"
    depth += chained if node.data == "if" else node.data in _NESTING
    if depth > limits.NESTING + 2:
        raise too_deep(span)
    return _RULES[node.data](span, *[_build(child, source, depth) for child in node.children])


def _string(token: str | None) -> str:
    return printable(re.sub(r"\\(.)", r"\1", token[1:-1])) if token else ""


def _text(span: Span, token: Token) -> tree.Text:
    parts: list[str | Node] = []
    start = (token.start_pos or 0) + 1
    for piece in _TEXT_PIECE.finditer(span.source.text, start, start + len(token) - 2):
        escaped, inner, stray, plain = piece.groups()
        if stray:
            where = Span(span.source, *piece.span())
            raise rules_error(
                "syntax", f"This `{stray}` has no partner.", where, f"Write \\{stray} for the sign itself."
            )
        if forms := _AGREEMENT.fullmatch(inner or ""):
            parts.append(tree.Agreement(*map(printable, forms.groups()), span=Span(span.source, *piece.span())))
        elif inner is not None:
            parts.append(_build(parse_tree(span.source, *piece.span(2), "expr"), span.source, 0))
        elif parts and isinstance(parts[-1], str):
            parts[-1] += printable(escaped or plain)
        else:
            parts.append(printable(escaped or plain))
    return tree.Text(tuple(parts), span=span)


def _literal(span: Span, *tokens: Token) -> tree.Literal:
    if tokens[-1].type == "STRING":
        return tree.Literal(_string(tokens[0]), True, span=span)
    return tree.Literal(("." if tokens[-1].type == "WORD" else "").join(tokens), span=span)


def _reference(span: Span, first: Token, *rest: str) -> tree.Literal:
    return tree.Literal("".join((first, *rest)), span=span) if rest else _literal(span, first)


def _call(span: Span, function: Node, *arguments: Node) -> tree.Call:
    name = dotted(function)
    if name is None:
        raise rules_error("syntax", "Only a name can take values in brackets.", function.span)
    return tree.Call(name, arguments, span=span)


def _answers(_: Span, *moves: Node) -> tuple[tree.Answer, ...]:
    calls = [move if isinstance(move, tree.Call) else _call(move.span, move) for move in moves]
    return tuple(tree.Answer(call.name, call.arguments, span=call.span) for call in calls)


def _piece(span: Span, label: str | None, bare: tree.Piece, *modifiers: dict[str, Any]) -> tree.Piece:
    settings = {key: value for modifier in modifiers for key, value in modifier.items()}
    return bare.replaced(label=_lower(label), span=span, **settings)


def _ask(offer: bool, at_once: bool) -> _Rule:
    return _node(tree.AskStatement, lambda who, moves, terms, *rest: (offer, who, moves, terms or (), *rest, at_once))


def _trigger(span: Span, name: str | None, events: str | tuple[str, ...], *rest: Any) -> tree.Trigger:
    return tree.Trigger(name or "", (str(events),) if isinstance(events, str) else events, *rest, span=span)


def _lower(word: str | None) -> str | None:
    return word and word.lower()


def _node(kind: type[Node], arrange: _Rule = lambda *values: values) -> _Rule:
    """A rule that makes one node, with `arrange` turning the grammar's children into its fields."""
    return lambda span, *values: kind(*arrange(*values), span=span)


_KEYWORDS = (
    *("header_kind", "move_kind", "moment", "condition_kind", "winner", "plain_trait", "assignment", "placing"),
    *("dealing", "per_team", "verb", "bare_verb", "phrase", "where", "not", "minus", "being", "comparing", "adding"),
    *("multiplying", "claiming", "trying", "dealt", "quietly"),
)
_RULES: dict[str, _Rule] = {
    **dict.fromkeys(_KEYWORDS, lambda _, token: str(token)),
    **dict.fromkeys(("declarations", "block", "inputs", "parameters", "names", "subjects"), lambda _, *items: items),
    **dict.fromkeys(("word_list", "kinds"), lambda _, *words: tuple(word.lower() for word in words)),
    "literal": _literal,
    "reference": _reference,
    "subject": lambda _, *pieces: "".join(pieces).lower(),
    "name": lambda _, *words: ".".join(words).lower(),
    "file": _node(tree.File),
    "language": _node(tree.Language, lambda version: (int(version),)),
    "header": _node(tree.Header, lambda kind, title, base: (kind, _string(title), base)),
    "use": _node(tree.Use, lambda *rules: (rules,)),
    "set": _node(tree.Set),
    "needs": _node(tree.Needs, lambda names, text: (names, _string(text))),
    "if_has": _node(tree.IfHas, lambda name, then, otherwise: (name, then, otherwise or ())),
    "intended": _node(tree.Intended, lambda code, subjects, reason: (code.lower(), subjects or (), _string(reason))),
    "labels": _node(tree.Labelling, lambda category, *rest: (category.lower(), rest[:-1], rest[-1])),
    "labelled": _node(tree.Labelled, lambda name, text: (str(name), _string(text))),
    "card_pattern": _node(tree.CardPattern, lambda text: (_string(text),)),
    "account": _node(tree.Retelling, lambda name, target, text, quiet, test: (name, target, text, bool(quiet), test)),
    "reckoning": _node(tree.Reckoning),
    "question": _node(tree.Question),
    "showing": _node(tree.Showing),
    "description": _node(tree.Description, lambda subjects, *rest: (subjects or (), *rest)),
    "replace": _node(tree.Replace),
    "remove": _node(tree.Remove, lambda category, name: (_lower(category), name)),
    "literals": _node(tree.Literal, lambda *items: (f"[{', '.join(items)}]",)),
    "listed": lambda _, *ends: " to ".join(end.text for end in ends if end is not None),
    "wrap": _node(tree.Wrap, lambda name, parameters, value, message: (name, parameters or (), value, (), message)),
    "wrap_block": _node(tree.Wrap, lambda name, parameters, body: (name, parameters or (), None, body)),
    "amendment": _node(tree.Amendment),
    "teams": _node(tree.Teams, lambda size: ("teams", size)),
    "duty": _node(tree.Condition, lambda name, test, message: (name or "", "turn must end with", test, "", message)),
    "amend": _node(tree.Amend),
    "extend": _node(tree.Extend),
    "more_shape": _node(tree.ShapeDeclaration, lambda name, form, condition: (name, form, None, None, condition)),
    "about": _node(tree.About, lambda text: ("about", _string(text))),
    "players": _node(tree.Players, lambda fewest, most: ("players", int(fewest), int(most or fewest))),
    "option": _node(tree.OptionDeclaration, lambda name, kind, *rest: (name, kind or (), *rest[:3], _string(rest[3]))),
    "var": _node(tree.Var, lambda name, kind, initial, *traits: (name, kind or (), initial, traits)),
    "shape": _node(tree.ShapeDeclaration, lambda name, form, counter, *rest: (name, form, _lower(counter), *rest)),
    "define": _node(tree.Define, lambda name, inputs, value: (name, inputs or (), value)),
    "action": _node(tree.Action, lambda name, inputs, body: (name, inputs or (), body)),
    "move": _node(
        tree.MoveDeclaration,
        lambda kind, name, inputs, kinds, text, body: (
            name,
            kind.removesuffix("move").strip() or "turn",
            inputs or (),
            kinds or (),
            _string(text),
            body,
        ),
    ),
    "trigger": _trigger,
    "new_total": _node(tree.Condition, lambda name, total, test: (name or "", "total becomes", test, "", None, total)),
    "condition": _node(tree.Condition, lambda name, kind, test, reason: (name or "", kind, test, _string(reason))),
    "prompt": _node(tree.Prompt, lambda name, text, condition: (name or "", text, condition)),
    "property": _node(
        tree.Property, lambda verb, name, events, *rest: (name.lower(), verb == "always", events or (), *rest)
    ),
    "after_events": lambda _, events: events,
    "at_round_end": lambda _: ("round end",),
    "score": _node(tree.Score, lambda value, per_team, winner: ("score", value, winner or "", bool(per_team))),
    "places": _node(tree.Places, lambda: ("places",)),
    "match": _node(tree.MatchTarget, lambda value: ("match", value)),
    "deck": _node(tree.DeckDeclaration, lambda *lines: ("deck", lines)),
    "deck_line": _node(tree.DeckLine, lambda word, *items: (word.lower(), items)),
    "points": _node(tree.Points, lambda *entries: ("points", entries)),
    "point_entry": _node(tree.PointEntry, lambda *items: (items[:-1], items[-1])),
    "zone": _node(tree.ZoneDeclaration, lambda name, *traits: (name, traits)),
    "trait": _node(tree.Trait),
    "public": _node(tree.Trait, lambda condition: ("public", None, condition)),
    "holds": lambda span, name: tree.Trait("holds", tree.ShapeName(name, span=span), span=span),
    "refilled": _node(tree.Trait, lambda source, condition: ("refilled from", source, condition)),
    "input": _node(tree.Parameter, lambda name, kind: (name.lower(), "typed", kind)),
    "taken": _node(tree.Parameter, lambda name, shape, source: (name.lower(), "from", (), shape, source)),
    "chosen": _node(tree.Parameter, lambda name, source: (name.lower(), "in", (), None, source)),
    "typed": _node(tree.Parameter, lambda name, kind: (name.lower(), "typed", (kind.lower(),))),
    "given": _node(tree.Parameter, lambda name, kind: (name.lower(), "given", kind)),
    "union": _node(tree.Alternatives, lambda *members: (members, False)),
    "first_fit": _node(tree.Alternatives, lambda *members: (members, True)),
    "shape_name": _node(tree.ShapeName),
    "parts": _node(tree.Pieces, lambda *pieces: (pieces,)),
    "several": _node(tree.SeveralShapes, lambda *members: (members,)),
    "piece": _piece,
    "bare_piece": _node(tree.Piece, lambda least, upper, group: (group[0], least, *(upper or (None, False)), group[1])),
    "upper": lambda _, most=None: (most, most is None),
    "same_rank": lambda _: ("of a rank", None),
    "same_suit": lambda _: ("of a suit", None),
    "any_cards": lambda _: ("cards", None),
    "sequence": lambda _, width: ("in sequence", width),
    "groups": lambda _, width: ("times", width),
    "one_suit": lambda _: {"one_suit": True},
    "within": lambda _, ranks: {"within": ranks},
    "in_order": lambda span, link: {"in_order": True, "link": link and tree.Name(link, span=span)},
    "amount": lambda span, word: tree.Number(int(word), span=span) if word.isdigit() else tree.Name(word, span=span),
    "require": _node(tree.Require),
    "if": _node(tree.If, lambda test, then, other: (test, then, (other,) if isinstance(other, Node) else other or ())),
    "let": _node(tree.Let, lambda name, value: (name.lower(), value)),
    "assign": _node(tree.Assign),
    "do": _node(tree.Do),
    "loop": _node(tree.For, lambda name, items, body: (name.lower(), items, body)),
    "repeat": _node(tree.Repeat),
    "put": _node(tree.Put, lambda cards, source, placing, target: (cards, source, target, placing == "under")),
    "deal": _node(tree.Deal, lambda count, source, dealing, target: (count, source, target, dealing == "to each")),
    "ask": _ask(offer=False, at_once=False),
    "offer": _ask(offer=True, at_once=False),
    "ask_at_once": _ask(offer=False, at_once=True),
    "reveal": _node(tree.Command, lambda *arguments: ("reveal", arguments)),
    "answers": _answers,
    "rotate": _node(tree.Command, lambda *arguments: ("rotate", arguments)),
    "skip": _node(tree.Command, lambda count: ("skip", () if count is None else (count,))),
    "speech": _node(tree.Command, lambda text, quiet: ("say quietly" if quiet else "say", (text,))),
    "remark": _node(tree.Command, lambda text: ("tell", (text,))),
    "command": _node(tree.Command, lambda verb, *arguments: (verb, arguments)),
    "choice": _node(tree.Conditional),
    "binary": _node(tree.Binary, lambda left, operator, right: (operator, left, right)),
    "range": _node(tree.Binary, lambda left, right: ("to", left, right)),
    "unary": _node(tree.Unary),
    "still_in": _node(tree.Unary, lambda operand: ("still in", operand)),
    "any": _node(tree.Logic, lambda *operands: ("or", operands)),
    "all": _node(tree.Logic, lambda *operands: ("and", operands)),
    "test": _node(tree.Test, lambda of, being, shape: (of, shape, being == "is not")),
    "attribute": _node(tree.Attribute, lambda of, name: (of, name.lower())),
    "index": _node(tree.Index),
    "call": _call,
    "number": _node(tree.Number, lambda digits: (int(digits),)),
    "word": _node(tree.Name, lambda word: (str(word),)),
    "list": _node(tree.List, lambda *items: (items,)),
    "each": _node(tree.Each, lambda value, name, items: (value, name.lower(), items)),
    "text": _text,
    "example": _node(tree.Example, lambda title, game, *steps: (_string(title), game, steps)),
    "facts": _node(tree.Given, lambda *facts: (facts,)),
    "fact": _node(tree.Fact, lambda name, index, value: (name, index and int(index), value)),
    "notation": lambda _, *tokens: re.sub(r" ?([=.]) ?|(-) | (:)", r"\1\2\3", " ".join(tokens)),
    "attempt": _node(tree.Attempt, lambda verb, move="", rule=None, words=None: (verb, move, rule, _string(words))),
    "expect": _node(tree.Expect),
}
_PARSED: Memo[Span, tree.File] = Memo(_parse, limits.TOTAL_BYTES, lambda file: 1000 + len(file.span.source.text))
