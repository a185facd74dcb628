"""A base for the nodes of the syntax tree and of the typed rules.

There are over a hundred classes of them, and having attrs write each one's methods would take half of the import.
"""

from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(eq_default=False, frozen_default=True)
class FrozenNode:
    """A subclass's annotations are its fields, as in a dataclass, and mypy checks each call against them."""

    __match_args__: ClassVar[tuple[str, ...]] = ()  # the fields, less those of a class that is `kw_only`

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        if not kw_only:
            cls.__match_args__ += tuple(cls.__annotations__)  # type: ignore[misc]

    def __init__(self, *values: Any, **named: Any) -> None:
        self.__dict__.update(zip(self.__match_args__, values, strict=False), **named)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A node cannot change. Use `replaced({name}=...)`.")

    def replaced(self, **changes: Any) -> Self:
        return type(self)(**self.__dict__ | changes)
