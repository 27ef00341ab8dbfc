"""Arbiter prints a word over each corner of a board that was loaded from a file."""

import cv2
import numpy as np
import pytest

from bot.board.position import Position, cells_of
from bot.board.rules import BoardSpec
from bot.vision.finder import find_boards
from tests.vision.painting import paint, position, pygame_art

MARGIN, SPEC = 24, BoardSpec(9, 9, 14)
LETTERS = [
    " ### #   # ###  ##  ###",
    "#    #   # #   #  #  # ",
    "#    ##### ### ####  # ",
    "#    #   # #   #  #  # ",
    " ### #   # ### #  #  # ",
]
WORD = np.array([[mark == "#" for mark in row] for row in LETTERS])


@pytest.fixture(scope="module")
def art():
    return pygame_art()


def stamped(picture, corners=range(4)):
    picture = picture.copy()
    board = picture[MARGIN:-MARGIN, MARGIN:-MARGIN]
    words = [board[1:6, 1:24], board[1:6, -25:-2], board[-9:-4, 1:24], board[-9:-4, -25:-2]]
    for corner in corners:
        words[corner][WORD] = (255, 128, 128, 0)[corner]
    return picture


def read(reader, picture):
    return reader.read(cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)[reader.area.slices])


def test_a_game_is_followed_under_the_stamps(art):
    (reader,) = find_boards(paint(Position.covered(9, 9), art))
    for board in (position(seed, SPEC, clicks, flags=2) for seed in range(8) for clicks in (0, 12, 25)):
        reading = read(reader, stamped(paint(board, art)))
        assert (reading.position.rows, reading.doubtful) == (board.rows, ())


def test_a_stamped_board_is_found(art):
    board = position(1, SPEC, 12, flags=2)
    (reader,) = find_boards(picture := stamped(paint(board, art)))
    reading = read(reader, picture)
    assert (reading.position.rows, reading.doubtful) == (board.rows, ())


def test_a_mark_in_one_corner_is_a_doubt_until_the_others_are_stamped_too(art):
    board = position(1, SPEC, 0, flags=0)
    (reader,) = find_boards(picture := paint(board, art))
    reading = read(reader, stamped(picture, [3]))
    assert (8, 8) in reading.doubtful
    assert set(cells_of(reading.position.tiles != board.tiles)) <= set(reading.doubtful)
    assert read(reader, stamped(picture)).doubtful == ()
