"""Findings about rule files, and the places that they point at."""

from typing import Any, Literal

from attrs import field, frozen

from shedding.model.text import printable

Severity = Literal["error", "warning", "note"]


@frozen
class Source:
    """The text of a rule file. `key` is its logical name, `name` what messages call it."""

    key: str
    name: str
    text: str = field(repr=False)


@frozen(repr=False)
class Span:
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def heading(self) -> "Span":
        """Its first line, up to any block."""
        return Span(self.source, self.start, self.start + len(self.text.partition("\n")[0].partition("{")[0].rstrip()))

    def holds(self, inner: "Span") -> bool:
        return self.start <= inner.start and inner.end <= self.end and self.source == inner.source

    def __repr__(self) -> str:
        return f"{self.source.name}:{self.line}"


@frozen
class Counterexample:
    """A round that shows a fault: told in a few lines, and as a save that `shedding replay` steps through."""

    story: tuple[str, ...]
    save: str = field(repr=False)


@frozen
class Diagnostic:
    """One finding. `line` and `column` count from 1, and are 0 where there is no place in the text."""

    severity: Severity
    code: str
    message: str = field(converter=printable)
    file: str = field(default="", converter=printable)
    line: int = 0
    column: int = 0
    help: str = field(default="", converter=printable)
    source_line: str = field(default="", converter=printable)
    length: int = 0
    related: tuple["Diagnostic", ...] = ()
    counterexample: Counterexample | None = None
    trace: tuple[str, ...] = field(default=(), repr=False)  # the rules that ran, a line each
    _subjects: tuple[str, ...] = field(default=(), repr=False, alias="_subjects")

    def to_dict(self) -> dict[str, Any]:
        names = ("severity", "code", "message", "file", "line", "column", "help")
        example = self.counterexample and {"story": list(self.counterexample.story), "save": self.counterexample.save}
        more = {
            "related": [note.to_dict() for note in self.related],
            "counterexample": example,
            "trace": list(self.trace),
        }
        return {name: getattr(self, name) for name in names} | more

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        lines = [f"{place}{': ' if place else ''}{self.severity}[{self.code}]: {self.message}"]
        if self.source_line:
            cut = max(0, self.column - 100)
            shown, indent = self.source_line[cut : cut + 160], self.column - 1 - cut
            margin = f"  {self.line} "
            underline = "^" * max(1, min(self.length, len(shown) - indent))
            lines += [f"{margin}| {shown}", f"{' ' * len(margin)}| {' ' * indent}{underline}"]
        if self.counterexample:
            lines += [f"    {printable(line)}" for line in self.counterexample.story]
        lines += [f"    {printable(line)}" for line in self.trace]
        if self.help:
            lines.append(f"  help: {self.help}")
        return "\n".join([*lines, *map(str, self.related)])


def diagnose(
    code: str,
    message: str,
    span: Span | None,
    help: str = "",
    severity: Severity = "error",
    related: tuple[Diagnostic, ...] = (),
    subjects: tuple[str, ...] = (),
) -> Diagnostic:
    if span is None:
        return Diagnostic(severity, code, message, help=help, related=related, _subjects=subjects)
    text, column = span.source.text, span.column
    end = text.find("\n", span.start)
    line = text[span.start - column + 1 : end if end >= 0 else len(text)]
    name, length = span.source.name, span.end - span.start
    return Diagnostic(severity, code, message, name, span.line, column, help, line, length, related, _subjects=subjects)


def place_of(finding: Diagnostic) -> tuple[str, str, int, int]:
    """Equal for two findings of one mistake, whatever values their messages give."""
    return finding.code, finding.file, finding.line, finding.column


def subjects_of(finding: Diagnostic) -> tuple[str, ...]:
    """The names by which `intended ... for` can pick it out."""
    return finding._subjects  # noqa: SLF001
