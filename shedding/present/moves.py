"""Moves as a table offers them, each with a label for its button."""

from collections.abc import Iterable, Iterator, Sequence

from shedding.engine.internals import program_of, rule_of, state_of, values_of, with_stand_ins, words_of
from shedding.engine.rules import Rules
from shedding.engine.view import View
from shedding.ir import typed
from shedding.model.cards import Card
from shedding.model.moves import Move
from shedding.model.readings import Reading, separate_groups
from shedding.model.sentences import Stock, Value
from shedding.present.data import Offer
from shedding.runtime.program import MoveRule, Values
from shedding.words.happenings import pile_words
from shedding.words.voice import Voice

_WITH = Stock("{first} {second}", first="literal", second="literal")
_ON_A_PILE, _AS_A_SHAPE = Stock("on {pile}"), Stock("as {shape}")
_FROM_A_PILE = Stock("from {pile}")


def move_label(rules: Rules, rule: MoveRule, values: Values, voice: Voice) -> str:
    return _label(rule, list(_arguments(rules, rule, values)), voice)


def _label(rule: MoveRule, arguments: Sequence[Value], voice: Voice) -> str:
    label = voice.capitalised(voice.label("move", rule.name))
    for each in arguments:
        label = voice.phrase(_WITH(first=label, second=voice.word(each)))
    return label


def _arguments(rules: Rules, rule: MoveRule, values: Values) -> Iterator[Value]:
    names, origins, last = program_of(rules).names, _piles_taken_from(rule), list[Value]()
    for choice, value in zip(rule.choices, values, strict=True):
        kind = choice.type
        if choice.kind == "pile":
            pile = pile_words(words_of(rules), kind.words[0], value)
            if choice.name in origins:
                last.append(Value("text", _FROM_A_PILE(pile=pile)))
            else:
                yield Value("text", _ON_A_PILE(pile=pile))
        elif isinstance(value, Reading) and value.sizes:
            yield Value("and", tuple(names.typed(group, kind) for group in separate_groups(value)))
        else:
            yield names.typed(value, kind)
        if choice.shape and choice.shape.is_ambiguous(value):
            yield Value("text", _AS_A_SHAPE(shape=names.words("shape")[value.shape]))
    yield from last


def _piles_taken_from(rule: MoveRule) -> set[str]:
    """The names of the parameters that choose them."""
    sources = (each.source for each in rule.checked.parameters) if rule.checked else ()
    piles = (source.pile for source in sources if isinstance(source, typed.PileCards))
    return {pile.local.name for pile in piles if isinstance(pile, typed.LocalValue)}


def offer_of(view: View, run: Sequence[Move], voice: Voice) -> Offer:
    """`run` is one move, or several of one name that each take a single card."""
    first, rule = run[0], rule_of(run[0])
    text, label = str(first), move_label(view.rules, rule, values_of(first), voice)
    if len(run) > 1:
        cards = tuple(str(move.cards[0]) for move in run)
        text, label = " ".join([first.name, *cards]), _label(rule, [Value("cards", cards)], voice)
    chosen, origins = zip(rule.choices, values_of(first), strict=True), _piles_taken_from(rule)
    piles = (value for choice, value in chosen if choice.kind == "pile" and choice.name not in origins)
    sources = [[key, str(card)] for _, cards in card_sources(view, run) for key, card in cards]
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


def card_sources(view: View, moves: Iterable[Move]) -> Iterator[tuple[Move, list[tuple[str, Card]]]]:
    """Each move with its cards, and the key of the place that each lies in."""
    words, state = words_of(view.rules), with_stand_ins(program_of(view), state_of(view))
    known: dict[object, list[str | None]] = {}  # Only a choice before the last can bear on a place.
    for move in moves:
        rule, values = rule_of(move), values_of(move)
        if (keys := known.get(earlier := (rule, values[:-1]))) is None:
            keys = known[earlier] = words.sources(rule.checked, values, state, view.seat or 0) if rule.checked else []
        cards = []
        for key, value in zip(keys, move.args, strict=True):
            if key and isinstance(value, Card | tuple):
                cards += [(key, card) for card in (value if isinstance(value, tuple) else (value,))]
        yield move, cards
