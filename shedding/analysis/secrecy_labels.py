"""What the secrecy check knows of a value: the secrets that it is made from."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum, IntEnum, auto
from functools import partial
from typing import NamedTuple

from shedding.ir.typed import Local, Variable


class Seen(IntEnum):
    """By whom a value may be seen, from the least secret."""

    BY_ALL = 0
    BY_ME = 1
    BY_ANOTHER = 2
    BY_NOBODY = 3


class Owner(Enum):
    """Any other player is known by the expression that names them."""

    ME = auto()  # the current player of the move, trigger or condition
    NOBODY = auto()
    SOMEBODY = auto()
    THE_VARIABLES = auto()  # in what a per-player variable was given: whoever's variable that is


class Aspect(Enum):
    CONTENT = auto()
    SIZE = auto()


class Secret(NamedTuple):
    name: str
    owner: Hashable  # the player who sees it
    origin: "Local | VariableRead | None" = None  # a move's chosen cards, or a variable; otherwise a zone

    @property
    def level(self) -> Seen:
        if self.owner is Owner.NOBODY:
            return Seen.BY_NOBODY
        return Seen.BY_ME if self.owner is Owner.ME else Seen.BY_ANOTHER


class VariableRead(NamedTuple):
    variable: Variable
    aspect: Aspect
    whose: Hashable


Secrets = frozenset[Secret]
NO_SECRETS: Secrets = frozenset()


class Label(NamedTuple):
    """Cards may be secret while their number is not. A card's `size` is whether it is there, or `none`."""

    content: Secrets = NO_SECRETS
    size: Secrets = NO_SECRETS


OPEN = Label()


def joined(*labels: Label) -> Label:
    return Label(*(NO_SECRETS.union(*parts) for parts in zip(*labels, strict=True)))


def whole(secrets: Secrets) -> Label:
    return Label(secrets, secrets)


def worst(secrets: Iterable[Secret]) -> Secret | None:
    return max(secrets, key=lambda secret: (secret.level, secret.name), default=None)


def _renamed(secret: Secret, rename: Callable[[Hashable], Hashable]) -> Secret:
    origin = secret.origin
    if isinstance(origin, VariableRead):
        origin = origin._replace(whose=rename(origin.whose))
    return Secret(secret.name, rename(secret.owner), origin)


def _as_read(read: VariableRead, player: Hashable) -> Hashable:
    return read.whose if player is Owner.THE_VARIABLES else player


class VariableFlows:
    """What is ever stored in each secret variable. One that only counts moves, say, tells nothing about any card."""

    def __init__(self) -> None:
        self._stored: dict[tuple[Variable, Aspect], set[Secret]] = {}

    def store(self, variable: Variable, whose: Hashable, label: Label) -> None:
        def renamed(player: Hashable) -> Hashable:
            if player is Owner.NOBODY:
                return player
            return Owner.THE_VARIABLES if player == whose else Owner.SOMEBODY

        for aspect, secrets in zip(Aspect, label, strict=True):
            self._stored.setdefault((variable, aspect), set()).update(_renamed(each, renamed) for each in secrets)

    def cards_behind(self, secret: Secret) -> Iterator[Secret]:
        """The secret itself; or for a variable, the secret cards that its value may come from."""
        waiting, met = [secret], {secret}
        while waiting:
            secret = waiting.pop()
            if not isinstance(read := secret.origin, VariableRead):
                yield secret
                continue
            for each in self._stored.get((read.variable, read.aspect), ()):
                each = _renamed(each, partial(_as_read, read))
                if each not in met:
                    met.add(each)
                    waiting.append(each)
