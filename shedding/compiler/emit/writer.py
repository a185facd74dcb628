"""A Python module under construction.

Nothing from a rule file is written into its source: every name is generated, and every value other than a
number is passed in as a constant.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

from shedding.ir import values
from shedding.ir.typed import Local
from shedding.language.syntax.syntax_errors import too_deep
from shedding.model import limits, readings
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, too_slow_to_load
from shedding.runtime import asks, chance, forms, records, seats, state, zones
from shedding.runtime.fast import choices, transfers

_STEPS_PER_CHARACTER = 1.5


def _helpers() -> dict[str, Any]:
    """The runtime's functions, by the names that generated code calls them. Many have no other caller."""
    modules = (state, asks, chance, forms, readings, records, seats, values, zones, choices, transfers)
    found = {name: value for module in modules for name, value in vars(module).items() if name[0].islower()}
    return found | {"RulesError": RulesError, "partial": partial}


def indented(lines: Iterable[str]) -> list[str]:
    return ["    " + line for line in lines] or ["    pass"]


class Writer:
    def __init__(self) -> None:
        self.namespace: dict[str, Any] = _helpers()
        self._functions: list[tuple[str, Span]] = []
        self._names: dict[object, str] = {}
        self._count = 0
        self._steps = 0

    def fresh(self, prefix: str) -> str:
        self._count += 1
        return f"{prefix}_{self._count}"

    def name(self, owner: object, prefix: str) -> str:
        if owner not in self._names:
            self._names[owner] = self.fresh(prefix)
        return self._names[owner]

    def local(self, local: Local) -> str:
        return self.name(local, "local")

    def constant(self, value: Any) -> str:
        if isinstance(value, int) or (isinstance(value, tuple) and not value):
            return f"({value!r})"
        name = self.name(("constant", id(value)), "constant")
        self.namespace[name] = value
        return name

    def function(self, prefix: str, parameters: Iterable[str], body: Iterable[str], span: Span) -> str:
        text = "\n".join([f"({', '.join(parameters)}):", *indented(body)])
        if (prefix, text) in self._names:
            return self._names[prefix, text]
        name = self.name((prefix, text), prefix)
        source = f"def {name}{text}"
        self._functions.append((source, span))
        self._steps += int(len(source) * _STEPS_PER_CHARACTER)
        if self._steps > limits.LOAD_STEPS:
            raise too_slow_to_load(span)
        return name

    @property
    def source(self) -> str:
        return "\n\n".join(source for source, _ in self._functions)

    def run(self) -> None:
        for source, span in self._functions:
            try:
                exec(compile(source, "<rules>", "exec"), self.namespace)
            except (SyntaxError, MemoryError) as error:
                if isinstance(error, SyntaxError) and "too many" not in str(error):
                    raise
                raise too_deep(span) from None
