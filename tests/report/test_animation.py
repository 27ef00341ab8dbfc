import io

import numpy as np
from PIL import Image, ImageSequence

from bot.board.position import Position
from bot.report.drawing.animation import GifFrame, encode_gif
from bot.report.drawing.board_picture import paint


def test_frames_keep_their_pictures_and_times():
    pictures = [paint(Position.from_rows([row])) for row in ("...", "1..", "1F3")]
    content = encode_gif(map(GifFrame, pictures, (0.1, 0.5, 2)))
    with Image.open(io.BytesIO(content)) as gif:
        frames = [
            (np.array(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(gif)
        ]
    assert [duration for _, duration in frames] == [100, 500, 2000]
    for (pixels, _), picture in zip(frames, pictures, strict=True):
        assert np.abs(pixels[..., ::-1].astype(int) - picture).max() < 16
