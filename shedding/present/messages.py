"""A gettext template of every sentence that a rule set can show."""

from collections.abc import Iterator

from shedding.engine.internals import labels_of, program_of, words_of
from shedding.engine.rules import Rules
from shedding.ir import typed
from shedding.ir.types import PLAYER, Type
from shedding.ir.walking import root_expressions, subexpressions
from shedding.model.sentences import Stock, as_sentence, blanks
from shedding.present import table as _table  # noqa: F401  Importing a module lists its stock sentences.
from shedding.words.inflecting import Message, every_message
from shedding.words.rulebook import titles
from shedding.words.voice import has_words

_HEADER = r"""msgid ""
msgstr ""
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""


def template(rules: Rules) -> str:
    """The game's own messages come first, and then those that every game has."""
    found: dict[str, Message] = {}
    for message in _messages(rules):
        if has_words(message.singular) and (message.plural or message.singular not in found):
            found[message.singular] = message
    return "\n".join([_HEADER, *map(_entry, found.values())])


def _messages(rules: Rules) -> Iterator[Message]:
    game, words = program_of(rules).game, words_of(rules)
    plain = [rules.name, rules.about, *titles(words), *(each.reason for each in game.endings)]
    plain += [each.description for each in rules.moves.values()] + [each.description for each in rules.options.values()]
    plain += [name for move in rules.moves.values() for each in move.parameters for name in (each.name, each.kind)]
    yield from (message for text in plain for message in every_message(as_sentence(text).id, {}))
    yield from map(Message, labels_of(rules).texts())
    own = [expr for saying in words.checked.sayings() for expr in (saying.text, saying.test) if expr]
    for root in (*own, *root_expressions(game), *root_expressions(words.checked.game)):
        for phrase in (each for each in subexpressions(root) if isinstance(each, typed.Phrase)):
            kinds = zip(blanks(phrase.template), (_kind(each.type) for each in phrase.pieces), strict=True)
            yield from every_message(phrase.template, dict(kinds))
    for stock in sorted(Stock.every, key=lambda stock: stock.template):
        yield from every_message(stock.template, stock.kinds)


def _kind(kind: Type) -> str:
    return "players" if kind.item == PLAYER else "list" if kind.item else kind.kind


def _entry(message: Message) -> str:
    lines = ["#, python-brace-format"] if blanks(message.singular) else []
    lines.append(f"msgid {_quoted(message.singular)}")
    if message.plural is None:
        return "\n".join([*lines, 'msgstr ""', ""])
    return "\n".join([*lines, f"msgid_plural {_quoted(message.plural)}", 'msgstr[0] ""', 'msgstr[1] ""', ""])


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "\\t") + '"'
