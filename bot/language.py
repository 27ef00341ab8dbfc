"""Text for people, in their language. A message remembers its English, for JSON and the log.

Mark whole sentences, and fill them in by name:

>>> ngettext("{count} mine is left.", "{count} mines are left.", 1).format(count=1)
'1 mine is left.'
"""

import gettext
import os
from functools import cache
from pathlib import Path
from typing import Any, Self

LANGUAGE_VARIABLE = "SWEEPBOT_LANG"
LOCALE_FOLDER = Path(__file__).with_name("locale")


class Message(str):
    """A string in the user's language. `str(error)` keeps it one, but joining or slicing does not."""

    english: str

    def __new__(cls, translated: str, english: str | None = None) -> Self:
        message = super().__new__(cls, translated)
        message.english = translated if english is None else english
        return message

    def __str__(self) -> Self:
        return self

    def format(self, *values: object, **named: object) -> "Message":
        english = self.english.format(*in_english(values), **in_english(named))
        return Message(super().format(*values, **named), english)


def _(text: str) -> Message:
    return Message(catalog().gettext(text), text)


def ngettext(singular: str, plural: str, count: int) -> Message:
    return Message(catalog().ngettext(singular, plural, count), singular if count == 1 else plural)


def pgettext(context: str, text: str) -> Message:
    """For a word that is translated differently from place to place."""
    return Message(catalog().pgettext(context, text), text)


def sentences(*parts: str | Exception | None) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    texts = [str(part) for part in parts if part]
    translated = " ".join(texts).replace("。 ", "。")  # Chinese puts no space between sentences
    return Message(translated, " ".join(in_english(texts)))


def in_english(value: Any) -> Any:
    """`value`, with every message or error in it replaced by its English text."""
    match value:
        case Message():
            return value.english
        case BaseException():
            return in_english(str(value))
        case dict():
            return {key: in_english(each) for key, each in value.items()}
    return type(value)(map(in_english, value)) if type(value) in (list, tuple) else value


@cache
def catalog() -> gettext.NullTranslations:
    """English, unless the variable says otherwise. A front sets it first of all, and workers inherit it."""
    return gettext.translation(
        "sweepbot", LOCALE_FOLDER, [os.environ.get(LANGUAGE_VARIABLE, "en")], fallback=True
    )
