"""Making a game small enough to search. Cards leave the pack, but ranks and suits keep their names and order."""

from typing import Any

from attrs import evolve

from shedding.ir import typed
from shedding.ir.types import CARD, RANK, SUIT
from shedding.ir.walking import subforms
from shedding.language.linking.linked import Linked
from shedding.language.syntax import tree
from shedding.language.syntax.builder import dotted
from shedding.model.cards import NONE
from shedding.validate.situations.corners import constants


def named(game: typed.CheckedGame) -> tuple[list[int], list[int], list[int]]:
    """The cards, ranks and suits that the rules single out."""
    values = [(each.type, each.value) for each in constants(game)]
    cards, ranks, suits = (
        sorted({value for kind, value in values if kind == wanted} - {NONE}) for wanted in (CARD, RANK, SUIT)
    )
    return cards, ranks, suits


def cards_by_need(game: typed.CheckedGame) -> list[int]:
    """The pack's faces: first those that the rules name, then enough for small shapes, then their neighbours."""
    deck = game.deck
    cards, ranks, suits = named(game)
    ranks += [deck.rank_of[card] for card in sorted(deck.wild)]
    anchor = next(
        (rank for rank in (*ranks, *(deck.rank_of[card] for card in cards)) if rank in deck.ordinary_ranks), 0
    )
    near = sorted(deck.ordinary_ranks, key=lambda rank: abs(rank - anchor))
    suits = list(dict.fromkeys([*(deck.suit_of[card] for card in cards), *suits, *range(len(deck.suits))]))
    suits = [suit for suit in suits if suit != NONE] or [NONE]
    order = cards + [deck.card(rank, suits[0] if rank in near else NONE) for rank in ranks]
    parts = [part for shape in game.shapes for form in subforms(shape.form) for part in form.parts if not part.loose]
    for length, width in sorted({(part.lengths[0], part.widths[0]) for part in parts}, key=lambda s: (s[0] * s[1], s)):
        order += [deck.card(rank, suit) for rank in near[:length] for suit in suits[:width]]
    order += [deck.card(rank, suit) for rank in near for suit in suits[:2]]
    return [card for card in dict.fromkeys([*order, *deck.pack]) if card in deck.pack]


def shrunk(linked: Linked, game: typed.CheckedGame, kept: list[int], most_dealt: int) -> Linked:
    """The game with one copy of each kept card, and at most `most_dealt` cards in each part of the deal."""
    sizes = {
        name.id
        for part in linked.parts.values()
        for node in tree.walk(part)
        if isinstance(node, tree.Deal) and (node.each or not isinstance(node.count, tree.Name) or _deals(part))
        for name in tree.walk(node.count)
        if isinstance(name, tree.Name) and name.id in game.options
    }
    sizes = {name for name in sizes if type(value := game.options[name].value) is int and value > most_dealt}
    parts = dict(linked.parts)
    for key, part in linked.parts.items():
        if isinstance(part, tree.DeckDeclaration):
            dropped = [card for card in dict.fromkeys(game.deck.pack) if card not in kept]
            lines = [_copies(times, cards, game, part) for times, cards in ((0, dropped), (1, kept)) if cards]
            parts[key] = part.replaced(lines=(*part.lines, *lines))
        elif isinstance(part, tree.OptionDeclaration) and part.name in sizes:
            parts[key] = part.replaced(default=tree.Literal(str(most_dealt), span=part.span), least=None, most=None)
        else:
            parts[key] = _capped(part, most_dealt, _deals(part))
    settings = {name: value for name, value in linked.settings.items() if name not in sizes}
    return evolve(linked, parts=parts, settings=settings)


def _deals(part: tree.Part) -> bool:
    return isinstance(part, tree.Trigger) and "deal" in part.events


def _copies(times: int, cards: list[int], game: typed.CheckedGame, deck: tree.DeckDeclaration) -> tree.DeckLine:
    words = [str(times), "of", *(game.deck.texts[card] for card in cards)]
    return tree.DeckLine("copies", tuple(tree.Literal(word, span=deck.span) for word in words), span=deck.span)


def _capped(node: Any, most: int, dealing: bool) -> Any:
    if not isinstance(node, tree.Deal):
        return tree.rebuilt(node, lambda child: _capped(child, most, dealing))
    count, span = node.count, node.count.span
    if not (dealing or node.each) or (dotted(count) or "").rpartition(".")[2] == "all":
        return node
    cap = tree.Number(most, span=span)
    if isinstance(count, tree.Number):
        return node.replaced(count=cap) if count.value > most else node
    return node.replaced(count=tree.Conditional(tree.Binary(">", count, cap, span=span), cap, count, span=span))
