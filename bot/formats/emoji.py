"""A position in emoji, as Metasweeper copies it for chats."""

from bot.formats.grid import count_rows, foreign_marks, parse_grid
from bot.formats.legend import read_typed
from bot.formats.shared_board import SharedBoard

# A digit's emoji is the digit, a variation selector and a keycap.
_AS_TEXT = str.maketrans("⬜🚩❓💥💣❌", ".F?!*X", "\ufe0e\ufe0f\u20e3")


def read(text: str) -> SharedBoard | None:
    """
    >>> read("1️⃣⬜\\n1️⃣🚩").position.rows
    ['1.', '1F']
    """
    plain = without_emoji(text)
    if plain != text and foreign_marks(plain):
        return read_typed(plain)
    return SharedBoard.showing(parse_grid(plain).position()) if count_rows(plain) > count_rows(text) else None


def without_emoji(text: str) -> str:
    return text.translate(_AS_TEXT)
