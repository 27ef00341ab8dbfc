"""Games that no skin knows, with the ways of web pages: the results are true, and nothing strays."""

import cv2
import numpy as np
import pytest

from bot.board.position import Tile
from bot.board.record import Result
from bot.desktop.base import Button
from bot.live import pace
from bot.live.events import Notice, Topic
from bot.live.locator import BoardLostError
from bot.live.look_store import load_looks
from bot.play import game, new_game
from bot.play.played_window import PictureError
from bot.play.verdict import verdict_of
from bot.practice.memory import MemoryMachine
from bot.support.geometry import Box
from tests.live.machines import OwnMines, Run

SMALL = {"width": 8, "height": 7, "mines": 7}


@pytest.fixture(autouse=True)
def _no_game_is_slow(monkeypatch):
    for name in "_DEALING_SECONDS", "_STILL_SECONDS":
        monkeypatch.setattr(new_game, name, 0.3)
    for name in "_FLAG_SHOWS_SECONDS", "_MINES_STAY_SECONDS":
        monkeypatch.setattr(game, name, 0.1)
    monkeypatch.setattr(pace, "_MOST_PATIENCE", 0.5)


@pytest.mark.parametrize(
    "ways",
    [
        {"look": 1, "animation": True, "counts_up": True, "seed": 1},
        {"look": 2, "end_panel": True, "mines": 14},
        {"look": 3, "shifts": True},
    ],
    ids=str,
)
def test_a_page_is_played_with_no_option(tmp_path, ways):
    run = Run(tmp_path, **SMALL | ways).play(games=2, wait=2)
    run.assert_true_and_clean()
    assert len(run.results) == 2


def test_the_look_and_the_button_that_the_user_showed_are_kept(tmp_path, home):
    class WithAUser(MemoryMachine):
        """She presses the button when asked, and lets go a few looks later."""

        looks = None

        def pointer(self):
            if self.looks is None and Notice(Topic.RESTART_ASKED) in run.events:
                self.looks = 0
                self.press(self.controls.painter.button.moved(self.box.x, self.box.y).centre, Button.PRIMARY)
            elif self.looks is not None:
                self.looks += 1
                if self.looks == 5:
                    self.release(super().pointer().point, Button.PRIMARY)
            return super().pointer()

        def strike(self, keystroke):
            pass

    run = Run(tmp_path, WithAUser, **SMALL, look=4, restart_button=True)
    run.play(games=2).assert_true_and_clean()
    (tmp_path / "again").mkdir()
    again = Run(tmp_path / "again", **SMALL, look=4, restart_button=True).play(games=2)
    again.assert_true_and_clean()
    assert Notice(Topic.RESTART_ASKED) not in again.events
    [kept] = home.glob("looks/*")
    assert {0, 1} <= {look.tile for look in load_looks(kept).meaning(0, 1)}
    assert not (home / "skins").exists()


def test_a_classic_game_with_mines_of_its_own_is_seen_to_be_lost(tmp_path):
    run = Run(tmp_path, OwnMines, width=9, height=9, mines=4)
    # Only a coin toss is left, between the two cells at the top left.
    run.deal(["*.*......", "..*......", *["........."] * 6, "........*"], opened=[(4, 4), (1, 0), (1, 1)])
    run.play(wait=1)
    assert (run.results, run.records[0].final.shown_mines.sum()) == ([Result.LOST], 4)


def test_a_cell_that_cannot_be_read_is_played_round(tmp_path):
    class Smudged(MemoryMachine):
        def grab(self, box):
            pixels, painter = super().grab(box), self.controls.painter
            if self.controls.game.tiles[0, 2] < 9:
                cell = painter.cell_box((0, 2)).moved(self.box.x - box.x, self.box.y - box.y).grown(-2)
                pixels[cell.slices][:, :, :3] = np.random.default_rng(0).integers(255, size=(12, 12, 3))
            return pixels

    run = Run(tmp_path, Smudged, width=9, height=9, mines=3)
    run.deal(["...*.....", *["........."] * 4, "*........", *["........."] * 2, "*........"], opened=[(8, 1)])
    run.play()
    assert (run.results, run.controls.game.status) == ([Result.WON], "won")
    assert run.records[0].final.tiles[0, 2] == 1


def test_what_passes_for_mines_and_goes_again_is_no_loss(tmp_path, monkeypatch):
    class Stalled(MemoryMachine):
        """From the first click until the bot takes the game for lost."""

        is_over = False

        def grab(self, box):
            pixels, painter = super().grab(box), self.controls.painter
            if self.controls.game.status != "ready" and not self.is_over:
                for cell in (0, 0), (0, 3), (3, 1), (6, 7):
                    self.fresh[painter.cell_box(cell).slices] = painter.tile_art[Tile.MINE]
                patch = box.moved(-self.box.x, -self.box.y).slices
                return cv2.cvtColor(self.fresh[patch], cv2.COLOR_BGR2BGRA)
            self.fresh = painter.frame.copy()
            return pixels

    def judge(*seen):
        verdicts.append(verdict_of(*seen))
        run.machine.is_over = True
        return verdicts[-1]

    run, verdicts = Run(tmp_path, Stalled, **SMALL, look=1), []
    monkeypatch.setattr(game, "verdict_of", judge)
    run.play().assert_true_and_clean()
    assert (verdicts[0].result, len(run.records[0].moves) > 1) == (Result.LOST, True)


def test_a_page_that_goes_blank_is_no_win(tmp_path):
    class Blank(MemoryMachine):
        def grab(self, box):
            pixels = super().grab(box)
            return pixels if self.controls.game.status == "ready" else np.full_like(pixels, 255)

    run = Run(tmp_path, Blank, **SMALL, look=1)
    with pytest.raises(BoardLostError):
        run.play(wait=0)
    assert run.results == [Result.ABORTED]


def test_a_board_that_the_window_cuts_off_gets_no_click(tmp_path):
    class Cut(MemoryMachine):
        def __init__(self, setup):
            super().__init__(setup)
            painter = self.controls.painter
            self.box = self.box._replace(height=painter.grid.bottom - painter.pitch // 2)

    run = Run(tmp_path, Cut, **SMALL, look=1)
    with pytest.raises(BoardLostError, match=r"cuts the board off|partly in view"):
        run.play(wait=0)
    assert run.truth.games == []


def grid_picture(kind):
    """Nine by nine squares, or eight by eight for chess."""
    pixels = np.full((440, 440, 3), 255, np.uint8)
    for row, col in np.ndindex((8, 8) if kind == "chess" else (9, 9)):
        x, y = 40 + 40 * col, 40 + 40 * row
        cv2.rectangle(pixels, (x, y), (x + 40, y + 40), (150, 150, 150))
        if kind == "form":  # whose cells a skin takes for covered ones
            cv2.rectangle(pixels, (x, y), (x + 39, y + 39), (187, 187, 187))
        if kind == "chess":
            pixels[y : y + 40, x : x + 40] = (99, 136, 181) if (row + col) % 2 else (181, 217, 240)
            if row in (0, 1, 6, 7):
                cv2.circle(pixels, (x + 20, y + 20), 12, (0, 0, 0) if row < 2 else (255, 255, 255), -1)
        text = {
            "calendar": (9 * row + col) % 31 + 1,
            "sudoku": (row + 2 * col) % 3 == 0 and (3 * row + col) % 9 + 1,
        }
        if number := text.get(kind):
            cv2.putText(pixels, str(number), (x + 8, y + 28), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0), 2)
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA)


@pytest.mark.parametrize(
    ("kind", "title", "clicks"),
    [
        *((kind, "Untitled", 0) for kind in ("sheet", "form", "calendar", "sudoku", "chess")),
        ("sheet", "Mines.ods", 2),
    ],
)
def test_another_grid_gets_no_key(tmp_path, kind, title, clicks):
    picture, heard = grid_picture(kind), []

    class Document(MemoryMachine):
        def __init__(self, setup):
            super().__init__(setup)
            self.box = Box(0, 0, 440, 440)

        def bounds(self):
            return self.box

        def grab(self, box):
            return picture[box.slices].copy()

        def release(self, point, button):
            super().release(point, button)
            heard.append("click")

        def strike(self, keystroke):
            heard.append("key")

    with pytest.raises((BoardLostError, PictureError)):
        Run(tmp_path, Document, title=title).play(wait=0)
    assert heard == ["click"] * clicks
