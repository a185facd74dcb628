"""Events, gathered by move, for an account of a round."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from shedding.model.events import Event
from shedding.runtime.program import Choice, MoveRule


def steps(events: Iterable[Event]) -> list[list[Event]]:
    """Each move with its effects, after whatever came before the first move."""
    found: list[list[Event]] = []
    for event in events:
        if event.kind == "move" or not found:
            found.append([])
        _add(found[-1], event)
    return found


def _add(step: list[Event], event: Event) -> None:
    """Cards that go the same way one after another count as one movement."""
    last = step[-1] if step else None
    if last and event.kind == last.kind == "cards" and (event.source, event.target) == (last.source, last.target):
        step[-1] = evolve(last, cards=last.cards + event.cards)
    else:
        step.append(event)


def words_by_choice(rule: MoveRule, words: Sequence[str], card_count: int) -> Iterator[tuple[Choice | None, list[str]]]:
    """The words of a move's text that each choice accounts for, then under None any that are left."""
    group_size = card_count - sum(choice.zone is not None and choice.shape is None for choice in rule.choices)
    rest = list(words)
    for choice in rule.choices:
        size = group_size if choice.shape else 1
        own, rest = rest[:size], rest[size:]
        yield choice, own
    if rest:
        yield None, rest
