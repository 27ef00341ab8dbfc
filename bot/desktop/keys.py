"""Keys by name, as in `--restart-key ctrl+n`."""

from string import ascii_lowercase, digits
from typing import NamedTuple

from bot.support.errors import BadInputError
from bot.support.language import _


class KeyCodes(NamedTuple):
    keysym: int  # X11
    virtual_key: int  # Windows


_MODIFIERS = {
    "ctrl": KeyCodes(0xFFE3, 0x11),
    "shift": KeyCodes(0xFFE1, 0x10),
    "alt": KeyCodes(0xFFE9, 0x12),
    "command": KeyCodes(0xFFEB, 0x5B),
}
_PLAIN_KEYS = {
    "enter": KeyCodes(0xFF0D, 0x0D),
    "space": KeyCodes(0x20, 0x20),
    "tab": KeyCodes(0xFF09, 0x09),
    "backspace": KeyCodes(0xFF08, 0x08),
    **{f"f{number}": KeyCodes(0xFFBD + number, 0x6F + number) for number in range(1, 13)},
    **{symbol: KeyCodes(ord(symbol), ord(symbol.upper())) for symbol in ascii_lowercase + digits},
}
_ALIASES = {"control": "ctrl", "cmd": "command", "return": "enter", "esc": "escape"}

CODES = _MODIFIERS | _PLAIN_KEYS
ESCAPE = KeyCodes(0xFF1B, 0x1B)  # only ever listened for, so it has no name that could send it

Keystroke = tuple[str, ...]  # names in `CODES`, pressed in this order and released in reverse
ENTER: Keystroke = ("enter",)


def parse_keystroke(text: str) -> Keystroke:
    """
    >>> parse_keystroke("Ctrl+N"), parse_keystroke("F2")
    (('ctrl', 'n'), ('f2',))
    """
    names = [name.strip() for name in text.lower().replace("-", "+").split("+")]
    *modifiers, key = (_ALIASES.get(name, name) for name in names)
    if key == "escape":
        raise BadInputError(_("Escape stops the bot, so the bot never sends it. Choose another key."))
    if key not in _PLAIN_KEYS or not set(modifiers) <= _MODIFIERS.keys():
        raise BadInputError(
            _(
                "{text!r} is no key. Give a letter, a digit, F1 to F12, enter, space, tab or backspace, "
                "after any of ctrl+, shift+, alt+ and command+."
            ).format(text=text)
        )
    return *modifiers, key
