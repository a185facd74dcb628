"""Reports can be drawn if the `report` extra is installed when the program is built."""

from importlib.util import find_spec

_MODULES = ["matplotlib.figure", "matplotlib.ticker", "matplotlib.backends.backend_svg"]

hiddenimports = _MODULES if find_spec("matplotlib") else []
