"""The other values of a rule set's options that are worth playing."""

from collections.abc import Iterator

from shedding.engine.internals import linked_of
from shedding.engine.rules import Rules
from shedding.model.options import Option, OptionValue

_FEW = 4


def other_settings(rules: Rules) -> Iterator[tuple[str, OptionValue]]:
    """One option changed at a time. One that a file sets is taken as decided."""
    decided = {name for name, value in linked_of(rules).settings.items() if value.span.source in linked_of(rules).files}
    for name, option in rules.options.items():
        if name not in decided:
            yield from ((name, value) for value in dict.fromkeys(_values(option)) if value != option.value)


def _values(option: Option) -> list[OptionValue]:
    if option.kind == "flag":
        return [True, False]
    if option.kind == "choice":
        return list(option.choices if len(option.choices) <= _FEW else (option.choices[0], option.choices[-1]))
    value = int(option.value)
    # With no range, the author has promised nothing, so only the neighbours are tried.
    low = option.minimum if option.minimum is not None else value - 1 if value > 1 else value
    high = option.maximum if option.maximum is not None else value + 1
    return list(range(low, high + 1)) if high - low < _FEW else [low, min(value + 1, high), high]
