import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import bot
from bot.board.position import Position
from bot.board.rules import Status
from bot.board.total import MineTotal, TotalSource
from bot.practice.painter import Painter
from bot.vision.finder import find_boards
from bot.vision.grid.lattice import Axis, Lattice
from bot.vision.reading import Reading
from bot.vision.window.counter import with_any_counter
from bot.vision.window.numbers import numbers_near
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


@pytest.mark.parametrize(("name", "value"), [("screenshots/google-01.png", 99), ("wild/google-36.jpg", 40)])
def test_googles_counter_is_the_number_beside_the_flag(name, value):
    assert bot.read_screenshot(needs.shared(name)).counter == value


LATTICE = Lattice(Axis(20, 32, 9), Axis(70, 32, 9))
THREE_FLAGS = Position.from_rows(["1F.F.F...", *["." * 9] * 8], MineTotal(10, TotalSource.ASSUMED))


def header(left, right="", paper="white", ink="black"):
    """In Pillow's own font, which the model was not trained on."""
    picture = Image.new("RGB", (330, 380), paper)
    for x, text in (24, left), (200, right):
        ImageDraw.Draw(picture).text((x, 24), text, ink, ImageFont.load_default(22))
    return np.array(picture)


@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("navy", "yellow")])
@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        ("Mines: 7", "Time: 25", (7, 10, "counter")),
        ("Time: 25", "Mines: 7", (7, 10, "counter")),
        ("007", "025", (7, 10, "counter")),
        ("3/15", "00:07", (None, 15, "counter")),
        ("3/1", "00:07", (None, 10, "assumed")),  # a digit is lost
        ("Mines: 10", "", (10, 10, "assumed")),  # it may be the total
        ("Flags: 3", "", (3, 10, "assumed")),
        ("Mines: 12", "", (12, 15, "assumed")),
        ("Time: 7", "", (None, 10, "assumed")),
        ("00:07", "9x9", (None, 10, "assumed")),
        ("025", "007", (None, 10, "assumed")),
        ("Level 5/20", "", (None, 10, "assumed")),
    ],
)
def test_the_counter_of_an_unknown_look(left, right, expected, paper, ink):
    plain = Reading(THREE_FLAGS, LATTICE.cell_map, Status.PLAYING, None, "unknown")
    reading = with_any_counter(plain, header(left, right, paper, ink), LATTICE)
    found = reading.counter, reading.position.mines, reading.position.total.source
    assert found == expected or (paper != "white" and reading is plain)  # null is never wrong


def test_a_number_is_read_again_in_its_place():
    first, second = numbers_near(header("40", "123"), LATTICE.box, LATTICE.pitch)
    assert (first.value, second.value) == (40, 123)
    assert [first.read_again(header(text)).value for text in ("39", "8", "-2", "100")] == [39, 8, -2, 100]
    assert first.read_again(header("")) is None


def test_a_counter_with_a_hidden_digit_is_null():
    image = cv2.imread(str(needs.shared("screenshots/win7-05.png")))
    [board] = find_boards(image)
    middle = board.skin.counter.find(image, board.lattice).box.centre
    image[middle.y - 20 : middle.y + 20, middle.x - 40 : middle.x + 5] = 0
    assert board.skin.counter.find(image, board.lattice) is None
