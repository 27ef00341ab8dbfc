"""Never a stale or half-drawn frame: looking at one board until what it shows can be trusted."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from bot.board.position import Position
from bot.board.rules import Cell, Status
from bot.capture import Screen
from bot.desktop.base import Desktop, DesktopError
from bot.errors import SweepbotError
from bot.geometry import Box
from bot.images import Pixels
from bot.live.frame_checks import Flaw, flaw_in, shows_a_mine, without_pressed_tiles
from bot.live.locator import FoundBoard
from bot.live.waiting import Pause, polls
from bot.live.window_position import DisturbedError
from bot.vision.reading import Reading, VisionError

_SLOW_SECONDS = 0.03  # a wait this long is worth asking the desktop about
_STILL_SECONDS = 1.0  # a flaw that stands this long is no passing frame
_RESTLESS_SECONDS = 8.0  # no animation goes on for longer


class UnreadableError(DisturbedError):
    """The window is in view, but its board cannot be read."""


class BoardChangedError(SweepbotError):
    """The board no longer shows the game that was being played."""


@dataclass(frozen=True)
class Expectation:
    """What a look waits for, and what it may take as given."""

    met: Callable[[Reading], bool] = lambda _: True
    patience: float = 0.0  # how long a still board may fail to meet it
    mines: int | None = None
    known: Position | None = None
    clicked: Collection[Cell] = ()
    guess: Cell | None = None
    last_clicked: Cell | None = None


class Sight:
    def __init__(self, screen: Screen, desktop: Desktop, target: FoundBoard, pause: Pause) -> None:
        self._screen, self._desktop, self._pause = screen, desktop, pause
        self.target = target
        self._pixels = self._trusted_pixels = screen.grab(target.area)
        self._reading: Reading | None = None
        self._read_with: tuple[int | None] | None = None  # the total that `_reading` was made with

    def settle(self, expected: Expectation, clear_view: Callable[[], None] = lambda: None) -> Reading:
        """The first trustworthy reading that meets the expectation, or the one at which patience ends.

        `clear_view` moves the pointer off the cells, which light up under it in some games.
        """
        if expected.last_clicked:
            self._await_change(expected.last_clicked)
        view_cleared = False
        for waited, still, reading in self._frames(expected.mines):
            if still is None:
                flaw = flaw_in(reading, expected.known, expected.guess)
            elif reading and not flaw and (expected.met(reading) or still > expected.patience):
                return self._trust(reading)
            if waited > _SLOW_SECONDS:
                self._check_in_view()
                if flaw and not view_cleared:
                    clear_view()
                    view_cleared = True
            if (flaw and still and still > _STILL_SECONDS) or waited > _RESTLESS_SECONDS:
                break
        self._check_in_view()
        return self._trust(_make_the_best_of(reading, expected))

    def glimpse_around(self, covers: Collection[Box], mines: int | None) -> Reading | None:
        """What shows beside these windows. The cells under them, or in their shadow, are doubtful."""
        target, pixels = self.target, self._grab(self.target.area).copy()
        shadows = [cover.grown(target.pitch) for cover in covers]
        for shadow in shadows:
            patch = shadow.moved(-target.area.x, -target.area.y).slices
            pixels[patch] = self._trusted_pixels[patch]
        if (reading := self._read(pixels, mines)) is None:
            return None
        reach = [shadow.grown(target.pitch // 2) for shadow in shadows]
        cells = np.ndindex(reading.position.height, reading.position.width)
        hidden = {(r, c) for r, c in cells if any(box.contains(target.cell_centre((r, c))) for box in reach)}
        return replace(reading, doubtful=tuple(hidden.union(reading.doubtful)))

    def _await_change(self, cell: Cell) -> None:
        """Most frames just after a burst are half drawn, and watching one cell is cheaper than reading."""
        target = self.target
        box = Box(*target.cell_centre(cell), 0, 0).grown(target.pitch // 2).intersection(target.area)
        before = self._trusted_pixels[box.moved(-target.area.x, -target.area.y).slices]
        for _ in polls(self._pause, _SLOW_SECONDS):
            if not _same_pixels(self._grab(box), before):
                return

    def _frames(self, mines: int | None) -> Iterator[tuple[float, float | None, Reading | None]]:
        """Each frame after the seconds waited, and those for which it has stood: None at first sight."""
        previous, changed_at = None, None
        for waited in polls(self._pause):
            reading = self._glance(mines)
            if changed_at is None or not _alike(reading, previous):
                previous, changed_at = reading, waited
                yield waited, None, reading
                if not _alike(self._glance(mines), reading):
                    continue
            yield waited, waited - changed_at, reading

    def _glance(self, mines: int | None) -> Reading | None:
        """One frame, taken on no trust; None if it cannot be read at all."""
        pixels = self._grab(self.target.area)
        if self._read_with != (mines,) or not _same_pixels(pixels, self._pixels):
            self._pixels, self._read_with = pixels, (mines,)
            self._reading = self._read(pixels, mines)
        return self._reading

    def _grab(self, box: Box) -> Pixels:
        try:
            return self._screen.grab(box)
        except DesktopError as error:  # a monitor was unplugged, or the screen locked
            raise DisturbedError(str(error)) from error

    def _read(self, pixels: Pixels, mines: int | None) -> Reading | None:
        try:
            return self.target.reader.read(pixels, mines)
        except VisionError:
            return None

    def _check_in_view(self) -> None:
        self.target.place.check_in_view(self._desktop, self.target.grid)

    def _trust(self, reading: Reading) -> Reading:
        if reading.status is not Status.PLAYING:  # otherwise clicks follow, and each is checked
            self._check_in_view()
        self._trusted_pixels = self._pixels
        return reading


def _make_the_best_of(reading: Reading | None, expected: Expectation) -> Reading:
    """A flaw has lasted, though the window is in place and in view."""
    if reading and reading.status is Status.LOST and shows_a_mine(reading):
        return reading
    if reading is None:
        raise UnreadableError("The board cannot be read where it was.")
    reading = without_pressed_tiles(reading, expected.known, expected.clicked)
    flaw = flaw_in(reading, expected.known)
    if flaw is Flaw.UNREADABLE:
        raise UnreadableError(
            f"Cell {reading.doubtful[0]} cannot be read. If nothing hides it, try `sweepbot learn NAME`."
        )
    if flaw is Flaw.CHANGED:
        restarted = reading.status is Status.READY
        raise BoardChangedError(
            "The game was restarted by someone else." if restarted else "An opened cell has changed."
        )
    return reading


def _alike(one: Reading | None, other: Reading | None) -> bool:
    if one is other or one is None or other is None:
        return one is other
    return (one.position, one.status, one.doubtful) == (other.position, other.status, other.doubtful)


def _same_pixels(one: Pixels, other: Pixels) -> bool:
    return bool((one.view(np.uint32) == other.view(np.uint32)).all())
