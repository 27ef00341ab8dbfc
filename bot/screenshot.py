"""One picture in, one reading out."""

from numbers import Integral
from os import PathLike
from pathlib import Path

from bot.errors import BadInputError
from bot.images import Pixels, as_bgr, load_image
from bot.language import _
from bot.vision.picture import board_in
from bot.vision.reading import Reading


def read_screenshot(
    source: str | PathLike[str] | Pixels, mines: int | None = None, whole: bool = False
) -> Reading:
    """Read the board in a picture file or a BGR array; the largest, if there are several.

    The mine total is `mines` if given, else the counter plus the flags, else that of the standard level
    of this size, else None. A side is open unless its edge is seen, or `whole` or `mines` says that this is
    the whole board. Raises a VisionError if there is no board in view.
    """
    if not isinstance(mines, Integral | None):
        raise BadInputError(
            _("{mines!r} is no mine total. Give a whole number, or None.").format(mines=mines)
        )
    image = load_image(Path(source)) if isinstance(source, str | PathLike) else as_bgr(source)
    board, pixels = board_in(image, whole or mines is not None)
    return board.read(pixels, mines)
