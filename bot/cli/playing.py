"""What `play` and `demo` share: running the player, and printing and logging each game."""

from collections import Counter
from pathlib import Path
from time import perf_counter

import typer

from bot.board.position import Position
from bot.board.rates import Rate
from bot.board.record import GameRecord, Result
from bot.board.rules import Strength
from bot.cli.output import STOPPED_BY_USER, show, show_json, tell
from bot.journal.log import GameLog
from bot.live.devices import Devices
from bot.live.stop import HOW_TO_STOP, StopGuard, Stopped
from bot.play.board_session import BoardSession
from bot.play.options import Options
from bot.play.session import play_games
from bot.render.log_text import count_text, result_text
from bot.render.words import printable
from bot.review import judging as review
from bot.solver import moves


class Scoreboard:
    """Keeps only totals, so that a night's run takes no more memory than one game."""

    def __init__(self, log: GameLog, as_json: bool) -> None:
        self._log, self._as_json = log, as_json
        self._results: Counter[Result] = Counter()
        self._guesses = 0
        self._began = perf_counter()
        self.last_board: Position | None = None

    @property
    def any_aborted(self) -> bool:
        return self._results[Result.ABORTED] > 0

    def add(self, record: GameRecord) -> None:
        game = review.review(record)
        self._results[record.result] += 1
        self._guesses += len(game.guesses) if record.result is not Result.ABORTED else 0
        self.last_board = record.final
        try:
            self._log.add(game)
        finally:  # a full disk must not hide the result
            if self._as_json:
                show_json(game.summary())
            else:
                show(f"Game {self._results.total()}: {result_text(game)} {count_text(game)}")

    def print_summary(self) -> None:
        won, lost, aborted = (self._results[result] for result in (Result.WON, Result.LOST, Result.ABORTED))
        text = f"Summary: {won} won, {lost} lost, {aborted} aborted in {perf_counter() - self._began:.1f} s."
        if won + lost:
            text += f" Win rate {Rate(won, won + lost)}; {self._guesses / (won + lost):.2f} guesses a game."
        (tell if self._as_json else show)(text)


def notify(message: str) -> None:
    tell(printable(message))  # a window's title is another program's text


def compile_player(strength: Strength) -> None:
    """Compile, or load, all that a run needs, so that no game's clock runs meanwhile."""
    moves.warm_up(strength)
    review.warm_up()


def run_player(rig: Devices, options: Options, log_file: Path | None, as_json: bool) -> Position | None:
    """Play and report, and return the last board. Exits with its status if stopped or a game was aborted."""
    stop = StopGuard(rig.desktop)
    with GameLog(log_file) as log:
        compile_player(options.strength)
        scoreboard = Scoreboard(log, as_json)
        try:
            with stop.armed():
                notify(HOW_TO_STOP)
                play_games(BoardSession(rig, stop, options, notify), options, scoreboard.add)
        except Stopped as stopped:
            notify(str(stopped))
            raise typer.Exit(STOPPED_BY_USER) from None
        finally:
            scoreboard.print_summary()
    if scoreboard.any_aborted:
        raise typer.Exit(1)
    return scoreboard.last_board
