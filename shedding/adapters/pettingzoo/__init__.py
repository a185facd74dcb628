"""Any rule set as a PettingZoo AEC environment."""

try:
    from shedding.adapters.pettingzoo.environment import Environment, env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        f"The PettingZoo adapter needs `{error.name}`. Install the `pettingzoo` extra: "
        "run `pip install '.[pettingzoo]'` in a checkout of shedding.",
        name=error.name,
    ) from None

__all__ = ["Environment", "env"]
