"""The built-in game's picture, in the classic skin and the project's own art."""

import numpy as np

from bot.board.rules import Cell, Status
from bot.support.geometry import Box, Point
from bot.support.images import Pixels, load_image
from bot.support.paths import TEMPLATES

PITCH = 16
_MARGIN = 12
_HEADER = 55
_PANEL_TOP, _PANEL_HEIGHT = 11, 33
_DIGIT_WIDTH, _DIGIT_HEIGHT, _DIGITS = 13, 23, 3
_DISPLAY_INSET, _DISPLAY_TOP = 5, 16
_FACE_SIDE = 24
_DIGIT_ORDER = "0123456789-"
_FACE_OF = {Status.READY: 0, Status.PLAYING: 0, Status.WON: 1, Status.LOST: 2}
_LIGHT, _GREY, _SHADOW = 255, 192, 128


class Painter:
    """Each `paint_` method changes `frame` and returns the box that it changed."""

    pitch = PITCH
    button: Box | None = None  # for a new game, besides the face

    def __init__(self, width: int, height: int, with_face: bool) -> None:
        self.tile_art = _strip("tiles", PITCH)
        self._digit_art = _strip("counter", _DIGIT_WIDTH)
        self._face_art = _strip("faces", _FACE_SIDE)
        display_width = _DIGITS * _DIGIT_WIDTH
        inner_width = max(width * self.pitch, 2 * (display_width + 2 * _DISPLAY_INSET) + _FACE_SIDE)
        panel = Box(_MARGIN, _PANEL_TOP, inner_width, _PANEL_HEIGHT)
        self.grid = Box(_MARGIN, _HEADER, width * self.pitch, height * self.pitch)
        self.counter = Box(panel.x + _DISPLAY_INSET, _DISPLAY_TOP, display_width, _DIGIT_HEIGHT)
        self.timer = self.counter._replace(x=panel.right - _DISPLAY_INSET - display_width)
        face = Box(panel.centre.x - _FACE_SIDE // 2, _DISPLAY_TOP, _FACE_SIDE, _FACE_SIDE)
        self.face = face if with_face else None
        self.frame: Pixels = np.full((self.grid.bottom + _MARGIN, panel.right + _MARGIN, 3), _GREY, np.uint8)
        for box, depth in (self.grid, 3), (panel, 2), (self.counter, 1), (self.timer, 1):
            self._sink(box, depth)

    def cell_at(self, point: Point) -> Cell | None:
        if not self.grid.contains(point):
            return None
        return (point.y - self.grid.y) // self.pitch, (point.x - self.grid.x) // self.pitch

    def cell_box(self, cell: Cell) -> Box:
        row, col = cell
        return Box(self.grid.x + col * self.pitch, self.grid.y + row * self.pitch, self.pitch, self.pitch)

    def paint_cell(self, cell: Cell, art: Pixels) -> Box:
        return self._paste(self.cell_box(cell), art)

    def paint_number(self, display: Box, number: int) -> Box:
        digits = f"{min(max(number, -99), 999):0{_DIGITS}}"
        return self._paste(display, np.hstack([self._digit_art[_DIGIT_ORDER.index(each)] for each in digits]))

    def paint_face(self, face: Box, status: Status) -> Box:
        return self._paste(face, self._face_art[_FACE_OF[status]])

    def _paste(self, box: Box, art: Pixels) -> Box:
        self.frame[box.slices] = art
        return box

    def _sink(self, box: Box, depth: int) -> None:
        """Surround `box` with a bevel that makes it look pressed in."""
        for ring in (box.grown(step + 1) for step in range(depth)):
            self.frame[ring.y, ring.x : ring.right - 1] = _SHADOW
            self.frame[ring.y : ring.bottom - 1, ring.x] = _SHADOW
            self.frame[ring.bottom - 1, ring.x + 1 : ring.right] = _LIGHT
            self.frame[ring.y + 1 : ring.bottom, ring.right - 1] = _LIGHT


def _strip(name: str, item_width: int) -> list[Pixels]:
    strip = load_image(TEMPLATES / "classic" / f"{name}.png")
    return list(np.hsplit(strip, strip.shape[1] // item_width))
