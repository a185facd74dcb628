"""Checked shapes to the runtime's."""

from collections.abc import Callable
from functools import partial

from shedding.compiler.expressions import Expressions
from shedding.ir import typed
from shedding.model.cards import Deck
from shedding.model.diagnostics import Span
from shedding.runtime.fast.local_finders import best_finder
from shedding.runtime.finders import Finder
from shedding.runtime.forms import Form, Sum, Union
from shedding.runtime.shapes import Shape


class Shapes:
    """Writes the conditions of the shapes in use; then, once that code has run, builds the shapes."""

    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._conditions: dict[typed.CheckedForm, str | None] = {}
        self._forms: dict[typed.CheckedForm, Form] = {}

    def write(self) -> None:
        written = 0
        while written < len(shapes := list(self._expressions.shapes)):  # A condition may use another shape.
            self._write(shapes[written].form)
            written += 1

    def _write(self, form: typed.CheckedForm) -> None:
        if form in self._conditions:
            return
        expressions, writer = self._expressions, self._expressions.writer
        self._conditions[form] = None
        expressions.reads_suits |= any(part.one_suit for part in form.parts)
        if form.condition is not None:
            expressions.readings |= dict.fromkeys(form.names)
            test = expressions.prepared(form.condition)
            body = [
                f"spend(s, {expressions.steps(test)}, {writer.constant(test.span)})",
                f"return {expressions.code(test)}",
            ]
            self._conditions[form] = writer.function("where", ["s", *map(writer.local, form.names)], body, test.span)
        for member in form.members:
            self._write(member)

    def build(self, deck: Deck, any_suits: bool) -> dict[typed.CheckedShape, Shape]:
        finders: dict[tuple[Form, bool], Finder] = {}
        # The quicker finders try cards that nobody holds.
        risky = {self._form(form) for form in self._conditions if self._expressions.form_may_fail(form)}

        def finder(form: Form, alike: bool, span: Span) -> Finder:
            """Shapes that share a member share what is remembered of it."""
            if (form, alike) not in finders:
                make = best_finder if self._expressions.optimise and form not in risky else Finder
                finders[form, alike] = make(form, deck, alike, span)
            return finders[form, alike]

        built = {
            shape: Shape(self._form(shape.form), deck, any_suits, shape.span, partial(finder, span=shape.span))
            for shape in self._expressions.shapes
        }
        self._expressions.writer.namespace |= {name: built[shape] for shape, name in self._expressions.shapes.items()}
        return built

    def _form(self, form: typed.CheckedForm) -> Form:
        if form not in self._forms:
            name = self._conditions[form]
            condition: Callable[..., bool] | None = self._expressions.writer.namespace[name] if name else None
            members = tuple(map(self._form, form.members))
            if form.parts:
                self._forms[form] = Sum(form.shape.index, form.parts, condition)
            else:
                alias = len(members) == 1 and condition is None
                self._forms[form] = members[0] if alias else Union(members, form.first_only, condition)
        return self._forms[form]
