"""Pictures in a row as a GIF."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

from bot.report.drawing.board_picture import to_pillow
from bot.support.images import Pixels


class GifFrame(NamedTuple):
    picture: Pixels
    seconds: float  # how long it stays


def encode_gif(frames: Iterable[GifFrame]) -> bytes:
    """A looping animation of one or more frames, all of one size."""
    images = map(_gif_image, frames)
    content = io.BytesIO()
    next(images).save(content, "GIF", save_all=True, append_images=images, loop=0, optimize=False)
    return content.getvalue()


def _gif_image(frame: GifFrame) -> Image.Image:
    image = to_pillow(frame.picture).quantize(method=Image.Quantize.FASTOCTREE)
    image.info["duration"] = round(1000 * frame.seconds)
    return image
