"""A run of games at one window."""

import time
from collections.abc import Callable
from contextlib import suppress

from bot.board.record import GameRecord, Result
from bot.board.total import TotalSource
from bot.errors import SweepbotError
from bot.images import save_image
from bot.live.frames import BoardChangedError
from bot.live.known_games import ARBITER_WARNING, is_arbiter
from bot.live.restart import playable_board
from bot.live.stop import Stopped
from bot.live.waiting import polls
from bot.paths import data_folder
from bot.play.board_session import BoardSession
from bot.play.game import LiveGame
from bot.play.options import Options
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.vision.reading import Reading

_MOST_ABORTS_IN_A_ROW = 3
_LATE_DIALOG_SECONDS = 0.3
_TOTAL_NOTICES = {
    TotalSource.ASSUMED: "No mine counter can be read, so assuming {} mines. --mines overrides it.",
    TotalSource.UNKNOWN: "No mine counter can be read, so playing without the total. --mines gives it.",
}


def play_games(seat: BoardSession, options: Options, finished: Callable[[GameRecord], None]) -> None:
    """Hand each game to `finished` before the next begins, even the one in which the run ends."""
    if is_arbiter(seat.target.place.window):
        seat.tell(ARBITER_WARNING)
    aborts_in_a_row, record = 0, None
    for number in range(options.games):
        first = playable_board(seat, options, join=number == 0)
        if number == 0:
            _tell_total(seat, first)
        record = _play_one(seat, LiveGame(seat, options, first, previous=record), finished)
        aborts_in_a_row = aborts_in_a_row + 1 if record.result is Result.ABORTED else 0
        if aborts_in_a_row == _MOST_ABORTS_IN_A_ROW:
            raise SweepbotError(f"{aborts_in_a_row} games in a row were aborted. Look at the saved frames.")
    if record and record.result is Result.WON and seat.target.face:
        _tidy_up(seat)


def _play_one(seat: BoardSession, game: LiveGame, finished: Callable[[GameRecord], None]) -> GameRecord:
    record = game.record
    try:
        game.play()
    except (BoardChangedError, ImpossiblePositionError) as error:
        record.reason = str(error)  # the next game may go well
    except (SweepbotError, Stopped) as error:
        record.reason = str(error)
        raise
    finally:
        if record.result is not Result.ABORTED:
            record.reason = None
        finished(record)
        if record.result is Result.ABORTED:
            _save_frame(seat, "The aborted game's frame")
        elif game.lost_without_guessing:
            seat.tell("That game was lost on a cell taken as safe: the board or its mine total was misread.")
            _save_frame(seat, "Its frame")
    return record


def _tell_total(seat: BoardSession, first: Reading) -> None:
    if notice := _TOTAL_NOTICES.get(first.total_source):
        seat.tell(notice.format(first.position.mines))


def _save_frame(seat: BoardSession, what: str) -> None:
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() // 1_000_000 % 1000:03}.png"
    path = data_folder() / "frames" / name
    try:
        save_image(path, seat.picture())
        seat.tell(f"{what} is saved as {path}")
    except SweepbotError as error:
        seat.tell(f"{what} could not be saved. {error}")


def _tidy_up(seat: BoardSession) -> None:
    """Leave the last game in view. In a game with no face, closing its dialog would deal a new one."""
    seat.stop.free_mouse()
    with suppress(Stopped):
        while any(seat.dialogs.front() for _ in polls(seat.stop.pause, _LATE_DIALOG_SECONDS)):
            seat.dialogs.dismiss(ask_for_help=False)
            if seat.dialogs.front():
                return
