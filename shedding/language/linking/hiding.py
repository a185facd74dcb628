"""When a new part takes over a name from an earlier file, rather than being refused or sharing it."""

from collections.abc import Iterator, Mapping

from shedding.language.linking.origins import HidingCause, Origins
from shedding.language.linking.released import Key
from shedding.language.linking.scoping import SINGLE, namespace
from shedding.language.linking.usage import default_name
from shedding.language.syntax import tree

_Named = Mapping[Key, tree.Part]


def moves_called(name: str, named: _Named) -> Iterator[tree.MoveDeclaration]:
    """The move of this name, and every move of this kind."""
    moves = (part for part in named.values() if isinstance(part, tree.MoveDeclaration))
    return (move for move in moves if name == move.name or name in move.kinds)


def names_to_hide(part: tree.Part, named: _Named, origins: Origins) -> Iterator[tuple[Key, HidingCause]]:
    """Each name that must give way to the part."""
    if not origins.hygienic:
        return
    file, key = origins.of(part.span), (namespace(part), part.name or default_name(part))
    if key in named and (owner := origins.owner(key)).layer < file.layer:
        if not part.name:
            if owner.gained(key) and not file.is_house_rule and key[1] not in file.usage.discarded:
                yield key, HidingCause.DEFAULT_NAME
        elif isinstance(part, SINGLE):
            if owner.gained(key):
                yield key, HidingCause.ONLY_ONE
        elif not owner.had(key):
            yield key, HidingCause.SAME_NAME
    yield from kinds_to_hide(part, named, origins)
    short = ("move", part.name.rpartition(".")[2])
    if isinstance(part, tree.MoveDeclaration) and file.is_house_rule and short != key and short in named:
        is_news = origins.is_news(short, origins.declared[short].span, part.span)
        if is_news and short[1] not in file.usage.needed:
            yield short, HidingCause.SHORT_NAME


def kinds_to_hide(part: tree.Part, named: _Named, origins: Origins) -> Iterator[tuple[Key, HidingCause]]:
    """A move joins the kinds that it names, but not one that a release has added, unless its file `needs` that."""
    if not isinstance(part, tree.MoveDeclaration) or not origins.hygienic:
        return
    file = origins.of(part.span)
    for word in (part.name, *part.kinds):
        key, owner = ("move", word), origins.gained_moves.get(word)
        if owner is None or owner.layer >= file.layer or word in file.usage.needed:
            continue
        # A user may have added the kind to a copy. If the file makes no use of the kind, it can only mean to join it.
        has_a_use = word == part.name or word in file.usage.moves
        if (word == part.name and key in named) or not (owner.is_bundled or (owner.is_family and has_a_use)):
            continue
        spans = [(origins.declared[key] if move.name == word else move).span for move in moves_called(word, named)]
        if spans and all(origins.is_news(key, span, part.span) for span in spans):
            yield key, HidingCause.KIND
        elif not file.is_bundled:
            del origins.gained_moves[word]  # Users' files share the kind, or it has gone.
