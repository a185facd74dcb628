"""Exit statuses."""

from collections.abc import Iterable

from shedding.model.diagnostics import Diagnostic

OK, FAULTY, WRONG_CALL = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def of(diagnostics: Iterable[Diagnostic]) -> int:
    errors = (each for each in diagnostics if each.severity == "error")
    return max((WRONG_CALL if _is_the_callers(each) else FAULTY for each in errors), default=OK)


def _is_the_callers(error: Diagnostic) -> bool:
    # A missing file has a line when a rule file names it, and none when the caller does.
    return error.file == "<options>" or error.code == "player-count" or (error.code, error.line) == ("unknown-file", 0)
