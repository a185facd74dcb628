"""The OpenRPC document."""

from collections.abc import Iterable
from typing import Annotated, Any, TypedDict

from shedding.adapters.rpc.declaring import Endpoint
from shedding.adapters.rpc.errors import MEANINGS, ErrorData
from shedding.adapters.rpc.parsing import RequestId
from shedding.adapters.rpc.schemas import Components, JsonSchema

_VERSION = "1.0.0"  # of the protocol
_ABOUT = (
    "A rules engine for shedding card games. Send one JSON-RPC 2.0 request a line, with named parameters. "
    "Every `error` fits the schema RpcError. The server's only notification is `progress`, whose `params` fit Progress."
)


class ProgressData(TypedDict):
    id: Annotated[RequestId, "That of the request which is being worked on."]
    label: str
    done: int
    total: int


class OpenRpcDocument(TypedDict):
    openrpc: str
    info: dict[str, str]
    methods: list[dict[str, Any]]
    components: dict[str, dict[str, Any]]


def document(endpoints: Iterable[Endpoint], components: Components) -> OpenRpcDocument:
    components.schema(ProgressData)
    error = {"title": "RpcError", **components.schema(ErrorData)}
    return {
        "openrpc": "1.3.2",
        "info": {"title": "shedding", "version": _VERSION, "description": _ABOUT},
        "methods": list(map(_method, endpoints)),
        "components": {"schemas": dict(sorted((components.schemas | {"RpcError": error}).items()))},
    }


def _method(endpoint: Endpoint) -> dict[str, Any]:
    members, required = endpoint.parameters["properties"], endpoint.parameters["required"]
    return {
        "name": endpoint.name,
        "summary": endpoint.summary,
        **({"description": endpoint.description} if endpoint.description else {}),
        "paramStructure": "by-name",
        "params": [_descriptor(name, schema) | {"required": name in required} for name, schema in members.items()],
        "result": _descriptor("result", endpoint.result),
        "errors": [{"code": code.value, "message": MEANINGS[code]} for code in endpoint.errors],
    }


def _descriptor(name: str, schema: JsonSchema) -> dict[str, Any]:
    about = {key: value for key, value in schema.items() if key == "description"}
    return {"name": name, **about, "schema": {key: value for key, value in schema.items() if key not in about}}
