"""The steps that decided what a move does."""

from attrs import field, frozen

from shedding.model.text import printable


@frozen
class TraceStep:
    """One rule that ran. `values` pairs parts of its text with what they came to; `depth` is how far it is nested."""

    kind: str
    name: str = field(converter=printable)
    file: str = field(converter=printable)
    line: int
    outcome: str = field(converter=printable)
    values: tuple[tuple[str, str], ...] = ()
    depth: int = 0

    def __str__(self) -> str:
        values = ", ".join(f"{text} is {value}" for text, value in self.values)
        what = f"{self.kind} {self.name}: {self.outcome}" if self.outcome != DONE else self.name
        return printable(f"{'  ' * self.depth}{what}{f' ({values})' if values else ''}  [{self.file}:{self.line}]")


DONE = "done"  # a statement's outcome


class Trace(tuple[TraceStep, ...]):
    __slots__ = ()

    def __str__(self) -> str:
        return "\n".join(map(str, self))
