"""Keeping Python within a browser worker's stack.

Python 3.13 lets its C code nest 10,000 deep, and a worker's stack ends sooner, which kills Pyodide. A round's moves are
a chain, and freeing it nests once for each. Near its limit Python frees the rest later, so the limit is brought closer.
"""

import ctypes

_USUAL_DEPTH, _SAFE_DEPTH = 10_000, 1_500


def limit_depth() -> None:
    """No call sets the limit, so the levels that do not fit are taken and never given back."""
    for _ in range(_USUAL_DEPTH - _SAFE_DEPTH):
        ctypes.pythonapi.Py_EnterRecursiveCall(b"")
