"""A move that is typed in the words that the table shows: with labels, players' names, or several cards for a run."""

import re
from collections.abc import Sequence

from shedding.engine.internals import card_words, program_of, split_words, state_of
from shedding.engine.view import View
from shedding.model import limits
from shedding.model.errors import IllegalMove
from shedding.model.moves import Move
from shedding.present.selecting import run_of
from shedding.words.voice import Voice

_UNREADABLE = ("not-a-move", "bad-arguments", "not-a-choice")


def read_move(view: View, move: Move | str, names: Sequence[str], voice: Voice) -> list[Move]:
    """Notation comes first, so a label can never change what it means."""
    try:
        return _move_or_run(view, move)
    except IllegalMove as refused:
        if refused.refusal.code not in _UNREADABLE or not isinstance(move, str) or len(move) > limits.MOVE_TEXT:
            raise
        if (plain := without_labels(move, view, names, voice)).lower() == move.lower():
            raise
    return _move_or_run(view, plain)


def without_labels(text: str, view: View, names: Sequence[str], voice: Voice) -> str:
    rules, words = view.rules, {name: str(seat) for seat, name in enumerate(names)}
    for category, known in (("rank", rules.ranks), ("suit", rules.suits), ("move", rules.moves)):
        words |= {voice.label(category, name): name for name in known}
    # Of cards with one label, it means one that can be played, or else one that is held.
    held = (card for key, cards in view.zones.items() if key.endswith(f"[{view.seat}]") for card in cards if card)
    playable = {card: None for move in view.legal_moves or view.any_time_moves for card in move.cards}
    words |= {voice.card(str(card)): str(card) for card in (*dict.fromkeys(rules.deck), *held, *playable)}
    folded = {label.lower(): name for label, name in words.items()}
    pattern = "|".join(map(re.escape, sorted(folded, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda label: folded[label[0]], text.lower())


def _move_or_run(view: View, move: Move | str) -> list[Move]:
    try:
        return [view.parse_move(str(move) if isinstance(move, Move) else move)]
    except IllegalMove as refused:
        if refused.refusal.code in _UNREADABLE and isinstance(move, str) and (run := _run(view, move)):
            return run
        raise


def _run(view: View, text: str) -> list[Move] | None:
    program, words = program_of(view), split_words(text[: limits.MOVE_TEXT])
    name = program.move_names.get(words[0].lower()) if words else None
    cards = card_words(words if name is None else words[1:], program.game.deck)
    rules = (rule for rule in program.menu(state_of(view)).rules if name in (None, rule.name) and len(cards) > 1)
    runs = [found[0] for rule in rules if (found := run_of(view, rule, cards))]
    return runs[0] if len(runs) == 1 else None
