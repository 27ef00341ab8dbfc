"""What a window's title or class tells: which game it is, or that it is a browser or shows a picture."""

import re

from bot.board.rules import Rule
from bot.desktop.base import Window

_RULE_OF_NAME = {
    "Minesweeper": Rule.XP,
    "扫雷": Rule.XP,
    "踩地雷": Rule.XP,
    "Pygame - Minesweeper": Rule.OPENING,
}
_GAME_NAME = re.compile(r"mine[sunf]|winemine|minas|bomb|sweep|arbiter|雷|マインスイーパ|сап[её]р", re.I)
_BROWSER_CLASS = re.compile(
    r"chrom|firefox|mozilla|edge|brave|opera|vivaldi|epiphany|safari|ieframe|360se", re.I
)
_VIEWER_CLASS = re.compile(r"eog|eom|feh|loupe|gwenview|ristretto|gimp|display|preview|mspaint|photo_", re.I)
_PICTURE_NAME = re.compile(r"\.(png|jpe?g|gif|bmp|webp|avif|tiff?|heic|pdf|mp4)\b", re.I)


def is_arbiter(window: Window) -> bool:
    return window.title.startswith("Minesweeper Arbiter")


def is_browser(window: Window) -> bool:
    return bool(_BROWSER_CLASS.search(window.kind))


def is_viewer(window: Window) -> bool:
    """
    >>> is_viewer(Window(1, "Minesweeper.PNG (506×368)")), is_viewer(Window(1, "Minesweeper.online"))
    (True, False)
    """
    return bool(_VIEWER_CLASS.match(window.kind) or _PICTURE_NAME.search(window.title))


def names_a_game(window: Window) -> bool:
    return bool(_GAME_NAME.search(f"{window.title} {window.kind}")) and not is_viewer(window)


def is_game_program(window: Window) -> bool:
    """Whether its name is evidence enough for a key, before its board has been seen to answer a click."""
    return names_a_game(window) and not is_browser(window)


def rule_of(window: Window) -> Rule | None:
    """
    >>> print(rule_of(Window(1, title="Démineur", kind="Minesweeper")))
    xp
    """
    if is_arbiter(window):
        return Rule.SAFE
    return _RULE_OF_NAME.get(window.title.strip()) or _RULE_OF_NAME.get(window.kind)
