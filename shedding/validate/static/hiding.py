"""Declarations that take a name which their base already has."""

from collections.abc import Iterator

from shedding.language.linking.origins import HidingCause
from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.validate.static.survey import Survey


def hidden_names(survey: Survey) -> Iterator[Diagnostic]:
    for hiding in survey.linked.hidings:
        name = hiding.key[1]
        if hiding.cause is HidingCause.DEFAULT_NAME or not survey.is_own(hiding.by):
            continue
        message = f"{hiding.hidden.source.name} has its own `{name}`, which is now called `{hiding.new_name}`."
        help = "To change that one, start this line with `replace`; otherwise pick another name."
        if hiding.cause is HidingCause.ONLY_ONE:
            message = f"This takes the place of the `{name}` line of {hiding.hidden.source.name}."
            help = "Start this line with `replace` to say so."
        elif hiding.cause is HidingCause.KIND:
            help = f"To share the name with it, add the line `needs {name}`; otherwise pick another name."
        note = diagnose("hidden-name", "It is declared here.", hiding.hidden.heading, severity="note")
        yield diagnose("hidden-name", message, hiding.by.heading, help, "warning", related=(note,))
