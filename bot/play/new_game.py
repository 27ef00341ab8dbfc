"""Getting a board that can be played: the one that is there, or a new one."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from time import perf_counter

import numpy as np

from bot.board.record import Result
from bot.board.rules import Status
from bot.desktop.keys import parse_keystroke
from bot.live.events import Notice, Topic
from bot.live.frames import polls
from bot.live.known_games import is_browser, is_game_program, restart_key_of
from bot.live.pace import NoEffectError, Pace
from bot.live.restart import BROWSER_KEYS, RELOAD, USUAL_KEYS, Way, button_offset, button_point
from bot.live.trusted_reader import Expectation, UnreadableError
from bot.live.window_position import COVERED, DisturbedError
from bot.play.options import PlayOptions
from bot.play.played_window import PlayedWindow
from bot.play.restart_store import keep_shown_button, shown_button
from bot.support.geometry import Point
from bot.support.language import _
from bot.vision.reading import Reading
from bot.vision.skins import Offset

_DEALING_SECONDS, _RELOADING_SECONDS = 2.0, 6.0
_ENDING_SECONDS = 60.0  # the longest that mines take to appear, before a button follows them
_STILL_SECONDS, _NO_NEWS_SECONDS = 2.5, 6.0
_LOOK_PAUSE, _POINTER_PAUSE = 0.2, 0.01
_WILL_NOT_RESTART = _(
    "The game will not restart. Name its button for a new game with --restart-at X,Y, "
    "or its key with --restart-key, and check that the game is not frozen."
)


class _Means(Enum):
    """The ways to restart a game that does not say how, in the order in which they are tried."""

    NEW_BUTTON = auto()  # the one that came up as the game ended
    FACE = auto()
    SHOWN_BUTTON = auto()
    RELOAD = auto()
    KEY = auto()


class NewGames:
    """For one window, keeping to the way that has worked. `button` is where the user says it restarts."""

    def __init__(self, window: PlayedWindow, options: PlayOptions, button: Offset | None) -> None:
        self._window, self._options, self._button = window, options, button
        self._works: _Means | None = None
        self._tried: _Means | None = None
        self._reading: Reading | None = None
        self._seconds = 0.0  # for the last press to show

    def playable_board(self, after: Result | None) -> Reading:
        """A reading of a new game. The first of a run, which comes `after` none, may be under way."""
        window, join = self._window, after is None
        self._has_ended = after in (Result.WON, Result.LOST)  # if not, what came up may be any pop-up
        self._join, self._tries = join, Pace()  # a game can be slow to deal and quick to answer
        self._tried, self._pressed, self._seconds = None, False, 0.0
        if not join:
            window.await_pop_up()
        ways = self._ways()
        while True:
            try:
                if not window.restart(ways, self._is_ready):
                    self._ask_the_user()
                assert self._reading
                if self._pressed:
                    window.note_answer()
                    self._works = self._tried
                return self._reading
            except DisturbedError as trouble:
                if not window.close_dialogs():
                    window.recover(trouble)
                ways = self._ways()

    def _is_ready(self, acted: bool) -> bool:
        window, mines = self._window, self._options.mines
        if window.is_unfamiliar and (self._pressed or not self._join):
            self._reading = window.fresh_board(self._seconds, mines)
            return self._reading is not None
        try:
            self._reading = window.read(Expectation(_is_new, self._tries.patience if acted else 0, mines))
        except UnreadableError:
            if self._join:
                raise
            self._reading = None  # some games paint their ending over the cells
        wanted = (Status.READY, Status.PLAYING) if self._join else (Status.READY,)
        return self._reading is not None and self._reading.status in wanted

    def _ways(self) -> Iterator[Way]:
        window, options = self._window, self._options
        is_told = self._button or options.restart_key or self._stored_button or not window.is_unfamiliar
        for way in self._told_ways() if is_told else self._likely_ways():
            if window.dialogs.front():
                raise DisturbedError(COVERED)
            self._pressed, self._seconds = True, _RELOADING_SECONDS if way == RELOAD else _DEALING_SECONDS
            yield way

    @property
    def _stored_button(self) -> Offset | None:
        reader = self._window.board.reader
        return reader.skin.restart_buttons.get(reader.lattice.size)

    def _told_ways(self) -> Iterator[Way]:
        """The user's way or the skin's, again and again, since any one press can get lost."""
        window = self._window
        while True:
            pressed_at, window.button_hold = perf_counter(), self._tries.hold
            yield self._told_way()
            try:
                self._tries.note(sent=1, lost=1, seconds=perf_counter() - pressed_at)
            except NoEffectError as error:
                if self._button or self._options.restart_key or not window.has_answered:
                    raise NoEffectError(_WILL_NOT_RESTART) from error
                return

    def _told_way(self) -> Way:
        window, key = self._window, self._options.restart_key
        board, skin = window.board, window.board.reader.skin
        if key and window.takes_keys and not self._button:
            return key
        if button := self._button or self._stored_button or shown_button(board):
            return button_point(button, board.grid, board.reader.width)
        if board.face and (self._reading or window.reader.face_in_view()):
            return board.face
        if is_browser(board.window):
            is_taught = skin.learned and skin.restart_key
            return window.new_button() or (parse_keystroke(str(skin.restart_key)) if is_taught else RELOAD)
        return parse_keystroke(skin.restart_key or USUAL_KEYS[0])

    def _likely_ways(self) -> Iterator[Way]:
        window = self._window
        if self._works in (None, _Means.NEW_BUTTON) and self._has_ended:
            self._await_the_ending()
            if window.shows_fresh_board():
                return
        for means in [self._works] * 2 * bool(self._works) + list(_Means):
            self._tried = means
            yield from self._ways_by(means)

    def _ways_by(self, means: _Means | None) -> Iterator[Way]:
        window, board = self._window, self._window.board
        if means is _Means.NEW_BUTTON and self._has_ended and (button := window.new_button()):
            yield button
        elif means is _Means.FACE and board.face and window.reader.face_is_new() and not window.has_pop_up():
            yield board.face  # a yellow thing that stays as it was is a clock
        elif means is _Means.SHOWN_BUTTON and (offset := shown_button(board)):
            yield button_point(offset, board.grid, board.reader.width)
        elif means in (_Means.RELOAD, _Means.KEY) and is_browser(board.window):
            if window.has_same_title():
                yield RELOAD if means is _Means.RELOAD else parse_keystroke(USUAL_KEYS[0])
        elif means is _Means.KEY:
            own = restart_key_of(board.window) or board.reader.skin.restart_key
            usual = (
                []
                if is_game_program(board.window)
                else [key for key in USUAL_KEYS if key not in BROWSER_KEYS]
            )
            yield from map(parse_keystroke, [own] if own else usual or USUAL_KEYS[:1])

    def _await_the_ending(self) -> None:
        """Until a button has come up, or else the board is still, or no further cell of it stirs."""
        window, reader = self._window, self._window.board.reader
        last, changed_at, news_at = window.frames.grab(window.board.grid), 0.0, 0.0
        stirred = np.zeros((reader.height, reader.width), np.bool_)
        for waited in polls(lambda _rest: window.stop.pause(_LOOK_PAUSE), _ENDING_SECONDS):
            if window.dialogs.front():
                raise DisturbedError(COVERED)
            ys, xs = np.nonzero((last != (last := window.frames.grab(window.board.grid))).any(axis=2))
            cells = ys * reader.height // last.shape[0], xs * reader.width // last.shape[1]
            changed_at, news_at = (
                waited if len(ys) else changed_at,
                news_at if stirred[cells].all() else waited,
            )
            stirred[cells] = True
            is_over = waited - changed_at > _STILL_SECONDS and self._works is None
            if is_over or waited - max(news_at, changed_at * bool(self._works)) > _NO_NEWS_SECONDS:
                return
            if window.new_button() or window.shows_fresh_board():
                return

    def _ask_the_user(self) -> None:
        """She restarts it once, and where she clicks is remembered."""
        window, mines = self._window, self._options.mines
        board, clicks, was_down = window.board, list[Point](), False
        window.stop.free_mouse()
        if not window.shows_fresh_board():
            window.report(Notice(Topic.RESTART_ASKED))
        looked_at = 0.0
        for waited in polls(lambda _rest: window.stop.pause(_POINTER_PAUSE), self._options.wait):
            pointer = window.stop.check()
            if (
                pointer.pressed
                and not was_down
                and window.desktop.window_at(pointer.point) == board.window.handle
            ):
                clicks.append(pointer.point)
            was_down = pointer.pressed
            if waited - looked_at > _LOOK_PAUSE and not was_down:
                looked_at = waited
                with suppress(DisturbedError):
                    if window.shows_fresh_board() and (
                        reading := window.fresh_board(_DEALING_SECONDS, mines)
                    ):
                        self._reading, self._tried = reading, _Means.SHOWN_BUTTON
                        if len(clicks) == 1:  # of several, the last may be in a menu that is now closed
                            offset = button_offset(
                                clicks[0], board.location.box, board.grid, board.reader.width
                            )
                            keep_shown_button(board, offset)
                        return
        raise NoEffectError(_WILL_NOT_RESTART)


def _is_new(reading: Reading) -> bool:
    """A counter that still says 0 belongs to the game before."""
    return reading.status is Status.READY and reading.counter != 0
