"""Asks that a player would be put with no word of why."""

from collections.abc import Iterator

from shedding.model.diagnostics import Diagnostic, diagnose
from shedding.validate.static.survey import Survey


def missing_questions(survey: Survey) -> Iterator[Diagnostic]:
    for ask in survey.game.asks:
        if survey.is_own(ask.span) and not survey.words.questions_for(ask):
            name = ask.answers[0].move.name.rpartition(".")[2]
            message = "This has no question, so a player is told only the names of the moves."
            help = f'Say what is wanted and why, in a line such as `question {name} "..."`.'
            yield diagnose("no-question", message, ask.span.heading, help, "note", subjects=(name,))
