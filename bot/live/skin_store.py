"""Writing learned skins to the data folder, which the vision itself only reads."""

import json
import logging
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from bot.board.position import SYMBOLS, Tiles
from bot.support.errors import SweepbotError
from bot.support.images import Pixels, encode_image
from bot.support.language import _
from bot.support.paths import keep_copy, write_file
from bot.vision.skins import (
    MAX_TILES,
    SKIN_FILE,
    VERSION,
    Offset,
    Skin,
    check_name,
    learned_folder,
    load_skin,
    load_skin_once,
)

SHEET_FILE = "sheet.png"  # for people: each tile beside its meaning


def save_skin(skin: Skin) -> Path:
    """Write a learned skin. One that had its name is first kept in the data folder."""
    check_name(skin.name)
    folder = learned_folder() / skin.name
    kept = keep_copy(folder) if folder.is_dir() else None
    sheets = _write_sheet(folder, skin.pictures, skin.tiles)
    facts = {
        "version": VERSION,
        "sheets": sheets,
        "learned": True,
        "face": skin.face,
        "rule": skin.rule,
        "restart_key": skin.restart_key,
        "restart_buttons": skin.restart_buttons,
        "totals": skin.totals,
    }
    _write_facts(folder, facts)
    for older in folder / SHEET_FILE, *folder.glob("tiles-????????.png"):
        if older.name not in sheets:
            with suppress(OSError):
                older.unlink()
    if kept:
        notice = _("The earlier skin {name} is kept in {folder}.")
        logging.getLogger(__name__).info(notice.format(name=skin.name, folder=kept))
    return folder


def unused_name(wanted: str) -> str:
    """`wanted`, with a number after it if a learned skin has that name."""
    names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not (learned_folder() / name).exists())


def keep_restart_button(skin: Skin, size: str, button: Offset) -> None:
    """Add it to the stored skin. Play goes on if that cannot be done."""
    with suppress(SweepbotError, OSError):
        folder = learned_folder() / skin.name
        buttons = load_skin(folder).restart_buttons | {size: button}
        _write_facts(folder, _facts(folder) | {"restart_buttons": buttons})


def keep_digits(skin: Skin, pictures: Pixels, digits: Tiles) -> None:
    """Add the digits that the stored skin lacks, on a sheet of their own. Play goes on if that fails."""
    with suppress(SweepbotError, OSError):
        folder = learned_folder() / skin.name
        stored = load_skin(folder)  # another run may have added some meanwhile
        new = ~np.isin(digits, stored.tiles)
        if new.any() and len(stored.tiles) + new.sum() <= MAX_TILES:
            keep_copy(folder)
            facts = _facts(folder)
            facts["sheets"] |= _write_sheet(folder, pictures[new], digits[new])
            _write_facts(folder, facts)


def _write_sheet(folder: Path, pictures: Pixels, tiles: Tiles) -> dict[str, str]:
    """It is named by its content, so a crash leaves the earlier skin whole."""
    content = encode_image(np.hstack(list(pictures)))
    name = f"tiles-{crc32(content):08x}.png"
    write_file(folder / name, content)
    return {name: "".join(SYMBOLS[tile] for tile in tiles)}


def _facts(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / SKIN_FILE).read_bytes()))


def _write_facts(folder: Path, facts: dict[str, Any]) -> None:
    write_file(folder / SKIN_FILE, f"{json.dumps(facts, indent=2)}\n".encode())
    load_skin_once.cache_clear()
