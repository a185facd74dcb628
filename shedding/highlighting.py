"""A Pygments lexer for rule files. Pygments finds it by the name `shed`; `import shedding` does not load it."""

# Pygments' stubs leave `bygroups` untyped.
# mypy: allow-untyped-calls

import re
from collections.abc import Iterable

from pygments.lexer import RegexLexer, bygroups
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text, Whitespace

from shedding.ir import operations
from shedding.language.syntax import special_words
from shedding.language.syntax.automaton import keywords
from shedding.language.syntax.line_ends import BREAKS
from shedding.language.syntax.lookalikes import LOOKALIKES

_NAME = r"[a-z_]\w*(?:-[a-z]\w*)*"
_NAME_END = r"(?!\w|-[a-z])"
_GAP = r"[^\S\n]+"
# The parser tells a keyword from a name by what can stand there. Here the neighbouring words decide.
_MOVES = ("move", "asked move", "any time move", "host move")
_BEFORE_A_NAME = (*_MOVES, "action", "define", "wrap", "zone", "var", "option", "shape", "require", "let")
_STEPS = ("play", "allow", "refuse")
_UNITS = ("card", "cards")


def _one_of(phrases: Iterable[str]) -> str:
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(phrase.replace(' ', _GAP) for phrase in longest_first)}){_NAME_END}"


def _text(closing: str) -> list[tuple[object, ...]]:
    return [
        (rf"[{closing}]|$", String, "#pop"),
        (r"\\.", String.Escape),
        (rf"\{{[^{{}}\n{closing}]*\}}", String.Interpol),
        (rf"[^\\{{\n{closing}]+|.", String),
    ]


class ShedLexer(RegexLexer):
    name = "Shedding rules"
    aliases = ("shed",)
    filenames = ("*.shed",)
    flags = re.IGNORECASE | re.MULTILINE

    tokens = {  # noqa: RUF012 - Pygments reads this from the class.
        "root": [
            (rf"(^|[;{{])([^\S\n]*)({_one_of(_STEPS)})(?={_GAP}\w)", bygroups(Punctuation, Whitespace, Keyword)),
            (rf"\n|{_GAP}", Whitespace),
            (rf"[#＃][^\n{BREAKS}]*|^(?:```|~~~).*", Comment.Single),
            (r'"', String, "straight"),
            (r"[“”„]", String, "curly"),
            (rf"({_one_of(_BEFORE_A_NAME)})({_GAP})({_NAME})", bygroups(Keyword, Whitespace, Name.Function)),
            (rf"(\.)({_one_of(operations.ATTRIBUTES)})", bygroups(Punctuation, Name.Builtin)),
            (rf"(\.)({_NAME})", bygroups(Punctuation, Name)),
            (_one_of([*operations.FUNCTIONS, *special_words.SPECIAL_FUNCTIONS]) + r"(?=\()", Name.Builtin),
            (rf"(\d+)({_GAP})({_one_of(_UNITS)})", bygroups(Number, Whitespace, Keyword)),
            (_one_of(set(keywords()) - {*_STEPS, *_UNITS}), Keyword),
            (
                _one_of(map(re.escape, [*operations.NAMES, *special_words.SPECIAL_NAMES, *operations.STATES])),
                Name.Builtin,
            ),
            (rf"\w*[♠-♧][\ufe0e\ufe0f]?|\d\w*|(?-i:[A-Z]{{1,2}}){_NAME_END}", Number),  # numbers, ranks, suits, cards
            (_NAME, Name),
            (r"[=!<>+-]=|[-+*/=<>]", Operator),
            (r"[(){}\[\],.:;]", Punctuation),
            (f"[{LOOKALIKES}]", Text),
        ],
        "straight": _text('"'),
        "curly": _text("“”"),
    }
