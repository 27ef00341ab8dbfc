"""Never a stale or half-drawn frame: reading one board until what it shows can be trusted."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bot.board.position import Position, Tile, cells_of
from bot.board.rules import Cell, Status
from bot.desktop.base import Desktop
from bot.desktop.capture import Screen
from bot.live.changed_cells import MARK_SECONDS, NUMBER_SECONDS, SURPRISE_SECONDS
from bot.live.found_board import FoundBoard
from bot.live.frame_checks import (
    Flaw,
    drawn_part,
    flaw_in,
    has_undone_clicks,
    shows_a_mine,
    without_pressed_tiles,
)
from bot.live.frames import FrameSource, Pause, PolledFrame, rest_after
from bot.live.learning_reader import MOST_UNREAD
from bot.live.pop_ups import has_blank_patch, same_shape, undimmed
from bot.live.second_opinion import DOUBT_SECONDS, SecondOpinion
from bot.live.window_position import DisturbedError
from bot.support.errors import SweepbotError
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.support.language import _
from bot.vision.reading import Reading

_DUE_SECONDS = 0.004
_SLOW_SECONDS = 0.03  # a wait this long is worth asking the desktop about
_SUSPECT_SECONDS = 0.15  # a flaw that stands this long is worth a search for its cause
_STILL_SECONDS = 1.0  # a flaw that stands this long is no passing frame
_RESTLESS_SECONDS = 8.0  # no animation goes on for longer
_MOST_FAMILIAR = 5000


class UnreadableError(DisturbedError):
    """The window is in view, but its board cannot be read."""


class BoardChangedError(SweepbotError):
    """The board no longer shows the game that was being played."""


@dataclass(frozen=True)
class Expectation:
    """What a read waits for, and what it may take as given."""

    met: Callable[[Reading], bool] = lambda _reading: True
    patience: float = 0.0  # how long a still board may fail to meet it
    mines: int | None = None
    known: Position | None = None
    clicked: Collection[Cell] = ()
    guess: Cell | None = None
    gambles: Collection[Cell] = ()  # the clicks that may have hit a mine
    unread: frozenset[Cell] | None = None  # the cells that are played round; None: none may be
    due_in: float = 0.0  # seconds until it is likely to be met


class TrustedReader:
    def __init__(self, screen: Screen, desktop: Desktop, board: FoundBoard, pause: Pause) -> None:
        self.board, self._desktop = board, desktop
        self._frames = FrameSource(screen, board.area, pause)
        self._trusted_pixels = self._frames.grab()
        self._familiar: dict[bytes, int] = {}  # the tile in each picture of a cell that has stood still
        self._faces: set[bytes] = set()  # as seen while a game went on
        self._opinion = SecondOpinion(board.lattice_in_area)
        self._insides = {
            (row, col): self._around(board.cells.centre_of((row, col)), board.pitch * 2 // 5)
            for row, col in np.ndindex(board.reader.height, board.reader.width)
        }
        self._face = board.face and self._around(board.face, board.pitch * 3 // 4)
        self.has_stirred = False  # whether a clicked cell has ever shown any change

    def settle(
        self,
        expected: Expectation,
        clear_view: Callable[[], None] = lambda: None,
        find_cause: Callable[[], None] = lambda: None,
    ) -> Reading:
        """The first trustworthy reading that meets the expectation, or the one at which patience ends.

        `clear_view` moves the pointer off the cells, which light up under it in some games.
        `find_cause` is called once if a flaw lasts, and may raise.
        """
        view_cleared = cause_sought = model_asked = False
        board = self.board

        def read(pixels: Pixels) -> Reading | None:
            board.note_pointer(self._desktop)
            reading = self._opinion.on(board.read(pixels, expected.mines), pixels, expected.gambles)
            return _played_round(reading, expected.known, expected.unread or ())

        def may_read_better(reading: Reading | None) -> bool:
            return model_asked or board.may_read_better(reading)

        frames = self._frames.poll(read, _alike, partial(_rest, expected.due_in), may_read_better)
        for pixels, reading, waited, still in frames:
            if not still:
                model_asked = False
                if board.learner and reading and reading.status is Status.LOST and shows_a_mine(reading):
                    return self._trust(reading, pixels)  # it has waited already, and confetti may go on
                if reading and (part := self._trusted_at_once(reading, pixels, expected)):
                    return self._trust(part, pixels)
                flaw = flaw_in(reading, expected.known, expected.guess)
            elif reading and not flaw and (expected.met(reading) or still > expected.patience):
                self._remember_tiles(reading, pixels, expected.known)
                return self._trust(reading, pixels)
            if waited > _SLOW_SECONDS:
                self._check_in_view()
                if flaw and not view_cleared:
                    clear_view()
                    view_cleared = True
                if flaw and still > _SUSPECT_SECONDS and not cause_sought:
                    find_cause()
                    cause_sought = True
                if reading and flaw is Flaw.UNREADABLE and still > DOUBT_SECONDS and not model_asked:
                    self._opinion.ask(pixels)
                    model_asked = True
                    continue
            is_ripening = board.learner and flaw is Flaw.UNREADABLE
            if (
                flaw and still > _STILL_SECONDS + (SURPRISE_SECONDS if is_ripening else 0)
            ) or waited > _RESTLESS_SECONDS:
                break
        self._check_in_view()
        if board.learner:
            find_cause()
            if reading and flaw is Flaw.CHANGED and has_undone_clicks(reading.position, expected.known):
                return self._trust(reading, pixels)
            expected = replace(expected, clicked=())  # it has waited out any tile that was held down
        return self._trust(_make_the_best_of(reading, expected), pixels)

    def has_pop_up(self) -> bool:
        """Whether the game's own window has drawn something plain over the cells."""
        board = self.board
        cells = board.grid.moved(-board.area.x, -board.area.y).slices
        now = undimmed(self._frames.grab(), self._trusted_pixels)
        return has_blank_patch(now[cells], board.pitch)

    def face_in_view(self) -> bool:
        return bool(
            self._face and same_shape(self._frames.grab()[self._face], self._trusted_pixels[self._face])
        )

    def face_is_new(self) -> bool:
        """Whether it shows a mood that no game under way has shown, as it does once the game is over."""
        return bool(self._face and self._frames.grab()[self._face].tobytes() not in self._faces)

    def read_around(self, covers: Collection[Box], mines: int | None) -> Reading | None:
        """What shows beside these windows. The cells under them, or in their shadow, are doubtful."""
        board, pixels = self.board, undimmed(self._frames.grab(), self._trusted_pixels)
        shadows = [cover.grown(board.pitch) for cover in covers]
        for shadow in shadows:
            patch = shadow.moved(-board.area.x, -board.area.y).slices
            pixels[patch] = self._trusted_pixels[patch]
        if board.may_read_better(reading := board.read(pixels, mines)):
            for seconds in NUMBER_SECONDS, MARK_SECONDS:
                self._frames.pause(seconds)
                reading = board.read(pixels, mines)
        if reading is None:
            return None
        reach = [shadow.grown(board.pitch // 2) for shadow in shadows]
        cells = np.ndindex(reading.position.height, reading.position.width)
        hidden = {
            (r, c) for r, c in cells if any(box.contains(board.cells.centre_of((r, c))) for box in reach)
        }
        return replace(reading, position=reading.position.with_doubts(hidden.union(reading.doubtful)))

    def _trusted_at_once(self, reading: Reading, pixels: Pixels, expected: Expectation) -> Reading | None:
        """A second grab costs a refresh of the screen, and no half-drawn tile has a finished one's pixels."""
        known, tiles = expected.known, reading.position.tiles
        if known is None or all(tiles.item(cell) == known.tiles.item(cell) for cell in expected.clicked):
            return None
        self.has_stirred |= len(reading.doubtful) <= 1  # a pressed tile is in doubt, and a menu hides more
        part = drawn_part(reading, known, expected.clicked, expected.guess)
        if part is None or not expected.met(part):
            return None
        tiles = part.position.tiles
        for cell in cells_of(tiles != known.tiles):
            if self._familiar.get(pixels[self._insides[cell]].tobytes()) != tiles.item(cell):
                return None
        return part

    def _remember_tiles(self, reading: Reading, pixels: Pixels, known: Position | None) -> None:
        if known is not None and reading.status is Status.PLAYING:
            if len(self._familiar) > _MOST_FAMILIAR:
                self._familiar.clear()
            tiles = reading.position.tiles
            for cell in cells_of(tiles != known.tiles):
                self._familiar[pixels[self._insides[cell]].tobytes()] = tiles.item(cell)

    def _around(self, point: Point, reach: int) -> tuple[slice, slice]:
        area = self.board.area
        return Box(point.x - area.x, point.y - area.y, 0, 0).grown(reach).slices

    def _check_in_view(self) -> None:
        self.board.location.check_in_view(self._desktop, self.board.grid)

    def _trust(self, reading: Reading, pixels: Pixels) -> Reading:
        if reading.status is not Status.PLAYING:  # otherwise clicks follow, and each is checked
            self._check_in_view()
        goes_on = reading.status is Status.PLAYING or (self.board.learner and reading.status is Status.READY)
        if goes_on and self._face and len(self._faces) < _MOST_FAMILIAR:
            self._faces.add(pixels[self._face].tobytes())
        self._trusted_pixels = pixels
        return reading


def _make_the_best_of(reading: Reading | None, expected: Expectation) -> Reading:
    """A flaw has lasted, though the window is unmoved and in view."""
    if reading and reading.status is Status.LOST and shows_a_mine(reading):
        return reading
    if reading is None:
        raise UnreadableError(_("The board cannot be read where it was. Close anything that covers it."))
    reading = without_pressed_tiles(reading, expected.known, expected.clicked)
    flaw = flaw_in(reading, expected.known)
    if flaw is Flaw.UNREADABLE and _can_be_played_round(reading, expected):
        return replace(reading, position=reading.position.with_doubts_covered(), status=Status.PLAYING)
    if flaw is Flaw.UNREADABLE:
        raise UnreadableError(
            _("Cell {cell} cannot be read. If nothing hides it, the game's skin needs learning.").format(
                cell=reading.doubtful[0]
            )
        )
    if flaw is Flaw.CHANGED:
        restarted = reading.status is Status.READY
        raise BoardChangedError(
            _("The game was restarted by someone else.") if restarted else _("An opened cell has changed.")
        )
    return reading


def _can_be_played_round(reading: Reading, expected: Expectation) -> bool:
    known, doubtful = expected.known, reading.position.doubtful
    if known is None or expected.unread is None or len(doubtful | expected.unread) > MOST_UNREAD:
        return False
    rest = _played_round(reading, known, doubtful)
    return flaw_in(rest, known) in (None, Flaw.UNFINISHED) and not reading.position.shown_mines.any()


def _played_round(
    reading: Reading | None, known: Position | None, unread: Collection[Cell]
) -> Reading | None:
    """With those of `unread` that are still in doubt as covered cells."""
    if reading is None or known is None or not unread or reading.status is Status.LOST:
        return reading
    position, tiles = reading.position, reading.position.tiles.copy()
    still_unread = [cell for cell in unread if cell in position.doubtful and not known.opened[cell]]
    for cell in still_unread:
        tiles[cell] = Tile.COVERED
    position = Position(tiles, position.total, position.doubtful.difference(still_unread))
    return replace(reading, position=position, status=Status.PLAYING) if still_unread else reading


def _alike(one: Reading | None, other: Reading | None) -> bool:
    if one is other or one is None or other is None:
        return one is other
    return (one.position, one.status) == (other.position, other.status)


def _rest(due_in: float, frame: PolledFrame[Reading | None]) -> float:
    """Around the time that a click is due there is none, since waking up takes longer than a grab."""
    if not frame.still and (frame.waited or due_in <= 0):
        return 0.0  # a new reading counts once it is seen twice, so that is tried at once
    late = frame.waited - max(due_in, 0)
    if abs(late) < _DUE_SECONDS:
        return 0.0
    # Sleeping right up to that time would hide that it can be sooner, and it would creep later and later.
    return rest_after(late) if late > 0 else min(-late / 4, _SLOW_SECONDS)
