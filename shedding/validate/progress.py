"""How a long check tells its caller how far it has got."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # a label, the work done and the work in all
