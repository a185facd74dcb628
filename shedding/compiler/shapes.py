"""Checked shapes to the runtime's."""

from collections.abc import Callable

from shedding.compiler.expressions import Expressions
from shedding.language import typed
from shedding.model.cards import Deck
from shedding.runtime.shapes import Shape, Sum, Union


class Shapes:
    """Writes the conditions of the shapes in use; then, once that code has run, builds the shapes."""

    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._conditions: dict[typed.Form, str | None] = {}

    def write(self) -> None:
        written = 0
        while written < len(shapes := list(self._expressions.shapes)):  # A condition may use another shape.
            self._write(shapes[written].form)
            written += 1

    def _write(self, form: typed.Form) -> None:
        if form in self._conditions:
            return
        expressions, writer = self._expressions, self._expressions.writer
        self._conditions[form] = None
        expressions.reads_suits |= any(part.one_suit for part in form.parts)
        if form.condition is not None:
            expressions.readings.update(form.names)
            test = expressions.prepared(form.condition)
            body = [
                f"spend(s, {expressions.steps(test)}, {writer.constant(test.span)})",
                f"return {expressions.code(test)}",
            ]
            self._conditions[form] = writer.function("where", ["s", *map(writer.local, form.names)], body, test.span)
        for member in form.members:
            self._write(member)

    def build(self, deck: Deck, any_suits: bool) -> dict[typed.Shape, Shape]:
        built = {
            shape: Shape(self._form(shape.form), deck, any_suits, shape.span) for shape in self._expressions.shapes
        }
        self._expressions.writer.namespace |= {name: built[shape] for shape, name in self._expressions.shapes.items()}
        return built

    def _form(self, form: typed.Form) -> Sum | Union:
        name = self._conditions[form]
        condition: Callable[..., bool] | None = self._expressions.writer.namespace[name] if name else None
        if form.parts:
            return Sum(form.shape.index, form.parts, condition)
        if len(form.members) == 1 and condition is None:
            return self._form(form.members[0])
        return Union(tuple(map(self._form, form.members)), form.first_only, condition)
