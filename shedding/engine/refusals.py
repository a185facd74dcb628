"""Why a move is refused: in the package's own sentences, or a requirement's. What a player types stays as typed."""

from collections.abc import Iterable

from shedding.model.moves import Refusal
from shedding.model.sentences import Stock, Value
from shedding.runtime.program import MoveRule, Values
from shedding.runtime.state import DECIDER, State

ROUND_OVER = Stock("The round is over.")
MATCH_OVER = Stock("The match is over.")
HAS_GONE = Stock("{player} {is|are} not in the match.")
NO_SIGNALS = Stock("{typed} is not a move of the host's: these rules have none.", typed="literal")
NO_SUCH_SIGNAL = Stock("{typed} is not a move of the host's. Those are {moves}.", typed="literal", moves="and")
NOT_OUT_OF_TURN = Stock("{typed} cannot be played out of turn now.", typed="literal")
WRONG_NUMBER = Stock("Choose {choices} cards, not {number}.", choices="or")
NOT_TEXT = Stock("A move is a Move or its text, not {literal}.")
TOO_LONG = Stock("A move's text has at most {literal} characters, which is the limit.")
AMBIGUOUS = Stock("That could be {moves}. Say which.", moves="or")
ANSWER_FIRST = Stock("You have been asked to {moves} first.", moves="or")
ONLY_WHEN_ASKED = Stock("`{literal}` is a move only when you are asked for it.")
NOTHING_TYPED = Stock("That is not a move. {help}")
NOT_A_MOVE = Stock("{typed} is not a move. {help}", typed="literal")
DID_YOU_MEAN = Stock("Did you mean `{literal}`?")
THE_MOVES = Stock("The moves are {moves}.", moves="and")
OF_A_MOVE = Stock("{move}: {reason}")
ONE_AFTER_ANOTHER = Stock("{first} {second}")
YOUR_ZONE = Stock("your {zone}")
USAGE = Stock("Write this move as `{literal}`.")
WRONG_SHAPE = Stock("{cards} is no {shapes}.", shapes="or")
NOT_OF_THE_KIND = Stock("{typed} is not a {kind}. Write `{literal}`.", typed="literal")
MUST_BE = Stock("The {name} must be {choices}.", choices="or")
NO_CHOICE = Stock("There is no {name} to choose.")
NOT_A_CARD = Stock("{typed} is not a card of this game.", typed="literal")
WRITTEN_LIKE = Stock("Cards are written like {literal}.")
NO_STANDING_FOR = Stock("A card stands only for itself in `{literal}`.")
WRITE_THE_SUIT = Stock("Suits matter in this game: write {held}, not {rank}.", held="or", rank="literal")
NO_SUCH_RANK = Stock("Suits matter in this game, and there is no {rank} in {place}.")
NOT_HELD = (
    Stock("There is no {card} in {place}."),
    Stock("There is only one {card} in {place}."),
    Stock("There are only {number} of {card} in {place}."),
)


def as_typed(texts: Iterable[str]) -> list[Value]:
    return [Value("literal", text) for text in texts]


def broken_requirement(rule: MoveRule, state: State, values: Values) -> Refusal | None:
    broken = rule.broken(state, state[DECIDER], *values)
    if broken is None:
        return None
    requirement = rule.requirements[broken[0]]
    return Refusal("requirement", broken[1], requirement.name, requirement.span.source.name, requirement.span.line)
