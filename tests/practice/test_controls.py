import pytest

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position
from bot.geometry import Point
from bot.practice.controls import LEFT, MIDDLE, RIGHT, GameControls
from bot.practice.record import read_record
from bot.practice.setup import Setup


@pytest.fixture
def table(tmp_path):
    table = GameControls(Setup(width=9, height=2, mines=2, record=str(tmp_path / "record")))
    table.game = Game(Layout.from_rows(["*.*......", "........."]))
    table.game.open((1, 0))
    return table


def click(table, cell, *buttons):
    point = table.painter.cell_box(cell).centre
    for act in table.press, table.release:
        for button in buttons:
            act(point, button)


def test_a_held_tile_looks_like_a_zero_and_opens_on_release(table):
    point = table.painter.cell_box((0, 1)).centre
    table.press(point, LEFT)
    assert Position(table.shown_tiles()).rows[0] == ".0......."
    table.release(point, LEFT)
    assert Position(table.shown_tiles()).rows[0] == ".2......."


@pytest.mark.parametrize("chord", [[MIDDLE], [LEFT, RIGHT]])
def test_flags_and_chords_reach_the_record(table, tmp_path, chord):
    click(table, (0, 0), RIGHT)
    click(table, (1, 0), *chord)
    assert table.game.position.rows == ["F2.......", "12......."]
    assert table.counter == 1
    click(table, (0, 2), LEFT)
    [game] = read_record(tmp_path / "record").games
    assert [(click.cell, click.action) for click in game.clicks] == [
        ((0, 0), "flag"),
        ((1, 0), "chord"),
        ((0, 2), "open"),
    ]
    assert (game.status, game.layout) == ("lost", table.game.layout)


def test_strays_are_reported_and_the_face_and_f2_are_not(table, tmp_path):
    table.press(Point(2, 2), LEFT)
    table.strike("return")
    table.strike("f2")
    table.press(table.painter.face.centre, LEFT)
    assert len(read_record(tmp_path / "record").strays) == 2
    assert table.game.status == "ready"
