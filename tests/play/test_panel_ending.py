"""A panel that comes up at once, on a dimmed and blurred page."""

import cv2
import pytest

from bot.board.position import Tile
from bot.board.record import Result
from bot.play.panel_ending import Glimpse, PanelEndings
from tests.live.pages import LATTICE, START, Page, game_after, picture

MINE, KNOWN = (2, 2), game_after(START).position


@pytest.fixture
def glimpse_of(monkeypatch):
    page = Page(monkeypatch)
    page.reader.note_clicks([START], START, [])
    page.read(picture(KNOWN.tiles))

    def under_a_panel(tiles):
        image = cv2.blur(picture(tiles), (9, 9)) // 3
        image[LATTICE.box_of(1.6, 1.7, 6.3, 3.8).slices] = 255
        return Glimpse.of(*page.reader.colours_then_and_now(image[page.reader.area.slices]))

    return under_a_panel


def test_mines_around_it_are_a_loss(glimpse_of):
    lost = game_after(START, MINE)
    verdict = PanelEndings().verdict(KNOWN, MINE, False, glimpse_of(lost.tiles))
    assert (verdict.result, verdict.final.tiles[MINE]) == (Result.LOST, Tile.EXPLODED)
    assert not (verdict.final.shown_mines & ~lost.layout.mined).any()


@pytest.mark.parametrize("may_win", [False, True])
def test_any_other_pop_up_tells_nothing(glimpse_of, may_win):
    assert PanelEndings().verdict(KNOWN, MINE, may_win, glimpse_of(KNOWN.tiles)) is None


def test_mines_are_no_loss_while_a_win_may_show_them_too(glimpse_of):
    endings, shown = PanelEndings(), glimpse_of(game_after(START, MINE).tiles)
    assert endings.verdict(KNOWN, MINE, True, shown) is None
    endings.note(Result.WON, KNOWN, glimpse_of(KNOWN.tiles))
    assert endings.verdict(KNOWN, MINE, True, shown).result is Result.LOST


def test_mines_beside_a_panel_that_hides_most_of_the_board_are_a_loss(monkeypatch):
    page = Page(monkeypatch)
    image = picture(game_after(MINE).tiles) // 2
    image[LATTICE.box_of(-1, 0.9, 10, 6.1).slices] = 255
    glimpse = Glimpse.of(*page.reader.colours_then_and_now(image[page.reader.area.slices]))
    assert PanelEndings().verdict(game_after().position, MINE, False, glimpse).result is Result.LOST
