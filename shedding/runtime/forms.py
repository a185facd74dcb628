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
    found: dict[object, Reading] = {}
    if isinstance(form, Union):
        for member in form.members:
            members = find(member, search, size)
            search.spend(1 + len(members))
            for each in members:
                found.setdefault((identity(each), form.first_only or each.shape), each)
            if len(found) > limits.LEGAL_MOVES:
                raise too_many_moves(search.span)
        kept = [each for each in found.values() if form.condition is None or form.condition(search.state, each)]
        return sorted(kept, key=min) if is_one_card(form) else kept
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
