"""Which file declared each name, and what each file's author could have known of the others."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, TypeVar

from shedding.language.linking import usage
from shedding.language.linking.library import is_file
from shedding.language.linking.released import Key, released_names
from shedding.language.syntax import tree
from shedding.model.diagnostics import Source, Span

_Item = TypeVar("_Item")


class Origin:
    """One file of a game. A game or family and the house rules that it uses make up one layer."""

    def __init__(self, source: Source, header: tree.Header, body: tree.Block, layer: int) -> None:
        self.source, self.header, self.body, self.layer = source, header, body, layer
        self.is_bundled = not is_file(source.key)
        self.is_house_rule = header.kind == "house rule"
        self.is_family = header.kind == "family"
        self.changed: set[Key] = set()  # the parts that it needs, sets or changes

    @cached_property
    def released(self) -> frozenset[Key] | None:
        return released_names(self.source, self.header, self.body)

    @cached_property
    def usage(self) -> usage.Usage:
        return usage.usage_in(self.body)

    def had(self, key: Key) -> bool:
        """Whether this is a bundled file, or a copy of one, that was released with the name."""
        return self.released is not None and key in self.released

    def gained(self, key: Key) -> bool:
        """Whether this is a bundled file, or a copy of one, that was released without the name."""
        return self.released is not None and key not in self.released

    def knows(self, other: "Origin") -> bool:
        """Whether this file was written with the other in view."""
        if other is self:
            return True
        if self.is_bundled and not other.is_bundled:
            return False
        return other.layer < self.layer or (other.layer == self.layer and not other.is_house_rule)


class HidingCause(Enum):
    SAME_NAME = auto()
    DEFAULT_NAME = auto()  # two unnamed parts would get one name
    SHORT_NAME = auto()  # a house rule's move would lose the short name that it is played by
    KIND = auto()  # a move would join a kind by chance
    ONLY_ONE = auto()  # a game has only one such part, so the hidden one is dropped


class Hiding(NamedTuple):
    """A part that gave up its name to a later file, and goes by another in the files that still mean it."""

    key: Key
    new_name: str
    hidden: Span
    by: Span
    cause: HidingCause


class Origins:
    def __init__(self, hygienic: bool) -> None:
        self.hygienic = hygienic  # if not, every file sees every name, as in the first release
        self.declared: dict[Key, tree.Part] = {}  # each part as it was before any change
        self.hidings: dict[Key, list[Hiding]] = {}
        self.files: dict[Source, Origin] = {}
        self.gained_moves: dict[str, Origin] = {}  # the moves and kinds that a file was not released with
        self.gained_parts = 0  # how many parts bundled files were not released with

    def enter(self, source: Source, header: tree.Header, body: tree.Block, layer: int) -> None:
        self.files[source] = Origin(source, header, body, layer)

    def declare(self, key: Key, part: tree.Part, is_named: bool) -> None:
        file = self.of(part.span)
        self.declared[key] = part
        names = (key[1],) if is_named else (key[1], usage.default_name(part))
        if self.hygienic and file.is_bundled and all(file.gained((key[0], name)) for name in names):
            self.gained_parts += 1
        self.note_moves(part)

    def note_moves(self, part: tree.Part) -> None:
        file = self.of(part.span)
        for word in (part.name, *part.kinds) if isinstance(part, tree.MoveDeclaration) else ():
            if file.gained(("move", word)):
                self.gained_moves.setdefault(word, file)

    def of(self, span: Span) -> Origin:
        return self.files[span.source]

    def owner(self, key: Key) -> Origin:
        return self.of(self.declared[key].span)

    def meant(self, key: Key, file: Origin) -> str:
        """What the part that this file calls by this name is called now."""
        for hiding in self.hidings.get(key, ()):
            if self._still_means(hiding, file):
                return hiding.new_name
        return key[1]

    def _still_means(self, hiding: Hiding, file: Origin) -> bool:
        owner, later = self.of(hiding.hidden), self.of(hiding.by)
        if file is later:
            return False
        if hiding.cause is HidingCause.SHORT_NAME and file.layer == later.layer:
            return True
        if file.layer >= later.layer:
            return file.is_house_rule and file.released is not None and not later.is_bundled
        # A stored family may refer forward to a name that its own base did not have at the time.
        stored_family = file.is_family and file.released is None and file.layer > owner.layer
        return not (stored_family and owner.gained(hiding.key) and hiding.key not in file.changed)

    def likeliest(self, candidates: Sequence[tuple[_Item, Key, Span]], change: Span) -> list[_Item]:
        """Of several things with one name, each with where it is declared, those that a change can have meant."""
        if len(candidates) > 1 and self.hygienic:
            if self.of(change).is_bundled:
                known = [each for each in candidates if self.of(each[2]).is_bundled]
            else:
                known = [each for each in candidates if not self.is_news(each[1], each[2], change)]
            candidates = known or candidates
        return [item for item, _, _ in candidates]

    def is_news(self, key: Key, declared: Span, reader: Span) -> bool:
        """Whether a release may have added the name since the reader's line was written."""
        owner, file = self.of(declared), self.of(reader)
        if not self.hygienic or owner is file or (file.is_bundled and not file.had(key)):
            return False
        return owner.gained(key)
