"""Text for people, in their language. A message holds every language, and a wording for JSON and the log.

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
from dataclasses import is_dataclass
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, Self

LANGUAGE_VARIABLE = "SWEEPBOT_LANG"
LANGUAGES = "zh", "en"
CATALOGS = Path(__file__).with_name("locale")
DOMAIN, CHINESE = "sweepbot", "zh_CN"
_SYSTEM_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"


class Wordings(NamedTuple):
    en: str
    zh: str
    data: str  # for JSON and the log: English, with cells as (row, col) from 0


class Message(str):
    """A string in the user's language. `str(error)` keeps it one, but joining or slicing does not."""

    wordings: Wordings

    def __new__(cls, wordings: Wordings) -> Self:
        message = super().__new__(cls, wordings.zh if language() == "zh" else wordings.en)
        message.wordings = wordings
        return message

    def __reduce__(self) -> tuple[object, ...]:
        return Message, (self.wordings,)

    def __str__(self) -> "Message":
        """In the language of now, which need not be the one that it was made in."""
        return Message(self.wordings)

    @property
    def english(self) -> str:
        return self.wordings.data

    def format(self, *values: object, **named: object) -> "Message":
        """A pair of whole numbers is a cell."""
        texts = (
            text.format(
                *(_worded(value, way) for value in values),
                **{name: _worded(value, way) for name, value in named.items()},
            )
            for way, text in enumerate(self.wordings)
        )
        return Message(Wordings(*texts))


def _worded(value: object, way: int) -> object:
    """`way` is an index into `Wordings`."""
    if type(value) is tuple and len(value) == 2 and all(isinstance(each, Integral) for each in value):
        value = cell_name(value)
    elif isinstance(value, BaseException):
        value = str(value)
    return value.wordings[way] if isinstance(value, Message) else value


def _(text: str) -> Message:
    return Message(Wordings(text, _chinese().gettext(text), text))


def ngettext(singular: str, plural: str, count: int) -> Message:
    english = singular if count == 1 else plural
    return Message(Wordings(english, _chinese().ngettext(singular, plural, count), english))


def pgettext(context: str, text: str) -> Message:
    """For a word that is translated differently from place to place."""
    return Message(Wordings(text, _chinese().pgettext(context, text), text))


def cell_name(cell: tuple[int, int]) -> Message:
    """People count from 1 and programs from 0, so the two forms look nothing alike.

    >>> cell_name((0, 4)), cell_name((0, 4)).english
    ('R1C5', '(0, 4)')
    """
    row, col = cell
    return Message(Wordings(f"R{row + 1}C{col + 1}", f"{row + 1}行{col + 1}列", f"({row}, {col})"))


def counting_note() -> Message:
    """Says how cells are named."""
    note = _("R3C5 is row 3, column 5, counted from 1.")
    return Message(note.wordings._replace(data="Cells are (row, column), counted from 0."))


def sentences(*parts: str | Exception | None) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    wordings = joined(filter(None, parts), " ").wordings
    return Message(wordings._replace(zh=wordings.zh.replace("。 ", "。")))  # Chinese puts no space there


def joined(items: Iterable[object], between: str | None = None) -> Message:
    """The items of a list, with commas between them unless something else is given."""
    between = pgettext("between the items of a list", ", ") if between is None else between
    listed = list(items)
    texts = (
        str(_worded(between, way)).join(str(_worded(item, way)) for item in listed)
        for way in range(len(Wordings._fields))
    )
    return Message(Wordings(*texts))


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
    """English, unless the variable says otherwise."""
    return "zh" if os.environ.get(LANGUAGE_VARIABLE, "").lower().startswith("zh") else "en"


def choose_language(asked: str | None = None, saved: str | None = None) -> None:
    """A front calls this before it imports any text. Worker processes inherit the choice."""
    os.environ[LANGUAGE_VARIABLE] = asked or os.environ.get(LANGUAGE_VARIABLE) or saved or _system_language()


def change_language(chosen: str | None) -> None:
    """While the program runs. The messages that modules made as they loaded are swapped too."""
    os.environ[LANGUAGE_VARIABLE] = chosen or _system_language()
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "bot":
            constants = vars(module)
            constants.update({key: _reworded(constants[key]) for key in constants if key.isupper()})


def _reworded(value: Any) -> Any:
    """A container that can be changed is, since other modules may hold it too."""
    if isinstance(value, Message):
        return str(value)
    if isinstance(value, tuple):
        items = [_reworded(each) for each in value]
        if any(new is not old for new, old in zip(items, value, strict=True)):
            return getattr(value, "_make", tuple)(items)
    elif isinstance(value, list):
        value[:] = map(_reworded, value)
    elif isinstance(value, dict):
        pairs = [(_reworded(key), _reworded(each)) for key, each in value.items()]
        if any(isinstance(key, Message) for key in value):
            value.clear()
        value.update(pairs)
    elif is_dataclass(value) and not isinstance(value, type):
        _reworded(getattr(value, "__dict__", None))
    return value


@cache
def _system_language() -> str:
    if named := next(filter(None, map(os.environ.get, _SYSTEM_VARIABLES)), None):
        return named
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")
    return "en"


@cache
def _chinese() -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGS, [CHINESE])


def translate_libraries() -> None:
    """For a front: click takes its own words from the process's catalog."""
    if language() == "zh":
        _system_language()  # is remembered, before the next line hides it
        os.environ["LANGUAGE"] = CHINESE
        gettext.bindtextdomain(gettext.textdomain(DOMAIN), CATALOGS)
