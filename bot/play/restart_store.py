"""The buttons for a new game that the user has shown, kept in the data folder by window and size of board."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from bot.live.found_board import FoundBoard
from bot.support.errors import SweepbotError
from bot.support.paths import MEGABYTE, data_folder, keep_copy, read_file, write_file
from bot.vision.skins import Offset


class _Stored(msgspec.Struct):
    version: Literal[1]
    buttons: dict[str, Offset]


def shown_button(board: FoundBoard) -> Offset | None:
    return _load().get(_name_of(board))


def keep_shown_button(board: FoundBoard, button: Offset) -> None:
    buttons = _load()
    with suppress(SweepbotError):  # the next run then asks again
        if _file().exists() and not buttons:
            keep_copy(_file())
        write_file(_file(), msgspec.json.encode(_Stored(1, buttons | {_name_of(board): button})))


def _name_of(board: FoundBoard) -> str:
    """Many pages share a title, so the size of the board and of its cells counts too."""
    window, reader = board.window, board.reader
    title = re.sub(r"\d+", "#", window.title)
    return " | ".join([window.kind, title, reader.lattice.size, str(board.pitch)])


def _file() -> Path:
    return data_folder() / "restarts.json"


def _load() -> dict[str, Offset]:
    try:
        return msgspec.json.decode(read_file(_file(), MEGABYTE), type=_Stored).buttons
    except (SweepbotError, msgspec.DecodeError):
        return {}
