"""Every built-in operation, each declared once. `properties.py` says what the properties mean."""

from collections import Counter

from shedding.ir import values
from shedding.ir.properties import ITEM, LIST, VALUE, Fails, Operation, Picks, Reads, Shows, Suits, Written
from shedding.ir.types import (
    CARD,
    CARDS,
    FLAG,
    FLAGS,
    NUMBER,
    NUMBERS,
    PLAYER,
    PLAYERS,
    RANK,
    RANKS,
    SHAPE,
    SUIT,
    SUITS,
)
from shedding.model import readings
from shedding.model.cards import NONE

NAME, ATTRIBUTE, FUNCTION, STATE, OPERATOR = Written

# fmt: off

# Tests

NOT = Operation(
    written={OPERATOR: "not"}, takes=(FLAG,), gives=FLAG, steps=1, at_load=True,
    meaning=lambda _, flag: not flag, python="(not {0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
EQUAL = Operation(
    written={OPERATOR: "=="}, takes=(VALUE, VALUE), gives=FLAG, steps=1, at_load=True,
    meaning=lambda _, a, b: a == b, python="({0} == {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
SAME_CARDS = Operation(
    written={OPERATOR: "=="}, takes=(CARDS, CARDS), gives=FLAG, steps=10, at_load=False,
    meaning=lambda _, a, b: Counter(a) == Counter(b), python="(sorted({0}) == sorted({1}))",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.APART, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
LESS = Operation(
    written={OPERATOR: "<"}, takes=(NUMBER, NUMBER), gives=FLAG, steps=1, at_load=True,
    meaning=lambda _, a, b: a < b, python="({0} < {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
AT_MOST = Operation(
    written={OPERATOR: "<="}, takes=(NUMBER, NUMBER), gives=FLAG, steps=1, at_load=True,
    meaning=lambda _, a, b: a <= b, python="({0} <= {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
# `none` is -1, and -1 % 65536 is above every card. So it fails the test on either side.
EARLIER = Operation(
    written={OPERATOR: "<"}, takes=(VALUE, VALUE), gives=FLAG, steps=1, at_load=True,
    meaning=lambda _, a, b: NONE not in (a, b) and a < b, python="({0} % 65536 < {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
NOT_LATER = Operation(
    written={OPERATOR: "<="}, takes=(VALUE, VALUE), gives=FLAG, steps=1, at_load=True,
    meaning=lambda _, a, b: NONE not in (a, b) and a <= b, python="({0} % 65536 <= {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
ANY = Operation(
    written={FUNCTION: "any"}, takes=(FLAGS,), gives=FLAG, steps=10, at_load=False,
    meaning=lambda _, flags: True in flags, python="any({0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
ALL = Operation(
    written={FUNCTION: "all"}, takes=(FLAGS,), gives=FLAG, steps=10, at_load=False,
    meaning=lambda _, flags: False not in flags, python="all({0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)

# Numbers. A sum is held to 64 bits when it is stored, and a product at once.

PLUS = Operation(
    written={OPERATOR: "+"}, takes=(NUMBER, NUMBER), gives=NUMBER, steps=1, at_load=True,
    meaning=lambda _, a, b: a + b, python="({0} + {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
MINUS = Operation(
    written={OPERATOR: "-"}, takes=(NUMBER, NUMBER), gives=NUMBER, steps=1, at_load=True,
    meaning=lambda _, a, b: a - b, python="({0} - {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
NEGATIVE = Operation(
    written={OPERATOR: "-"}, takes=(NUMBER,), gives=NUMBER, steps=1, at_load=True,
    meaning=lambda _, a: -a, python="(-{0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
TIMES = Operation(
    written={OPERATOR: "*"}, takes=(NUMBER, NUMBER), gives=NUMBER, steps=1, at_load=True,
    meaning=lambda here, a, b: values.fitting(a * b, here.span), python="fitting({0} * {1}, {span})",
    reads=Reads.NOTHING, fails=Fails.SOMETIMES, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
DIVIDED = Operation(
    written={OPERATOR: "/"}, takes=(NUMBER, NUMBER), gives=NUMBER, steps=1, at_load=True,
    meaning=lambda here, a, b: a // values.divisor(b, here.span), python="({0} // divisor({1}, {span}))",
    reads=Reads.NOTHING, fails=Fails.ON_ZERO, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
MODULO = Operation(
    written={OPERATOR: "mod"}, takes=(NUMBER, NUMBER), gives=NUMBER, steps=1, at_load=True,
    meaning=lambda here, a, b: a % values.divisor(b, here.span), python="({0} % divisor({1}, {span}))",
    reads=Reads.NOTHING, fails=Fails.ON_ZERO, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
SUM = Operation(
    written={FUNCTION: "sum"}, takes=(NUMBERS,), gives=NUMBER, steps=10, at_load=False,
    meaning=lambda _, numbers: sum(numbers), python="sum({0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)

# The highest and lowest. Of several operations with one word, the first that fits is meant.

HIGHEST_CARD = Operation(
    written={FUNCTION: "highest"}, takes=(CARDS,), gives=CARD, steps=10, at_load=False,
    meaning=lambda _, cards: max(cards, default=NONE), python="max({0}, default=-1)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.BY_VALUE, shows=Shows.ITEMS,
)
HIGHEST_RANK = Operation(
    written={FUNCTION: "highest"}, takes=(RANKS,), gives=RANK, steps=10, at_load=False,
    meaning=lambda _, ranks: max(ranks, default=NONE), python="max({0}, default=-1)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
HIGHEST_NUMBER = Operation(
    written={FUNCTION: "highest"}, takes=(NUMBERS,), gives=NUMBER, steps=10, at_load=False,
    meaning=lambda _, numbers: max(numbers, default=0), python="max({0}, default=0)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
HIGHEST_OF_TWO = Operation(
    written={FUNCTION: "highest"}, takes=(NUMBER, NUMBER), gives=NUMBER, steps=1, at_load=False,
    meaning=lambda _, a, b: max(a, b), python="max({0}, {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
LOWEST_CARD = Operation(
    written={FUNCTION: "lowest"}, takes=(CARDS,), gives=CARD, steps=10, at_load=False,
    meaning=lambda _, cards: min(cards, default=NONE), python="min({0}, default=-1)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.BY_VALUE, shows=Shows.ITEMS,
)
LOWEST_RANK = Operation(
    written={FUNCTION: "lowest"}, takes=(RANKS,), gives=RANK, steps=10, at_load=False,
    meaning=lambda _, ranks: min(ranks, default=NONE), python="min({0}, default=-1)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
LOWEST_NUMBER = Operation(
    written={FUNCTION: "lowest"}, takes=(NUMBERS,), gives=NUMBER, steps=10, at_load=False,
    meaning=lambda _, numbers: min(numbers, default=0), python="min({0}, default=0)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
LOWEST_OF_TWO = Operation(
    written={FUNCTION: "lowest"}, takes=(NUMBER, NUMBER), gives=NUMBER, steps=1, at_load=False,
    meaning=lambda _, a, b: min(a, b), python="min({0}, {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)

# Lists

COUNT = Operation(
    written={ATTRIBUTE: "count", FUNCTION: "count"}, takes=(LIST,), gives=NUMBER, steps=1, at_load=True,
    meaning=lambda _, items: len(items), python="len({0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.LENGTH,
)
IS_EMPTY = Operation(
    written={STATE: "empty"}, takes=(LIST,), gives=FLAG, steps=1, at_load=False,
    meaning=lambda _, items: len(items) == 0, python="(not {0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.LENGTH,
)
IN = Operation(
    written={OPERATOR: "in"}, takes=(VALUE, LIST), gives=FLAG, steps=10, at_load=True,
    meaning=lambda _, item, items: item in items, python="({0} in {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
RANGE = Operation(
    written={OPERATOR: "to"}, takes=(VALUE, VALUE), gives=LIST, steps=10, at_load=True,
    meaning=lambda here, first, last: values.through(first, last, here.span), python="through({0}, {1}, {span})",
    reads=Reads.NOTHING, fails=Fails.SOMETIMES, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
CONCATENATED = Operation(
    written={OPERATOR: "+"}, takes=(LIST, LIST), gives=LIST, steps=10, at_load=True,
    meaning=lambda here, a, b: values.short((*a, *b), here.span), python="short({0} + {1}, {span})",
    reads=Reads.NOTHING, fails=Fails.IF_TOO_LONG, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.ITEMS,
)
WITHOUT_ITEMS = Operation(
    written={OPERATOR: "-"}, takes=(LIST, LIST), gives=LIST, steps=10, at_load=False,
    meaning=lambda _, items, removed: readings.less(items, removed), python="less({0}, {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
DISTINCT = Operation(
    written={FUNCTION: "distinct"}, takes=(LIST,), gives=LIST, steps=10, at_load=False,
    meaning=lambda here, items: values.distinct(items, here.takes[0]), python=None,
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.BY_POSITION, shows=Shows.EVERYTHING,
)
AT = Operation(
    written={FUNCTION: "at"}, takes=(LIST, NUMBER), gives=ITEM, steps=10, at_load=False,
    meaning=lambda here, items, n: items[n] if n in range(len(items)) else here.gives.missing,
    python="at({0}, {1}, {missing})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.BY_POSITION, shows=Shows.ITEMS,
)
FIRST = Operation(
    written={FUNCTION: "first"}, takes=(LIST,), gives=ITEM, steps=10, at_load=False,
    meaning=lambda here, items: items[0] if items else here.gives.missing, python="at({0}, 0, {missing})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.BY_POSITION, shows=Shows.ITEMS,
)
LAST = Operation(
    written={FUNCTION: "last"}, takes=(LIST, NUMBER), gives=LIST, steps=10, at_load=False,
    meaning=lambda _, items, n: items[max(0, len(items) - n) :], python="last({0}, {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.FROM_THE_TOP, shows=Shows.ITEMS,
)
POSITION = Operation(
    written={FUNCTION: "position"}, takes=(LIST, ITEM), gives=NUMBER, steps=10, at_load=False,
    meaning=lambda here, items, item: values.position(items, item, here.takes[1]), python=None,
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
ONWARD = Operation(
    written={FUNCTION: "onward"}, takes=(LIST, ITEM), gives=LIST, steps=10, at_load=False,
    meaning=lambda here, items, item: values.onward(items, item, here.takes[1]), python=None,
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.BY_POSITION, shows=Shows.EVERYTHING,
)
COUNT_NAMED = Operation(
    written={OPERATOR: "choices, in an example"}, takes=(LIST, LIST), gives=NUMBER, steps=10, at_load=False,
    meaning=lambda _, moves, names: sum(text.split()[0].rpartition(".")[2] in names for text in moves), python=None,
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)

# Lists of lists, whose inner cards are equal in any order and with any reading

SAME_GROUPS = Operation(
    written={OPERATOR: "=="}, takes=(LIST, LIST), gives=FLAG, steps=1, at_load=True,
    meaning=lambda here, a, b: values.among(a, (b,), here.takes[0]), python=None,
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
IN_GROUPS = Operation(
    written={OPERATOR: "in"}, takes=(LIST, LIST), gives=FLAG, steps=10, at_load=True,
    meaning=lambda here, item, items: values.among(item, items, here.takes[0]), python=None,
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
WITHOUT_GROUPS = Operation(
    written={OPERATOR: "-"}, takes=(LIST, LIST), gives=LIST, steps=10, at_load=False,
    meaning=lambda here, items, removed: values.without_groups(items, removed, here.gives), python=None,
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.COMPARES, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)

# Cards

CARD_RANK = Operation(
    written={ATTRIBUTE: "rank"}, takes=(CARD,), gives=RANK, steps=1, at_load=False,
    meaning=lambda here, card: here.deck.rank_of[card], python="rank_of[{0}]",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
KEY_RANK = Operation(
    written={ATTRIBUTE: "rank"}, takes=(CARDS,), gives=RANK, steps=10, at_load=False,
    meaning=lambda here, cards: readings.key_rank(here.deck.rank_of, cards), python="key_rank(rank_of, {0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
CARD_SUIT = Operation(
    written={ATTRIBUTE: "suit"}, takes=(CARD,), gives=SUIT, steps=1, at_load=False,
    meaning=lambda here, card: here.deck.suit_of[card], python="suit_of[{0}]",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.APART, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
SHARED_SUIT = Operation(
    written={ATTRIBUTE: "suit"}, takes=(CARDS,), gives=SUIT, steps=10, at_load=False,
    meaning=lambda here, cards: readings.shared(here.deck.suit_of, cards), python="shared(suit_of, {0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.APART, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
RANKS_OF = Operation(
    written={ATTRIBUTE: "ranks"}, takes=(CARDS,), gives=RANKS, steps=10, at_load=False,
    meaning=lambda here, cards: tuple(sorted(here.deck.rank_of[face] for face in readings.faces_of(cards))),
    python="tuple(sorted(map(rank_of.__getitem__, faces_of({0}))))",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.ITEMS,
)
SUITS_OF = Operation(
    written={ATTRIBUTE: "suits"}, takes=(CARDS,), gives=SUITS, steps=10, at_load=False,
    meaning=lambda here, cards: tuple(sorted(here.deck.suit_of[face] for face in readings.faces_of(cards))),
    python="tuple(sorted(map(suit_of.__getitem__, faces_of({0}))))",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.APART, picks=Picks.NOTHING, shows=Shows.ITEMS,
)
SHAPE_OF = Operation(
    written={ATTRIBUTE: "shape"}, takes=(CARDS,), gives=SHAPE, steps=10, at_load=False,
    meaning=lambda _, cards: readings.shape_of(cards), python="shape_of({0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
FACES = Operation(
    written={ATTRIBUTE: "faces"}, takes=(CARDS,), gives=CARDS, steps=10, at_load=False,
    meaning=lambda _, cards: readings.faces_of(cards), python="faces_of({0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.ITEMS,
)
TOP = Operation(
    written={ATTRIBUTE: "top"}, takes=(CARDS,), gives=CARD, steps=1, at_load=False,
    meaning=lambda _, cards: cards[-1] if cards else NONE, python="({0} or (-1,))[-1]",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.FROM_THE_TOP, shows=Shows.ITEMS,
)
UNDER = Operation(
    written={ATTRIBUTE: "under"}, takes=(CARDS,), gives=CARDS, steps=1, at_load=False,
    meaning=lambda _, cards: cards[:-1], python="{0}[:-1]",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.BY_POSITION, shows=Shows.ITEMS,
)
SINGLE = Operation(
    written={OPERATOR: "a card as cards"}, takes=(CARD,), gives=CARDS, steps=10, at_load=False,
    meaning=lambda _, card: values.present(card), python="single({0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.BY_VALUE, shows=Shows.ITEMS,
)
JOINED = Operation(
    written={OPERATOR: "+"}, takes=(CARDS, CARDS), gives=CARDS, steps=10, at_load=False,
    meaning=lambda here, a, b: values.short(readings.joined(a, b), here.span), python="short(joined({0}, {1}), {span})",
    reads=Reads.NOTHING, fails=Fails.IF_TOO_LONG, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.ITEMS,
)
WITHOUT_CARDS = Operation(
    written={OPERATOR: "-"}, takes=(CARDS, CARDS), gives=CARDS, steps=10, at_load=False,
    meaning=lambda _, cards, removed: readings.without(cards, removed), python="without({0}, {1})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.SUBTRACTS, picks=Picks.BY_VALUE, shows=Shows.EVERYTHING,
)
IS_WILD = Operation(
    written={STATE: "wild"}, takes=(CARD,), gives=FLAG, steps=10, at_load=False,
    meaning=lambda here, card: card in here.deck.wild, python="({0} in deck.wild)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
IS_WILD_NOW = Operation(
    written={OPERATOR: "is wild, under `wild when`"}, takes=(CARD,), gives=FLAG, steps=10, at_load=False,
    meaning=lambda here, card: card in here.deck.wild, python="({0} in wilds.deck(s).wild)",
    reads=Reads.WILD, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
WILDS = Operation(
    written={ATTRIBUTE: "wilds"}, takes=(CARDS,), gives=CARDS, steps=10, at_load=False,
    meaning=lambda _, cards: values.standing_in(cards), python="standing_in({0})",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.BY_VALUE, shows=Shows.EVERYTHING,
)
STANDING_FOR = Operation(
    written={FUNCTION: "standing_for"}, takes=(CARDS, CARD), gives=CARDS, steps=10, at_load=False,
    meaning=lambda here, cards, face: values.standing_for(cards, face, here.deck),
    python="standing_for({0}, {1}, deck)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.APART, picks=Picks.BY_VALUE, shows=Shows.EVERYTHING,
)
POINTS = Operation(
    written={FUNCTION: "points"}, takes=(CARDS,), gives=NUMBER, steps=10, at_load=False,
    meaning=lambda here, cards: sum(here.points[card] for card in cards), python="sum(map(points.__getitem__, {0}))",
    reads=Reads.POINTS, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
PILE_NUMBERED = Operation(
    written={OPERATOR: "ROW[n]"}, takes=(NUMBER,), gives=VALUE, steps=1, at_load=False,
    meaning=lambda _, number: number, python="{0}",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)

# Players

HOLDER = Operation(
    written={NAME: "holder"}, takes=(), gives=PLAYER, steps=1, at_load=False,
    meaning=lambda here: here.holder, python="s[{HOLDER}]",
    reads=Reads.TURN, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
ROUND = Operation(
    written={NAME: "round"}, takes=(), gives=NUMBER, steps=1, at_load=False,
    meaning=lambda here: here.round, python="s[{ROUND}]",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
EVERYONE = Operation(
    written={NAME: "players"}, takes=(), gives=PLAYERS, steps=1, at_load=False,
    meaning=lambda here: here.playing, python="s[{PLAYING}]",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
EVERYONE_STILL_IN = Operation(
    written={OPERATOR: "players still in"}, takes=(), gives=PLAYERS, steps=1, at_load=False,
    meaning=lambda here: here.still_in, python="s[{STILL_IN}]",
    reads=Reads.WHO_IS_OUT, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
STILL_IN = Operation(
    written={OPERATOR: "still in"}, takes=(PLAYERS,), gives=PLAYERS, steps=10, at_load=False,
    meaning=lambda here, seats: tuple(seat for seat in seats if seat in here.still_in),
    python="tuple(filter(s[{STILL_IN}].__contains__, {0}))",
    reads=Reads.WHO_IS_OUT, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
IS_OUT = Operation(
    written={STATE: "out"}, takes=(PLAYER,), gives=FLAG, steps=10, at_load=False,
    meaning=lambda here, seat: seat != NONE and seat not in here.still_in, python="(-1 != {0} not in s[{STILL_IN}])",
    reads=Reads.WHO_IS_OUT, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
PLAYER_AFTER = Operation(
    written={NAME: "next player", FUNCTION: "after"}, takes=(PLAYER,), gives=PLAYER, steps=1, at_load=False,
    meaning=lambda here, seat: values.nearest_still_in(here, seat, here.direction), python="s[{NEXT}][{0}]",
    reads=Reads.TURN, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
PLAYER_BEFORE = Operation(
    written={FUNCTION: "before"}, takes=(PLAYER,), gives=PLAYER, steps=10, at_load=False,
    meaning=lambda here, seat: values.nearest_still_in(here, seat, -here.direction), python="before(s, {0})",
    reads=Reads.TURN, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
RANK_AFTER = Operation(
    written={FUNCTION: "after"}, takes=(RANK,), gives=RANK, steps=10, at_load=False,
    meaning=lambda here, rank: values.rank_beside(here.deck, rank, 1), python="rank_beside(deck, {0}, 1)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
RANK_BEFORE = Operation(
    written={FUNCTION: "before"}, takes=(RANK,), gives=RANK, steps=10, at_load=False,
    meaning=lambda here, rank: values.rank_beside(here.deck, rank, -1), python="rank_beside(deck, {0}, -1)",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
OTHERS = Operation(
    written={NAME: "other players"}, takes=(PLAYER,), gives=PLAYERS, steps=10, at_load=False,
    meaning=lambda here, seat: values.others_playing(here, seat), python="others(s, {0})",
    reads=Reads.TURN, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
SEAT = Operation(
    written={FUNCTION: "seat"}, takes=(NUMBER,), gives=PLAYER, steps=10, at_load=False,
    meaning=lambda here, number: number % len(here.seats), python="({0} % len(s[{SEATS}]))",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
SEATED = Operation(
    written={OPERATOR: "a seat that may be empty"}, takes=(PLAYER,), gives=PLAYER, steps=10, at_load=False,
    meaning=lambda here, seat: seat if seat in here.seats else NONE, python="seated({0}, s[{SEATS}])",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
SEAT_NUMBER = Operation(
    written={ATTRIBUTE: "seat"}, takes=(PLAYER,), gives=NUMBER, steps=1, at_load=False,
    meaning=lambda _, seat: seat, python="{0}",
    reads=Reads.NOTHING, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
TEAM = Operation(
    written={NAME: "team", ATTRIBUTE: "team"}, takes=(PLAYER,), gives=PLAYERS, steps=10, at_load=False,
    meaning=lambda here, seat: values.team_of(here, seat), python=None,
    reads=Reads.TURN, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
PARTNER = Operation(
    written={NAME: "partner", ATTRIBUTE: "partner"}, takes=(PLAYER,), gives=PLAYER, steps=10, at_load=False,
    meaning=lambda here, seat: values.partner_of(here, seat), python=None,
    reads=Reads.TURN, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
TEAM_SEAT = Operation(
    written={OPERATOR: "where a team keeps its own"}, takes=(PLAYER,), gives=PLAYER, steps=1, at_load=False,
    meaning=lambda here, seat: NONE if seat == NONE else here.teams[seat], python="at(s[{TEAMS}], {0}, -1)",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
PLACE = Operation(
    written={NAME: "place", ATTRIBUTE: "place"}, takes=(PLAYER,), gives=NUMBER, steps=10, at_load=False,
    meaning=lambda here, seat: 0 if seat == NONE else 1 + sum(other < here.standing[seat] for other in here.standing),
    python="place_of(s, {0})",
    reads=Reads.WHO_IS_OUT, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
TOTAL = Operation(
    written={NAME: "total", ATTRIBUTE: "total"}, takes=(PLAYER,), gives=NUMBER, steps=10, at_load=False,
    meaning=lambda here, seat: 0 if seat == NONE else here.totals[seat], python="at(s[{TOTALS}], {0}, 0)",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
PREVIOUS_ORDER = Operation(
    written={NAME: "previous.order"}, takes=(), gives=PLAYERS, steps=10, at_load=False,
    meaning=lambda here: values.standings(here.previous_places), python="standings(s[{PREVIOUS}])",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
PREVIOUS_WINNER = Operation(
    written={NAME: "previous.winner"}, takes=(), gives=PLAYER, steps=10, at_load=False,
    meaning=lambda here: values.first_with(here.previous_places, min), python="first_with(s[{PREVIOUS}], min)",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)
PREVIOUS_LOSER = Operation(
    written={NAME: "previous.loser"}, takes=(), gives=PLAYER, steps=10, at_load=False,
    meaning=lambda here: values.first_with(here.previous_places, max), python="first_with(s[{PREVIOUS}], max)",
    reads=Reads.ROUND, fails=Fails.NEVER, suits=Suits.ALIKE, picks=Picks.NOTHING, shows=Shows.EVERYTHING,
)

# fmt: on

OPERATIONS = [each for each in globals().values() if isinstance(each, Operation)]


def _written_as(form: Written) -> dict[str, list[Operation]]:
    """The operations of each word."""
    found: dict[str, list[Operation]] = {}
    for operation in OPERATIONS:
        if form in operation.written:
            found.setdefault(operation.written[form], []).append(operation)
    return found


NAMES, ATTRIBUTES, FUNCTIONS, STATES = map(_written_as, (NAME, ATTRIBUTE, FUNCTION, STATE))
