"""The engine as JSON-RPC 2.0, for hosts in other languages. What is public is for declaring a method of one's own."""

from shedding.adapters.rpc.declaring import method
from shedding.adapters.rpc.hall import Hall

__all__ = ["Hall", "method"]
