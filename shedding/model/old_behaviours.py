"""Corrected faults that a stored match may have been played through.

A match that would replay differently without one of them keeps it to its end. Nothing else may turn one on.
To see where a behaviour differs, search for its name.
"""

from enum import StrEnum


class OldBehaviour(StrEnum):
    # A file's declaration takes over a name that its base had meant as a built-in.
    CAPTURED_NAMES = "captured-names"
    # Only a line feed or a carriage return ends a comment.
    LONG_COMMENTS = "long-comments"
    # The secrecy check is not run, so rules that give a secret away still load.
    UNCHECKED_SECRECY = "unchecked-secrecy"
    # Remembering or subtracting particular cards does not make suits matter.
    OVERLOOKED_SUITS = "overlooked-suits"
    # Shortcuts may skip or reorder a test that would fail.
    SKIPPED_FAULTS = "skipped-faults"
    # Cards lose their reading when they are all that a zone holds and leave it, or when an ask carries them.
    LOST_READINGS = "lost-readings"
    # `end round` during the deal ends the round without settling it.
    UNSETTLED_DEAL = "unsettled-deal"
    # A deal from nobody's zone refills that zone.
    REFILLED_NOBODY = "refilled-nobody"
    # A forfeit is scored as the cards lie, even where everyone then scores alike.
    FREE_FORFEITS = "free-forfeits"
    # Where groups of cards are the items of a list, the order within each counts.
    ORDERED_GROUPS = "ordered-groups"
    # Where the members of a union overlap, moves may be listed as if all their cards had the first member's shape.
    MERGED_SHAPES = "merged-shapes"


OldBehaviours = frozenset[OldBehaviour]
FORMAT_1: OldBehaviours = frozenset(OldBehaviour)
