"""Sentences for one reader, in their language and with the players' names."""

import re
from collections.abc import Mapping, Sequence
from gettext import NullTranslations
from itertools import groupby
from typing import Protocol

from shedding.model.cards import Seat
from shedding.model.errors import SheddingError
from shedding.model.sentences import (
    COUNTED,
    Blank,
    Sentence,
    Stock,
    Value,
    as_sentence,
    is_whole_sentence,
    marks,
    size_of,
)
from shedding.model.text import printable, quoted
from shedding.words.inflecting import message
from shedding.words.labels import Labels

_BRACES = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]")
_SEAT = Stock("seat {number}")
_YOU, _NOBODY, _NONE, _NO_CARDS = Stock("you"), Stock("nobody"), Stock("none"), Stock("no cards")
_FLAGS = Stock("no"), Stock("yes")
_CARD_COUNT = Stock("{number} {card|cards}")
_STANDING_FOR = Stock("{card} as {face}", face="card")
_JOINED = {"and": Stock("{first} and {last}"), "or": Stock("{first} or {last}"), "list": Stock("{first}, {last}")}


class Translations(Protocol):
    """As the `gettext` module gives them."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, n: int, /) -> str: ...


class Voice:
    def __init__(
        self,
        labels: Labels,
        reader: Seat | None = None,
        names: Mapping[Seat, str] | None = None,
        translations: Translations | None = None,
    ) -> None:
        self._labels, self._reader, self._names = labels, reader, names or {}
        self._translations = NullTranslations() if translations is None else translations
        if not (hasattr(self._translations, "gettext") and hasattr(self._translations, "ngettext")):
            example = "`gettext.GNUTranslations(file)`"
            raise SheddingError(f"`translations` is an object such as {example}, not {quoted(translations)}.")

    def say(self, text: str) -> str:
        """A whole sentence starts with a capital, unless it starts with a player's name."""
        sentence = as_sentence(text)
        said, first = self.phrase(sentence), next(iter(marks(sentence.id)), "")
        return self.capitalised(said) if isinstance(first, Blank) and is_whole_sentence(sentence.id) else said

    def capitalised(self, text: str) -> str:
        return text if text.startswith(tuple(self._names.values())) else text[:1].upper() + text[1:]

    def phrase(self, sentence: Sentence) -> str:
        args = {name: _lone_player(value) or value for name, value in sentence.args.items()}
        odd = [
            name
            for name, each in args.items()
            if self._is_reader(each) or (each.kind in COUNTED and size_of(each) == 1)
        ]
        singular, plural, counted = message(sentence.id, {name: each.kind for name, each in args.items()}, odd)
        if plural is None or counted is None:
            return self._filled(singular, self._translated(singular), args)
        size = size_of(args[counted])
        translated = self._translations.ngettext(singular, plural, size)
        return self._filled(singular, translated or (singular if size == 1 else plural), args)

    def _filled(self, english: str, translated: str, args: Mapping[str, Value]) -> str:
        """Not `str.format`, with which a translation could read any attribute."""
        for mark in _BRACES.findall(translated):
            if mark not in ("{{", "}}") and mark[1:-1] not in args:
                raise SheddingError(
                    f"The translation of {quoted(english)} has {quoted(mark)}, which the sentence lacks."
                )
        pieces = (self.word(args[mark.name]) if isinstance(mark, Blank) else str(mark) for mark in marks(translated))
        text, first = printable("".join(pieces)), next(iter(marks(translated)), "")
        return self.capitalised(text) if isinstance(first, Blank) and args[first.name].kind == "move" else text

    def _translated(self, text: str) -> str:
        return (has_words(text) and self._translations.gettext(text)) or text

    def label(self, category: str, name: str) -> str:
        return printable(self._translated(self._labels.of(category, name)))

    def word(self, value: Value) -> str:
        match value:
            case "text", sentence:
                return self.phrase(sentence)
            case "player", seat:
                stock = _YOU if self._is_reader(value) else _NOBODY if seat is None else _SEAT
                return self._names[seat] if stock is _SEAT and seat in self._names else self.phrase(stock(number=seat))
            case "flag", flag:
                return self.phrase(_FLAGS[bool(flag)]())
            case "unseen", _:
                return self.cards([None])
            case (_, None) | ("list" | "and" | "or", ()):
                return self.phrase(_NONE())
            case "cards", cards:
                return self.cards(cards)
            case "card", card:
                return self.card(card)
            case "list" | "and" | "or" as last, items:
                return self.joined([self.word(each) for each in items], last)
            case "number" | "literal", plain:
                return str(plain)
        return self.label(value.kind, value.value)

    def joined(self, texts: Sequence[str], last: str = "list") -> str:
        whole = texts[0]
        for at, text in enumerate(texts[1:], 2):
            template = _JOINED[last if at == len(texts) else "list"].template
            args = {"first": Value("literal", whole), "last": Value("literal", text)}
            whole = self._filled(template, self._translated(template), args)
        return whole

    def cards(self, cards: Sequence[str | None]) -> str:
        """Each stretch of unseen ones is counted."""
        texts = []
        for unseen, some in groupby(cards, lambda card: card is None):
            if unseen:
                texts.append(self.phrase(_CARD_COUNT(number=len(list(some)))))
            else:
                seen = list(filter(None, some))
                names = list(map(self.card, seen))
                texts.append(self.joined(names) if any(map(self._is_spelt_out, seen)) else " ".join(names))
        return self.joined(texts, "and") if texts else self.phrase(_NO_CARDS())

    def card(self, notation: str) -> str:
        own, _, face = notation.partition("=")
        if face:
            return self.phrase(_STANDING_FOR(card=own, face=face))
        labels, number = self._labels, self._labels.deck.find_face(own)
        if number is None or ("card", own) in labels.own:
            return self.label("card", own)
        card = labels.deck.faces[number]
        if not card.suit:
            return self.label("rank", card.rank)
        if labels.card_pattern is None:
            return printable(self._translated(card.rank) + self._translated(card.suit))
        args = {"rank": Value("rank", card.rank), "suit": Value("suit", card.suit)}
        return self._filled(labels.card_pattern, self._translated(labels.card_pattern), args)

    def _is_spelt_out(self, notation: str) -> bool:
        own = self._labels.own
        return (
            bool(self._labels.card_pattern) or "=" in notation or ("card", notation) in own or ("rank", notation) in own
        )

    def _is_reader(self, value: Value) -> bool:
        return value.kind == "player" and value.value == self._reader is not None


def has_words(text: str) -> bool:
    """Gettext keeps its header under the empty text, and a bare number needs no translation."""
    return bool(text) and not text.isdigit()


def _lone_player(value: Value) -> Value | None:
    is_lone = value.kind in ("list", "and", "or") and len(value.value) == 1 and value.value[0].kind == "player"
    return value.value[0] if is_lone else None
