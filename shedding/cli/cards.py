"""How cards look on the screen."""

import re

from rich.color import ANSI_COLOR_NAMES
from rich.text import Text

from shedding import Table
from shedding.cli.terminal import Terminal
from shedding.model.text import printable

_SYMBOLS = {("C", "clubs"): "♣", ("D", "diamonds"): "♦", ("H", "hearts"): "♥", ("S", "spades"): "♠"}
# Black and white keep the terminal's own colour, since one of them is its background.
_COLOURS = {
    "hearts": "red",
    "diamonds": "red",
    "black": "",
    "white": "",
    "orange": "dark_orange",
    "pink": "hot_pink",
    "teal": "cyan",
    "brown": "orange4",
}


class Painter:
    """Gives the cards named in a text their colours, and their suit symbols where the screen has them."""

    def __init__(self, table: Table, terminal: Terminal) -> None:
        rules, narrator = table.game.rules, table.narrator(None)
        labels = {suit.name: suit.label for suit in rules.suits.values()}
        self.symbols = {
            suit: symbol
            for (suit, name), symbol in _SYMBOLS.items()
            if labels.get(suit) == name and terminal.can_show(symbol)
        }
        styles = {suit: _style(label.lower()) for suit, label in labels.items()}
        looks = {label: (label, styles[suit]) for suit, label in labels.items() if label != suit}
        for card in rules.deck:
            style, label = styles.get(card.suit, "bold magenta" if styles else "bold"), narrator.tell(card)
            if not str(card).isdigit():  # In a sentence, a number is seldom a card.
                looks[label] = (label, style)
                looks[str(card)] = (card.rank + self.symbols.get(card.suit, card.suit), style)
        self._looks = looks | {name: (name, "") for name in table.names}
        known = "|".join(map(re.escape, sorted(self._looks, key=len, reverse=True)))
        self._known = re.compile(rf"(?<!\w)({known})(?!\w)")

    def __call__(self, words: str, style: str = "") -> Text:
        pieces = self._known.split(printable(words))
        return Text.assemble(*(self._looks.get(piece, piece) for piece in pieces), style=style)


def _style(suit_name: str) -> str:
    return f"bold {_COLOURS.get(suit_name, suit_name if suit_name in ANSI_COLOR_NAMES else '')}".strip()
