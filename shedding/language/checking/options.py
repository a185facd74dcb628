"""Checking options and the values that they are set to."""

from shedding.ir import types
from shedding.ir.typed import Setting
from shedding.ir.types import FLAG, NUMBER, RANK, SUIT, Type
from shedding.ir.values import fitting
from shedding.language.syntax import tree
from shedding.language.syntax.literals import FLAG_WORDS, is_number
from shedding.model.cards import Deck
from shedding.model.errors import rules_error
from shedding.model.options import Option, OptionValue
from shedding.model.text import listing, quoted, suggestion


def option_type(node: tree.OptionDeclaration) -> Type:
    if node.type:
        kind = types.named_type(node.type, node.span)
        if kind not in (NUMBER, FLAG, RANK, SUIT) and kind.kind != "choice":
            raise rules_error(
                "wrong-type", "An option is a number, a flag, a rank, a suit or a choice of words.", node.span
            )
        return kind
    if node.default.text.lower() in FLAG_WORDS or is_number(node.default.text):
        return NUMBER if is_number(node.default.text) else FLAG
    help = f"Write `option {node.name}: rank = ...`, or list its words: `option {node.name}: this or that = ...`."
    raise rules_error("wrong-type", f"The type of `{node.name}` is not clear from its value.", node.default.span, help)


def number_value(node: tree.OptionDeclaration, literal: tree.Literal) -> int:
    least, most = (None if each is None else _number(node, each) for each in (node.least, node.most))
    value = _number(node, literal)
    if least is not None and most is not None and not least <= value <= most:
        raise rules_error("bad-value", f"`{node.name}` is from {least} to {most}, not {value}.", literal.span)
    return value


def _number(node: tree.OptionDeclaration, literal: tree.Literal) -> int:
    if not is_number(literal.text):
        raise rules_error("bad-value", f"`{node.name}` is a whole number, not {quoted(literal.text)}.", literal.span)
    return fitting(int(literal.text), literal.span)


def checked_option(node: tree.OptionDeclaration, setting: tree.Literal | None, deck: Deck) -> tuple[Setting, Option]:
    kind = option_type(node)
    if node.least is not None and kind != NUMBER:
        raise rules_error("wrong-type", "Only a number option has a range.", node.least.span)
    choices = {RANK: deck.ranks, SUIT: deck.suits, FLAG: ("no", "yes")}.get(kind, kind.words)

    def read(literal: tree.Literal) -> tuple[int, OptionValue]:
        if kind == NUMBER:
            return (number_value(node, literal),) * 2
        word = literal.text.lower()
        find = FLAG_WORDS.get if kind == FLAG else deck.finder(kind.kind)
        value = find(word) if find else choices.index(word) if word in choices else None
        if value is None:
            message = f"`{node.name}` is {listing(choices, most=20)}, not {quoted(literal.text)}."
            if kind in (RANK, SUIT):
                message = f"`{node.name}` is {quoted(literal.text)}, but the game's deck lacks that {kind.kind}."
            help = suggestion(word, choices) or f"Set it to {listing(choices, most=20)}."
            raise rules_error("bad-value", message, literal.span, help)
        return value, value if kind == FLAG else choices[value]

    value, shown = read(setting or node.default)
    # A house rule's own rank may be missing from this deck, so long as the table sets another.
    default = node.default.text.upper() if setting and kind in (RANK, SUIT) else read(node.default)[1]
    bounds = [None if each is None else int(each.text) for each in (node.least, node.most)]
    label = kind.kind if kind in (NUMBER, FLAG) else "choice"
    option = Option(node.name, label, shown, default, node.description, choices if label == "choice" else (), *bounds)
    return Setting(node.name, value, type=kind, span=node.span), option
