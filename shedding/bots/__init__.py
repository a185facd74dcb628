"""Players that work for any rule set. A bot is given a view and nothing else."""

from shedding.bots.simple import Bot, GreedyBot, RandomBot
from shedding.model.errors import SheddingError
from shedding.model.text import listing, quoted

BOTS: dict[str, type[Bot]] = {"random": RandomBot, "greedy": GreedyBot}


def bot(name: str, seed: int | str | None = None) -> Bot:
    """A bot by name. Given the same seed and the same views, it makes the same moves."""
    if name not in BOTS:
        raise SheddingError(f"There is no bot {quoted(name)}. Choose {listing(BOTS)}.")
    return BOTS[name](seed)
