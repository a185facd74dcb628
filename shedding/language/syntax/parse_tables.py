"""The Lark parser for the grammar.

Building its LALR tables takes longer than all the rest of starting up, so they ship as `parse_tables.json`. After a
change to the grammar, write them again with `python -m shedding.language.syntax.parse_tables`.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

import lark
from lark import Lark
from lark.grammar import Rule
from lark.lexer import Lexer, TerminalDef

_GRAMMAR, _TABLES = (Path(__file__).with_name(name) for name in ("grammar.lark", "parse_tables.json"))


class _FedByHand(Lexer):
    """Lark wants a lexer, but the parser module feeds it each token."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, *_: Any) -> Any:
        return iter(())


def grammar_digest() -> str:
    return hashlib.sha256(_GRAMMAR.read_text(encoding="utf-8").encode()).hexdigest()


def build_lark(strict: bool = False) -> Lark:
    grammar, starts = _GRAMMAR.read_text(encoding="utf-8"), ["file", "expr"]
    return Lark(grammar, parser="lalr", lexer=_FedByHand, start=starts, propagate_positions=True, strict=strict)


def stored() -> dict[str, Any]:
    """As Lark wrote them: JSON has turned its numeric keys into text, and cannot hold its lexer."""
    tables: dict[str, Any] = json.loads(_TABLES.read_text(encoding="utf-8"))
    data = tables["data"]
    for holder, name in ((tables, "memo"), (data["parser"]["parser"], "states")):
        holder[name] = {int(key): value for key, value in holder[name].items()}
    data["options"]["lexer"] = data["parser"]["lexer_conf"]["lexer_type"] = _FedByHand
    return tables


def load_lark() -> Lark:
    """From the stored tables, unless they are of another grammar or another minor release of Lark."""
    tables = stored()
    usable = tables["grammar"] == grammar_digest() and tables["lark"] == lark.__version__.split(".")[:2]
    return Lark.load(tables) if usable else build_lark()


if __name__ == "__main__":
    data, memo = build_lark().memo_serialize([TerminalDef, Rule])
    made = {"grammar": grammar_digest(), "lark": lark.__version__.split(".")[:2], "data": data, "memo": memo}
    _TABLES.write_text(json.dumps(made, separators=(",", ":"), default=lambda _: None) + "\n", encoding="utf-8")
