"""Parts that are declared and then forgotten."""

import re
from collections.abc import Iterator

from shedding.ir import typed
from shedding.language.linking.declarations import split_header
from shedding.language.syntax import tree
from shedding.language.syntax.lookalikes import as_meant
from shedding.model.diagnostics import Diagnostic, Source, diagnose
from shedding.validate.static.survey import Survey

_KINDS: dict[type, str] = {
    tree.OptionDeclaration: "option",
    tree.Var: "variable",
    tree.ZoneDeclaration: "zone",
    tree.ShapeDeclaration: "shape",
    tree.Define: "definition",
    tree.Action: "action",
}
_NO_USE = tree.Example | tree.Property | tree.Intended | tree.Labelling | tree.Showing | tree.Description
# A comment, or a text, of which only what stands in braces is code.
_PROSE = re.compile(r'#.*|["“](?:\\.|[^"”\\\n])*["”]')


def unused_parts(survey: Survey) -> Iterator[Diagnostic]:
    game, linked = survey.game, survey.linked
    every = (*game.defines, *game.actions, *game.variables, *game.zones, *game.shapes)
    named = {part.name for part in every if part in survey.named}  # type: ignore[attr-defined]
    words: dict[Source, list[str]] = {}
    for (space, name), part in linked.parts.items():
        if space != "value" or type(part) not in _KINDS or name in named or not survey.is_own(part.span):
            continue
        # Options and constants leave no trace in sizes and first values, and another file may have replaced
        # the rule that used a part. So a second mention in any file counts as a use.
        words = words or {file: _code_words(file) for file in (*linked.lineage, *linked.house_rules)}
        short = name.rpartition(".")[2]
        if sum(each.count(short) for each in words.values()) == 1:
            message = f"Nothing uses the {_KINDS[type(part)]} `{short}`."
            help = "Use it in the rule that it was meant for, or delete it."
            yield diagnose("unused-part", message, part.span.heading, help, "warning", subjects=(short,))


def _code_words(file: Source) -> list[str]:
    text = "\n".join(node.span.text for node in split_header(file)[1] if not isinstance(node, _NO_USE))
    code = _PROSE.sub(lambda found: "" if found[0][0] == "#" else " ".join(re.findall(r"{.*?}", found[0])), text)
    return re.findall(r"\w+(?:-\w+)*", as_meant(code).lower())


def idle_parts(survey: Survey) -> Iterator[Diagnostic]:
    """Variables and zones that rules read, but that nothing ever changes."""
    changed: set[object] = {survey.game.zones[0], *(zone.owners for zone in survey.game.zones)}
    for statement in survey.statements:
        match statement:
            case typed.Store(target):
                changed.add(target.variable)
            case typed.PutCards(_, _, place) | typed.DealCards(_, _, place):
                changed.add(place.zone)
            case typed.DealRound(_, _, zone):
                changed.add(zone)
    parts: list[typed.Variable | typed.CheckedZone] = [*survey.game.variables, *survey.game.zones]
    for part in parts:
        if part in changed or part not in survey.named or not survey.is_own(part.span):
            continue
        if survey.linked.house_rules and _was_changed_by_a_house_rule(survey, part):
            continue
        if isinstance(part, typed.Variable):
            message = f"Rules read `{part.name}`, but nothing ever gives it a new value."
            help = "Set it where it should change. If it never should, make it a `define`."
            yield diagnose("never-set", message, part.span.heading, help, "warning")
        else:
            message = f"Rules use `{part.name}`, but no card is ever put there."
            yield diagnose("never-filled", message, part.span.heading, "Deal to it, or `put` cards in it.", "warning")


def _was_changed_by_a_house_rule(survey: Survey, part: typed.Variable | typed.CheckedZone) -> bool:
    """Whether a house rule may have taken away the game's own rule that changed the part."""
    rules = survey.linked.house_rules
    changers = {span.source for spans in survey.linked.changes.values() for span in spans}
    return part.span.source not in rules and not changers.isdisjoint(rules)
