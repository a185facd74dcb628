"""What the player may do with a selection of cards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from shedding import Card, Game, Move, Rules, View
from shedding.narration.wording import counted, move_verb
from shedding.runtime.program import MoveRule

from .common import YOU, Data
from .labels import spelt_arguments

_ABOUT_TYPING = ("bad-arguments", "not-a-move")  # These refusals mean nothing to one who clicks.


def offer_for(game: Game, view: View, cards: list[str]) -> Data:
    """The cards that could join a selection, the moves that it makes, and the reason if it makes none."""
    if view.to_move != YOU:
        return {"marked": [], "moves": [], "plain": [], "takes_cards": False, "refusal": None}
    rules, menu = view.rules, view.rules._program.menu(view._state).rules
    exact = view.moves_with(cards) if cards else ()
    plain: list[Data] = []
    for rule in menu:
        if not any(choice.zone for choice in rule.choices):
            legal = [button_for(move, rules) for move in view.legal_moves if move.name == rule.name]
            # A move that is closed keeps its button, so that pressing it gives the reason.
            closed = {"text": rule.name, "label": move_verb(rule.name).capitalize(), "about": _about(rule)}
            plain += legal if legal or rule.choices else [closed | {"legal": False}]
    return {
        "marked": _marked(view, cards),
        "moves": [button_for(move, rules) for move in exact],
        "plain": plain,
        "takes_cards": any(choice.zone for rule in menu for choice in rule.choices),
        "refusal": _refusal(game, view, menu, cards) if cards and not exact else None,
    }


def _marked(view: View, selected: list[str]) -> list[tuple[str, str]]:
    any_suits, faces = view.rules._program.any_suits, {str(card): card for card in view.rules.deck}

    def kind(card: Card) -> str:
        return card.rank if any_suits else str(card)

    chosen, wanted = Counter(kind(faces[card]) for card in selected), set()
    for move in view.moves_with(selected, partial=True) if selected else view.legal_moves:
        missing = Counter(map(kind, move.cards)) - chosen
        wanted |= {(key, kind(card)) for key, card in card_sources(move) if kind(card) in missing}
    held = ((key, card) for key, cards in view.zones.items() for card in cards if card)
    return [(key, str(card)) for key, card in held if (key, kind(card)) in wanted]


def card_sources(move: Move) -> Iterator[tuple[str, Card]]:
    """Each card of your move, with the key of its zone."""
    for choice, value in zip(move._rule.choices, move.args, strict=True):
        if choice.zone is not None and isinstance(value, Card | tuple):
            key = f"{choice.zone.name}[{YOU}]" if choice.zone.per_player else choice.zone.name
            yield from ((key, card) for card in (value if isinstance(value, tuple) else (value,)))


def _refusal(game: Game, view: View, menu: Sequence[MoveRule], cards: list[str]) -> str:
    """A move that also takes a pile or a word is tried with one, so that its requirements get to speak."""
    texts = [" ".join(cards)]
    for rule in menu:
        if sum(choice.zone is not None for choice in rule.choices) == 1 < len(rule.choices):
            words = [rule.name]
            for choice in rule.choices:
                values = choice.among(view._state.copy(), YOU)[:1]
                words += cards if choice.zone else [choice.words[n] if choice.words else str(n) for n in values]
            texts.append(" ".join(words))
    refusals = [each for each in map(game.why_not, texts) if each and each.code not in _ABOUT_TYPING]
    refusals.sort(key=lambda refusal: refusal.code != "requirement")
    return refusals[0].message if refusals else f"No move takes {counted(len(cards), 'card')} now."


def button_for(move: Move, rules: Rules) -> Data:
    name, *words = str(move).split()
    pile = None
    for choice, value in zip(move._rule.choices, move.args, strict=True):
        pile = value if choice.kind == "pile" else pile
    label = " ".join([move_verb(name).capitalize(), *spelt_arguments(move._rule, words, len(move.cards), rules)])
    return {"text": str(move), "label": label, "about": _about(move._rule), "legal": True, "pile": pile}


def _about(rule: MoveRule) -> str:
    return rule.checked.description if rule.checked else "Do none of these."
