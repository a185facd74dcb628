"""A view as plain text."""

from shedding.engine.view import View
from shedding.model.text import printable


def rendered(view: View, spelt: tuple[str, ...]) -> str:
    result = view.result
    status = f"{result.reason}, places {list(result.places)}" if result else f"player_{view.to_move} to move"
    lines = [f"{view.rules.name}, ply {view.ply}: {status}"]
    for key, cards in view.zones.items():
        seen = [str(card) for card in cards if card]
        unseen = [f"({len(cards) - len(seen)} unseen)"] if len(seen) < len(cards) else []
        lines.append(f"{key}: {' '.join(unseen + seen) or 'empty'}")
    lines += [f"{name} = {value}" for name, value in view.variables.items()]
    lines += view.prompts
    if spelt:
        lines.append(f"So far: {', '.join(spelt)}")
    return "\n".join(map(printable, lines))
