"""Bytes, as people save them, to the text that the lexer reads."""

import codecs
import re

from shedding.language.syntax.line_ends import with_line_feeds
from shedding.model import limits
from shedding.model.diagnostics import Diagnostic, Source
from shedding.model.errors import RulesError
from shedding.model.old_behaviours import OldBehaviour, OldBehaviours

_ODD_SPACES = re.compile("[\u00a0\u2007\u202f]")
_SAVE_AS_UTF8 = 'Open it in your editor, choose "Save as", and pick the encoding UTF-8.'


def file_error(name: str, code: str, message: str, help: str = "", line: int = 1) -> RulesError:
    return RulesError(Diagnostic("error", code, message, name, line, 1, help))


def _too_large(name: str) -> RulesError:
    return file_error(name, "limit", f"This file is larger than {limits.FILE_BYTES // 1024} KiB, which is the limit.")


def decoded(data: bytes, name: str) -> str:
    if len(data) > limits.FILE_BYTES:
        raise _too_large(name)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(f"{data[: error.start].decode(encoding)}.".splitlines())
        message = f"This file's encoding is not {encoding.upper()}: line {line} has bytes that cannot be read."
        raise file_error(name, "encoding", message, _SAVE_AS_UTF8, line) from None
    if "\0" in text[:8] or text.count("\0") > len(text) // 4:
        message = "This file's encoding is not UTF-8: it looks like UTF-32, or UTF-16 with no byte-order mark."
        raise file_error(name, "encoding", message, _SAVE_AS_UTF8)
    return text


def source(key: str, name: str, text: str, old: OldBehaviours = frozenset()) -> Source:
    if len(text) > limits.FILE_BYTES or len(text.encode(errors="replace")) > limits.FILE_BYTES:
        raise _too_large(name)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    file = Source(key, name, _ODD_SPACES.sub(" ", text))
    return file if OldBehaviour.LONG_COMMENTS in old else with_line_feeds(file)
