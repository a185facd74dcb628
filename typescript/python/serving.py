"""The server that a browser's worker runs."""

from collections.abc import Callable
from importlib import import_module

from shedding.adapters.rpc.server import Server

from .stack import limit_depth


def handler(extension: str | None) -> Callable[[str, Callable[[str], None]], str | None]:
    """`extension` names a module whose `METHODS` are served too."""
    limit_depth()
    return Server(import_module(extension).METHODS if extension else (), files=False).handle
