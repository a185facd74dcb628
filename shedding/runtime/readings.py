"""The first release's pickles of a game look for `Reading` here."""

from shedding.model.readings import Reading

__all__ = ["Reading"]
