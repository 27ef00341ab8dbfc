"""A game with the classic tiles and mines of its own."""

import cv2
import numpy as np
import pytest

from bot.board.position import Tile
from bot.board.rules import Status
from bot.live.second_opinion import SecondOpinion
from bot.practice.painter import Painter
from bot.support.geometry import Box
from bot.vision.finder import find_boards
from tests.live.machines import BOMB
from tests.live.pages import START, game_after

HIT = 3, 0


def window(tiles):
    painter = Painter(9, 8, with_face=True)
    for cell, tile in np.ndenumerate(tiles):
        painter.paint_cell(cell, painter.tile_art[tile])
    image = cv2.resize(painter.frame, None, fx=2, fy=2)
    for cell in map(tuple, np.argwhere(tiles >= Tile.MINE)):
        image[Box(*(2 * side for side in painter.cell_box(cell))).slices] = BOMB
    return image


def opinion_on(image, gambles):
    reader = find_boards(window(game_after().tiles))[0]
    pixels = image[reader.area.slices]
    opinion = SecondOpinion(reader.lattice.moved(-reader.area.x, -reader.area.y))
    opinion.ask(pixels)
    first = reader.read(pixels)
    assert first.doubtful
    return first, opinion.on(first, pixels, gambles)


def test_mines_that_the_skin_cannot_read_lose_the_game():
    lost = game_after(START, HIT)
    _first, second = opinion_on(window(lost.tiles), [HIT])
    assert (second.status, second.doubtful) == (Status.LOST, ())
    assert (second.position.shown_mines == lost.layout.mined).all()


def test_a_loss_needs_a_mine_where_a_click_went():
    first, second = opinion_on(window(game_after(START, HIT).tiles), [(1, 1)])
    assert second is first


@pytest.mark.parametrize("shade", [192, 255])
def test_a_plain_panel_over_covered_cells_is_not_read_as_cells(shade):
    image = window(game_after(START).tiles)
    grid = find_boards(image)[0].grid
    image[Box(grid.x + 32, grid.y + 32, 128, 96).slices] = shade
    first, second = opinion_on(image, [])
    assert second is first
