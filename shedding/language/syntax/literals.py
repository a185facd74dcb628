"""How flags and numbers are written in settings, moves and positions."""

import re

FLAG_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_NUMBER = re.compile(r"-?[0-9]{1,20}")


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None
