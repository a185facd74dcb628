"""Checking a house rule on the bundled games that it fits and does not name."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from shedding.engine.internals import linked_of, recipe_of
from shedding.engine.rules import Rules
from shedding.model.diagnostics import Diagnostic, Severity, Source, place_of
from shedding.model.errors import RulesError
from shedding.model.text import listing
from shedding.validate.intentions import as_intended
from shedding.validate.playouts import Depth, check_playouts
from shedding.validate.progress import Progress
from shedding.validate.static import check_static

_HELP = "If the rule is not for such a game, add a `needs` line that names something which only its own games have."


def check_siblings(
    games: Sequence[Rules],
    file: Source,
    named: Sequence[Rules],
    players: Sequence[int],
    seed: int,
    known: Sequence[Diagnostic],
    progress: Progress | None,
) -> Iterator[Diagnostic]:
    """At most warnings, since the author has promised nothing of these games. Those at one place are told as one.

    A rule may load on a game of another family by a mere likeness of names, so there they are only notes.
    """
    families = {linked_of(rules).lineage[0].key for rules in named}
    grouped: dict[object, tuple[Diagnostic, list[str]]] = {}
    for done, rules in enumerate(games, 1):
        counts = [each for each in players or rules.players if each in rules.players]
        is_kin = linked_of(rules).lineage[0].key in families
        severity: Severity = "warning" if is_kin else "note"
        found = (
            [
                evolve(each, severity=severity)
                for each in _faults(rules, counts, seed, Depth.BRIEF if is_kin else Depth.GLANCE)
            ]
            if counts
            else []
        )
        for finding in as_intended(found, linked_of(rules)):
            is_idleness = finding.code == "house-rule-idle"
            if finding.file == file.name if is_idleness else place_of(finding) not in map(place_of, known):
                grouped.setdefault((finding.severity, place_of(finding)), (finding, []))[1].append(
                    f"`{recipe_of(rules).game}`"
                )
        if progress:
            progress("Playing the other games that it fits", done, len(games))
    for finding, names in grouped.values():
        where = f"On {names[0]}" + (f" (and on {listing(names[1:], 'and', 20)})" if names[1:] else "")
        help = f"{finding.help} {_HELP}".strip() if finding.severity == "warning" else ""
        yield evolve(finding, message=f"{where}: {finding.message}", help=help)


def _faults(rules: Rules, counts: Sequence[int], seed: int, depth: Depth) -> list[Diagnostic]:
    """A part that lies unused on one game may be there for another, so of the static findings only errors count."""
    try:
        errors = [each for each in check_static(rules, counts) if each.severity == "error"]
        return errors or [each for each in check_playouts(rules, counts, seed, depth=depth) if each.severity != "note"]
    except RulesError as error:
        return list(error.diagnostics)
