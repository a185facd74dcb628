"""The other values of a rule set's options that are worth playing."""

from shedding.engine.internals import linked_of
from shedding.engine.rules import Rules
from shedding.language.linking.library import is_file
from shedding.model.options import Option, OptionValue
from shedding.validate.choosing import spread

_FEW, _MOST_KNOWN = 4, 8


def other_settings(rules: Rules) -> list[tuple[str, OptionValue]]:
    """One option changed at a time. One that a file sets is taken as decided."""
    linked = linked_of(rules)
    decided = {name for name, value in linked.settings.items() if value.span.source in linked.files}
    found = [
        (name, value)
        for name, option in rules.options.items()
        for value in dict.fromkeys(_values(option))
        if name not in decided and value != option.value
    ]
    # Each value means loading the rules again, and the bundled house rules' have been tried before.
    homes = {name: linked.parts["value", name].span.source for name, _ in found}
    known = [each for each in found if homes[each[0]] in linked.house_rules and not is_file(homes[each[0]].key)]
    left_out = set(known) - set(spread(known, _MOST_KNOWN))
    return [each for each in found if each not in left_out]


def _values(option: Option) -> list[OptionValue]:
    if option.kind == "flag":
        return [True, False]
    if option.kind == "choice":
        return list(option.choices if len(option.choices) <= _FEW else (option.choices[0], option.choices[-1]))
    if not isinstance(option.value, int):
        return [(), option.choices[:1], option.choices[-1:]]
    value = option.value
    # With no range, the author has promised nothing, so only the neighbours are tried.
    low = option.minimum if option.minimum is not None else value - 1 if value > 1 else value
    high = option.maximum if option.maximum is not None else value + 1
    return list(range(low, high + 1)) if high - low < _FEW else [low, min(value + 1, high), high]
