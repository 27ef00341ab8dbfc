"""What `play` has found out about a look, kept in the data folder. It is no skin, and only saves time."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal
from zlib import crc32

import msgspec
import numpy as np

from bot.board.position import LARGEST_NUMBER, Tile
from bot.live.looks import Looks
from bot.support.errors import SweepbotError
from bot.support.images import Pixels, decode_image, encode_image
from bot.support.paths import MEGABYTE, data_folder, read_file, write_file
from bot.vision.grid.lattice import TILE

_KEPT_PER_TILE = 8
_KEPT_TILES = *range(LARGEST_NUMBER + 1), Tile.FLAG.value, Tile.MINE.value


class _Stored(msgspec.Struct):
    version: Literal[1]
    tiles: list[int]
    sheet: bytes  # a PNG with a picture for each, from the top down
    rim_opens: bool | None
    mines: Annotated[int, msgspec.Meta(gt=0)] | None


def look_file(covered: Pixels, size: str) -> Path:
    """A look is known by the picture of a covered cell."""
    return data_folder() / "looks" / f"{size}-{crc32(covered.tobytes()):08x}.json"


def load_looks(file: Path) -> Looks:
    """A missing or damaged file holds none."""
    looks = Looks()
    with suppress(SweepbotError, msgspec.DecodeError):
        stored = msgspec.json.decode(read_file(file, MEGABYTE), type=_Stored)
        sheet = decode_image(stored.sheet, file.name)
        if sheet.shape == (len(stored.tiles) * TILE, TILE, 3) and set(stored.tiles) <= set(_KEPT_TILES):
            pictures = sheet.reshape(-1, TILE, TILE, 3)
            for number, tile in zip(looks.meet(pictures, pictures), stored.tiles, strict=True):
                looks[number].tile = tile
            looks.rim_opens, looks.mines = stored.rim_opens, stored.mines
    return looks


def keep_looks(looks: Looks, file: Path) -> None:
    """Play goes on if that cannot be done."""
    kept = [(tile, look.picture) for tile in _KEPT_TILES for look in looks.meaning(tile)[:_KEPT_PER_TILE]]
    with suppress(SweepbotError, OSError):
        if not kept:
            file.unlink()
            return
        tiles, pictures = zip(*kept, strict=True)
        stored = _Stored(1, list(tiles), encode_image(np.vstack(pictures)), looks.rim_opens, looks.mines)
        write_file(file, msgspec.json.encode(stored))
