"""Digits that a learned skin meets for the first time: read by shape and the rules, and then kept."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from bot.board.position import Tiles
from bot.errors import SweepbotError
from bot.images import Pixels
from bot.vision.skins import MAX_TILES, Skin, learned_folder, load_skin, save_skin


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
