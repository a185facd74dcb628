"""The one flat game that linking gives, with where each of its parts came from."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import frozen

from shedding.language.linking.declarations import LANGUAGE
from shedding.language.linking.library import end_of_rules, end_of_words, is_file, scope_of
from shedding.language.linking.origins import Hiding, Origins
from shedding.language.linking.released import Key
from shedding.language.linking.resolving import Resolver
from shedding.language.syntax import tree
from shedding.language.syntax.builder import parse
from shedding.language.syntax.literals import list_items
from shedding.language.syntax.printer import printed
from shedding.language.syntax.tree import Node
from shedding.model.diagnostics import Source, Span
from shedding.model.old_behaviours import OldBehaviours

_LISTS = {("ranks",), ("suits",), ("cards",), ("numbers",)}
TestLine = tree.Example | tree.Property | tree.Intended  # These speak to `check`, and are no part of the game.
_Kind = TypeVar("_Kind", bound=TestLine | tree.Words)


@frozen
class Linked:
    header: tree.Header
    parts: dict[Key, tree.Part]
    amendments: tuple[tree.Amend, ...]
    settings: dict[str, tree.Literal]
    changes: dict[Key, list[Span]]
    _tests: tuple[TestLine, ...]
    words_read: tuple[tree.Words, ...]  # all but those that a bundled game or family keeps after its rules
    lineage: tuple[Source, ...]  # the game's file, after those that it extends
    house_rules: tuple[Source, ...]
    old: OldBehaviours
    places_by_order_out: bool
    hidings: tuple[Hiding, ...]
    _resolver: Resolver | None
    _origins: Origins
    _discarders: dict[Key, Span]

    @property
    def examples(self) -> list[tree.Example]:
        return self._tests_of(tree.Example)

    @property
    def properties(self) -> list[tree.Property]:
        return self._tests_of(tree.Property)

    @property
    def intentions(self) -> list[tree.Intended]:
        return self._tests_of(tree.Intended)

    @property
    def words(self) -> list[tree.Words]:
        """From the file whose words give way to all the others, to the one whose words come first."""
        unread = (parse(file, end_of_rules(file), end_of_words(file)) for file in self.lineage)
        found = [node for rest in unread for node in rest.declarations if isinstance(node, tree.Words)]
        return sorted([*found, *self.words_read], key=lambda node: self.standing(node.span))

    def standing(self, line: Span) -> tuple[int, bool]:
        """A file outranks those that it extends, and the house rules that it uses."""
        file = self._origins.of(line)
        return file.layer, not file.is_house_rule

    def name_for(self, space: str, name: str, line: Span) -> str:
        """What the part that a line of words calls by this name is called now."""
        own = f"{scope_of(line.source)}.{name}"
        return own if (space, own) in self.parts else self._origins.meant((space, name), self._origins.of(line))

    def discarded_after(self, line: Span) -> set[Key]:
        """The parts that a later file has removed or replaced, and the requirements that one has wrapped."""
        layer = self._origins.of(line).layer
        return {key for key, change in self._discarders.items() if self._origins.of(change).layer > layer}

    @property
    def files(self) -> tuple[Source, ...]:
        return *self.lineage, *self.house_rules

    @property
    def users_files(self) -> list[Source]:
        """Those that are not bundled."""
        return [file for file in self.files if is_file(file.key)]

    @property
    def own_files(self) -> tuple[Source, ...]:
        """What a game inherits may be a hook that it has no need of, so only these must earn their place."""
        return self.lineage[-1], *self.house_rules

    def _tests_of(self, kind: type[_Kind]) -> list[_Kind]:
        unread = (parse(file, end) for file in self.lineage if (end := end_of_words(file)) < len(file.text))
        found = [node for rest in unread for node in rest.declarations]
        return [node for node in (*found, *self._tests) if isinstance(node, kind)]

    def resolved(self, test: _Kind) -> _Kind:
        """The test as this game spells its names. Tests are kept as written, to be run with other games too."""
        return self._resolver.resolved(test) if self._resolver else test

    def text(self, words: Sequence[tree.Words] = ()) -> str:
        """One valid file that plays the same game, with each part's origin in a comment."""
        chunks = [f"language {LANGUAGE}\n{printed(self.header.replaced(base=None))}"]
        for key, part in self.parts.items():
            notes = [f"changed by {span!r}" for span in self.changes.get(key, ()) if span != part.span]
            if isinstance(part, tree.OptionDeclaration) and part.name in self.settings:
                value = self.settings[part.name]
                notes.append(f"set by {value.span!r}")
                if part.type in _LISTS:
                    value = value.replaced(text=f"[{', '.join(list_items(value.text))}]", quoted=False)
                part = part.replaced(default=value)
            chunks.append(_with_origin(part, notes))
        chunks += [_with_origin(amendment, []) for amendment in self.amendments]
        chunks += [_with_origin(line, []) for line in words]
        return "\n\n".join(chunks) + "\n"


def _with_origin(node: Node, notes: list[str]) -> str:
    origin = ", ".join([repr(node.span), *notes])
    return f"# {''.join(filter(str.isprintable, origin))}\n{printed(node)}"
