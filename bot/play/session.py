"""A run of games at one window."""

import time
from contextlib import suppress
from pathlib import Path

from bot.board.position import Position
from bot.board.record import Result
from bot.board.rules import Strength
from bot.errors import SweepbotError
from bot.images import save_image
from bot.journal.log import GameLog
from bot.live.devices import Devices
from bot.live.events import Notice, PlayEnded, Reporter, Topic
from bot.live.known_games import is_arbiter
from bot.live.session import Session
from bot.live.stop import StopGuard, Stopped
from bot.live.trusted_reader import BoardChangedError
from bot.live.waiting import polls
from bot.paths import data_folder
from bot.play.board_session import BoardSession
from bot.play.game import LiveGame
from bot.play.new_game import playable_board
from bot.play.options import Options
from bot.review import judging
from bot.solver import moves
from bot.solver.explain.contradictions import ImpossiblePositionError

_MOST_ABORTS_IN_A_ROW = 3
_LATE_DIALOG_SECONDS = 0.3


def compile_player(strength: Strength) -> None:
    """Compile, or load, all that a run needs, so that no game's clock runs meanwhile."""
    moves.warm_up(strength)
    judging.warm_up()


class PlaySession(Session):
    def __init__(self, options: Options, report: Reporter, log_file: Path | None = None) -> None:
        super().__init__(report)
        self._options, self._log_file = options, log_file
        self.last_board: Position | None = None

    def run(self, devices: Devices) -> None:
        """Each game is logged and reported before the next begins, even the one in which the run ends."""
        stop = StopGuard(devices.desktop, self._stop_asked)
        with GameLog(self._log_file) as log:
            compile_player(self._options.strength)
            began = time.perf_counter()
            try:
                with stop.armed():
                    self._report(Notice(Topic.HOW_TO_STOP))
                    self._play_games(BoardSession(devices, stop, self._options, self._report), log)
            except Stopped as stopped:
                self._report(Notice(Topic.STOPPED, stopped))
                raise
            finally:
                self._report(PlayEnded(self.results, self._guesses, time.perf_counter() - began))

    def _play_games(self, session: BoardSession, log: GameLog) -> None:
        if is_arbiter(session.board.window):
            self._report(Notice(Topic.ARBITER))
        aborts_in_a_row, result = 0, None
        for number in range(self._options.games):
            first = playable_board(session, self._options, join=number == 0)
            result = self._play_one(session, LiveGame(session, self._options, first, self.last_board), log)
            aborts_in_a_row = aborts_in_a_row + 1 if result is Result.ABORTED else 0
            if aborts_in_a_row == _MOST_ABORTS_IN_A_ROW:
                raise SweepbotError(
                    f"{aborts_in_a_row} games in a row were aborted. Look at the saved frames."
                )
        if result is Result.WON and session.board.face:
            _tidy_up(session)

    def _play_one(self, session: BoardSession, game: LiveGame, log: GameLog) -> Result:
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
            self.last_board = record.final
            self._log_game(record, log)
            if game.lost_without_guessing:
                self._report(Notice(Topic.LOST_ON_SAFE_CELL))
            if game.lost_without_guessing or record.result is Result.ABORTED:
                self._report(_save_frame(session))
        return record.result


def _save_frame(session: BoardSession) -> Notice:
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() // 1_000_000 % 1000:03}.png"
    path = data_folder() / "frames" / name
    try:
        save_image(path, session.picture())
    except SweepbotError as error:
        return Notice(Topic.FRAME_NOT_SAVED, error)
    return Notice(Topic.FRAME_SAVED, path)


def _tidy_up(session: BoardSession) -> None:
    """Leave the last game in view. In a game with no face, closing its dialog would deal a new one."""
    session.stop.free_mouse()
    with suppress(Stopped):
        while any(session.dialogs.front() for _ in polls(session.stop.pause, _LATE_DIALOG_SECONDS)):
            session.dialogs.dismiss(ask_for_help=False)
            if session.dialogs.front():
                return
