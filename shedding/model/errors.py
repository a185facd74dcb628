from shedding.model import limits
from shedding.model.diagnostics import Diagnostic, Span, diagnose
from shedding.model.moves import Refusal


class SheddingError(Exception):
    """The base of every error that this package raises."""


class RulesError(SheddingError):
    """The rules do not load, or failed while they ran."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class IllegalMove(SheddingError):
    """The move was refused, or the text was no move at all."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class SaveError(SheddingError):
    """A save is damaged, or does not replay as it was recorded."""


def rules_error(code: str, message: str, span: Span | None, help: str = "") -> RulesError:
    return RulesError(diagnose(code, message, span, help))


def too_slow_to_load(span: Span, what: str = "rules") -> RulesError:
    message = f"These {what} take more than {limits.LOAD_STEPS:,} steps to load, which is the limit."
    return rules_error("limit", message, span)
