"""The Lark parser for the grammar.

Building its LALR tables takes longer than all the rest of starting up, so they ship as `parse_tables.json`. After a
change to the grammar, write them again with `python -m shedding.language.syntax.parse_tables`.

Their form is Lark's own affair, so `pyproject.toml` allows only the releases of Lark that they are tested with.
"""

import hashlib
import json
from importlib import resources
from pathlib import Path
from typing import Any

from lark import Lark
from lark.grammar import NonTerminal, Rule, RuleOptions, Terminal
from lark.lexer import Lexer, TerminalDef

_GRAMMAR, _TABLES = "grammar.lark", "parse_tables.json"
_OPTIONS = {"parser": "lalr", "start": ["file", "expr"], "propagate_positions": True}


class _FedByHand(Lexer):
    """Lark wants a lexer, but the parser module feeds it each token."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, *_: Any) -> Any:
        return iter(())


def _read(name: str) -> str:
    return (resources.files("shedding.language.syntax") / name).read_text(encoding="utf-8")


def grammar_digest() -> str:
    return hashlib.sha256(_read(_GRAMMAR).encode()).hexdigest()


def build_lark(strict: bool = False) -> Lark:
    return Lark(_read(_GRAMMAR), lexer=_FedByHand, strict=strict, **_OPTIONS)


def stored() -> dict[str, Any]:
    """As Lark wrote them: JSON has turned its numeric keys into text, and cannot hold its lexer."""
    tables: dict[str, Any] = json.loads(_read(_TABLES))
    data = tables["data"]
    for holder, name in ((tables, "memo"), (data["parser"]["parser"], "states")):
        holder[name] = {int(key): value for key, value in holder[name].items()}
    data["options"]["lexer"] = data["parser"]["lexer_conf"]["lexer_type"] = _FedByHand
    return tables


def load_lark() -> Lark:
    """From the stored tables, unless they are of another grammar."""
    tables = stored()
    if tables["grammar"] != grammar_digest():
        return build_lark()
    tables["memo"] |= {key: _rule(*row) for key, *row in tables["rules"]}
    return Lark.load(tables)


def _rule_row(rule: dict[str, Any]) -> list[Any]:
    """A rule as Lark writes it, without the labels. Lark would take three times as long to read it back."""
    symbols = [[symbol["name"], symbol.get("filter_out")] for symbol in rule["expansion"]]
    options = {name: value for name, value in rule["options"].items() if value and name != "__type__"}
    return [rule["origin"]["name"], symbols, rule["order"], rule["alias"], options]


def _rule(origin: str, symbols: list[Any], order: int, alias: str | None, options: dict[str, Any]) -> Rule:
    expansion = [NonTerminal(name) if dropped is None else Terminal(name, dropped) for name, dropped in symbols]
    return Rule(NonTerminal(origin), expansion, order, alias, RuleOptions(**options))


if __name__ == "__main__":
    data, memo = build_lark().memo_serialize([TerminalDef, Rule])
    # Lark refuses an option that a later release of it has added, even at its default.
    data["options"] = {name: data["options"][name] for name in _OPTIONS}
    made = {"grammar": grammar_digest(), "data": data}
    made["rules"] = [[key, *_rule_row(each)] for key, each in memo.items() if each["__type__"] == "Rule"]
    made["memo"] = {key: each for key, each in memo.items() if each["__type__"] != "Rule"}
    text = json.dumps(made, separators=(",", ":"), default=lambda _: None)
    Path(__file__).with_name(_TABLES).write_text(text + "\n", encoding="utf-8")
