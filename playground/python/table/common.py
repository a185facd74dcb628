"""What the table's modules agree on."""

from functools import lru_cache
from typing import Any

from shedding import Rules, Table

Data = dict[str, Any]
YOU = 0


def scene_of(table: Table, seat: int | None) -> Data:
    """What the page draws both in play and in a review."""
    return {**table.scene(seat), "log": table.log(seat), **_about(table.game.rules)}


@lru_cache(maxsize=2)
def _about(rules: Rules) -> Data:
    schema = rules.to_dict()
    return {"about": rules.about, "pack": {part: schema[part] for part in ("cards", "ranks", "suits")}}
