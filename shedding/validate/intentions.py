"""Findings that a file has marked as intended."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from shedding.language.linking.declarations import declarations_in
from shedding.language.linking.library import is_file, scope_of
from shedding.language.linking.linked import Linked
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, diagnose, subjects_of
from shedding.model.text import suggestion

WARNINGS = (
    *("constant-condition", "hidden-name", "impossible-shape", "never-filled", "never-set", "no-point-value"),
    *("unreachable-part", "unused-part", "unused-parameter", "cards-stay-put", "untested-line"),
    *("house-rule-idle", "house-rule-order", "move-never-legal", "round-drags", "seat-never-wins", "part-idle"),
    *("misses-last-card", "move-did-nothing", "turn-variable-lost", "empty-top", "winner-placed-last"),
    *("property-broken", "duty-waived"),
    # Errors, but only warnings on a game that a house rule merely fits.
    *("stuck", "rule-fault", "endless-round", "deal-too-large", "no-ending", "limit"),
    *("example-outdated", "sample-forgets"),
)


def faulty_marks(linked: Linked) -> Iterator[Diagnostic]:
    nodes = (node for file in linked.users_files for node in declarations_in(file))
    for mark in (node for node in nodes if isinstance(node, tree.Intended)):
        if mark.code not in WARNINGS:
            help = suggestion(mark.code, WARNINGS) or "Give the code that stands in the warning's brackets."
            yield diagnose("unknown-name", f"No warning has the code `{mark.code}`.", mark.span, help)
        elif not mark.reason.strip():
            yield diagnose("bad-value", "This gives no reason.", mark.span, "Tell the next reader why it is right.")


def as_intended(findings: Iterable[Diagnostic], linked: Linked) -> Iterator[Diagnostic]:
    """A marked warning becomes a note with the reason. An error stays an error."""
    for finding in findings:
        marks = (each for each in linked.intentions if _covers(each, finding, linked))
        mark = None if finding.severity == "error" else next(marks, None)
        if mark is None:
            yield finding
        elif finding.severity == "warning" and (
            is_file(mark.span.source.key) or mark.span.source not in linked.lineage
        ):
            message = f"{finding.message} Intended at {mark.span!r}: {mark.reason}"
            yield evolve(finding, severity="note", message=message, help="", counterexample=None)


def is_intended(finding: Diagnostic, linked: Linked) -> bool:
    return list(as_intended([finding], linked)) != [finding]


def _covers(mark: tree.Intended, finding: Diagnostic, linked: Linked) -> bool:
    file = mark.span.source
    if mark.code != finding.code:
        return False
    is_about_it = finding.file == file.name or scope_of(file) in subjects_of(finding)
    if not mark.subjects:
        return is_about_it
    # One house rule cannot speak for another.
    is_anothers = file in linked.house_rules and finding.file in (each.name for each in linked.house_rules)
    subjects = {*subjects_of(finding), *map(scope_of, linked.lineage)}
    return (is_about_it or not is_anothers) and not subjects.isdisjoint(mark.subjects)
