"""Small helpers for messages."""

import re
from collections import Counter
from collections.abc import Iterable

# Control characters, line separators, bidirectional overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replace whatever could steer a terminal, one character for one so that columns stay true."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\t", " "))


def quoted(value: object) -> str:
    """A stranger's text, made short and safe enough to stand in a message."""
    text = "a huge number" if isinstance(value, int) and value.bit_length() > 200 else str(value)
    text = re.sub(r" *\n\s*", " ", text) if isinstance(value, str) and "\n " in text else text  # a rule over two lines
    return f"`{printable(text if len(text) <= 60 else text[:57] + '...')}`"


def suggestion(word: str, known: Iterable[str], cutoff: float = 0.65) -> str:
    """A sentence that offers the nearest known name, or "" if none is near."""
    near = nearest(word, known, cutoff)
    return f"Did you mean `{near}`?" if near else ""


def nearest(word: str, known: Iterable[str], cutoff: float = 0.65) -> str | None:
    from difflib import get_close_matches  # Only an error needs it, and it slows the start.

    spellings = {name.lower(): name for name in known}
    wanted = word.lower()[:80]
    near = [name for name in spellings if name.endswith("." + wanted)]
    near = near or get_close_matches(wanted, spellings, n=1, cutoff=cutoff)
    return spellings[near[0]] if near else None


def short_names(names: Iterable[str]) -> list[str]:
    """A house rule's move or shape is written without its prefix, unless another has the same name."""
    full = list(names)
    short = [name.rpartition(".")[2] for name in full]
    shared = {name for name, count in Counter(short).items() if count > 1}
    return [whole if name in shared else name for whole, name in zip(full, short, strict=True)]


def range_text(counts: range) -> str:
    return f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])


def listing(items: Iterable[str], last: str = "or", most: int = 12) -> str:
    words = list(items)
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def option_text(value: object) -> str:
    """An option's value as a rule file writes it."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
