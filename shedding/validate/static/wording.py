"""Words for players that are missing, or can never be shown."""

from collections.abc import Iterator

from shedding.model.diagnostics import Diagnostic, Span, diagnose
from shedding.validate.static.survey import Survey
from shedding.words.lines import Saying
from shedding.words.speaking import always_applies


def missing_questions(survey: Survey) -> Iterator[Diagnostic]:
    for ask in survey.game.asks:
        if survey.is_own(ask.span) and not survey.words.questions_for(ask):
            name = ask.answers[0].move.name.rpartition(".")[2]
            message = "This has no question, so a player is told only the names of the moves."
            help = f'Say what is wanted and why, in a line such as `question {name} "..."`.'
            yield diagnose("no-question", message, ask.span.heading, help, "note", subjects=(name,))


def shadowed_lines(survey: Survey) -> Iterator[Diagnostic]:
    """A line for a kind of move is shadowed only if it is for every move of that kind."""
    if not any(survey.is_own(line.span) for line in survey.linked.words_read):
        return
    words, shadows = survey.words.checked, dict[Span, list[Span | None]]()
    questions: dict[object, list[Saying]] = {}
    for move, saying in words.questions:
        questions.setdefault(move, []).append(saying)
    for sayings in (*words.moves.values(), *words.transfers.values(), *questions.values(), words.scores):
        for at, saying in enumerate(sayings):
            earlier = (each for each in sayings[:at] if each.span.source == saying.span.source)
            shadows.setdefault(saying.span, []).append(
                next((each.span for each in earlier if always_applies(each)), None)
            )
    for span, found in shadows.items():
        if survey.is_own(span) and all(found) and found[0]:
            message = f"This line is never used, since the one at line {found[0].line} always is."
            yield diagnose(
                "unreachable-part", message, span.heading, "Put lines that have a condition first.", "warning"
            )
