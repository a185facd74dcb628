"""What the New game form needs beyond the standard methods."""

from playground.python.own_text import OwnText, title_of
from shedding import RulesError, SheddingError

from .form_faults import attempted
from .loading import Choices, chosen_rules, dealt


def rule_file(choices: Choices) -> str:
    """The choices as a file to edit."""
    attempted(chosen_rules, choices)
    game = choices["game"]
    text = choices["text"] or f'game "My {title_of(game)}" extends {game}'
    return OwnText(text).changed(choices["use"], choices["options"])


def advice(choices: Choices, dealing: bool) -> str | None:
    """Which choices to change, if they are why the rules do not load or cannot be dealt."""
    try:
        attempted(dealt if dealing else chosen_rules, choices)
    except RulesError:
        pass
    except SheddingError as error:
        return str(error)
    return None
