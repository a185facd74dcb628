"""What Lark's parser would do with a token, without feeding it. With `parse_tables`, it alone reads Lark's insides."""

from functools import cache

from lark import Lark, Token, Tree
from lark.parsers.lalr_analysis import Shift

from shedding.language.syntax.parse_tables import load_lark

END = "$END"
LONGEST_KEYWORD = 4  # in words


@cache
def _lark() -> tuple[Lark, dict[str, str]]:
    lark = load_lark()
    return lark, {terminal.pattern.value: terminal.name for terminal in lark.terminals}


def keywords() -> list[str]:
    return [word for word in _lark()[1] if word[0].isalpha()]


class Automaton:
    """One parse. `terminals` gives the kind of token for each keyword and symbol, and `stack` changes as it is fed."""

    def __init__(self, goal: str) -> None:
        lark, self.terminals = _lark()
        self._parser = lark.parse_interactive("", start=goal)
        self._table = self._parser.parser_state.parse_conf.states
        self._done = self._parser.parser_state.parse_conf.end_state
        self.stack: list[int] = self._parser.parser_state.state_stack

    def feed(self, token: Token) -> Tree[Token]:
        """The result is the whole tree only once the token is `END`."""
        tree: Tree[Token] = self._parser.feed_token(token)
        return tree

    def takes_at_once(self, kind: str) -> bool:
        return self._table[self.stack[-1]].get(kind, (None,))[0] is Shift

    def after(self, stack: list[int], kind: str) -> list[int] | None:
        """The parser's stack once it has taken a token of this kind, or None if it would not."""
        if kind not in self._table[stack[-1]]:
            return None
        stack = list(stack)
        while kind in self._table[stack[-1]]:
            action, target = self._table[stack[-1]][kind]
            if action is Shift:
                return [*stack, target]
            del stack[len(stack) - len(target.expansion) :]
            stack.append(self._table[stack[-1]][target.origin.name][1])
            if kind == END and stack[-1] == self._done:
                return stack
        return None

    def keywords_after(self, stack: list[int]) -> list[str]:
        return [word for word, kind in self.terminals.items() if self.after(stack, kind) is not None]
