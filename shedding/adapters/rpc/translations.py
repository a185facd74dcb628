"""Translations that come as data."""

import gettext
from collections.abc import Callable

from shedding.adapters.rpc.data.parameters import TranslationsData
from shedding.model.errors import SheddingError
from shedding.model.text import quoted


class Phrasebook:
    def __init__(self, data: TranslationsData) -> None:
        self._messages, self._formula = data["messages"], data.get("plural", "n != 1")
        try:
            self._plural: Callable[[int], int] = gettext.c2py(self._formula)  # type: ignore[attr-defined, unused-ignore]
        except (ValueError, SyntaxError) as error:
            raise SheddingError(f"The `plural` {quoted(self._formula)} is no gettext formula: {error}.") from None

    def gettext(self, message: str, /) -> str:
        return self.ngettext(message, message, 1)

    def ngettext(self, singular: str, plural: str, n: int, /) -> str:
        forms = self._messages.get(singular, [])
        if isinstance(forms, str):
            return forms
        try:
            form = self._plural(n)
        except ZeroDivisionError:
            raise SheddingError(f"The `plural` {quoted(self._formula)} divides by zero when n is {n}.") from None
        return forms[form] if 0 <= form < len(forms) else singular if n == 1 else plural


def translations_of(data: TranslationsData | None) -> Phrasebook | None:
    return None if data is None else Phrasebook(data)
