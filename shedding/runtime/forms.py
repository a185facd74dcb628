"""What a shape is made of, and the plain way to find it among some cards."""

from collections.abc import Callable
from typing import TypeGuard

from attrs import frozen

from shedding.ir.typed import ShapePart
from shedding.model import limits
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.readings import Reading, reading
from shedding.runtime.search import Search

_READINGS_PER_TRY = 10  # that are only passed on


@frozen(eq=False)
class Sum:
    """Parts of different ranks. `condition` is given a state for its steps, the whole reading, then each part's."""

    shape: int
    parts: tuple[ShapePart, ...]
    condition: Callable[..., bool] | None = None


@frozen(eq=False)
class Union:
    members: tuple["Sum | Union", ...]
    first_only: bool = False
    condition: Callable[..., bool] | None = None


Form = Sum | Union


def too_many_moves(span: Span) -> RulesError:
    message = f"This gives more than {limits.LEGAL_MOVES:,} choices in one position, which is the limit."
    return rules_error("limit", message, span, "Make the shape narrower, or take the cards over several moves.")


def identity(cards: Reading) -> tuple[tuple[int, int], ...]:
    """The cards and what they stand for, in no particular order."""
    return tuple(sorted(zip(cards, cards.faces, strict=True)))


def sums_in(form: Form) -> list[Sum]:
    return [form] if isinstance(form, Sum) else [each for member in form.members for each in sums_in(member)]


def is_one_card(form: Form) -> bool:
    return all(sum(part.most for part in each.parts) == 1 for each in sums_in(form))


def is_group(form: Form) -> TypeGuard[Sum]:
    """Whether it is some cards of one rank, in any suits."""
    return isinstance(form, Sum) and len(form.parts) == 1 and form.parts[0].is_group


def leaves(form: Form) -> frozenset[int]:
    """The shapes that its readings can have."""
    return frozenset(each.shape for each in sums_in(form))


def find(form: Form, search: Search, size: int | None) -> list[Reading]:
    """Every reading of some of the search's cards, or of exactly `size` of them."""
    if isinstance(form, Union):
        members = _of_members(form, search, size)
        kept = [each for each in members if form.condition is None or form.condition(search.state, each)]
        return sorted(kept, key=min) if is_one_card(form) else kept
    found: dict[object, Reading] = {}
    for parts in search.sums(form.parts, size):
        cards, faces, key = parts[0]
        for more, more_faces, _ in parts[1:]:
            cards, faces = cards + more, faces + more_faces
        whole = reading(cards, faces, form.shape, key)
        if form.condition is None or form.condition(
            search.state, whole, *[reading(part, part_faces, form.shape, rank) for part, part_faces, rank in parts]
        ):
            # Cards that fit one shape in two ways are read with the higher key rank.
            same = tuple(sorted(cards)) if cards == faces else identity(whole)
            if same not in found or key > found[same].rank:
                found[same] = whole
            if len(found) > limits.LEGAL_MOVES:
                raise too_many_moves(search.span)
    return list(found.values())


def _of_members(form: Union, search: Search, size: int | None) -> list[Reading]:
    """Where two members have the same reading, or under `else` the same cards and faces, the first one's is kept."""
    may_repeat = form.first_only or sum(len(leaves(member)) for member in form.members) > len(leaves(form))
    found: dict[object, Reading] = {}
    for member in form.members:
        more = find(member, search, size)
        if may_repeat:
            search.spend(1 + len(more))
            for each in more:
                found.setdefault((identity(each), form.first_only or each.shape), each)
        else:
            search.spend(1 + len(more) // _READINGS_PER_TRY)
            found.update(zip(more, more, strict=True))
        if len(found) > limits.LEGAL_MOVES:
            raise too_many_moves(search.span)
    return list(found.values())
