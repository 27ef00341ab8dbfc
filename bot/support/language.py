"""Text for people, in their language. A message remembers its English, for JSON and the log.

Mark whole sentences, and fill them in by name:

>>> ngettext("{count} mine is left.", "{count} mines are left.", 1).format(count=1)
'1 mine is left.'
"""

import gettext
import locale
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Self

LANGUAGE_VARIABLE = "SWEEPBOT_LANG"
LANGUAGES = "zh", "en"
CATALOGS = Path(__file__).with_name("locale")
DOMAIN, CHINESE = "sweepbot", "zh_CN"
_SYSTEM_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"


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


def joined(items: Iterable[object]) -> Message:
    """The items of a list, with commas between them."""
    texts = [str(item) for item in items]
    return Message(pgettext("between the items of a list", ", ").join(texts), ", ".join(in_english(texts)))


def escape_controls(text: str, keep: str = "") -> str:
    r"""Spell out what a terminal or a spreadsheet would obey: controls, and changes of writing direction.

    >>> print(escape_controls("Ada\x1b[2J\u202e"))
    Ada\x1b[2J\u202e
    """
    controls = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
    return re.sub(controls, lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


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


def language() -> str:
    """English, unless the variable says otherwise. It is read once, for the first message."""
    return "zh" if os.environ.get(LANGUAGE_VARIABLE, "").lower().startswith("zh") else "en"


def choose_language(asked: str | None = None, saved: str | None = None) -> None:
    """A front calls this before it imports any text. Worker processes inherit the choice."""
    os.environ[LANGUAGE_VARIABLE] = asked or os.environ.get(LANGUAGE_VARIABLE) or saved or _system_language()
    catalog.cache_clear()


def _system_language() -> str:
    if named := next(filter(None, map(os.environ.get, _SYSTEM_VARIABLES)), None):
        return named
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")
    return "en"


@cache
def catalog() -> gettext.NullTranslations:
    return (
        gettext.NullTranslations() if language() == "en" else gettext.translation(DOMAIN, CATALOGS, [CHINESE])
    )


def translate_libraries() -> None:
    """For a front: click takes its own words from the process's catalog."""
    if language() == "zh":
        os.environ["LANGUAGE"] = CHINESE
        gettext.bindtextdomain(gettext.textdomain(DOMAIN), CATALOGS)
