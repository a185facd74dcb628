"""The protocol's errors, and which of them each exception becomes."""

from enum import IntEnum
from typing import Annotated, Literal, TypedDict, cast

from shedding.adapters.rpc.data.findings import DiagnosticData
from shedding.adapters.rpc.data.play import RefusalData
from shedding.model.errors import IllegalMove, RulesError, SaveError, SheddingError


class ErrorCode(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    REFUSED = 1
    FAULTY_RULES = 2
    FAULTY_SAVE = 3
    UNKNOWN_TABLE = 4
    WRONG_CALL = 5


MEANINGS = {
    ErrorCode.REFUSED: "The move was refused. `data` is a Refusal.",
    ErrorCode.FAULTY_RULES: "The rules do not load, or failed in play. `data` is a Findings.",
    ErrorCode.FAULTY_SAVE: "The save is damaged, does not replay, or cannot be written. `data` is a Findings.",
    ErrorCode.UNKNOWN_TABLE: "No open table has that number.",
    ErrorCode.WRONG_CALL: "The call makes no sense here, as with a seat that the game lacks.",
}


class Findings(TypedDict):
    diagnostics: list[DiagnosticData]


class RefusedError(TypedDict):
    code: Literal[1]
    message: str
    data: RefusalData


class FaultyRulesError(TypedDict):
    code: Literal[2]
    message: str
    data: Findings


class FaultySaveError(TypedDict):
    code: Literal[3]
    message: str
    data: Annotated[Findings, "It has none unless the saved rules are at fault."]


class PlainError(TypedDict):
    code: Literal[-32700, -32600, -32601, -32602, -32603, 4, 5]
    message: Annotated[str, "It names the cause."]


ErrorData = RefusedError | FaultyRulesError | FaultySaveError | PlainError


class BadRequest(SheddingError):
    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code


def findings_of(error: BaseException | None) -> Findings:
    diagnostics = error.diagnostics if isinstance(error, RulesError) else ()
    return {"diagnostics": [cast(DiagnosticData, each.to_dict()) for each in diagnostics]}


def error_data(error: Exception) -> ErrorData:
    code, message = ErrorCode.WRONG_CALL, str(error)
    match error:
        case IllegalMove():
            return {"code": 1, "message": message, "data": cast(RefusalData, error.refusal.to_dict())}
        case RulesError():
            return {"code": 2, "message": message, "data": findings_of(error)}
        case SaveError():
            return {"code": 3, "message": message, "data": findings_of(error.__cause__)}
        case BadRequest():
            code = error.code
        case _ if not isinstance(error, SheddingError):
            code, message = ErrorCode.INTERNAL_ERROR, f"The engine failed, and changed no table: {error!r:.500}"
    return cast(PlainError, {"code": code.value, "message": message})
