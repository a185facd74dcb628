"""The engine as JSON-RPC 2.0, for hosts in other languages."""

from shedding.adapters.rpc.declaring import method
from shedding.adapters.rpc.hall import Hall
from shedding.adapters.rpc.server import Server

__all__ = ["Hall", "Server", "method"]
