import numpy as np
from PIL import Image

from bot.board.position import SYMBOLS, Position
from bot.geometry import Box
from bot.paths import TEMPLATES
from bot.render.board_picture import LONGEST_SIDE, captioned, draw_marks, paint
from bot.render.marks import BLUE, GREEN, Mark


def test_each_tile_is_painted_in_its_place():
    strip = np.array(Image.open(TEMPLATES / "classic" / "tiles.png").convert("RGB"))[..., ::-1]
    picture = paint(Position.from_rows([SYMBOLS[:5], SYMBOLS[5:10], SYMBOLS[10:]]), pitch=16)
    assert np.array_equal(np.hstack(np.split(picture, 3)), strip)


def test_the_largest_board_stays_a_manageable_picture():
    assert max(paint(Position.covered(255, 255)).shape) <= LONGEST_SIDE


def test_marks_change_their_own_cells_of_a_copy():
    screenshot = np.full((60, 100, 3), 200, np.uint8)
    marks = {(0, 0): Mark(tint=GREEN), (1, 2): Mark(frame=BLUE), (0, 1): Mark(text="100")}
    marked = draw_marks(screenshot, Box(10, 5, 60, 40), Position.covered(3, 2), marks)
    ys, xs = np.nonzero((marked != 200).any(axis=2))
    assert set(zip((ys - 5) // 20, (xs - 10) // 20, strict=True)) == set(marks)
    assert tuple(marked[25, 50]) == BLUE[::-1]
    assert (screenshot == 200).all()


def test_a_caption_goes_below_the_picture():
    picture = paint(Position.covered(30, 2))
    result = captioned(picture, "Guess 1")
    assert np.array_equal(result[: len(picture)], picture)
    assert result[len(picture) :].min() < 100
