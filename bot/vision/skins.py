"""A skin is a folder of data: skin.json, and sheets of tiles. docs/screenshots.md gives the format."""

import json
import logging
import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated

import cv2
import msgspec
import numpy as np

from bot.board.position import SYMBOLS, Tile, Tiles
from bot.board.rules import Rule
from bot.support.errors import BadInputError, SweepbotError
from bot.support.images import Pixels, decode_image
from bot.support.language import _, sentences
from bot.support.paths import MEGABYTE, TEMPLATES, data_folder, read_file
from bot.vision.grid.lattice import TILE
from bot.vision.match.templates import Templates
from bot.vision.window.counter import Corner, CounterStyle, Ink

VERSION = 1
SKIN_FILE = "skin.json"
MAX_TILES = 400
_MAX_FILE_BYTES = 8 * MEGABYTE
_MAX_SHEET_PIXELS = 4_000_000
_FURTHEST = 1000  # cells
_NAME = re.compile(r"\w([\w .-]{0,62}\w)?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)

Offset = tuple[float, float]  # x and y from the board's top left corner, in cells


_Distance = Annotated[float, msgspec.Meta(gt=-_FURTHEST, lt=_FURTHEST)]


class _Versioned(msgspec.Struct):
    version: int | None = None


class _CounterFacts(msgspec.Struct):
    corner: Corner
    ink: Ink


class _SkinFile(msgspec.Struct):
    sheets: dict[str, str] = {}
    rule: Rule | None = None
    restart_key: str | None = None
    counter: _CounterFacts | None = None
    face: bool | None = None
    learned: bool | None = None
    totals: dict[str, int | None] | None = None
    restart_buttons: dict[str, tuple[_Distance, _Distance]] | None = None


class SkinError(BadInputError):
    """A skin's folder that cannot be used."""


@dataclass(frozen=True, eq=False)
class Skin:
    """A game's look. `pictures[i]`, TILE pixels a side, shows the tile `tiles[i]`."""

    name: str
    pictures: Pixels = field(repr=False)
    tiles: Tiles = field(repr=False)
    rule: Rule | None = None
    restart_key: str | None = None
    counter: CounterStyle | None = field(default=None, repr=False)
    face: bool = False
    learned: bool = False
    totals: dict[str, int] = field(default_factory=dict)  # mine totals by size, such as {"16x16": 40}
    restart_buttons: dict[str, Offset] = field(default_factory=dict)  # by size, which moves the button

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.pictures, self.tiles, self.learned)


def all_skins() -> list[Skin]:
    """The learned skins and the built-in ones. A damaged one is left out, with a warning."""
    skins = []
    for file in *sorted(learned_folder().glob(f"*/{SKIN_FILE}")), *sorted(TEMPLATES.glob(f"*/{SKIN_FILE}")):
        try:
            skins.append(load_skin_once(file.parent, file.stat().st_mtime_ns))
        except (SweepbotError, OSError) as error:
            _warn_once(str(error))
    return skins


def learned_folder() -> Path:
    return data_folder() / "skins"


def check_name(name: str) -> None:
    """A learned skin's name becomes a folder's, on any system."""
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise SkinError(
            _("{name!r} cannot name a skin. Use up to 64 letters, digits and dashes.").format(name=name)
        )
    if (TEMPLATES / name.lower()).is_dir():
        raise SkinError(_("{name!r} is the name of a built-in skin. Choose another.").format(name=name))


def load_skin(folder: Path) -> Skin:
    try:
        content = read_file(folder / SKIN_FILE, _MAX_FILE_BYTES)
        facts = json.loads(content)  # which takes any encoding that an editor may have saved it in
        version = msgspec.convert(facts, _Versioned).version
        if version is not None and version > VERSION:
            raise SkinError(
                _("The skin in {folder} is from a newer sweepbot. Upgrade to use it.").format(folder=folder)
            )
        if version != VERSION:
            raise ValueError(_("It has no version."))
        return _build(folder, msgspec.convert(facts, _SkinFile))
    except SkinError:
        raise
    except (ValueError, msgspec.ValidationError, RecursionError, SweepbotError) as error:
        raise SkinError(
            sentences(
                _("The skin in {folder} is damaged.").format(folder=folder),
                error if str(error).endswith((".", "。")) else f"{error}.",
                _("Correct its skin.json, run `sweepbot learn` again, or delete the folder."),
            )
        ) from error


@lru_cache(maxsize=128)
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning(message)


@lru_cache(maxsize=128)
def load_skin_once(folder: Path, _changed_at: int) -> Skin:
    return load_skin(folder)


def _build(folder: Path, facts: _SkinFile) -> Skin:
    symbols = "".join(facts.sheets.values())
    if not set(symbols) <= set(SYMBOLS) or SYMBOLS[Tile.COVERED] not in symbols or len(symbols) > MAX_TILES:
        problem = _("Its sheets must show up to {most} of {symbols}, a covered tile among them.")
        raise ValueError(problem.format(most=MAX_TILES, symbols=SYMBOLS))
    pictures = [
        cv2.resize(tile, (TILE, TILE), interpolation=cv2.INTER_AREA if len(tile) > TILE else cv2.INTER_LINEAR)
        for name, shown in facts.sheets.items()
        for tile in _strip(folder, name, len(shown))
    ]
    return Skin(
        name=folder.name,
        pictures=np.array(pictures, np.uint8),
        tiles=np.array([SYMBOLS.index(symbol) for symbol in symbols], np.int8),
        rule=facts.rule,
        restart_key=facts.restart_key,
        counter=CounterStyle(facts.counter.corner, facts.counter.ink) if facts.counter else None,
        face=bool(facts.face),
        learned=bool(facts.learned),
        totals={size: total for size, total in (facts.totals or {}).items() if total},
        restart_buttons=facts.restart_buttons or {},
    )


def _strip(folder: Path, name: str, count: int) -> list[Pixels]:
    """A picture in the folder, cut into `count` equal parts from left to right."""
    if not _NAME.fullmatch(name):
        raise ValueError(_("{name!r} is no plain file name.").format(name=name))
    picture = decode_image(read_file(folder / name, _MAX_FILE_BYTES), name, _MAX_SHEET_PIXELS)
    height, width = picture.shape[:2]
    if count < 1 or width % count or not height / 4 <= width / count <= height or height < 8:
        raise ValueError(_("{name} is no row of {count} pictures.").format(name=name, count=count))
    return np.hsplit(picture, count)
