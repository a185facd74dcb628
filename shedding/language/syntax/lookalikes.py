"""What word processors, web pages and other languages leave in text: how to read it, or what to write instead."""

import re
import unicodedata

from shedding.model.text import printable

_INVISIBLE = "\u00ad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\u2063\u2064\ufeff"
_SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# Full-width forms lie at a fixed distance from ASCII. A full-width quote is left out, since it may stand inside a text.
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F) if chr(code) != '"'}
_MEANT = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212\ufe63", "-"),
    **dict.fromkeys("×∗✕", "*"),
    **dict.fromkeys("÷∕", "/"),
    **dict.fromkeys("≤≦⩽", "<="),
    **dict.fromkeys("≥≧⩾", ">="),
    **{"≠": "!=", "、": ",", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
    **_FULL_WIDTH,
}
LOOKALIKES = "".join(_MEANT)
_TRANSLATION = str.maketrans(_MEANT)

_COMMENT = "A comment starts with #."
_ADVICE = {
    "//": f"{_COMMENT} To divide, write one `/`.",
    "/*": f"{_COMMENT} It runs to the end of its line.",
    "<!--": f"{_COMMENT} It runs to the end of its line.",
    "--": _COMMENT,
    "<>": "Write `!=`.",
    "!==": "Write `!=`.",
    "===": "Write `==`.",
    "=<": "Write `<=`.",
    "=>": "Write `>=` to compare, or `if CONDITION then VALUE else OTHER`.",
    ":=": "Write `=`.",
    "&lt;": "Write `<`.",
    "&gt;": "Write `>`.",
    "&quot;": 'Write ".',
    "&nbsp;": "Write a space.",
    **dict.fromkeys("'‘’‚‹›«»″＂‟「」『』", 'Text goes between double quotes: "like this".'),
    **dict.fromkeys("&∧", "Write `and`."),
    **dict.fromkeys("|∨", "Write `or`."),
    **dict.fromkeys("!¬~", "Write `not`."),
    **dict.fromkeys("—―", f"Write `-` to subtract or within a name, and `to` for a range. {_COMMENT}"),
    **dict.fromkeys("•◦‣▪●", "Delete the bullet."),
    **dict.fromkeys("·⋅", "Write `*` to multiply, or delete the bullet."),
    **dict.fromkeys("→⇒←", "Write `to`, `=` or `then`, whichever is meant."),
    "\x1b": "It starts a terminal's colour code. Copy the text again without colours, as with NO_COLOR=1.",
    "…": "Write the items in full, or a range with `to`.",
    "%": "Write `mod` for a remainder.",
    "∈": "Write `in`.",
    "∉": "Write `not in`.",
    "≡": "Write `==`.",
    "?": "Write a choice as `if CONDITION then VALUE else OTHER`.",
    "`": "Delete the backticks. A Markdown fence is passed over only on a line of its own.",
    "\\": "Delete it. A line goes on by itself inside brackets, and after `,`, `and` or `or`.",
}
# None of these could be a run of our own symbols.
FOREIGN = "|".join(re.escape(sign) for sign in _ADVICE if len(sign) > 1 and sign != "--")


def as_meant(text: str) -> str:
    """The text with plain characters for those that only look like them."""
    return text if text.isascii() else text.translate(_TRANSLATION)


def origins(text: str) -> list[int]:
    """For each character of `as_meant(text)`, where it was in `text`."""
    return [index for index, character in enumerate(text) for _ in _MEANT.get(character, character)]


def described(sign: str) -> str:
    if len(sign) > 1:
        return f"`{sign}`"
    name = unicodedata.name(sign, "a control character").lower()
    return f"`{sign}` ({name})" if _is_visible(sign) and sign != "`" else f"U+{ord(sign):04X} ({name})"


def advice(sign: str) -> str:
    if sign in _ADVICE:
        return _ADVICE[sign]
    if not _is_visible(sign):
        return "It cannot be seen. Delete it, or type the line again."
    plain = unicodedata.normalize("NFKC", sign)
    if plain != sign and plain.isascii():
        return f"Write `{plain}`."
    if sign.isdecimal():
        return f"Write `{int(sign)}`."
    if unicodedata.category(sign)[0] in "LM":
        return "Names use the letters a to z, digits and _. Other scripts belong in quotes or comments."
    return "Delete it, or put it in quotes or in a comment."


def _is_visible(character: str) -> bool:
    return character.isprintable() and printable(character) == character and not "\ufe00" <= character <= "\ufe0f"
