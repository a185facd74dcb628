"""What differs between two rule sets, in words."""

from collections.abc import Iterator

from attrs import frozen

from shedding.engine.internals import linked_of
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import scope_of
from shedding.language.syntax import tree
from shedding.language.syntax.printer import printed
from shedding.model.options import Option
from shedding.model.text import option_text, range_text

_NOUNS: dict[type, str] = {
    tree.Var: "variable",
    tree.ZoneDeclaration: "zone",
    tree.ShapeDeclaration: "shape",
    tree.Define: "definition",
    tree.Action: "action",
    tree.MoveDeclaration: "move",
    tree.Trigger: "trigger",
    tree.Condition: "condition",
    tree.Prompt: "prompt",
    tree.Amendment: "amendment",
}
_SINGLES: dict[type, str] = {
    tree.DeckDeclaration: "the deck",
    tree.Teams: "the teams",
    tree.Points: "the table of card points",
    tree.Score: "the scoring",
    tree.Places: "the rule for places",
    tree.MatchTarget: "the match's target",
}


@frozen
class RuleChange:
    """A sentence about the second rule set, with the rule's text on each side where there is any."""

    text: str
    before: str = ""
    after: str = ""


def rule_changes(first: Rules, second: Rules) -> Iterator[RuleChange]:
    if first.players != second.players:
        yield RuleChange(f"It is for {range_text(second.players)} players instead of {range_text(first.players)}.")
    for verb, these, those in (("adds", second, first), ("drops", first, second)):
        for name, title in _house_rules(these).items():
            if name not in _house_rules(those):
                yield RuleChange(f"It {verb} the house rule `{name}`: {title}")
    for name in {**first.options, **second.options}:
        yield from _option_change(name, first.options.get(name), second.options.get(name))
    before, after = _texts(first), _texts(second)
    for what in before | after:
        old, new = before.get(what, ""), after.get(what, "")
        if old != new:
            yield RuleChange(f"It {'changes' if old and new else 'adds' if new else 'drops'} {what}.", old, new)
    for kind, plural in ((tree.Trigger, "triggers"), (tree.Condition, "conditions")):
        one, other = _order(first, second, kind), _order(second, first, kind)
        if one != other:
            yield RuleChange(f"It takes the {plural} in another order.", "\n".join(one), "\n".join(other))


def _house_rules(rules: Rules) -> dict[str, str]:
    return {scope_of(file): split_header(file)[0].title for file in linked_of(rules).house_rules}


def _option_change(name: str, old: Option | None, new: Option | None) -> Iterator[RuleChange]:
    if old and new:
        if option_text(old.value) != option_text(new.value):
            about = f' ("{new.description}")' if new.description else ""
            yield RuleChange(
                f"It sets `{name}` to {option_text(new.value)} instead of {option_text(old.value)}{about}."
            )
    elif only := old or new:
        yield RuleChange(f"It {'adds' if new else 'drops'} the option `{name}`, set to {option_text(only.value)}.")


def _texts(rules: Rules) -> dict[str, str]:
    """Each part as the printer writes it, so that layout, comments and the file that it came from do not count."""
    texts = {}
    for part in linked_of(rules).parts.values():
        if type(part) in _NOUNS:
            is_duty = isinstance(part, tree.Condition) and part.kind == "turn must end with"
            texts[f"the {'duty' if is_duty else _NOUNS[type(part)]} `{part.name}`"] = printed(part)
        elif not isinstance(part, tree.About | tree.Players | tree.OptionDeclaration):
            texts[_SINGLES.get(type(part), f"the rule `{part.name}`")] = printed(part)
    for amendment in linked_of(rules).amendments:
        what = f"an amendment to `{amendment.name}`"
        texts[what] = f"{texts.get(what, '')}\n{printed(amendment)}".lstrip()
    return texts


def _order(rules: Rules, other: Rules, kind: type) -> list[str]:
    parts = linked_of(rules).parts
    return [key[1] for key, part in parts.items() if type(part) is type(linked_of(other).parts.get(key)) is kind]
