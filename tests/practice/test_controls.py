import pytest

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position
from bot.practice.controls import LEFT, MIDDLE, RIGHT, GameControls
from bot.practice.record import read_record
from bot.practice.setup import Setup
from bot.support.geometry import Point


@pytest.fixture
def controls(tmp_path):
    controls = GameControls(Setup(width=9, height=2, mines=2, record=str(tmp_path / "record")))
    controls.game = Game(Layout.from_rows(["*.*......", "........."]))
    controls.game.open((1, 0))
    return controls


def click(controls, cell, *buttons):
    point = controls.painter.cell_box(cell).centre
    for act in controls.press, controls.release:
        for button in buttons:
            act(point, button)


def test_a_held_tile_looks_like_a_zero_and_opens_on_release(controls):
    point = controls.painter.cell_box((0, 1)).centre
    controls.press(point, LEFT)
    assert Position(controls.shown_tiles()).rows[0] == ".0......."
    controls.release(point, LEFT)
    assert Position(controls.shown_tiles()).rows[0] == ".2......."


@pytest.mark.parametrize("chord", [[MIDDLE], [LEFT, RIGHT]])
def test_flags_and_chords_reach_the_record(controls, tmp_path, chord):
    click(controls, (0, 0), RIGHT)
    click(controls, (1, 0), *chord)
    assert controls.game.position.rows == ["F2.......", "12......."]
    assert controls.counter == 1
    click(controls, (0, 2), LEFT)
    [game] = read_record(tmp_path / "record").games
    assert [(click.cell, click.action) for click in game.clicks] == [
        ((0, 0), "flag"),
        ((1, 0), "chord"),
        ((0, 2), "open"),
    ]
    assert (game.status, game.layout) == ("lost", controls.game.layout)


def test_strays_are_reported_and_the_face_and_f2_are_not(controls, tmp_path):
    controls.press(Point(2, 2), LEFT)
    controls.strike("return")
    controls.strike("f2")
    controls.press(controls.painter.face.centre, LEFT)
    assert len(read_record(tmp_path / "record").strays) == 2
    assert controls.game.status == "ready"
