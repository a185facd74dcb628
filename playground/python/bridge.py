"""The worker's one way into Python: JSON in, JSON out."""

import json
from collections.abc import Callable
from importlib import import_module
from inspect import signature

from playground.python.own_text import worded
from shedding import SheddingError


def call(name: str, arguments: str, report: Callable[[str], None]) -> str:
    """Runs `MODULE.FUNCTION`. If it takes `progress`, the arguments of each call to that go to `report`."""
    module, _, function_name = name.partition(".")
    function = getattr(import_module(f"playground.python.{module}"), function_name)
    keywords = json.loads(arguments)
    if "progress" in signature(function).parameters:
        keywords["progress"] = lambda *values: report(json.dumps(values))
    try:
        return json.dumps({"value": function(**keywords)})
    except SheddingError as error:
        return json.dumps({"error": worded(error)})
