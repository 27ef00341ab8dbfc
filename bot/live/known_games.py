"""What a window's title or class tells about a game whose tiles look like any other's."""

from bot.board.rules import Rule
from bot.desktop.base import Window

_RULE_OF_NAME = {
    "Minesweeper": Rule.XP,
    "扫雷": Rule.XP,
    "踩地雷": Rule.XP,
    "Pygame - Minesweeper": Rule.OPENING,
}


def is_arbiter(window: Window) -> bool:
    return window.title.startswith("Minesweeper Arbiter")


def rule_of(window: Window) -> Rule | None:
    """
    >>> print(rule_of(Window(1, title="Démineur", kind="Minesweeper")))
    xp
    """
    if is_arbiter(window):
        return Rule.SAFE
    return _RULE_OF_NAME.get(window.title.strip()) or _RULE_OF_NAME.get(window.kind)
