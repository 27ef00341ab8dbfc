"""Reading a page's board by what changes on it."""

import cv2
import numpy as np
import pytest

from bot.board.position import Tile, cells_of
from bot.board.record import GameRecord, Result
from bot.board.rules import Status
from bot.board.total import TotalSource
from bot.live.fresh_boards import is_fresh
from bot.live.looks import Looks
from bot.live.page_changes import shift_of
from bot.live.pop_ups import dialog_words, only_button
from bot.support.geometry import Box, Point
from bot.vision.reading import ObscuredError
from bot.vision.skins import all_skins
from tests.live.pages import LATTICE, START, Page, game_after, picture


def begun(monkeypatch, text=""):
    page, game = Page(monkeypatch, picture(game_after().tiles, text)), game_after(START)
    page.reader.note_clicks([START], START, [])
    return page, game, page.read(picture(game.tiles, text))


def test_small_digits_on_a_gradient_are_read(monkeypatch):
    _page, game, reading = begun(monkeypatch)
    assert (reading.position.rows, reading.doubtful) == (game.position.rows, ())


def test_googles_digits_up_to_8_are_known_by_shape():
    skin = next(each for each in all_skins() if each.name == "google")
    digits, looks = (skin.tiles > 0) & (skin.tiles < Tile.COVERED), Looks()
    chances = np.array([looks[each].digits for each in looks.meet(*[skin.pictures[digits]] * 2)])
    assert chances.argmax(axis=1).tolist() == skin.tiles[digits].tolist()
    assert chances.max(axis=1).min() > 0.5


def test_plain_squares_that_come_with_a_guess_are_mines_and_no_new_board(monkeypatch):
    page, lost = Page(monkeypatch), game_after((0, 0))
    page.reader.note_clicks([(0, 0)], (0, 0), [])
    assert page.read(picture(lost.tiles)).status is Status.LOST
    assert not is_fresh(picture(lost.tiles), LATTICE)
    assert is_fresh(picture(game_after().tiles, lit=(3, 3)), LATTICE)


def test_a_mine_on_a_board_that_has_faded_is_no_0(monkeypatch):
    page, game, _reading = begun(monkeypatch)
    game.open((0, 0))
    page.reader.note_clicks([(0, 0)], (0, 0), [])
    faded = picture(game.tiles)
    faded[LATTICE.box_of(0, 0, 9, 4).slices] //= 2
    position = page.read(faded).position
    assert (0, 0) in position.doubtful or position.shown_mines[0, 0]


def test_a_cell_that_the_pointer_lights_is_no_flag(monkeypatch):
    page, game, _reading = begun(monkeypatch)
    page.reader.note_clicks([], None, [(4, 4)])
    page.reader.pointer = 4, 4
    reading = page.read(picture(game.tiles, lit=(4, 4)), seconds=5)
    assert (reading.position.flagged.any(), reading.doubtful) == (False, ((4, 4),))


def test_a_lit_cell_begins_to_change_only_as_it_opens(monkeypatch):
    page = Page(monkeypatch)
    page.reader.pointer = START
    page.read(picture(game_after().tiles, lit=START), seconds=5)
    lit_since = page.reader.changed_since[START]
    page.read(picture(game_after(START).tiles))
    assert page.reader.changed_since[START] >= lit_since + 5


def test_a_0_beside_a_covered_cell_counts_once_it_stands(monkeypatch):
    page, tiles = Page(monkeypatch), game_after(START).tiles
    tiles[5, 3] = Tile.COVERED  # where only a diagonal step from a 0 leads
    page.reader.note_clicks([START], START, [])
    assert page.read(picture(tiles), seconds=0.2).doubtful
    reading = page.read(picture(tiles))
    assert (reading.position.tiles.tolist(), reading.doubtful) == (tiles.tolist(), ())


def test_the_numbers_of_a_game_that_is_joined_are_never_its_mines(monkeypatch):
    game = game_after(START)
    page = Page(monkeypatch, picture(game.tiles), covered=~game.position.opened)
    page.reader.note_clicks([(0, 1)], (0, 1), [])
    game.open((0, 1))
    assert page.read(picture(game.tiles), seconds=5).position.rows == game.position.rows


@pytest.mark.parametrize(
    ("fresh", "flagged", "source"),
    [
        ("Mines: 11", "Mines: 10", TotalSource.COUNTER),
        ("0/11", "1/11", TotalSource.COUNTER),
        ("Best 11", "Best 11", TotalSource.ASSUMED),
    ],
)
def test_a_number_proves_the_total_once_a_flag_moves_it(monkeypatch, fresh, flagged, source):
    page, game, reading = begun(monkeypatch, fresh)
    assert (reading.position.mines, reading.position.total.source) == (11, TotalSource.ASSUMED)
    assert page.reader.wants_a_flag
    game.toggle_flag((4, 4))
    page.reader.note_clicks([], None, [(4, 4)])
    total = page.read(picture(game.tiles, flagged)).position.total
    assert (total.count, total.source) == (11, source)


def test_a_clock_that_runs_down_is_no_counter(monkeypatch):
    page, game, _reading = begun(monkeypatch, "20")
    page.read(picture(game.tiles, "19"))
    game.toggle_flag((4, 4))
    page.reader.note_clicks([], None, [(4, 4)])
    assert page.read(picture(game.tiles, "19")).position.mines is None


def test_the_next_run_needs_no_wait_unless_a_game_was_aborted(monkeypatch):
    page, game, reading = begun(monkeypatch)
    for result, is_kept in (Result.LOST, True), (Result.ABORTED, False):
        page.reader.note_end(GameRecord(start=reading.position, final=reading.position, result=result))
        again = Page(monkeypatch)
        again.reader.note_clicks([START], START, [])
        assert again.read(picture(game.tiles), seconds=0).position.opened.any() == is_kept


@pytest.mark.parametrize("shift", [0, 1, -13, 31, 40])
def test_a_board_is_followed_though_much_of_it_has_opened(shift):
    around = LATTICE.box.grown(20)
    fresh, now = picture(game_after().tiles)[around.slices], picture(game_after(START).tiles, shift=shift)
    assert shift_of(fresh, now, Point(around.x, around.y)) == Point(0, shift)


def browser_top(words, buttons=1):
    top = np.full((400, 1000, 4), 100, np.uint8)
    top[:90] = 230
    top[Box(275, 85, 450, 140).slices] = 255
    cv2.putText(top, words, (295, 130), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0, 255))
    places = [Box(640 - 80 * each, 170, 66, 36) for each in range(buttons)]
    for place in places:
        top[place.slices] = 200
    return top, places


@pytest.mark.parametrize("buttons", [1, 2])
def test_only_a_dialog_that_asks_nothing_has_a_button_to_click(buttons):
    top, places = browser_top("Game over", buttons)
    assert only_button(top) == (places[0].centre if buttons == 1 else None)


def test_dialogs_are_alike_only_if_they_say_the_same():
    won, again, lost = (dialog_words(browser_top(words)[0]) for words in ("You win", "You win", "You lose"))
    assert won == again != lost


@pytest.mark.parametrize("is_proven", [True, False])
def test_a_white_panel_on_a_dimmed_board_of_white_cells_loses_no_game(monkeypatch, is_proven):
    def on_white(tiles):
        image = picture(tiles)
        for row, col in np.argwhere(tiles < Tile.COVERED):
            cell = image[LATTICE.box_of(col, row, col + 1, row + 1).grown(-2).slices]
            cell[..., :3] = np.where(cell[..., 1:2] > 150, 60, 255)
        return image

    page, game, last = Page(monkeypatch), game_after(START), (7, 1)
    for cell in set(cells_of(~game.layout.mined)) - {last}:
        game.open(cell)
    page.reader.note_clicks(cells_of(game.position.opened), None, [])
    assert page.read(on_white(game.tiles)).position.rows == game.position.rows
    tiles = game.tiles.copy()
    tiles[last] = 2
    page.reader.note_clicks([last], None if is_proven else last, [])
    ended = on_white(tiles)
    ended[..., :3] = ended[..., :3] * 0.6
    ended[LATTICE.box_of(-1, 0.5, 10, 6).slices] = 255
    for wait in 0, 3:
        page.now += wait
        with pytest.raises(ObscuredError):
            page.reader.read(ended[page.reader.area.slices])


def test_covered_cells_that_slip_by_a_pixel_or_two_are_still_covered(monkeypatch):
    page, game, _reading = begun(monkeypatch)
    slipped, rows = picture(game.tiles), LATTICE.box_of(0, 0, 9, 2).slices[0]
    for pixels in 1, 3:
        slipped[rows] = np.roll(picture(game.tiles)[rows], pixels, axis=1)
        reading = page.read(slipped)
        assert (reading.position.rows, reading.doubtful) == (game.position.rows, ())
