"""How cards look on the screen."""

import re

from rich.color import ANSI_COLOR_NAMES
from rich.text import Text

from shedding.cli.terminal import Terminal
from shedding.engine.rules import Rules
from shedding.model.text import printable
from shedding.narration.account import Line, Sentence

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

    def __init__(self, rules: Rules, terminal: Terminal) -> None:
        deck = rules._program.game.deck
        self.suit_names = dict(zip(deck.suits, deck.suit_names, strict=True))
        self.symbols = {
            suit: symbol
            for (suit, name), symbol in _SYMBOLS.items()
            if self.suit_names.get(suit) == name and terminal.can_show(symbol)
        }
        styles = {suit: _style(name.lower()) for suit, name in self.suit_names.items()}
        self._looks = {name: (name, styles[suit]) for suit, name in self.suit_names.items() if name != suit}
        for card in rules.deck:
            if card.suit:
                self._looks[str(card)] = (card.rank + self.symbols.get(card.suit, card.suit), styles[card.suit])
            elif not card.rank.isdigit():  # In a sentence, a number is seldom a card.
                self._looks[str(card)] = (card.rank, "bold magenta" if deck.suits else "bold")

    def __call__(self, words: str, style: str = "") -> Text:
        pieces = re.split(r"(\w+)", printable(words))
        return Text.assemble(*(self._looks.get(piece, piece) for piece in pieces), style=style)

    def line(self, line: Line) -> Text:
        return Text(" ").join(map(self._sentence, line.sentences))

    def _sentence(self, sentence: Sentence) -> Text:
        if sentence.kind == "say":
            return Text.assemble(self(sentence.text), (f'"{printable(sentence.phrase)}"', "italic yellow"))
        return self(sentence.text, "bold" if sentence.kind == "out" else "")


def _style(suit_name: str) -> str:
    return f"bold {_COLOURS.get(suit_name, suit_name if suit_name in ANSI_COLOR_NAMES else '')}".strip()
