"""Libraries that only some users install."""

from importlib import import_module
from typing import Any

from shedding.model.errors import SheddingError

_EXTRAS = {"report": ("matplotlib", "A report"), "dask": ("distributed", "A Dask scheduler")}


def required(extra: str) -> Any:
    module, purpose = _EXTRAS[extra]
    try:
        return import_module(module)
    except ImportError:
        message = f"{purpose} needs {module}, from the `{extra}` extra. Install it with: pip install {module}"
        raise SheddingError(message) from None
