"""The visitor's text, which is a game or a house rule: the rules that it makes, and how to speak of places in it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from shedding import Rules, RulesError, variants
from shedding.engine.internals import Recipe
from shedding.language.linking.declarations import bundled_title, split_header
from shedding.language.linking.library import Library
from shedding.language.syntax import tree
from shedding.language.syntax.literals import list_items
from shedding.language.syntax.source import source

OWN_FILE = "rules.shed"  # A restored game calls the text by this name too.
_OWN_SCOPE = "rules."
_FIRST_HOST = "ill-be-back"  # The first release played house rules on it, and its links must mean what they did.
_PLAIN_HOSTS = ("crazy-eights", "president", "rummy")  # Each is the best known of its family.
_HOST_LINE = re.compile(r"^# Tried on: *([\w-]*) *$", re.MULTILINE)

Options = Mapping[str, bool | int | str]


class OwnText:
    """Raises a RulesError if the text cannot be parsed."""

    def __init__(self, text: str) -> None:
        library = Library(files=False)
        self._file = library.add(source(OWN_FILE, OWN_FILE, text))
        self._alone = Recipe(library, OWN_FILE)
        header, self._body = split_header(self._file)
        self._is_house_rule = header.kind == "house rule"
        self._examples = [node for node in self._body if isinstance(node, tree.Example)]

    def host(self) -> str | None:
        """The game that a house rule is tried on: the one chosen, or its first example's, or one that it fits."""
        if not self._is_house_rule:
            return None
        named = (game for game in self._named_hosts() if game in variants())
        return self._chosen_host() or next(named, None) or _fitting_host(self._file.text)

    def with_host(self, game: str) -> str:
        line = f"# Tried on: {game}"
        text, found = _HOST_LINE.subn(line, self._file.text)
        return text if found else f"{line}\n{text}"

    def recipe(self, host: str | None = None) -> Recipe:
        host = host or self.host()
        if host is None:
            return self._alone
        library = self._alone.library.copy()
        return Recipe(library, library.open(host).key, (OWN_FILE,))

    def recipes_to_check(self) -> list[Recipe]:
        """Examples that name games are checked with each of them, as on the command line."""
        named = set(self._named_hosts())
        return [*([self._alone] if named else []), *([] if self.host() in named else [self.recipe()])]

    def recipe_to_explain(self) -> Recipe:
        return self.recipe() if self._chosen_host() else self.recipes_to_check()[0]

    def rules(self, use: Sequence[str], options: Options) -> Rules:
        return Rules(self.recipe().changed(use, options))

    def changed(self, use: Sequence[str], options: Options) -> str:
        """The text with these house rules and settings in it. A `set` that it has already is altered in place."""
        rules = self.rules(use, options)
        in_use = {file.key for file in self.recipe().link().house_rules}
        added = [f"use {name}" for name in dict.fromkeys(use) if name not in in_use]
        text, unset = self._file.text, dict(options)
        for setting in reversed(list(_settings(self._body))):
            name = setting.name.lower()
            name = _OWN_SCOPE + name if _OWN_SCOPE + name in rules.options else name
            if name in options:
                text = text[: setting.value.span.start] + _written(options[name]) + text[setting.value.span.end :]
                if any(setting is node for node in self._body):
                    unset.pop(name, None)
        added += [f"set {name.removeprefix(_OWN_SCOPE)} = {_written(value)}" for name, value in unset.items()]
        changed = OwnText("\n".join([text.rstrip(), *added, ""]))
        host = self.host()
        return changed.with_host(host) if host and changed.host() != host else changed.text

    @property
    def text(self) -> str:
        return self._file.text

    def misfit(self, host: str) -> tuple[int, ...]:
        """How far a house rule is from working on this game. It is empty if the rule loads and its examples hold."""
        from shedding.validate.examples.running import run  # The table need not wait for it.
        from shedding.validate.shelf import Shelf

        recipe, shelf = self.recipe(host), Shelf()
        try:
            shelf.rules(recipe)
        except RulesError as error:
            # Loading gets further, and finds less, in the game that was meant.
            first = error.diagnostics[0]
            return 1, first.code == "does-not-fit", "to change" in first.message, len(error.diagnostics), -first.line
        failures = sum(run(example, recipe, shelf) is not None for example in self._examples)
        return (0, failures) if failures else ()

    def _chosen_host(self) -> str | None:
        line = _HOST_LINE.search(self._file.text) if self._is_house_rule else None
        return line[1] if line and line[1] in variants() else None

    def _named_hosts(self) -> Iterator[str]:
        examples = self._examples if self._is_house_rule else []
        return (self._alone.library.fetch(example.game).key for example in examples if example.game)


@lru_cache(maxsize=8)
def _fitting_host(text: str) -> str:
    own, misfits = OwnText(text), {}
    for game in sorted(variants(), key=lambda name: (name != _FIRST_HOST, name not in _PLAIN_HOSTS)):
        misfits[game] = own.misfit(game)
        if not misfits[game]:
            break
    return min(misfits, key=misfits.__getitem__)


def _written(value: bool | int | str) -> str:
    if isinstance(value, str) and value.startswith("["):  # The form sends a list as it was typed, in brackets.
        return f"[{', '.join(list_items(value))}]"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _settings(declarations: tree.Block) -> Iterator[tree.Set]:
    for node in declarations:
        if isinstance(node, tree.IfHas):
            yield from _settings(node.then + node.otherwise)
        elif isinstance(node, tree.Set):
            yield node


def title_of(name: str) -> str:
    """Of a bundled game."""
    return bundled_title(name)


def place(file: str, line: int) -> str:
    if not line or file == "<options>":
        return ""
    return f"Line {line}:" if file == OWN_FILE else f"{file}, line {line}:"


def in_own_words(message: str) -> str:
    """The visitor never gave the text the name that the engine knows it by."""
    message = re.sub(rf"\b{re.escape(OWN_FILE)}:(\d+)", r"your line \1", message)
    message = message.replace("`rules` does not fit", "This house rule does not fit")
    return re.sub(r"^your line", "Your line", message)


def worded(message: str, diagnostics: list[dict[str, Any]]) -> str:
    """An error as sentences for the page, in place of a terminal's layout."""
    parts = [
        part for each in diagnostics for part in (place(each["file"], each["line"]), each["message"], each["help"])
    ]
    return " ".join(map(in_own_words, filter(None, parts or [message])))
