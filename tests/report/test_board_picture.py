import numpy as np
from PIL import Image

from bot.board.position import SYMBOLS, Position
from bot.report.analysis.board import picture_key
from bot.report.analysis.fatal import loss_key
from bot.report.drawing import fonts
from bot.report.drawing.board_picture import LONGEST_SIDE, captioned, draw_marks, paint
from bot.report.drawing.marks import BLUE, GREEN, WHITE, Mark, mark_image
from bot.solver.examination import examine
from bot.support.geometry import CellMap
from bot.support.language import Message, Wordings
from bot.support.paths import TEMPLATES


def test_each_tile_is_painted_in_its_place():
    strip = np.array(Image.open(TEMPLATES / "classic" / "tiles.png").convert("RGB"))[..., ::-1]
    picture = paint(Position.from_rows([SYMBOLS[:5], SYMBOLS[5:10], SYMBOLS[10:]]), pitch=16)
    assert np.array_equal(np.hstack(np.split(picture, 3)), strip)


def test_the_largest_board_stays_a_manageable_picture():
    assert max(paint(Position.covered(255, 255)).shape) <= LONGEST_SIDE


def test_marks_change_their_own_cells_of_a_copy():
    screenshot = np.full((60, 100, 3), 200, np.uint8)
    marks = {(0, 0): Mark(tint=GREEN), (1, 2): Mark(frame=BLUE), (0, 1): Mark(text="100")}
    marked = draw_marks(screenshot, CellMap(2, 3, 10 + 5j, 20, 20j), Position.covered(3, 2), marks)
    ys, xs = np.nonzero((marked != 200).any(axis=2))
    assert set(zip((ys - 5) // 20, (xs - 10) // 20, strict=True)) == set(marks)
    assert tuple(marked[25, 50]) == BLUE[::-1]
    assert (screenshot == 200).all()


def test_a_caption_goes_below_the_picture():
    picture = paint(Position.covered(30, 2))
    result = captioned(picture, "Guess 1")
    assert np.array_equal(result[: len(picture)], picture)
    assert result[len(picture) :].min() < 100


def test_no_two_meanings_differ_by_colour_alone():
    def in_one_colour(mark):
        colours = {name: WHITE for name in ("tint", "frame", "plate", "ring") if getattr(mark, name)}
        return mark._replace(**colours, badge=mark.badge and in_one_colour(mark.badge))

    positions = [
        Position.from_rows(["0F.."], doubtful=[(0, 3)]),
        Position.from_rows([".1.."], 1, source="assumed"),
        Position.from_rows([".1.."], 2, source="assumed"),
        Position.covered(3, 3),
    ]
    playing = {mark for each in positions for mark, _ in picture_key(examine(each, over=True))}
    assert len(playing) == 9
    for key in playing, [mark for mark, _ in loss_key()]:
        assert len({mark_image(in_one_colour(mark), 16, 16).tobytes() for mark in key}) == len(key)


def test_an_open_side_is_drawn_along_that_side_only():
    whole = Position.covered(3, 3)
    changed = (paint(whole.with_open_sides(["right"]), pitch=16) != paint(whole, pitch=16)).any(axis=2)
    assert changed[:, -2:].all()
    assert not changed[:, :-2].any()


def test_a_chinese_caption_is_drawn_in_english_without_a_font(monkeypatch):
    picture = paint(Position.covered(2, 2))
    monkeypatch.setenv("SWEEPBOT_LANG", "zh")
    monkeypatch.setattr(fonts, "chinese_font_file", lambda: None)
    assert np.array_equal(
        captioned(picture, Message(Wordings("Guess", "猜雷", "Guess"))), captioned(picture, "Guess")
    )
