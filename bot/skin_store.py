"""Writing learned skins to the data folder, which the vision itself only reads."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import numpy as np

from bot.board.position import SYMBOLS, Tiles
from bot.errors import SweepbotError
from bot.images import Pixels, encode_image
from bot.paths import write_file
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


def save_skin(skin: Skin) -> Path:
    """Write a learned skin. Its sheet is named by its content, so a crash leaves the earlier skin whole."""
    check_name(skin.name)
    folder = learned_folder() / skin.name
    picture = encode_image(np.hstack(list(skin.pictures)))
    sheet = f"tiles-{crc32(picture):08x}.png"
    facts = {
        "version": VERSION,
        "sheets": {sheet: "".join(SYMBOLS[tile] for tile in skin.tiles)},
        "learned": True,
        "face": skin.face,
        "rule": skin.rule,
        "restart_key": skin.restart_key,
        "restart_buttons": skin.restart_buttons,
        "totals": skin.totals,
    }
    write_file(folder / sheet, picture)
    write_file(folder / SKIN_FILE, f"{json.dumps(facts, indent=2)}\n".encode())
    for older in set(folder.glob("tiles-????????.png")) - {folder / sheet}:
        older.unlink(missing_ok=True)
    load_skin_once.cache_clear()
    return folder


def keep_restart_button(skin: Skin, size: str, button: Offset) -> None:
    """Add it to the stored skin. Play goes on if that cannot be done."""
    with suppress(SweepbotError, OSError):
        stored = load_skin(learned_folder() / skin.name)
        save_skin(replace(stored, restart_buttons=stored.restart_buttons | {size: button}))


def keep_digits(skin: Skin, pictures: Pixels, digits: Tiles) -> None:
    """Add to the stored skin those of the digits that it lacks. Reading goes on if that cannot be done."""
    with suppress(SweepbotError, OSError):
        stored = load_skin(learned_folder() / skin.name)  # another run may have added some meanwhile
        new = ~np.isin(digits, stored.tiles)
        if new.any() and len(stored.tiles) + new.sum() <= MAX_TILES:
            pictures, tiles = (
                np.concatenate([stored.pictures, pictures[new]]),
                np.append(stored.tiles, digits[new]),
            )
            save_skin(replace(stored, pictures=pictures, tiles=tiles))
