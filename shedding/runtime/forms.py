"""What a shape is made of, and the plain way to find it among some cards."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeGuard

from attrs import frozen

from shedding.ir.typed import ShapePart
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.readings import Reading, reading
from shedding.runtime.search import Search

_Pairs = tuple[tuple[int, int], ...]  # cards, each with its face
READINGS_PER_TRY = 10  # that are only passed on


@frozen(eq=False)
class Sum:
    """Parts of different ranks. `condition` is given a state for its steps, the whole reading, then each part's."""

    shape: int
    parts: tuple[ShapePart, ...]
    condition: Callable[..., bool] | None = None


@frozen(eq=False)
class Union:
    members: tuple["Form", ...]
    first_only: bool = False
    condition: Callable[..., bool] | None = None


@frozen(eq=False)
class Ordered:
    """One part, in each order in which every card has a `link` from the one before."""

    shape: int
    part: ShapePart
    link: Callable[..., bool] | None
    condition: Callable[..., bool] | None


@frozen(eq=False)
class Several:
    """A group of each member, with no card in two of them."""

    shape: int
    members: tuple["Form", ...]
    condition: Callable[..., bool] | None


Form = Sum | Union | Ordered | Several


def too_many_moves(span: Span) -> RulesError:
    message = f"This gives more than {limits.LEGAL_MOVES:,} choices in one position, which is the limit."
    return rules_error("limit", message, span, "Make the shape narrower, or take the cards over several moves.")


def identity(cards: Reading) -> tuple[tuple[int, int], ...]:
    """The cards and what they stand for, in no particular order."""
    return tuple(sorted(zip(cards, cards.faces, strict=True)))


def alternatives(form: Form) -> list[Sum | Ordered | Several]:
    return [each for member in form.members for each in alternatives(member)] if isinstance(form, Union) else [form]


def sums_in(form: Form) -> list[Sum]:
    return [each for each in alternatives(form) if isinstance(each, Sum)]


def is_one_card(form: Form) -> bool:
    return all(isinstance(each, Sum) and sum(part.most for part in each.parts) == 1 for each in alternatives(form))


def has_order(form: Form) -> bool:
    return any(isinstance(each, Ordered) for each in alternatives(form))


def is_group(form: Form) -> TypeGuard[Sum]:
    """Whether it is some cards of one rank, in any suits."""
    return isinstance(form, Sum) and len(form.parts) == 1 and form.parts[0].is_group


def leaves(form: Form) -> frozenset[int]:
    """The shapes that its readings can have."""
    return frozenset(each.shape for each in alternatives(form))


def find(form: Form, search: Search, size: int | None) -> list[Reading]:
    """Every reading of some of the search's cards, or of exactly `size` of them."""
    if isinstance(form, Union):
        members = _of_members(form, search, size)
        kept = [each for each in members if form.condition is None or form.condition(search.state, each)]
        return sorted(kept, key=min) if is_one_card(form) else kept
    if isinstance(form, Ordered | Several):
        return _kept(
            form, search, _orders(form, search, size) if isinstance(form, Ordered) else _sums(form, search, size)
        )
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


def _likeness(cards: Reading) -> object:
    return (cards[:], cards.faces) if cards.in_order else identity(cards)


def _kept(form: Ordered | Several, search: Search, candidates: Iterator[Reading]) -> list[Reading]:
    found: dict[object, Reading] = {}
    for whole in candidates:
        search.spend()
        parts = (whole,) if isinstance(form, Ordered) else ()
        if form.condition is None or form.condition(search.state, whole, *parts):
            if (same := _likeness(whole)) not in found or whole.rank > found[same].rank:
                found[same] = whole
            if len(found) > limits.LEGAL_MOVES:
                raise too_many_moves(search.span)
    return list(found.values())


def _orders(form: Ordered, search: Search, size: int | None) -> Iterator[Reading]:
    part, rank_of = form.part, search.deck.rank_of
    if part.loose and not part.one_suit:  # Following the links is far less work than trying each subset.
        pool = tuple([card for card in search.cards if rank_of[card] in part.track])
        sizes = part.widths if size is None else range(max(size, part.fewest), min(size, part.most) + 1)
        pools = [(pool, pool, NONE, sizes)]
    else:
        pools = [(*each, range(len(each[0]), len(each[0]) + 1)) for (each,) in search.sums((part,), size)]
    for cards, faces, key, sizes in pools:
        pairs = tuple(sorted(zip(cards, faces, strict=True)))
        copies = Counter(pairs)
        following: dict[_Pairs, _Pairs] = {}  # by a chain's last card, so that each link is tested once
        waiting: list[_Pairs] = [()]
        while waiting:
            chain = waiting.pop()
            if len(chain) in sizes:
                chained, stood_for = zip(*chain, strict=True)
                whole = reading(chained, stood_for, form.shape, rank_of[max(chained)] if key == NONE else key)
                whole.in_order = True
                yield whole
            if len(chain) + 1 < sizes.stop:
                if (last := chain[-1:]) not in following:
                    search.spend(len(copies))
                    others = [pair for pair in reversed(copies) if last.count(pair) < copies[pair]]
                    if last and form.link:
                        others = [pair for pair in others if form.link(search.state, last[0][1], pair[1])]
                    following[last] = tuple(others)
                search.spend(len(following[last]))
                waiting += [(*chain, pair) for pair in following[last] if chain.count(pair) < copies[pair]]


def _sums(form: Several, search: Search, size: int | None) -> Iterator[Reading]:
    for chosen in _disjoint(form.members, search, size):
        faces = tuple([face for group in chosen for face in group.faces])
        key = max(group.rank for group, member in zip(chosen, form.members, strict=True) if member is form.members[0])
        whole = reading([card for group in chosen for card in group], faces, form.shape, key)
        whole.sizes = tuple([count for group in chosen for count in group.sizes or (len(group),)])
        yield whole


def _disjoint(members: tuple[Form, ...], search: Search, size: int | None) -> Iterator[tuple[Reading, ...]]:
    """A group of each member. Cards are counted in the fields of one number, so that one subtraction tests a group."""
    width = search.size.bit_length() + 1
    units = {card: 1 << width * place for place, card in enumerate(dict.fromkeys(search.cards))}
    guards = sum(units.values()) << width - 1  # Each field's top bit, which taking too many clears.
    found = {m: [(sum(map(units.__getitem__, g)), g) for g in find(m, search, None)] for m in dict.fromkeys(members)}
    if not all(found.values()):
        return
    lengths = [[len(group) for _, group in found[member]] for member in members]
    fewest, most = ([sum(map(pick, lengths[n + 1 :])) for n in range(len(members))] for pick in (min, max))
    # Each entry is the groups so far, the cards that they leave, how many they use, and the groups to try next.
    waiting: list[tuple[tuple[Reading, ...], int, int, list[tuple[int, Reading]]]]
    waiting = [((), guards + sum(map(units.__getitem__, search.cards)), 0, found[members[0]])]
    while waiting:
        chosen, left, used, groups = waiting.pop()
        search.spend(1 + len(groups) // READINGS_PER_TRY)
        n = len(chosen)
        low, high = 0 if size is None else size - used - most[n], (size or search.size) - used - fewest[n]
        groups = [each for each in groups if (left - each[0]) & guards == guards]
        places = [place for place, (_, group) in enumerate(groups) if low <= len(group) <= high]
        if n + 1 == len(members):
            yield from ((*chosen, groups[place][1]) for place in places)
            continue
        for place in reversed(places):
            cards, group = groups[place]
            following = groups[place:] if members[n + 1] is members[n] else found[members[n + 1]]
            waiting.append(((*chosen, group), left - cards, used + len(group), following))


def _of_members(form: Union, search: Search, size: int | None) -> list[Reading]:
    """Where two members have the same reading, or under `else` the same cards and faces, the first one's is kept."""
    may_repeat = form.first_only or sum(len(leaves(member)) for member in form.members) > len(leaves(form))
    found: dict[object, Reading] = {}
    for member in form.members:
        more = find(member, search, size)
        if may_repeat:
            search.spend(1 + len(more))
            for each in more:
                found.setdefault((_likeness(each), form.first_only or each.shape), each)
        else:
            search.spend(1 + len(more) // READINGS_PER_TRY)
            found.update(zip(more, more, strict=True))
        if len(found) > limits.LEGAL_MOVES:
            raise too_many_moves(search.span)
    if may_repeat and has_order(form):  # No text could tell the cards in no order from one of their orders.
        for each in [each for each in found.values() if each.in_order]:
            found.pop((identity(each), form.first_only or each.shape), None)
    return list(found.values())
