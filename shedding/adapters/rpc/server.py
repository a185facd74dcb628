"""A line in and a line out, over any transport."""

import json
import traceback
from collections.abc import Callable, Iterable
from typing import Any

from shedding.adapters.rpc.declaring import Endpoint, Method, method
from shedding.adapters.rpc.document import OpenRpcDocument, document
from shedding.adapters.rpc.errors import BadRequest, ErrorCode, error_data
from shedding.adapters.rpc.hall import ServerHall
from shedding.adapters.rpc.methods import STANDARD
from shedding.adapters.rpc.parsing import LONGEST_LINE, Request, RequestId, id_of, parsed, request_of
from shedding.adapters.rpc.schemas import Components
from shedding.adapters.rpc.validation import Validator
from shedding.model.errors import SheddingError
from shedding.model.text import quoted, suggestion

Notify = Callable[[str], None]
# It writes ASCII, which no reader's encoding or idea of a line's end can spoil.
_encoded = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


class Server:
    """`extra` methods are declared like the standard ones. With `files=False`, no request can have a file read."""

    def __init__(self, extra: Iterable[Method] = (), *, files: bool = True) -> None:
        self._hall, self._components = ServerHall(files), Components()
        self._endpoints: dict[str, Endpoint] = {}
        for each in (method(name="rpc.discover")(self.discover), *STANDARD, *extra):
            if each.name in self._endpoints:
                raise SheddingError(f"Two methods are called {quoted(each.name)}.")
            self._endpoints[each.name] = Endpoint(each, self._components)
        self._validator = Validator(self._components.schemas)

    def discover(self) -> OpenRpcDocument:
        """Describe every method, with a JSON Schema for each parameter and result."""
        return document(self._endpoints.values(), self._components)

    def handle(self, line: str | bytes, notify: Notify = lambda _: None) -> str | None:
        """The reply, without a line's end; or None if none is due. `notify` is given each line that comes before it."""
        if len(line) <= LONGEST_LINE and (not line or line.isspace()):
            return None
        try:
            data = parsed(line)
        except BadRequest as error:
            return _message(id=None, error=error_data(error))
        if not isinstance(data, list):
            return self._reply(data, notify)
        replies = [reply for each in data if (reply := self._reply(each, notify))]
        return f"[{','.join(replies)}]" if replies else None

    def _reply(self, data: Any, notify: Notify) -> str | None:
        request, its_id = None, id_of(data)
        try:
            request = request_of(data)
            with self._hall:
                reply = _message(id=its_id, result=self._result(request, its_id, notify))
        except BrokenPipeError:
            raise
        except Exception as error:
            if not isinstance(error, SheddingError):
                traceback.print_exc()
            reply = _message(id=its_id, error=error_data(error))
        return reply if request is None or request.wants_reply else None

    def _result(self, request: Request, its_id: RequestId, notify: Notify) -> Any:
        def report(label: str, done: int, total: int) -> None:
            notify(_message(method="progress", params={"id": its_id, "label": label, "done": done, "total": total}))

        endpoint, given = self._endpoints.get(request.method), request.params
        if endpoint is None:
            advice = suggestion(request.method[:100], self._endpoints) or "`rpc.discover` lists them."
            raise BadRequest(ErrorCode.METHOD_NOT_FOUND, f"There is no method {quoted(request.method)}. {advice}")
        if isinstance(given, list):
            if given:
                raise BadRequest(ErrorCode.INVALID_PARAMS, "Parameters are named, so `params` must be an object.")
            given = {}
        keywords = self._validator.parameters(given, endpoint.parameters)
        if endpoint.takes_hall:
            keywords["hall"] = self._hall
        if endpoint.takes_progress:
            keywords["progress"] = report if keywords.get("progress") else None
        return endpoint.function(**keywords)


def _message(**members: Any) -> str:
    return _encoded({"jsonrpc": "2.0", **members})
