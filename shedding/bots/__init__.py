"""Players that work for any rule set. A bot is given a view and nothing else."""

from shedding.bots.search import SearchBot
from shedding.bots.simple import Bot, GreedyBot, RandomBot, SeededBot
from shedding.model.errors import SheddingError
from shedding.model.text import listing, quoted

__all__ = ["BOTS", "Bot", "bot", "name_of"]

BOTS: dict[str, type[SeededBot]] = {"random": RandomBot, "greedy": GreedyBot, "search": SearchBot}


def bot(name: str, seed: int | str | None = None, *, level: str | None = None, iterations: int | None = None) -> Bot:
    """A bot by name. Given the same seed and the same views, it makes the same moves.

    `search` takes a `level` ("easy", "normal" or "hard"), or its budget for each move in `iterations`.
    """
    if name not in BOTS:
        raise SheddingError(f"There is no bot {quoted(name)}. Choose {listing(BOTS)}.")
    if name == "search":
        return SearchBot(seed, "normal" if level is None else level, iterations)
    if level is not None or iterations is not None:
        raise SheddingError(f"Only `search` takes a level or iterations, not {quoted(name)}.")
    return BOTS[name](seed)


def name_of(player: object) -> str | None:
    """With its level or budget, if `bot` made it."""
    return player._name if isinstance(player, SeededBot) and type(player) in BOTS.values() else None  # noqa: SLF001
