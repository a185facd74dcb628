"""Moves as a table offers them, each with a label for its button."""

from collections.abc import Iterator, Sequence

from shedding.engine.internals import program_of, rule_of, values_of, words_of
from shedding.engine.rules import Rules
from shedding.engine.view import View
from shedding.model.cards import Card
from shedding.model.moves import Move
from shedding.model.sentences import Stock, Value
from shedding.present.data import Offer
from shedding.runtime.program import MoveRule, Values
from shedding.words.happenings import pile_words
from shedding.words.voice import Voice

_WITH = Stock("{first} {second}", first="literal", second="literal")
_ON_A_PILE, _AS_A_SHAPE = Stock("on {pile}"), Stock("as {shape}")


def move_label(rules: Rules, rule: MoveRule, values: Values, voice: Voice) -> str:
    return _label(rule, list(_arguments(rules, rule, values)), voice)


def _label(rule: MoveRule, arguments: Sequence[Value], voice: Voice) -> str:
    label = voice.capitalised(voice.label("move", rule.name))
    for each in arguments:
        label = voice.phrase(_WITH(first=label, second=voice.word(each)))
    return label


def _arguments(rules: Rules, rule: MoveRule, values: Values) -> Iterator[Value]:
    names, parameters = program_of(rules).names, rule.checked.parameters if rule.checked else ()
    kinds = [each.local.type for each in parameters if each.source]
    for choice, kind, value in zip(rule.choices, kinds, values, strict=True):
        if choice.kind == "pile":
            yield Value("text", _ON_A_PILE(pile=pile_words(words_of(rules), kind.words[0], value)))
        else:
            yield names.typed(value, kind)
        if choice.shape and choice.shape.is_ambiguous(value):
            yield Value("text", _AS_A_SHAPE(shape=names.words("shape")[value.shape]))


def offer_of(view: View, run: Sequence[Move], voice: Voice) -> Offer:
    """`run` is one move, or several of one name that each take a single card."""
    first, rule = run[0], rule_of(run[0])
    text, label = str(first), move_label(view.rules, rule, values_of(first), voice)
    if len(run) > 1:
        cards = tuple(str(move.cards[0]) for move in run)
        text, label = " ".join([first.name, *cards]), _label(rule, [Value("cards", cards)], voice)
    piles = (value for choice, value in zip(rule.choices, values_of(first), strict=True) if choice.kind == "pile")
    sources = [[key, str(card)] for move in run for key, card in card_sources(view, move)]
    return {
        **closed_offer(view, rule, voice),
        "text": text,
        "label": label,
        "legal": True,
        "cards": sources,
        "pile": next(piles, None),
    }


def closed_offer(view: View, rule: MoveRule, voice: Voice) -> Offer:
    about = voice.say(view.rules.moves[rule.name].description)
    label = _label(rule, [], voice)
    return {"text": rule.name, "label": label, "about": about, "legal": False, "cards": [], "pile": None}


def card_sources(view: View, move: Move) -> Iterator[tuple[str, Card]]:
    """Each card of a move, with the key of its zone."""
    for choice, value in zip(rule_of(move).choices, move.args, strict=True):
        if choice.zone is not None and isinstance(value, Card | tuple):
            key = program_of(view).zones[choice.zone.name].key(view.seat or 0)
            yield from ((key, card) for card in (value if isinstance(value, tuple) else (value,)))
