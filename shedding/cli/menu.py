"""The numbered moves of one decision."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from shedding.cli.cards import Painter
from shedding.cli.terminal import Terminal
from shedding.engine.card_words import card_words, words_of
from shedding.engine.view import View
from shedding.language.syntax.lookalikes import as_meant
from shedding.model.errors import IllegalMove
from shedding.model.moves import Move, Refusal
from shedding.model.text import printable, quoted
from shedding.runtime.program import MoveRule

_UNCUT = 24  # Of more moves of one name than this, only the first few are listed at once.
_FIRST_FEW = 12
_PAGE = 100


def description(rule: MoveRule) -> str:
    return printable(rule.checked.description) if rule.checked else "Do none of these."


class MoveMenu:
    """A move's number is its place among the legal moves, so it is the same in every listing."""

    def __init__(self, terminal: Terminal, paint: Painter, view: View) -> None:
        self._terminal, self._paint, self._view = terminal, paint, view
        self._moves = dict(enumerate(view.legal_moves, 1))
        self._shown: set[int] = set()
        self._pages: Counter[tuple[str, ...]] = Counter()

    def show_first(self) -> None:
        for name, numbers in self._by_name(list(self._moves)).items():
            cut = _UNCUT if len(numbers) <= _UNCUT else _FIRST_FEW
            self._show(numbers[:cut])
            if more := numbers[cut:]:
                self._terminal.say(f"     and {len(more):,} more: type `moves {name}`", style="dim")

    def show_page(self, wanted: str) -> None:
        """The moves with this name or these cards. Asking again turns the page."""
        words = tuple(words_of(wanted.lower()))
        numbers = self._matching(words)
        if not numbers:
            self._terminal.say(f"No legal move fits {quoted(wanted)}.")
            return
        start = self._pages[words]
        left = max(0, len(numbers) - start - _PAGE)
        self._pages[words] = start + _PAGE if left else 0
        for some in self._by_name(numbers[start : start + _PAGE]).values():
            self._show(some)
        if left:
            self._terminal.say(f"{left:,} more: type that again, or add a card to narrow the list.", style="dim")

    def read(self, text: str) -> Move:
        """The move that a line names. A number alone is never a rank, whatever the position."""
        text = as_meant(text).strip()
        if not (text.isascii() and text.isdigit()):
            return self._view.parse_move(text)
        if len(text) < 10 and int(text) in self._shown:
            return self._moves[int(text)]
        card = next((card for move in self._moves.values() for card in move.cards if card.rank == text), None)
        hint = f" To play the card, type `{card}`." if card and card.suit else ""
        raise IllegalMove(Refusal("not-a-move", f"The list has no move {quoted(text)}.{hint}"))

    def _matching(self, words: Sequence[str]) -> list[int]:
        program = self._view.rules._program
        deck, name = program.game.deck, program.move_names.get(words[0]) if words else None
        faces = [deck.find_face(word) for word in card_words(words[name is not None :], deck)]
        cards = deck.public(face for face in faces if face is not None)
        if len(cards) < len(faces):
            return []
        ranks = Counter(card.rank for card in cards)
        exact = Counter(card for card in cards if card.suit and not program.any_suits)
        return [
            number
            for number, move in self._moves.items()
            if name in (None, move.name)
            and (not cards or (ranks <= Counter(card.rank for card in move.cards) and exact <= Counter(move.cards)))
        ]

    def _by_name(self, numbers: list[int]) -> dict[str, list[int]]:
        groups: dict[str, list[int]] = {}
        for number in numbers:
            groups.setdefault(self._moves[number].name, []).append(number)
        return groups

    def _show(self, numbers: list[int]) -> None:
        self._shown.update(numbers)
        items = [self._item(number) for number in numbers]
        about = Text(description(self._moves[numbers[0]]._rule), "dim")
        if len(items) == 1:
            self._terminal.rows([(items[0], about)])
            return
        self._terminal.columns(items)
        if about:
            self._terminal.rows([("   ", about)])

    def _item(self, number: int) -> Text:
        move = self._moves[number]
        labels = (
            self._paint.suit_names[str(value)] if choice.kind == "suit" else f"{choice.kind} {value}"
            for choice, value in zip(move._rule.choices, move.args, strict=True)
            if choice.kind in ("suit", "pile", "player")
        )
        aside = "".join(f" ({label})" for label in labels)
        return Text.assemble((f"{number:>3}) ", "cyan"), self._paint(f"{move}{aside}"))
