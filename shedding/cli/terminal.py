"""Writing to the screen and reading the keyboard. Text is never read as markup."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module

import click
from rich.console import Console
from rich.text import Text

from shedding.model.text import printable

Words = str | Text
_PIPED_WIDTH = 100


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which here means faulty rules


def _text(words: Words, style: str = "") -> Text:
    text = Text(printable(words)) if isinstance(words, str) else words.copy()
    text.stylize_before(style)
    return text


class Terminal:
    def __init__(self) -> None:
        self.is_screen = bool(sys.stdout and sys.stdout.isatty())
        self._console = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

    @property
    def width(self) -> int:
        return self._console.width if self.is_screen else _PIPED_WIDTH

    def can_show(self, symbols: str) -> bool:
        """Piped output keeps to plain letters."""
        return self.is_screen and symbols.encode(self._console.encoding, "replace").count(b"?") == 0

    def say(self, words: Words = "", style: str = "", wrap: bool = True) -> None:
        text = _text(words, style)
        for line in self._wrapped(text, 0) if wrap else [text]:
            self._console.print(line)

    def markdown(self, text: str) -> None:
        """Piped, it is left as it is, and in UTF-8 whatever the locale."""
        if self.is_screen:
            from rich.markdown import Markdown  # It is slow to import.

            self._console.print(Markdown(text, hyperlinks=False), soft_wrap=False)
        elif sys.stdout:
            sys.stdout.flush()
            click.echo(text.encode(errors="replace"), nl=False)

    def heading(self, title: str) -> None:
        dash = "─" if self.can_show("─") else "-"
        self.say()
        self.say(f"{dash * 2} {title} ".ljust(min(self.width, 72), dash), style="bold")

    def rows(self, rows: Iterable[tuple[Words, Words]]) -> None:
        """Labels in one column, and beside each its words."""
        texts = [(_text(label), _text(words)) for label, words in rows]
        indent = min(max((label.cell_len for label, _ in texts), default=0) + 2, self.width // 2)
        for label, words in texts:
            for index, line in enumerate(self._wrapped(words, indent)):
                start = Text() if index else label
                whole = Text.assemble(start, " " * max(1, indent - start.cell_len), line)
                whole.rstrip()
                self._console.print(whole)

    def columns(self, items: Sequence[Text]) -> None:
        step = max(item.cell_len for item in items) + 2
        across = max(1, self.width // step)
        for start in range(0, len(items), across):
            line = Text().join(item + " " * (step - item.cell_len) for item in items[start : start + across])
            line.rstrip()
            self._console.print(line)

    def clear(self) -> None:
        """Wipe the screen, and the lines that have scrolled off it."""
        if self._console.is_dumb_terminal or self._console.legacy_windows:
            self._console.print("\n" * self._console.height)
        else:
            self._console.file.write("\x1b[H\x1b[2J\x1b[3J")

    def ask(self, prompt: str) -> str:
        """One typed line. Raises EOFError when the input has ended."""
        if sys.stdin is None or sys.stdout is None:
            raise EOFError
        typing = sys.stdin.isatty() and self.is_screen
        if typing:
            with suppress(ImportError):
                import_module("readline")  # Gives `input` the arrow keys.
        line = input(prompt).strip()
        if not typing:
            self.say(line[:200], wrap=False)
        return line

    def _wrapped(self, text: Text, indent: int) -> list[Text]:
        """Piped lines stay whole, for the sake of whatever searches them."""
        if not self.is_screen or text.cell_len + indent <= self.width:
            return [text]
        lines = list(text.wrap(self._console, max(10, self.width - indent)))
        for line in lines:
            line.rstrip()
        return lines
