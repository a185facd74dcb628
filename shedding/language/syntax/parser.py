"""Tokens to a Lark tree, with keywords decided by context."""

from itertools import pairwise

from lark import Token, Tree

from shedding.language.syntax.automaton import END, LONGEST_KEYWORD, Automaton
from shedding.language.syntax.first_words import FIRST_KEYWORDS
from shedding.language.syntax.lexer import OPEN_KEYWORDS, Lexeme, lexemes
from shedding.language.syntax.syntax_errors import FailedParse, LineStart, too_deep
from shedding.model.diagnostics import Source, Span

_LOOKAHEAD = 4
_LONGEST_LIST = 200


def parse_tree(source: Source, start: int, end: int, goal: str) -> Tree[Token]:
    return _TokenFeeder(source, lexemes(source, start, end), end, goal).read()


class _TokenFeeder:
    def __init__(self, source: Source, found: list[Lexeme], end: int, goal: str) -> None:
        self._source = source
        last = found[-1].end if found else end
        self._lexemes = [*found, Lexeme(END, "", last, last)]
        self._automaton = Automaton(goal)
        self._terminals, self._stack = self._automaton.terminals, self._automaton.stack
        self._line_start: LineStart = (0, [])

    def read(self) -> Tree[Token]:
        index = 0
        while True:
            first = self._lexemes[index]
            if len(self._stack) > 1000:
                raise too_deep(Span(self._source, first.start, first.end))
            if index == 0 or self._lexemes[index - 1].text in ("\n", ";", "{"):
                self._line_start = (index, list(self._stack))
            kind, text, length = self._choose(index)
            last = self._lexemes[index + length - 1]
            result = self._automaton.feed(Token(kind, text, first.start, 1, 1, 1, 1, last.end))
            if kind == END:
                return result
            index += length

    def _meanings(self, index: int) -> list[tuple[str, str, int]]:
        """What the lexemes from here could be: keywords, longest first, then a plain token.

        Keywords that a later release has added come last, since a stored file may use their words as names.
        """
        first = self._lexemes[index]
        if first.kind == "SYMBOL":
            return [(self._terminals[first.text], first.text, 1)]
        meanings = [(first.kind, first.text, 1)]
        words: list[str] = []
        for lexeme in self._lexemes[index : index + LONGEST_KEYWORD]:
            if lexeme.kind != "WORD":
                break
            words.append(lexeme.text.lower())
            if (phrase := " ".join(words)) in self._terminals:
                goes_on = phrase in OPEN_KEYWORDS and self._lexemes[index + 1].kind == "_NL"
                place = 0 if phrase in FIRST_KEYWORDS or self._ends_in_a_list(index + len(words)) else len(meanings)
                meanings.insert(place, (self._terminals[phrase], phrase, len(words) + goes_on))
        return meanings

    def _ends_in_a_list(self, index: int) -> bool:
        """`finish [a, b]` is a statement, though a stored file may have `finish[a] = 1`."""
        depth = 0
        for lexeme, following in pairwise(self._lexemes[index : index + _LONGEST_LIST]):
            depth += (lexeme.text == "[") - (lexeme.text == "]")
            if depth <= 0:
                return lexeme.text == "]" and (following.kind == "_NL" or following.text in ("}", "+", "where"))
        return False

    def _choose(self, index: int) -> tuple[str, str, int]:
        meanings = self._meanings(index)
        if len(meanings) == 1 and self._automaton.takes_at_once(meanings[0][0]):
            return meanings[0]
        stacks = [(meaning, self._automaton.after(self._stack, meaning[0])) for meaning in meanings]
        possible = [(meaning, stack) for meaning, stack in stacks if stack is not None]
        if not possible:
            raise FailedParse(self._source, self._lexemes, self._automaton, self._line_start).unexpected(index)
        for depth in range(1, _LOOKAHEAD + 1):
            if len(possible) == 1:
                break
            lasting = [each for each in possible if self._goes_on(each[1], index + each[0][2], depth)]
            possible = lasting or possible[:1]
        return possible[0][0]

    def _goes_on(self, stack: list[int], index: int, depth: int) -> bool:
        """Whether the parser could take this many more tokens."""
        for kind, _, length in self._meanings(index):
            after = self._automaton.after(stack, kind)
            if after is not None and (depth == 1 or kind == END or self._goes_on(after, index + length, depth - 1)):
                return True
        return False
