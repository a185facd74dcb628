"""Which of a word's meanings a file had in mind: a local, a part, or a built-in or literal."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

from shedding.language.linking import vocabulary
from shedding.language.linking.origins import Origin, Origins
from shedding.language.linking.released import Key
from shedding.language.linking.scoping import binds
from shedding.language.syntax import tree
from shedding.language.syntax.first_words import FIRST_BUILTINS
from shedding.language.syntax.tree import ANY_MOVE, BUILTIN, PART
from shedding.model.diagnostics import Span


class Meanings:
    def __init__(self, origins: Origins, parts: Mapping[Key, tree.Part]) -> None:
        self._origins, self._parts = origins, parts
        self.values = {name: part for (space, name), part in parts.items() if space == "value"}
        self._moves = [part for part in parts.values() if isinstance(part, tree.MoveDeclaration)]
        self._literals = vocabulary.Literals(parts.values())

    def some_word_has_two(self) -> bool:
        if self._origins.hidings:
            return True
        for name, part in self.values.items():
            if name.rstrip("_") in ("it", "all", BUILTIN, PART):
                return True
            if "." in name and self.means_something(name.rpartition(".")[0]):
                return True
            if self._is_literal(name) or vocabulary.is_name(name) or vocabulary.is_attribute_of_players(name):
                return True
            if self.takes_calls(name, part) or (vocabulary.is_state(name) and isinstance(part, tree.ShapeDeclaration)):
                return True
        hides = any(word == "all" or self.means_something(word) for word in self._shared_locals())
        return hides or self._an_ask_hides_a_local()

    def _shared_locals(self) -> Iterator[str]:
        """The local names that lines from other files can come under."""
        for part in self._parts.values():
            if isinstance(part, tree.MoveDeclaration):
                yield from binds(part)
            elif isinstance(part, tree.Action | tree.Trigger):
                yield from (node.name for node in part.body if isinstance(node, tree.Let))

    def _an_ask_hides_a_local(self) -> bool:
        """Whether it might. A move's parameters reach a stranger's ask only through a kind, or once it is replaced."""
        return any(
            move.parameters
            and not self._origins.of(move.span).is_bundled
            and (move.kinds or move.span.source != self._origins.owner(("move", move.name)).source)
            for move in self._moves
        )

    def _is_literal(self, word: str) -> bool:
        return self._literals.is_choice(word) or self._literals.is_on_a_card(word)

    def means_something(self, word: str) -> bool:
        return word in self.values or vocabulary.is_name(word) or self._is_literal(word)

    def takes_calls(self, word: str, part: tree.Part | None) -> bool:
        return (
            part is not None
            and vocabulary.is_function(word)
            and (isinstance(part, tree.Define | tree.Action) or word == "cut")
        )

    def part(self, word: str, file: Origin) -> str:
        return self._origins.meant(("value", word), file)

    def move(self, word: str, span: Span) -> str:
        return self._origins.meant(("move", word), self._origins.of(span))

    def means_part(self, word: str, file: Origin, form: str) -> bool:
        """Whether the file's word means the part of that name, although it would mean something without it.

        `form` says what: a "literal", or a built-in "name", "function", "attribute" or "state".
        """
        name = self.part(word, file)
        if name not in self.values:
            return False
        owner = self._origins.owner(("value", name))
        if owner is file or ("value", word) in file.changed or word in file.usage.parts:
            return True
        if file.knows(owner) and not file.is_house_rule:
            return not (owner.gained(("value", word)) and (owner.is_bundled or owner.is_family))
        # A game is whole, so its words had their meanings before any later file. The rest are written to be added to.
        if file.is_bundled or not (file.is_house_rule or file.is_family):
            return False
        if file.is_house_rule and (owner.is_bundled or owner.is_family) and owner.gained(("value", word)):
            return False
        if word in file.usage.subjects and (form == "literal" or vocabulary.is_number_or_flag(word)):
            return True
        return (form != "literal" and word not in FIRST_BUILTINS[form]) or _names_file(file, owner)

    def means_builtin(self, node: tree.Name, file: Origin) -> bool:
        word = node.id.lower()
        if vocabulary.is_name(word):
            return not self.means_part(word, file, "name")
        if not self._is_literal(word) or self.means_part(word, file, "literal"):
            return False
        name = self.part(word, file)
        if name not in self.values or node.id.isupper() or self._literals.is_choice(word) or file.is_bundled:
            return True
        # A small `k` in a file that has no deck of its own is likelier a name. The checker can still tell by type.
        owner = self._origins.owner(("value", name))
        if file.is_house_rule:
            return owner.gained(("value", word))
        return not file.is_family or len(word) > 2 or file.knows(self._origins.owner(("rule", "deck")))

    def sees_part(self, word: str, file: Origin) -> bool:
        name = self.part(word, file)
        if name not in self.values:
            return False
        return file.knows(self._origins.owner(("value", name))) or word in file.usage.parts

    def means_parameter(self, word: str, names: Sequence[str], file: Origin) -> bool:
        """Whether a line for these moves and kinds was written for a move that has such a parameter."""
        if any(word in binds(first) for name in names if (first := self._origins.declared.get(("move", name)))):
            return True
        authors = (each for name in names for each in self._ever_taking.get((name, word), ()))
        return any(
            file.knows(author) and (author is file or file.is_bundled or not is_news) for author, is_news in authors
        )

    @cached_property
    def _ever_taking(self) -> dict[tuple[str, str], set[tuple[Origin, bool]]]:
        """For a move or kind and a parameter, who gave a move that parameter, and whether it is new to the kind."""
        first = [part for part in self._origins.declared.values() if isinstance(part, tree.MoveDeclaration)]
        found = defaultdict(set)
        for move in (*self._moves, *first):
            author = self._origins.of(move.span)
            for name, word in product((ANY_MOVE, move.name, *move.kinds), binds(move)):
                found[name, word].add((author, name != move.name and author.gained(("move", move.name))))
        return found

    @cached_property
    def parameters(self) -> dict[str, set[str]]:
        """The parameters of the moves of each name or kind."""
        found: dict[str, set[str]] = defaultdict(set)
        for move in self._moves:
            for name in (ANY_MOVE, move.name, *move.kinds):
                found[name].update(binds(move))
        return found

    def means_let(self, let: tree.Let, file: Origin) -> bool:
        """An amendment goes on where its part left off, so it may use the part's local names."""
        author, name = self._origins.of(let.span), self.part(let.name, file)
        if author is file:
            return True
        if author.is_house_rule or not file.knows(author):
            return False
        return name not in self.values or author.knows(self._origins.owner(("value", name)))

    def means_qualified(self, name: str, file: Origin) -> bool:
        owner = self._origins.owner(("value", self.part(name, file)))
        if owner.is_house_rule and owner.layer == file.layer and not file.is_house_rule:
            return True
        return file.knows(owner) or _names_file(file, owner) or ("value", name) in file.changed


def _names_file(file: Origin, other: Origin) -> bool:
    """Whether the file uses the other, or has an example for it."""
    return other.source.key.rpartition("/")[2].lower() in file.usage.files
