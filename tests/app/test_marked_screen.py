"""The overlay's marks never reach the watcher's grabs. The screen here is in memory, and slow to obey."""

import numpy as np
import pytest

from bot.app.overlay import marked_screen
from bot.app.overlay.marked_screen import MarkedScreen
from bot.app.overlay.marks import OverlayMark, sprite
from bot.board.position import Tile
from bot.desktop.base import DesktopError
from bot.support.geometry import Box
from bot.vision.skins import all_skins

AREA, LEFT, RIGHT = Box(0, 0, 40, 20), Box(1, 1, 14, 14), Box(21, 1, 14, 14)


class SlowScreen:
    """A drawing shows `lag` grabs after it was asked for, and a lifted mark leaves a hole for as long."""

    def __init__(self, lag, hole):
        self.game = np.random.default_rng(0).integers(256, size=(20, 40, 4), dtype=np.uint8)
        self.marks, self._asked = {}, {}
        self._lag, self._hole, self._history = lag, hole, [{}] * (2 * lag + 1)

    def draw(self, drawing):
        self._asked = drawing.marks

    def grab(self, box):
        self._history.append(self._asked)
        self.marks, pixels = self._history[-1 - self._lag], self.game.copy()
        for square, mark in self._history[-1 - 2 * self._lag].items() if self._hole is not None else ():
            pixels[square.slices][sprite(mark, square.width).covered] = self._hole
        for square, mark in self.marks.items():
            parts = sprite(mark, square.width)
            pixels[square.slices][parts.stroke], pixels[square.slices][parts.outline] = 200, 30
        return pixels[box.slices].copy()

    def change(self, square):
        self.game[square.slices] += 77


def grab_often(screen, marked, times=12):
    for _ in range(times):
        assert np.array_equal(marked.grab(AREA), screen.game)


@pytest.mark.parametrize("hole", [None, 0])
@pytest.mark.parametrize("lag", [0, 3])
@pytest.mark.parametrize("mark", OverlayMark)
def test_a_cell_that_changes_under_its_mark_is_seen_whole_and_the_other_mark_stays(mark, lag, hole):
    screen = SlowScreen(lag, hole)
    marked = MarkedScreen(screen, screen.draw)
    marked.grab(AREA)
    marked.show({LEFT: mark, RIGHT: mark})
    grab_often(screen, marked)
    assert screen.marks == {LEFT: mark, RIGHT: mark}
    screen.change(LEFT)
    grab_often(screen, marked, 1)
    assert screen.marks == {RIGHT: mark}


def test_no_order_of_hints_and_changes_lets_a_mark_through(monkeypatch):
    monkeypatch.setattr(marked_screen, "CALM_SECONDS", 0)
    monkeypatch.setattr(marked_screen, "_RETRY_SECONDS", 0)
    screen, rng, seen = SlowScreen(2, None), np.random.default_rng(1), set()
    marked = MarkedScreen(screen, screen.draw)
    for _ in range(1500):
        if rng.random() < 0.2:
            marked.show({square: rng.choice(OverlayMark) for square in (LEFT, RIGHT) if rng.random() < 0.7})
        if rng.random() < 0.1:
            screen.change((LEFT, RIGHT)[rng.integers(2)])
        grab_often(screen, marked, 1)
        seen |= set(screen.marks.values())
    assert seen == set(OverlayMark)


def test_a_grab_of_part_of_a_marked_cell_is_clean():
    screen = SlowScreen(0, None)
    marked = MarkedScreen(screen, screen.draw)
    marked.grab(AREA)
    marked.show({LEFT: OverlayMark.MINE})
    part = Box(6, 6, 20, 5)
    assert np.array_equal(marked.grab(part), screen.game[part.slices])


def test_a_mark_that_will_not_go_is_an_error_and_never_a_reading(monkeypatch):
    monkeypatch.setattr(marked_screen, "_LIFT_SECONDS", 0.05)
    screen = SlowScreen(0, None)
    marked = MarkedScreen(screen, lambda drawing: drawing.marks and screen.draw(drawing))
    marked.grab(AREA)
    marked.show({LEFT: OverlayMark.SAFE})
    screen.change(LEFT)
    with pytest.raises(DesktopError, match="overlay"):
        marked.grab(AREA)


@pytest.mark.parametrize("mark", OverlayMark)
def test_no_mark_hides_the_change_of_a_covered_cell_in_any_skin(mark):
    for skin in all_skins():
        inner = skin.pictures[:, 1:-1, 1:-1]
        beside = inner[:, ~sprite(mark, inner.shape[1]).covered]
        covered = beside[skin.tiles == Tile.COVERED]
        for tile, pixels in zip(skin.tiles, beside, strict=True):
            assert tile == Tile.COVERED or (covered != pixels).any(axis=(1, 2)).all(), (skin.name, tile)
