import numpy as np
import pytest

import bot
from bot.board.rules import Status
from bot.practice.painter import Painter
from bot.vision.finder import find_boards
from scripts.resaving import compressed, scaled
from tests import needs
from tests.vision.painting import pygame_art, pygame_sheet

LAMPS = "0123456789"  # their order in pygame-minesweeper's sheet


def game_showing(counter, timer="777", face=True):
    """A classic window with pygame-minesweeper's tiles and lamps, but for the minus, which it lacks."""
    painter = Painter(9, 9, face)
    painter.frame[painter.grid.slices] = np.tile(pygame_art()[9], (9, 9, 1))
    lamps = dict(zip(LAMPS, np.hsplit(pygame_sheet("scores", "2000")[:23, :130], 10), strict=True))
    for display, text in (painter.counter, counter), (painter.timer, timer):
        painter.paint_number(display, -1)
        for place, symbol in enumerate(text):
            if symbol in lamps:
                painter.frame[display.slices][:, 13 * place : 13 * place + 13] = lamps[symbol]
    if face:
        painter.paint_face(painter.face, Status.READY)
    return painter.frame


@pytest.mark.parametrize("text", ["010", "111", "234", "567", "890", "001", "-01", "-48", "-11"])
@pytest.mark.parametrize("scale", [0.8, 1, 1.75])
def test_every_digit_and_negative_values(text, scale):
    assert bot.read_screenshot(compressed(scaled(game_showing(text), scale), 85)).counter == int(text)


def test_the_timer_is_not_taken_for_a_hidden_counter():
    image = game_showing("010")
    image[14:42, 14:60] = 192
    assert bot.read_screenshot(image).counter is None


def test_no_face_is_invented():
    assert find_boards(game_showing("010", face=False))[0].face is None


def test_windows_7_has_its_counter_below_on_the_right():
    assert bot.read_screenshot(needs.shared("screenshots/win7-05.png")).counter == 442  # the timer says 161
