from attrs import frozen

OptionValue = bool | int | str


@frozen
class Option:
    """A setting of a rule set, with what a form needs to offer it.

    `kind` is "flag", "number" or "choice". A number may have bounds; a choice lists its `choices`.
    """

    name: str
    kind: str
    value: OptionValue
    default: OptionValue
    description: str = ""
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
