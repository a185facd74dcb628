"""Why a token cannot stand where it does, in our own words."""

import re

from shedding.language.syntax.automaton import END, LONGEST_KEYWORD, Automaton
from shedding.language.syntax.lexer import Lexeme
from shedding.model import limits
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import listing, quoted, suggestion

_DESCRIPTIONS = {"WORD": "a name", "INT": "a number", "STRING": '"text in quotes"', "_NL": "the end of the line"}
_OPERATORS = frozenset(["+", "-", "*", "/", "mod", "==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"])
_OPERATORS |= {"and", "or", "where", ".", "[", "(", "still in"}
_BEFORE_AN_OPERAND = (_OPERATORS | {"not"}) - {".", "[", "("}
_OPERANDS = frozenset(["(", "[", "-", "not", "if", "next player", "other players"])
_AFTER_A_SIZE = frozenset(["or more", "to", "of a rank", "of a suit", "card", "cards", "in sequence", "times"])
_SIZED = ("of", "in", "more")  # A shape's size may stand before these.
_FOR_ON = ("when", "whenever", "after", "upon", "if")
_CARD = re.compile(r"(\d+|[jqka])[a-z]")  # as it looks in most decks, since the deck is not known yet

LineStart = tuple[int, list[int]]  # the index of a line's first lexeme, and the parser's stack before it


class FailedParse:
    def __init__(self, source: Source, found: list[Lexeme], automaton: Automaton, line_start: LineStart) -> None:
        self._source, self._lexemes, self._line_start = source, found, line_start
        self._automaton, self._stack = automaton, automaton.stack

    def unexpected(self, index: int) -> RulesError:
        found = self._lexemes[index]
        if error := self._plain_english(index) or self._misspelt_start(index) or self._unclosed(index):
            return error
        words = self._automaton.keywords_after(self._stack)
        wanted = [text for kind, text in _DESCRIPTIONS.items() if self._automaton.after(self._stack, kind) is not None]
        help = self._near_keyword(index, words) if found.kind == "WORD" else ""
        if "(" in words and "a number" in wanted:
            words, wanted = [word for word in words if word not in _OPERANDS], ["a value"]
        elif "*" in words:
            words, wanted = [word for word in words if word not in _OPERATORS], [*wanted, "an operator"]
            help = "Write `==` to compare two values." if found.text == "=" else help
        help = self._usual_form(index) or help
        if "of a rank" in words and "." in words:  # A shape's name could also be a size, but seldom is.
            words = [word for word in words if word not in _AFTER_A_SIZE]
        if len(words) > 12 and {"put", "zone"} & set(words):
            words, wanted = [], ["a statement" if "put" in words else "a part of a game, such as `move` or `zone`"]
        shown = {"_NL": "the end of the line", END: "the end of the text"}.get(found.kind) or quoted(found.text)
        message = f"Expected {listing([*(f'`{word}`' for word in words), *wanted])}, but found {shown}."
        return self._error(message, found, help)

    def _plain_english(self, index: int) -> RulesError | None:
        """A line that reads well and means something else, so that a list of what could come next would mislead."""
        start, stack = self._line_start
        line = self._lexemes[start : index + 2]
        words, at = [lexeme.text.lower() for lexeme in line], index - start
        opener = 2 if words[1:2] == [":"] else 0
        if at <= opener + 1 and words[opener] in _FOR_ON and "zone" in self._automaton.keywords_after(stack):
            help = "A trigger starts with `on`: `on MOVE if CONDITION { ... }`."
            return self._error(f"`{words[opener]}` does not start any part of a game.", line[opener], help)
        for place in range(1, at):
            if words[place] == "if" and words[place - 1] in _BEFORE_AN_OPERAND:
                help = "Put brackets around it: `(if CONDITION then VALUE else OTHER)`."
                return self._error(f"An `if` cannot directly follow `{words[place - 1]}`.", line[place], help)
        for end in (at - 1, at):
            is_before = words[:end][-1:] == ["is"] or words[:end][-2:] == ["is", "not"]
            if is_before and (line[end].kind in ("INT", "STRING") or words[end] in "[(-") and words[at] not in _SIZED:
                sign = "==" if words[end - 1] == "is" else "!="
                help = f"To compare two values, write `{sign}`. To look in a list, write `in`."
                return self._error("`is` tests a shape, or a state such as `empty`.", line[end], help)
        return None

    def _error(self, message: str, at: Lexeme, help: str = "") -> RulesError:
        return rules_error("syntax", message, Span(self._source, at.start, at.end), help)

    def _usual_form(self, index: int) -> str:
        """How this language writes what other languages, or plain English, would write this way."""
        start = self._line_start[0]
        before = [lexeme.text.lower() for lexeme in self._lexemes[start:index]]
        found = self._lexemes[index].text.lower()
        if before[:1] == ["require"] and ":" not in before:
            return 'A requirement starts with its name: `require NAME: CONDITION else "Why not."`.'
        if (
            before[:1] == ["replace"]
            and found in ("=", "(", "{")
            and not self._automaton.terminals.keys() & set(before[1:2])
        ):
            return "Say what kind of part it is, as in `replace define NAME = ...` or `replace action NAME { ... }`."
        if {"define", "action"} & set(before[:2]) and before.count("(") == 1 and ")" not in before and found in ",)":
            return "Give each parameter its type, as in `(r: rank, held: cards)`."
        if found == "where" and "move" in before[:3] and "from" in before:
            return "A move takes its cards from a whole zone. Narrow them with `require NAME: CONDITION`."
        if found == "where" and before:
            return "Put brackets around the filter: `(ITEMS where CONDITION)`."
        if self._automaton.after(self._stack, self._automaton.terminals["*"]) is None:
            return ""
        if found in ("has", "contains", "includes"):
            return "Write the item first, with `in`: `RANK in cards.ranks`, `SUIT in cards.suits` or `CARD in cards`."
        if found in ("if", "unless"):
            return "The condition comes first: `if CONDITION then VALUE else OTHER`, or `if CONDITION { ... }`."
        if found == "then" and self._automaton.after(self._stack, self._automaton.terminals["{"]) is not None:
            return "Statements go in braces, with no `then`: `if CONDITION { ... }`."
        if found == "player" and before[-1:] == ["previous"]:
            return "Write `before(me)` for the player before this one."
        if before[-2:-1] in (["=="], ["!="]) and _CARD.fullmatch(before[-1]) and _CARD.fullmatch(found):
            return "In a condition, several cards are written as a list: `[CARD, CARD]`."
        return ""

    def _near_keyword(self, index: int, words: list[str]) -> str:
        typed = [lexeme.text for lexeme in self._lexemes[index : index + LONGEST_KEYWORD]]
        for length in range(len(typed), 0, -1):
            if help := suggestion(" ".join(typed[:length]), [word for word in words if word.count(" ") == length - 1]):
                return help
        return suggestion(typed[0], words)

    def _misspelt_start(self, index: int) -> RulesError | None:
        """A line that starts with an unknown word only fails at its next word, which is not the mistake."""
        start, stack = self._line_start
        first = self._lexemes[start]
        if index != start + 1 or first.kind != "WORD":
            return None
        words = self._automaton.keywords_after(stack)
        if first.text.lower() in words or not {"put", "zone"} & set(words):
            return None
        if (
            first.text.lower() in self._automaton.terminals
            and "put" in words
            and (error := self._unclosed(len(self._lexemes) - 1))
        ):
            return error
        help = self._near_keyword(start, words)
        if not help and self._lexemes[index].kind == "SYMBOL" and "put" in words:
            return None
        if "put" in words and self._lexemes[index].kind == "INT":
            help = f"{help} To move cards, write `deal {self._lexemes[index].text} from ZONE to ZONE`.".strip()
        message = f"{quoted(first.text)} does not start any {'statement' if 'put' in words else 'part of a game'}."
        return self._error(message, first, help)

    def _unclosed(self, index: int) -> RulesError | None:
        """A bracket left open only fails lines later."""
        opened: list[Lexeme] = []
        for lexeme in self._lexemes[:index]:
            if lexeme.kind == "SYMBOL" and lexeme.text in "([{":
                opened.append(lexeme)
            elif lexeme.kind == "SYMBOL" and lexeme.text in ")]}" and opened:
                opened.pop()
        found = self._lexemes[index]
        if not opened:
            return None
        bracket = opened[-1]
        new_line = "\n" in self._source.text[self._lexemes[index - 1].end : found.start]
        if found.kind != END and (bracket.text == "{" or not new_line):
            return None
        return self._error(f"This `{bracket.text}` is never closed.", bracket)


def too_deep(span: Span | None) -> RulesError:
    message = f"This is nested more than {limits.NESTING} levels deep, which is the limit."
    return rules_error("limit", message, span, "Give its inner parts names with `define` or `action`.")
