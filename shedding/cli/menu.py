"""The numbered moves of one decision."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from shedding import IllegalMove, Move, Refusal, SheddingError, Table
from shedding.cli.cards import Painter
from shedding.cli.terminal import Terminal
from shedding.model.text import quoted

_UNCUT = 24  # Of more moves of one name than this, only the first few are listed at once.
_FIRST_FEW = 12
_PAGE = 100
_BY_SHAPE = 60  # Of more than this, the first of each shape is listed instead.


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


class MoveMenu:
    """A move's number is its place among the legal moves, so it is the same in every listing."""

    def __init__(self, terminal: Terminal, paint: Painter, table: Table, seat: int) -> None:
        self._terminal, self._paint, self._table = terminal, paint, table
        self.seat, self.view = seat, table.game.view(seat)
        self._moves = dict(enumerate(self.view.legal_moves, 1))
        self._shown: set[int] = set()
        self._pages: Counter[tuple[str, ...]] = Counter()

    def show_first(self) -> None:
        for name, numbers in self._by_name(list(self._moves)).items():
            if len(numbers) > _BY_SHAPE and len(shapes := self._by_shape(numbers)) > 1:
                self._show_shapes(name, shapes)
                continue
            cut = _UNCUT if len(numbers) <= _UNCUT else _FIRST_FEW
            self._show(numbers[:cut])
            if more := numbers[cut:]:
                self._terminal.say(f"     and {len(more):,} more: type `moves {name}`", style="dim")

    def _show_shapes(self, name: str, shapes: dict[str, list[int]]) -> None:
        self._shown.update(first for first, *_ in shapes.values())
        self._terminal.rows(
            (self._item(first), Text(f"{len(others) + 1:,} in `moves {shape}`" if others else shape, "dim"))
            for shape, (first, *others) in sorted(shapes.items(), key=lambda each: len(self._moves[each[1][0]].cards))
        )
        self._terminal.say(f"     Type the cards to {name}, or `moves` and a card to see its uses.", style="dim")

    def show_meant(self, typed: str) -> bool:
        """List the moves that have just these cards or ranks, where the text left something open."""
        words = _words(typed)
        size = len(words[1:] if words and words[0] in self.view.rules.moves else words)
        numbers = [number for number in self._matching(words) if len(self._moves[number].cards) == size > 0]
        for some in self._by_name(numbers[:_UNCUT]).values():
            self._show(some)
        if more := numbers[_UNCUT:]:
            self._terminal.say(f"     and {len(more):,} more: type `moves {' '.join(words)}`", style="dim")
        return bool(numbers)

    def show_page(self, wanted: str) -> None:
        """The moves with this name, this shape or these cards. Asking again turns the page."""
        words = _words(wanted)
        numbers = self._matching(words) or self._of_a_shape(words)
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

    def read(self, text: str) -> Move | str:
        """The move that a number names, or else the line itself. A number alone is never a rank."""
        line, text = text, unicodedata.normalize("NFKC", "".join(filter(str.isprintable, text))).strip()
        if not (text.isascii() and text.isdigit()):
            return line
        if len(text) < 10 and int(text) in self._shown:
            return self._moves[int(text)]
        card = next((card for move in self._moves.values() for card in move.cards if card.rank == text), None)
        hint = f" To play the card, type `{card}`." if card and card.suit else ""
        raise IllegalMove(Refusal("not-a-move", f"The list has no move {quoted(text)}.{hint}"))

    def _matching(self, words: tuple[str, ...]) -> list[int]:
        rules = self.view.rules
        name = words[0] if words and words[0] in rules.moves else None
        cards, known = words[1:] if name else words, {rank.lower(): rank for rank in rules.ranks}
        ranks = Counter(known[word] for word in cards if word in known)
        fitting = self._with(cards) or [
            move
            for move in self._with([word for word in cards if word not in known])
            if ranks <= Counter(card.rank for card in move.cards)
        ]
        # Where suits never matter, the list has each move in only one choice of them.
        key = str if rules.to_dict()["suits_matter"] else lambda move: (move.name, *(card.rank for card in move.cards))
        wanted = set(map(key, fitting))
        return [number for number, move in self._moves.items() if name in (None, move.name) and key(move) in wanted]

    def _of_a_shape(self, words: tuple[str, ...]) -> list[int]:
        """The shape's name comes first, and cards may follow."""
        words = _words(" ".join(words).replace("_", " "))
        for shape, numbers in sorted(self._by_shape(list(self._moves)).items(), key=lambda each: -len(each[0])):
            if words[: len(name := _words(shape))] == name:
                return sorted(set(numbers).intersection(self._matching(words[len(name) :])))
        return []

    def _by_shape(self, numbers: list[int]) -> dict[str, list[int]]:
        wanted = {self._moves[number]: number for number in numbers}
        shapes = self._table.combinations(self.seat).items()
        found = {shape: [wanted[move] for move in moves if move in wanted] for shape, moves in shapes}
        return {shape: some for shape, some in found.items() if some}

    def _with(self, cards: Sequence[str]) -> Sequence[Move]:
        try:
            return self.view.moves_with(" ".join(cards), partial=True) if cards else self.view.legal_moves
        except SheddingError:
            return ()

    def _by_name(self, numbers: list[int]) -> dict[str, list[int]]:
        groups: dict[str, list[int]] = {}
        for number in numbers:
            groups.setdefault(self._moves[number].name, []).append(number)
        return groups

    def _show(self, numbers: list[int]) -> None:
        self._shown.update(numbers)
        items = [self._item(number) for number in numbers]
        about = Text(self._table.describe(self.seat, self._moves[numbers[0]])["about"], "dim")
        if len(items) == 1:
            self._terminal.rows([(items[0], about)])
            return
        self._terminal.columns(items)
        if about:
            self._terminal.rows([("   ", about)])

    def _item(self, number: int) -> Text:
        """The notation, and beside it the label if that says more."""
        move = self._moves[number]
        label = self._table.describe(self.seat, move)["label"]
        known = str(move).lower().replace("_", " ").replace("=", " as ").split()
        label_name = self.view.rules.moves[move.name].label
        rest = label[len(label_name) :].strip()
        says_more = any(word not in known for word in _words(rest))
        return Text.assemble((f"{number:>3}) ", "cyan"), self._paint(f"{move} ({rest})" if says_more else str(move)))
