"""Sentences as data: English text that also has a template, and a typed value for each of its blanks.

In a template, `{name}` is a blank, `{is|are}` agrees with the last player, number or list before it, and a doubled
brace is the brace itself.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, ClassVar, NamedTuple

from shedding.model.text import listing, printable

LONGEST_TEXT = 4_000
LISTS = ("list", "and", "or")
COUNTED = ("number", "cards", *LISTS)
_COMPOUND = frozenset(["cards", "text", *LISTS])
_NAMED = ("rank", "suit", "card", "shape", "word", "move", "zone", "literal")
_MOST_NESTED = 40  # Texts can hold texts, and each line of a rule could double them.
_ENDS_A_SENTENCE = re.compile(r"""([.!?]["”]?|}["”])$""")
_MARK = re.compile(r"\{\{|\}\}|\{(\w+)\}|\{([^{}|]*)\|([^{}|]*)\}")


class Value(NamedTuple):
    kind: str
    value: Any


UNSEEN_CARD = Value("unseen", None)


def size_of(value: Value) -> int:
    """The number that a word agrees with."""
    return abs(value.value) if value.kind == "number" else len(value.value)


def _value_data(typed: Value) -> dict[str, Any]:
    kind, value = typed
    if kind == "cards":
        value = [*value]
    elif kind == "text":
        value = value.to_dict()
    elif kind in LISTS:
        value = [_value_data(item) for item in value]
    return {"kind": kind, "value": value}


class Blank(NamedTuple):
    name: str


class Inflection(NamedTuple):
    one: str
    other: str


class Sentence(str):
    """A `str` in English. `id` is its template, and `args` has a value for each blank."""

    id: str
    args: Mapping[str, Value]
    _nested = 1

    def __new__(cls, text: str, id: str | None = None, args: Mapping[str, Value] | None = None) -> "Sentence":
        made = super().__new__(cls, text)
        made.id, made.args = escaped(text) if id is None else id, args or {}
        made._nested = 1 + sum(map(cls._size, _texts(tuple(made.args.values()))))
        if made._nested > _MOST_NESTED:
            made.id, made.args, made._nested = escaped(text), {}, 1
        return made

    def _size(self) -> int:
        return self._nested

    def to_dict(self) -> dict[str, Any]:
        args = {}
        for name, each in self.args.items():
            kind, value = each
            args[name] = _value_data(each) if kind in _COMPOUND else {"kind": kind, "value": value}
        return {"id": self.id, "text": str(self), "args": args}


def as_sentence(text: str) -> Sentence:
    return text if isinstance(text, Sentence) else Sentence(text)


def is_whole_sentence(template: str) -> bool:
    return _ENDS_A_SENTENCE.search(template) is not None


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def spoken(name: str) -> str:
    """A part's name, without its house rule's prefix or its underscores."""
    return name.rpartition(".")[2].replace("_", " ")


@lru_cache(maxsize=4096)
def marks(template: str) -> tuple[str | Blank | Inflection, ...]:
    found: list[str | Blank | Inflection] = []
    at = 0
    for mark in _MARK.finditer(template):
        name, one, other = mark.groups()
        found += [
            template[at : mark.start()],
            Blank(name) if name else mark[0][0] if one is None else Inflection(one, other),
        ]
        at = mark.end()
    return tuple(each for each in (*found, template[at:]) if each != "")


def blanks(template: str) -> list[str]:
    """Their names, in order and with repeats."""
    return [each.name for each in marks(template) if isinstance(each, Blank)]


def with_subjects(template: str, kinds: Mapping[str, str]) -> Iterator[tuple[str | Blank | Inflection, str]]:
    """Each mark, with the name of the blank that a word there would agree with."""
    subject = ""
    for mark in marks(template):
        if isinstance(mark, Blank) and kinds[mark.name] in ("player", *COUNTED):
            subject = mark.name
        yield mark, subject


class Mould:
    """A template made ready to fill, given each blank's kind. With `capital`, a seat that opens it gets one."""

    def __init__(self, template: str, kinds: Mapping[str, str], capital: bool = True) -> None:
        self._template, names, pieces = template, list(kinds), []
        self._inflections: list[tuple[str, Inflection]] = []
        for mark, subject in with_subjects(template, kinds):
            if isinstance(mark, Blank):
                pieces.append(f"{{{names.index(mark.name)}}}")
            elif isinstance(mark, Inflection) and kinds[subject] != "player":
                pieces.append(f"{{{len(names) + len(self._inflections)}}}")
                self._inflections.append((subject, mark))
            else:
                pieces.append(escaped(mark if isinstance(mark, str) else mark.one))
        self._format, first = "".join(pieces).format, next(iter(marks(template)), "")
        self._capital = capital and isinstance(first, Blank) and kinds[first.name] == "player"
        self._is_flat = not {"text", *LISTS} & set(kinds.values())

    def filled(self, args: Mapping[str, Value], texts: list[str]) -> Sentence:
        """`texts` has each value's English, in the order of `kinds`."""
        for subject, mark in self._inflections:
            texts.append(mark.one if size_of(args[subject]) == 1 else mark.other)
        text = self._format(*texts)
        if self._capital:
            text = text[0].upper() + text[1:]
        if len(text) > LONGEST_TEXT:
            return Sentence(text[:LONGEST_TEXT])
        if not self._is_flat:
            return Sentence(text, self._template, args)
        made = str.__new__(Sentence, text)
        made.id, made.args = self._template, args
        return made


class Stock:
    """One of the package's own sentences. A blank is of the kind that it is named after, unless `kinds` says."""

    every: ClassVar[list["Stock"]] = []

    def __init__(self, template: str, **kinds: str) -> None:
        self.template = template
        own = ("player", *COUNTED, *_NAMED)
        self.kinds = {name: kinds.get(name, name if name in own else "text") for name in blanks(template)}
        self.every.append(self)

    def __call__(self, **given: Any) -> Sentence:
        args = {name: typed_value(kind, given[name]) for name, kind in self.kinds.items()}
        return self._mould.filled(args, [*map(english, args.values())])

    @cached_property
    def _mould(self) -> Mould:
        kinds = {name: "and" if kind == "players" else kind for name, kind in self.kinds.items()}
        return Mould(self.template, kinds, is_whole_sentence(self.template))


def typed_value(kind: str, value: Any) -> Value:
    kind = "and" if kind == "players" else kind
    return Value(kind, as_sentence(value) if kind == "text" else tuple(value) if kind in ("cards", *LISTS) else value)


def english(value: Value) -> str:
    match value:
        case "player", seat:
            return "nobody" if seat is None else f"seat {seat}"
        case "cards", cards if cards and None not in cards:
            return " ".join(cards)
        case "cards", cards:
            stretches = ((unseen, list(some)) for unseen, some in groupby(cards, lambda card: card is None))
            texts = (
                f"{len(some)} card{'s' * (len(some) > 1)}" if unseen else " ".join(some) for unseen, some in stretches
            )
            return " + ".join(texts) or "no cards"
        case "unseen", _:
            return "1 card"
        case "list", items:
            return ", ".join(map(english, items))
        case "and" | "or" as last, items:
            return listing(map(english, items), last)
        case "flag", flag:
            return "yes" if flag else "no"
        case "move" | "zone" | "shape" | "word", str(name):
            return spoken(name)
    return "none" if value.value is None else str(value.value)


def _texts(values: tuple[Value, ...]) -> Iterator[Sentence]:
    for each in values:
        yield from _texts(each.value) if each.kind in LISTS else [each.value] if each.kind == "text" else ()


def read_sentence(data: Any, depth: int = 3 * _MOST_NESTED) -> Sentence:
    """The inverse of `to_dict`. Raises ValueError."""
    match data:
        case {"id": str(template), "text": str(text), "args": dict(args)} if args.keys() == set(blanks(template)):
            values = {name: _read_value(each, depth - 1) for name, each in args.items()}
            pairs = with_subjects(template, {name: each.kind for name, each in values.items()})
            if all(subject for mark, subject in pairs if isinstance(mark, Inflection)):
                return Sentence(printable(text), printable(template), values)
    raise ValueError("a sentence needs `id`, `text`, and `args` with a value for each blank")


def _read_value(data: Any, depth: int) -> Value:
    match data if depth > 0 else None:
        case {"kind": "text", "value": inner}:
            return Value("text", read_sentence(inner, depth))
        case {"kind": kind, "value": list(items)} if kind in LISTS:
            return Value(kind, tuple(_read_value(item, depth - 1) for item in items))
        case {"kind": "cards", "value": list(cards)} if all(isinstance(card, str | None) for card in cards):
            return Value("cards", tuple(card and printable(card) for card in cards))
        case {"kind": "number" | "flag" | "player" as kind, "value": int(number)}:
            return Value(kind, number)
        case {"kind": kind, "value": None} if kind in ("player", "unseen", *_NAMED):
            return Value(kind, None)
        case {"kind": kind, "value": str(name)} if kind in _NAMED:
            return Value(kind, printable(name))
    raise ValueError("a sentence has a value that cannot be read")
