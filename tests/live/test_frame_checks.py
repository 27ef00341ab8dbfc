import pytest

from bot.board.position import Position
from bot.live.frame_checks import Flaw, flaw_in, without_pressed_tiles
from bot.vision.reading import Reading


def reading(rows, doubtful=()):
    position = Position.from_rows(rows)
    return Reading(position.with_doubts(doubtful), None, position.status, None, "classic")


@pytest.mark.parametrize(
    ("before", "after", "flaw"),
    [
        ("1.. ...", "11. ...", None),
        ("1.. ...", "10. ...", Flaw.UNFINISHED),  # pressed down
        ("... ...", "00. 01.", Flaw.UNFINISHED),  # an opening, half drawn
        ("... ...", "01. 01.", None),
        ("0F1 011", "0.1 011", None),  # a flag lifted beside old zeros
        ("1.. ...", "2.. ...", Flaw.CHANGED),
        ("1.. ...", "... ...", Flaw.CHANGED),
        ("1.. ...", "1!. ..*", None),
    ],
)
def test_flaws(before, after, flaw):
    assert flaw_in(reading(after), Position.from_rows(before)) is flaw


def test_any_doubt_is_a_flaw():
    assert flaw_in(reading("1.. ...", doubtful=[(1, 2)]), None) is Flaw.UNREADABLE
    assert flaw_in(None, None) is Flaw.UNREADABLE


def test_a_guess_among_opened_cells_may_be_a_pressed_mine():
    known, pressed = Position.from_rows(".1. 11."), reading("01. 11.")
    assert flaw_in(pressed, known, guess=(0, 0)) is Flaw.UNFINISHED
    assert flaw_in(pressed, known) is None


def test_only_a_clicked_blank_is_put_back():
    known, stuck = Position.from_rows("1.. ..."), reading("10. ...", doubtful=[(0, 1)])
    believed = without_pressed_tiles(stuck, known, [(0, 1)])
    assert (believed.position, believed.doubtful) == (known, ())
    assert without_pressed_tiles(stuck, known, []) == stuck
