"""A run of games at one window."""

import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from bot.board.position import Position
from bot.board.record import Result
from bot.board.rules import Strength, Style
from bot.desktop.base import Window
from bot.games.review import guesses as review_guesses
from bot.live.devices import Devices
from bot.live.dialogs import Dialogs
from bot.live.events import Notice, PlayEnded, Reporter, Topic
from bot.live.found_board import FoundBoard
from bot.live.frames import polls
from bot.live.guarded_input import GuardedInput
from bot.live.known_games import is_browser, is_game_program
from bot.live.locator import BoardLocator
from bot.live.restart import button_offset
from bot.live.session import Session
from bot.live.skin_store import keep_restart_button
from bot.live.stop import StopGuard, Stopped
from bot.live.trusted_reader import BoardChangedError
from bot.play.game import LiveGame
from bot.play.new_game import NewGames
from bot.play.options import PlayOptions
from bot.play.own_copy import board_of_own_copy
from bot.play.patient_log import PatientLog
from bot.play.plan import thrifty_clicks
from bot.play.played_window import PictureError, PlayedWindow
from bot.records.keeper import RecordKeeper
from bot.solver import moves
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.support.errors import SweepbotError
from bot.support.images import save_image
from bot.support.language import _, ngettext, sentences
from bot.support.paths import data_folder

_MOST_ABORTS_IN_A_ROW = 3
_LATE_DIALOG_SECONDS = 0.3
_LAST_LOOK_SECONDS = 2.0  # at the last game, before its window closes


def compile_player(strength: Strength, style: Style = Style.PLAIN) -> None:
    """Compile, or load, all that a run needs, so that no game's clock runs meanwhile."""
    moves.warm_up(strength)
    review_guesses.warm_up()
    thrifty_clicks(Position.from_rows(["1...1", "1.2.1", "1...1"]), style, strength, chords=True)


class PlaySession(Session):
    def __init__(self, options: PlayOptions, report: Reporter, log_file: Path | None = None) -> None:
        super().__init__(report)
        self._options, self._log_file = options, log_file
        self.last_board: Position | None = None

    def run(self, devices: Devices) -> None:
        """Each game is logged and reported before the next begins, even the one in which the run ends."""
        stop = StopGuard(devices.desktop, self._stop_asked)

        def while_log_is_busy() -> None:
            stop.free_mouse()
            stop.check()

        with closing(PatientLog(self._log_file, self._report, while_log_is_busy)) as log:
            compile_player(self._options.strength, self._options.style)
            began = time.perf_counter()
            try:
                with stop.armed():
                    self._report(Notice(Topic.HOW_TO_STOP))
                    self._play_the_live_board(devices, stop, log)
            except Stopped as stopped:
                self._report(Notice(Topic.STOPPED, stopped))
                raise
            finally:
                self._report(PlayEnded(self.results, self._guesses, time.perf_counter() - began))

    def _play_the_live_board(self, devices: Devices, stop: StopGuard, log: PatientLog) -> None:
        options, report = self._options, self._report

        def close_earlier_dialogs(window: Window) -> None:
            if is_game_program(window) and not stop.user_has_mouse:
                Dialogs(locator, guarded, window).dismiss(options.wait)

        locator = BoardLocator(devices.screen, devices.desktop, report, stop.pause, options.wait)
        guarded = GuardedInput(devices.desktop, devices.actuator, stop)
        boards = locator.find_all(options.region, close_earlier_dialogs)
        for board, following in zip(boards, [*boards[1:], None], strict=True):
            try:
                self._play_apart(locator, board, guarded, log)
                return
            except PictureError as error:
                if following is None or self.results:
                    raise PictureError(sentences(error, _("Open a game, and start again."))) from error
                report(Notice(Topic.PICTURE, error))
                report(following.event())

    def _play_apart(
        self, locator: BoardLocator, board: FoundBoard, guarded: GuardedInput, log: PatientLog
    ) -> None:
        """Apart from the person's records: in a copy of her game, or else in hers, put right later."""
        options, stop = self._options, guarded.stop

        def tell(sentence: str) -> None:
            self._report(Notice(Topic.RECORDS, sentence))

        window = PlayedWindow(locator, board, guarded, options.speed)
        with RecordKeeper(None if options.keep_records or options.demo else board.window) as keeper:
            copy = None if options.restart_at else board_of_own_copy(keeper, locator, board)
            if copy:
                tell(_("Playing in a second copy of the game, so that your records stay yours."))
                self._report(replace(copy.event(), again=True))
                window = PlayedWindow(locator, copy, guarded, options.speed)
            elif keeper.is_active:
                tell(_("The bot's results will be taken out of this game's records when it closes."))
            self._play_games(window, keeper, log)
            if copy or keeper.should_close_game:
                stop.free_mouse()
                with suppress(Stopped):
                    stop.pause(_LAST_LOOK_SECONDS)
            if keeper.should_close_game:
                tell(_("Closing the game, so that your next results are not mixed with the bot's."))
                locator.desktop.ask_to_close(window.board.window.handle)

    def _play_games(self, window: PlayedWindow, keeper: RecordKeeper, log: PatientLog) -> None:
        options, board = self._options, window.board
        at = options.restart_at
        button = at and button_offset(at, board.location.box, board.grid, board.reader.width)
        if options.style is Style.EFFICIENT:
            window.chords.tell_if_impossible()
        aborts_in_a_row, result = 0, None
        new_games = NewGames(window, options, button)
        for number in range(options.games):
            first = new_games.playable_board(after=result)
            window.note_going(is_new=True)
            if button and number == 1 and board.reader.skin.learned:  # the button has just worked
                keep_restart_button(board.reader.skin, board.reader.lattice.size, button)
            result = self._play_one(window, LiveGame(window, options, first, self.last_board), keeper, log)
            if options.until_won and result is Result.WON:
                break
            aborts_in_a_row = aborts_in_a_row + 1 if result is Result.ABORTED else 0
            if aborts_in_a_row == _MOST_ABORTS_IN_A_ROW:
                raise SweepbotError(
                    ngettext(
                        "{count} game in a row was aborted. Look at the saved pictures.",
                        "{count} games in a row were aborted. Look at the saved pictures.",
                        aborts_in_a_row,
                    ).format(count=aborts_in_a_row)
                )
        if window.takes_keys and (
            is_browser(window.board.window) or (result is Result.WON and window.board.face)
        ):
            _tidy_up(window)

    def _play_one(
        self, window: PlayedWindow, game: LiveGame, keeper: RecordKeeper, log: PatientLog
    ) -> Result:
        record, was_a_game = game.record, True
        try:
            with keeper.playing(record):
                game.play()
        except PictureError:
            was_a_game = False
            raise
        except (BoardChangedError, ImpossiblePositionError) as error:
            record.reason = str(error)  # the next game may go well
        except (SweepbotError, Stopped) as error:
            record.reason = str(error)
            raise
        finally:
            if was_a_game:
                self._wind_up(window, game, log)
        return record.result

    def _wind_up(self, window: PlayedWindow, game: LiveGame, log: PatientLog) -> None:
        record = game.record
        if record.result is not Result.ABORTED:
            record.reason = None
        self.last_board = record.final
        if learner := window.board.learner:
            learner.note_end(record)
        self._log_game(record, log)
        if game.lost_without_guessing:
            self._report(Notice(Topic.LOST_ON_SAFE_CELL))
        if game.lost_without_guessing or record.result is Result.ABORTED:
            self._report(_save_frame(window))


def _save_frame(window: PlayedWindow) -> Notice:
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() // 1_000_000 % 1000:03}.png"
    path = data_folder() / "frames" / name
    try:
        save_image(path, window.picture())
    except SweepbotError as error:
        return Notice(Topic.FRAME_NOT_SAVED, error)
    return Notice(Topic.FRAME_SAVED, path)


def _tidy_up(window: PlayedWindow) -> None:
    """Leave the last game in view. In a program with no face, closing its dialog would deal a new one."""
    window.stop.free_mouse()
    with suppress(Stopped):
        window.await_pop_up()
        while any(window.dialogs.front() for _waited in polls(window.stop.pause, _LATE_DIALOG_SECONDS)):
            window.dialogs.dismiss()
            if window.dialogs.front():
                return
