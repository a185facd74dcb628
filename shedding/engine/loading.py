"""From names, files and text to compiled rules."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import evolve, field, frozen

from shedding.analysis.secrecy import check_secrecy
from shedding.compiler.emit.assembly import compile_game
from shedding.engine.documents import Damaged, items, member, texts_by_name
from shedding.language.checking.checker import check_game
from shedding.language.checking.scope import Declarations
from shedding.language.linking.library import SUFFIX, Library, Reference, scope_of
from shedding.language.linking.linked import Linked
from shedding.language.linking.linker import link
from shedding.language.linking.released import released_rules
from shedding.language.syntax import tree
from shedding.language.syntax.source import source
from shedding.language.syntax.syntax_errors import too_deep
from shedding.model import limits
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import rules_error
from shedding.model.old_behaviours import OldBehaviour, OldBehaviours
from shedding.model.options import OptionValue
from shedding.model.text import printable, quoted
from shedding.runtime.program import Program

Settings = tuple[tuple[str, str], ...]


@frozen
class Recipe:
    """Everything that a rule set is built from. `game` and `uses` are keys of the library's sources."""

    library: Library = field(eq=False)
    game: str
    uses: tuple[str, ...] = ()
    settings: Settings = ()

    def changed(self, use: Iterable[Reference], options: Mapping[str, OptionValue] | None) -> "Recipe":
        """This recipe with more house rules and settings. It has a library of its own."""
        if not isinstance(options, Mapping | None):
            raise rules_error("bad-value", f"Options map names to values, so they cannot be {quoted(options)}.", None)
        library = self.library.copy()
        references = () if use is None else [use] if isinstance(use, str) or not isinstance(use, Iterable) else use
        uses = (*self.uses, *(library.open(reference).key for reference in references))
        settings = dict(self.settings) | {
            str(name).lower(): _word(name, value) for name, value in (options or {}).items()
        }
        return Recipe(library, self.game, uses, tuple(settings.items()))

    def as_released(self) -> Iterator["Recipe"]:
        """With the bundled files as each release had them, from the latest to the first."""
        for texts in reversed(released_rules()):
            library = self.library.copy()
            for key in library.sources.keys() & texts:
                library.sources[key] = source(key, key + SUFFIX, texts[key], library.old)
            yield evolve(self, library=library)

    def with_old(self, behaviours: OldBehaviours) -> "Recipe":
        library = self.library.copy()
        library.old = behaviours
        return evolve(self, library=library)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "use": list(self.uses),
            "options": dict(sorted(self.settings)),
            "links": [
                {"from": origin, "path": path, "to": key} for (origin, path), key in sorted(self.library.links.items())
            ],
            "old_behaviours": sorted(map(str, self.library.old)),
            "sources": {key: file.text for key, file in sorted(self.library.sources.items())},
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Recipe":
        """Raises Damaged, or a RulesError if the files are past a limit."""
        names = items(data, "old_behaviours", str)
        if unknown := set(names) - set(OldBehaviour):
            raise Damaged(f"`old_behaviours` names {quoted(min(unknown))}, which this release does not know")
        library = Library(files=False, old=frozenset(map(OldBehaviour, names)))
        for key, text in sorted(texts_by_name(data, "sources").items()):
            library.add(source(key, printable(key[:200]).removesuffix(SUFFIX) + SUFFIX, text, library.old))
        for each in items(data, "links", dict):
            origin, path, key = (member(each, name, str, "links[].") for name in ("from", "path", "to"))
            library.links[origin, path] = key
        game, uses = member(data, "game", str), tuple(items(data, "use", str))
        for key in (game, *uses, *library.links.values()):
            if key not in library.sources:
                raise Damaged(f"`sources` lacks {quoted(key)}")
        options = texts_by_name(data, "options")
        if max(len(uses), len(options)) > limits.LIST_ITEMS:
            raise Damaged(f"it has more than {limits.LIST_ITEMS:,} house rules or options, which is the limit")
        return cls(library, game, uses, tuple(sorted(options.items())))

    def link(self) -> Linked:
        sources = self.library.sources
        try:
            return link(self.library, sources[self.game], [sources[key] for key in self.uses], _sets(self.settings))
        except RecursionError:
            raise too_deep(Span(sources[self.game], 0, 0)) from None


def compiled(linked: Linked) -> tuple[Declarations, Program]:
    try:
        declared = check_game(linked)
        if OldBehaviour.UNCHECKED_SECRECY not in linked.old:
            check_secrecy(declared)
        return declared, compile_game(declared.game)
    except RecursionError:
        # Each file keeps to the limit, but wraps and definitions can stack their depths.
        raise too_deep(linked.header.span) from None


def fingerprint(linked: Linked, program: Program) -> bytes:
    """Of what rules were built from. A file's name counts only where it is a part of the names that it declares."""
    built_from = [
        [file.text for file in linked.lineage],
        [(scope_of(file), file.text) for file in linked.house_rules],
        sorted((name, option.value) for name, option in program.game.options.items()),
        sorted(map(str, linked.old)),
        [*program.zones, *(variable.name for variable in program.variables), *program.move_names],
    ]
    return hashlib.sha256(json.dumps(built_from).encode()).digest()


def _word(name: str, value: OptionValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple) and all(isinstance(item, int | str) for item in value):
        return f"[{', '.join(_word(name, item) for item in value)}]"
    if not isinstance(value, int | str) or (isinstance(value, int) and value.bit_length() > 64):
        message = (
            f"The option {quoted(name)} takes a bool, a 64-bit int, a str or a list of those, not {quoted(value)}."
        )
        raise rules_error("bad-value", message, None)
    return str(value).strip()


def _sets(settings: Settings) -> list[tree.Set]:
    """Settings as if they were lines of a file, so that their errors are shown like any other."""
    lines = [re.sub(r"[\r\n]", " ", f"{name} = {value}") for name, value in settings]
    file, start, sets = Source("options", "<options>", "\n".join(lines)), 0, []
    for (name, value), line in zip(settings, lines, strict=True):
        end = start + len(line)
        sets.append(
            tree.Set(name, tree.Literal(value, span=Span(file, end - len(value), end)), span=Span(file, start, end))
        )
        start = end + 1
    return sets
