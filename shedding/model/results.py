from typing import Any

from attrs import frozen

MOVE_LIMIT = "move limit"
STUCK = "stuck"
FORFEIT = "forfeit"
DESERTED = "too few players left"


@frozen
class Result:
    """How a round came out, by seat. Place 1 is best, and seats that tie share a place."""

    places: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str
    truncated: bool = False

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def payoffs(self) -> tuple[float, ...]:
        """The share of opponents that each seat beat, less the share that it lost to: from -1 to 1, summing to 0."""
        opponents = max(1, len(self.places) - 1)
        return tuple(
            sum((other > place) - (other < place) for other in self.places) / opponents for place in self.places
        )

    def to_dict(self) -> dict[str, Any]:
        data = {"places": list(self.places), "scores": list(self.scores), "reason": str(self.reason)}
        return data | {"truncated": self.truncated, "winners": list(self.winners), "payoffs": list(self.payoffs)}
