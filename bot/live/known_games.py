"""Which game a window is, or that it is a browser or shows a picture.

Any document can have any title, so a title may rank a board or rule it out, but never allows a key.
"""

import re

from bot.board.rules import Rule
from bot.desktop.base import Window
from bot.desktop.programs import program_of

_RULE_OF_NAME = {
    "Minesweeper": Rule.XP,
    "扫雷": Rule.XP,
    "踩地雷": Rule.XP,
    "Pygame - Minesweeper": Rule.OPENING,
}
_CLASS_OF_PROGRAM = {  # patterns for the program's file, less its suffix, and for its main window's class
    r"winmine.*|minesweeper.*|扫雷.*|踩地雷.*": r"minesweeper|扫雷|踩地雷|マインスイーパ|сап[её]р",
    r"winemine": r"winemine",
    r"ms_arbiter": r"tmain",
    r"gnome-mines": r"gnome-mines|org\.gnome\.mines",
    r"python[\d.w]*|sweepbot(-app)?": r"sweepbot",  # the built-in game
    r"kmines": r"kmines",
    r"(sgt-)?mines": r"(sgt-)?mines",
}
_GAME_NAME = re.compile(
    r"mine ?(sw|field|such)|\b[kx]?mines?\b|d[eé]mineur|winemine|minas\b|campo mina|mijnen|\bsaper\b|bomb"
    r"|sweep(er|bot)|arbiter|[扫掃地挖排]雷|マインスイーパ|지뢰|сап[её]р|[💣💥🚩]",
    re.I,
)
_RESTART_KEY_OF_CLASS = {"XBomb": "s"}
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
    """It ranks boards, and lets a grid of an unknown look be tried with a click.

    >>> [names_a_game(Window(1, title)) for title in ("Démineur", "💥 - Chromium", "What determines it")]
    [True, True, False]
    """
    return bool(_GAME_NAME.search(f"{window.title} {window.kind}")) and not is_viewer(window)


def is_game_program(window: Window) -> bool:
    """Whether its class and program are a known game's: the only evidence for a key but an answered click."""
    if (program := program_of(window)) is None:
        return False
    name, kind = program.name.lower(), window.kind.lower()
    is_under_wine = name.endswith(".exe") and kind == name  # there X11 has the file's name for a class
    return any(
        re.fullmatch(programs, name.removesuffix(".exe")) and (is_under_wine or re.fullmatch(classes, kind))
        for programs, classes in _CLASS_OF_PROGRAM.items()
    )


def has_a_skin(window: Window) -> bool:
    """Whether it is a known game that a skin was made for. The built-in game can take any look."""
    return is_game_program(window) and window.kind.lower() != "sweepbot"


def restart_key_of(window: Window) -> str | None:
    return _RESTART_KEY_OF_CLASS.get(window.kind)


def rule_of(window: Window) -> Rule | None:
    """
    >>> print(rule_of(Window(1, title="Démineur", kind="Minesweeper")))
    xp
    """
    if is_arbiter(window):
        return Rule.SAFE
    return _RULE_OF_NAME.get(window.title.strip()) or _RULE_OF_NAME.get(window.kind)
