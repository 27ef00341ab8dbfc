"""Tells which notation a text is in. Each reader gives None for a text that is not in its own."""

import re
from itertools import islice

from bot.formats import (
    array,
    emoji,
    hill,
    jsminesweeper,
    llamasweeper,
    mbf,
    metasweeper,
    position_json,
)
from bot.formats.grid import count_rows, plain_text
from bot.formats.legend import Legend, read_typed
from bot.formats.replays import read_replay
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _

_LINK = re.compile(r"(?:https?://|www\.|\?(?=analysis=|board=|b=))[^\s<>()\[\]]+", re.IGNORECASE)
_LINK_READERS = jsminesweeper.read_link, llamasweeper.read_link
_READERS = (
    metasweeper.read_board_file,
    mbf.read_hex,
    array.read,
    emoji.read,
    metasweeper.read_view,
    hill.read,
    jsminesweeper.read_lost_game,
)


def parse_board(text: str, legend: Legend | None = None) -> SharedBoard:
    """A position, a board or a link, in any notation. With a `legend` it is rows of characters.

    >>> parse_board("[[1, 10], [10, 11]]").position
    Position.from_rows(['1.', '.F'], mines=None)
    """
    if board := position_json.read(text):  # before the quotes are taken out
        return board
    text = plain_text(text)
    for read in () if legend else (_read_replay, _read_link, *_READERS):
        if board := read(text):
            return board
    return read_typed(text, legend)


def is_link(text: str) -> bool:
    return bool(_LINK.search(text))


def _read_replay(text: str) -> SharedBoard | None:
    is_replay = text.lstrip().lower().startswith(("rawvf_version", "description:"))
    return SharedBoard.of_mines(read_replay(text.encode(), ".rawvf").layout.mined) if is_replay else None


def _read_link(text: str) -> SharedBoard | None:
    """A link beside rows of cells only says where they come from."""
    links = set(_LINK.findall(text))
    if not links or count_rows(text) > 1:
        return None
    boards = list(islice((board for link in links for read in _LINK_READERS if (board := read(link))), 2))
    if len(boards) > 1:
        raise BadInputError(_("There are several links to boards here. Give one at a time."))
    if not boards and not count_rows(text):
        raise BadInputError(
            _(
                "This link holds no board, and sweepbot downloads nothing. Give a JSMinesweeper or "
                "LlamaSweeper link, in quotes, or save the picture and give its file."
            )
        )
    return boards.pop() if boards else None
